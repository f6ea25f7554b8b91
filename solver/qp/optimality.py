"""The KKT conditions, in terms of the residual r = p − Kβ.

At the optimum each group has a level (0 with no group) that no variable with room to rise has its
residual above, and none with room to fall has its residual below.
"""

from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats
from solver.qp.problem import Problem


@dataclass(frozen=True)
class Optimality:
    """`level_ranges` is (groups, 2): one value twice, unless the group has no free variable.

    `violations` is (n,): positive where a variable should move, and else minus its distance from that.
    """

    level_ranges: Floats
    violations: Floats

    @property
    def worst(self) -> float:
        return float(self.violations.max(initial=0))


def check_optimality(problem: Problem, beta: Floats, residual: Floats) -> Optimality:
    can_rise, can_fall = beta < problem.upper, beta > problem.lower
    ranges = np.zeros((max(1, len(problem.totals)), 2))
    for group in range(len(problem.totals)):
        member = problem.groups == group
        free = residual[member & can_rise & can_fall]
        if len(free):
            ranges[group] = free.sum() / len(free)
        else:
            low = residual[member & can_rise].max(initial=-np.inf)
            high = residual[member & can_fall].min(initial=np.inf)
            ranges[group] = [end if np.isfinite(end) else other for end, other in ((low, high), (high, low))]
    excess = residual - (0.5 * ranges.sum(axis=1))[problem.groups]
    return Optimality(ranges, np.maximum(np.where(can_rise, excess, -np.inf), np.where(can_fall, -excess, -np.inf)))
