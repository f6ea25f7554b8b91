"""The programme: minimise ½ βᵀKβ − pᵀβ with lower ≤ β ≤ upper, where each group of variables keeps its sum."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from solver.arrays import EPSILON, Floats, Ints, Mask
from solver.monitor import Monitor


class Matrix(Protocol):
    """A symmetric matrix that may be too large to store."""

    @property
    def lengths(self) -> Floats:
        """The product of two gives the size of |Kᵢⱼ|: √Kᵢᵢ, when K is positive semi-definite."""

    def subset(self, rows: Ints) -> Self:
        """The same rows and columns of this matrix."""

    def dense(self, monitor: Monitor) -> Floats: ...

    def times(self, vector: Floats, monitor: Monitor, rows: Ints | None = None) -> Floats:
        """(K @ vector)[rows], at a cost that follows the vector's nonzero entries."""


@dataclass(frozen=True)
class DenseMatrix:
    values: Floats

    @property
    def lengths(self) -> Floats:
        return np.sqrt(np.abs(self.values.diagonal()))

    def subset(self, rows: Ints) -> Self:
        return replace(self, values=self.values[np.ix_(rows, rows)])

    def dense(self, monitor: Monitor) -> Floats:
        return self.values

    def times(self, vector: Floats, monitor: Monitor, rows: Ints | None = None) -> Floats:
        return (self.values if rows is None else self.values[rows]) @ vector


@dataclass(frozen=True)
class Problem:
    """Every array is (n,). Group g is the variables with `groups == g`, and sums to `totals[g]`.

    There are up to two groups; with none, `groups` is all zero. The solver stops early, with no claim
    to optimality, once the objective is below `good_enough`.
    """

    matrix: Matrix
    linear: Floats
    lower: Floats
    upper: Floats
    groups: Ints
    totals: tuple[float, ...]
    good_enough: float = -np.inf

    def __len__(self) -> int:
        return len(self.linear)

    def subset(self, rows: Ints) -> Self:
        arrays = {name: getattr(self, name)[rows] for name in ("linear", "lower", "upper", "groups")}
        return replace(self, matrix=self.matrix.subset(rows), **arrays)

    def is_free(self, beta: Floats) -> Mask:
        return (beta > self.lower) & (beta < self.upper)

    def mass(self, beta: Floats) -> float:
        return float(np.abs(beta) @ self.matrix.lengths)

    def noise(self, beta: Floats, outside_mass: float = 0.0) -> float:
        """The rounding error to expect in p − Kβ. Every tolerance is a multiple of it, so units do not matter."""
        longest = self.matrix.lengths[beta != 0].max(initial=0)
        return float(EPSILON * (np.abs(self.linear).max() + longest * (self.mass(beta) + outside_mass)))

    def objective(self, beta: Floats, residual: Floats) -> float:
        return float(-0.5 * beta @ (residual + self.linear))
