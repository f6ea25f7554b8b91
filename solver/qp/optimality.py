"""Measures how far β is from the Karush–Kuhn–Tucker (KKT) conditions, by the residual r = p − Kβ.

At the optimum each group has a multiplier (0 with no group). No variable with room to rise has its residual above it,
and none with room to fall has its residual below it.
"""

from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled, plain
from solver.qp.problem import Problem


@dataclass(frozen=True)
class Optimality:
    """`multiplier_ranges` is (groups, 2): one value twice, unless the group has no free variable.

    `violations` is (n,): positive where a variable should move, and else minus its distance from that. `worst` is ≥ 0.
    """

    multiplier_ranges: Floats
    violations: Floats
    worst: float

    @property
    def multipliers(self) -> Floats:
        return (self.multiplier_ranges[:, 0] + self.multiplier_ranges[:, 1]) / 2


def check_optimality(problem: Problem, beta: Floats, residual: Floats) -> Optimality:
    ranges = np.zeros((max(1, len(problem.totals)), 2))
    violations = np.empty(len(beta))
    group_count = len(problem.totals)
    worst = _measure(
        plain(residual), plain(beta), problem.lower, problem.upper, problem.groups, group_count, ranges, violations
    )
    return Optimality(ranges, violations, worst)


@compiled
def _measure(
    residual: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    ranges: Floats,
    violations: Floats,
) -> float:
    for group in range(group_count):
        count = 0
        total = 0.0
        base = 0.0
        for k in range(len(beta)):
            if (beta[k] > lower[k]) & (beta[k] < upper[k]) & (groups[k] == group):
                base = base if count else residual[k]
                count = count + 1
                total = total + (residual[k] - base)
        low = -np.inf
        high = np.inf
        for k in range(0 if count else len(beta)):
            if (residual[k] > low) & (beta[k] < upper[k]) & (groups[k] == group):
                low = residual[k]
            if (residual[k] < high) & (beta[k] > lower[k]) & (groups[k] == group):
                high = residual[k]
        if count:
            low = high = base + total / count
        ranges[group, 0] = low if low > -np.inf else high
        ranges[group, 1] = high if high < np.inf else low
    first = (ranges[0, 0] + ranges[0, 1]) / 2
    last = (ranges[-1, 0] + ranges[-1, 1]) / 2
    for k in range(len(beta)):
        excess = residual[k] - (last if groups[k] else first)
        rise = excess if beta[k] < upper[k] else -np.inf
        fall = -excess if beta[k] > lower[k] else -np.inf
        violations[k] = fall if fall > rise else rise
    worst = 0.0
    for k in range(len(beta)):
        worst = violations[k] if violations[k] > worst else worst
    return worst
