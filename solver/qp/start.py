"""Feasible starting points."""

from dataclasses import dataclass

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.qp.problem import Problem


@dataclass(frozen=True)
class Start:
    """A guess at β, which need not be feasible, and each variable's `doubt`: the higher, the likelier to move."""

    beta: Floats
    doubt: Floats


def make_feasible(problem: Problem, start: Start) -> Floats:
    """Clip to the bounds, then restore each group's sum by moving the most doubtful variables first."""
    beta = np.clip(start.beta, problem.lower, problem.upper)
    for group, total in enumerate(problem.totals):
        rows = np.flatnonzero(problem.groups == group)
        missing = total - beta[rows].sum()
        if abs(missing) <= 4 * EPSILON * np.abs(beta[rows]).sum():
            continue
        rows = rows[np.argsort(-start.doubt[rows], kind="stable")]
        bounds = (problem.upper if missing > 0 else problem.lower)[rows]
        room = np.minimum(np.abs(bounds - beta[rows]), 2 * abs(missing))
        filled = min(int(np.searchsorted(np.cumsum(room), abs(missing))), len(rows) - 1)
        beta[rows[:filled]] = bounds[:filled]
        last = rows[filled]
        beta[last] = np.clip(beta[last] + total - beta[rows].sum(), problem.lower[last], problem.upper[last])
    return beta
