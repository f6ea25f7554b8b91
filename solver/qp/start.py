"""Turns a guess at β into a feasible start, by clipping it and then filling each group's sum greedily."""

from dataclasses import dataclass

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.qp.problem import Problem


@dataclass(frozen=True)
class Start:
    """A guess at β, which need not be feasible, and each variable's `priority`: the higher, the likelier to move.

    The priority is best given as the violation expected at the optimum. `expected_changes` estimates how many variables
    will move, where that is many.
    """

    beta: Floats
    priority: Floats
    expected_changes: int = 0


def make_feasible(problem: Problem, start: Start) -> Floats:
    """Clip to the bounds, then restore each group's sum by moving the variables of highest priority first."""
    beta = np.minimum(np.maximum(start.beta, problem.lower), problem.upper)
    for group, total in enumerate(problem.totals):
        in_group = problem.groups == group
        values = beta * in_group
        missing = total - values.sum()
        if not missing or abs(missing) <= 4 * EPSILON * np.abs(values).sum():
            continue
        bounds = problem.upper if missing > 0 else problem.lower
        rows = (in_group & (beta != bounds)).nonzero()[0]
        if len(rows) == 0:
            continue
        rows = rows[(-start.priority[rows]).argsort()]
        room = np.minimum(np.abs(bounds[rows] - beta[rows]), 2 * abs(missing))
        filled = min(int(room.cumsum().searchsorted(abs(missing))), len(rows) - 1)
        beta[rows[:filled]] = bounds[rows[:filled]]
        last = rows[filled]
        beta[last] = min(max(beta[last] + total - (beta * in_group).sum(), problem.lower[last]), problem.upper[last])
    return beta
