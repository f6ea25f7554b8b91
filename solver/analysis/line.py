"""Any line w·x + b = 0, measured as the SVM measures its own."""

import math
from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats
from solver.svm.certificate import slack_penalty
from solver.svm.fit import Subproblem

FEASIBLE = 1e-9


@dataclass(frozen=True, eq=False)
class Line:
    """In the model's units. w must not be zero."""

    w: Floats
    b: float

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.w))

    def times(self, factor: float) -> Line:
        return Line(factor * self.w, factor * self.b)

    @property
    def in_plane(self) -> Floats:
        """w with two components, also for one feature."""
        return np.append(self.w, 0.0)[:2]

    def foot(self, point: Floats) -> Floats:
        """The line's nearest point to a point of the plane."""
        return np.asarray(point - (point @ self.in_plane + self.b) * self.in_plane / self.norm**2)

    @property
    def along(self) -> Floats:
        return np.array([-self.in_plane[1] / self.norm, self.in_plane[0] / self.norm])

    def shifted_through(self, point: Floats) -> Line:
        return Line(self.w, float(-self.in_plane @ point))

    def turned_through(self, pivot: Floats, point: Floats) -> Line:
        """The line through both points, with the same ‖w‖, and w to the same side as before."""
        normal = np.array([point[1] - pivot[1], pivot[0] - point[0]])
        if not normal.any():
            return self
        w = normal * math.copysign(self.norm / float(np.linalg.norm(normal)), normal @ self.w)
        return Line(w, 0.0).shifted_through(pivot)


@dataclass(frozen=True, eq=False)
class Measures:
    """`projections` is each point's signed distance p along w, so that f = p‖w‖.

    `nearest` and `distances` are for the negative class and then the positive: the point with the least y·p, and that
    value. `objective` is infinite where a hard margin's constraints fail.
    """

    line: Line
    projections: Floats
    nearest: tuple[int, int]
    distances: tuple[float, float]
    errors: int
    objective: float

    @property
    def geometric_margin(self) -> float:
        return min(self.distances)

    @property
    def functional_margin(self) -> float:
        return self.geometric_margin * self.line.norm


def measure(line: Line, subproblem: Subproblem) -> Measures:
    values = np.asarray(subproblem.x @ line.w) + line.b
    margins = subproblem.signs * values
    low, high = (int(np.where(subproblem.signs == sign, margins, np.inf).argmin()) for sign in (-1, 1))
    distances = float(margins[low] / line.norm), float(margins[high] / line.norm)
    errors = int(((values > 0) != (subproblem.signs > 0)).sum())
    return Measures(
        line,
        values / line.norm,
        (low, high),
        distances,
        errors,
        primal_at(line.norm**2 / 2, margins, subproblem.upper_bounds),
    )


def primal_at(half_squared_norm: float, margins: Floats, upper_bounds: Floats, tolerance: float = FEASIBLE) -> float:
    is_feasible = np.isfinite(upper_bounds).all() or margins.min() >= 1 - tolerance
    return half_squared_norm + slack_penalty(upper_bounds, np.maximum(0, 1 - margins)) if is_feasible else math.inf


def between_the_means(subproblem: Subproblem, intercept: bool) -> Line:
    """A first guess to start from, with ‖w‖ near 1 and round numbers."""
    low, high = (np.asarray(subproblem.x[np.flatnonzero(subproblem.signs == sign)].mean(axis=0)) for sign in (-1, 1))
    towards = high - low if (high != low).any() else np.eye(1, len(low))[0]
    w = towards / np.linalg.norm(towards)
    w = np.round(w, 2) if len(w) <= 10 else w
    b = float(-w @ (low + high) / 2) if intercept else 0.0
    return Line(w, round(b, 2 - math.floor(math.log10(float(np.linalg.norm(towards))))))


def exponent_of(sharpness: float) -> float:
    """The p of a norm, from 1 to ∞ as the sharpness 1 − 1/p goes from 0 to 1."""
    return math.inf if sharpness >= 1 else 1 / (1 - max(sharpness, 0))


def dual_exponent(p: float) -> float:
    """The q with 1/p + 1/q = 1."""
    return math.inf if p == 1 else 1.0 if p == math.inf else p / (p - 1)


def p_norm(vectors: Floats, p: float) -> Floats:
    """The p-norm, along the last axis."""
    largest = np.abs(vectors).max(axis=-1, keepdims=True)
    return np.asarray(largest[..., 0] * np.linalg.norm(vectors / largest, ord=p, axis=-1))


def dual_distance(measures: Measures, p: float) -> float:
    """y·f / ‖w‖ₚ at the nearest point: its distance from the line, as the q-norm measures it."""
    return measures.functional_margin / float(p_norm(measures.line.w, p))


def circle(centre: Floats, radius: float, q: float = 2.0) -> Floats:
    """The points of the plane at that distance in the q-norm, as a closed polyline."""
    angles = np.linspace(0, 2 * np.pi, 257)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(centre + radius * directions / p_norm(directions, q)[:, None])
