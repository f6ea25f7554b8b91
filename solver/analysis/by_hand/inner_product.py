"""w·x as ‖w‖ times the projection of x on w."""

import math
from dataclasses import dataclass

import numpy as np

from solver.analysis.line import Line, Measures
from solver.arrays import EPSILON, Floats
from solver.rows import dense
from solver.svm.fit import Subproblem


@dataclass(frozen=True, eq=False)
class InnerProduct:
    """Of a line's w and the point with that id, in the model's units."""

    line: Line
    point_id: int
    x: Floats

    @property
    def value(self) -> float:
        """w·x. Terms that cancel leave no rounding, so that a right angle gives 0."""
        terms = self.line.w * self.x
        total = float(terms.sum())
        return total if abs(total) > 4 * EPSILON * np.abs(terms).sum() else 0.0

    @property
    def length(self) -> float:
        """‖x‖."""
        return math.hypot(*self.x)

    @property
    def projection(self) -> float:
        """‖x‖ cos θ, which is negative where x points away from w."""
        return self.value / self.line.norm

    @property
    def angle(self) -> float | None:
        """θ in radians, from 0 to π. A point at the origin has none."""
        return math.acos(np.clip(self.projection / self.length, -1, 1)) if self.length else None


def inner_product(measures: Measures, subproblem: Subproblem, point_id: int | None) -> InnerProduct:
    """With that point if it is one of the subproblem's, and else with the one nearest the line."""
    chosen = np.flatnonzero(subproblem.ids == point_id)
    index = int(chosen[0] if len(chosen) else np.abs(measures.projections).argmin())
    return InnerProduct(measures.line, int(subproblem.ids[index]), dense(subproblem.x[np.array([index])])[0])
