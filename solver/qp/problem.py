"""The quadratic programme: minimise ½ βᵀKβ − pᵀβ with lower ≤ β ≤ upper, where each group of variables keeps its sum.

The words of this package:

    β (beta)      the variables. For a soft margin, β = yα
    residual      p − Kβ, the negative gradient
    multiplier    of a group's sum. For a soft margin it is the intercept b
    excess        a variable's residual less its group's multiplier
    free          strictly between its bounds. The free set is the free variables that the Cholesky factor holds
    lengths       ‖φ(x)‖ of each point, which is √Kᵢᵢ
    roundoff      the rounding error to expect in a residual
"""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from solver.arrays import EPSILON, Floats, Ints, Mask, SparseRows, rows_where
from solver.compiled import compiled, plain, subtract_rows
from solver.monitor import Monitor

# Up to this many, it does not pay to skip the rows of a stored matrix that are multiplied by zero.
FEW_ROWS = 512


class Matrix(Protocol):
    """A symmetric matrix that may be too large to store."""

    @property
    def lengths(self) -> Floats:
        """The product of two gives the size of |Kᵢⱼ|: √Kᵢᵢ, when K is positive semi-definite."""

    @property
    def sparse_factor(self) -> SparseRows | None:
        """F, if the matrix is F Fᵀ and F is sparse."""

    def subset(self, rows: Ints) -> Self:
        """The same rows and columns of this matrix."""

    def dense(self, monitor: Monitor) -> Floats: ...

    def times(self, vector: Floats, monitor: Monitor, rows: Ints | None = None) -> Floats:
        """(K @ vector)[rows], at a cost that follows the vector's nonzero entries."""


@dataclass(frozen=True)
class DenseMatrix:
    """The rows and columns `indices` of `values`, or all of them. A subset copies no values until it must."""

    values: Floats
    indices: Ints | None = None
    sparse_factor = None

    @property
    def lengths(self) -> Floats:
        diagonal = self.values.diagonal()
        return np.sqrt(np.abs(diagonal if self.indices is None else diagonal[self.indices]))

    def subset(self, rows: Ints) -> Self:
        return type(self)(self.values, rows.copy() if self.indices is None else self.indices[rows])

    def dense(self, monitor: Monitor) -> Floats:
        if self.indices is None:
            return self.values
        block = np.empty((len(self.indices), len(self.indices)))
        _gather(plain(self.values), self.indices, block)
        return block

    def times(self, vector: Floats, monitor: Monitor, rows: Ints | None = None) -> Floats:
        if self.indices is None and len(vector) <= FEW_ROWS:
            return (self.values @ vector)[slice(None) if rows is None else rows]
        used = rows_where(vector != 0)
        sums = np.zeros(len(self.values))
        _subtract_rows(sums, -vector[used], plain(self.values), used if self.indices is None else self.indices[used])
        sums = sums if self.indices is None else sums[self.indices]
        return sums if rows is None else sums[rows]


@compiled
def _gather(values: Floats, indices: Ints, block: Floats) -> None:
    for i in range(len(indices)):
        source = values[indices[i]]
        row = block[i]
        for j in range(len(indices)):
            row[j] = source[indices[j]]


@compiled
def _subtract_rows(sums: Floats, weights: Floats, values: Floats, rows: Ints) -> None:
    subtract_rows(sums, weights, values, rows, np.int64(0))


@dataclass(frozen=True)
class Problem:
    """Every array is (n,). Group g is the variables with `groups == g`, and sums to `totals[g]`.

    There are up to two groups; with none, `groups` is all zero. The solver stops early, with no claim
    to optimality, once the objective is below `good_enough`.
    """

    matrix: Matrix
    linear_term: Floats
    lower: Floats
    upper: Floats
    groups: Ints
    totals: tuple[float, ...]
    good_enough: float = -np.inf

    def __len__(self) -> int:
        return len(self.linear_term)

    def subset(self, rows: Ints, widening: float = 1.0) -> Self:
        """The problem in those variables alone, with the bounds multiplied by `widening`."""
        return type(self)(
            matrix=self.matrix.subset(rows),
            linear_term=self.linear_term[rows],
            lower=widening * self.lower[rows],
            upper=widening * self.upper[rows],
            groups=self.groups[rows],
            totals=self.totals,
            good_enough=self.good_enough,
        )

    def is_free(self, beta: Floats) -> Mask:
        return (beta > self.lower) & (beta < self.upper)

    def weighted_l1(self, beta: Floats) -> float:
        return float(np.abs(beta) @ self.matrix.lengths)

    def roundoff(self, beta: Floats, outside_l1: float = 0.0) -> float:
        """The rounding error to expect in p − Kβ. Every tolerance is a multiple of it, so units do not matter."""
        return _roundoff(plain(self.linear_term), plain(self.matrix.lengths), plain(beta), outside_l1)

    def objective(self, beta: Floats, residual: Floats) -> float:
        return float(-0.5 * beta @ (residual + self.linear_term))


@compiled
def _roundoff(linear_term: Floats, lengths: Floats, beta: Floats, weighted_l1: float) -> float:
    largest = longest = 0.0
    for k in range(len(beta)):
        length = lengths[k] * (beta[k] != 0)
        weighted_l1 += length * abs(beta[k])
        longest = length if length > longest else longest
        largest = abs(linear_term[k]) if abs(linear_term[k]) > largest else largest
    return EPSILON * (largest + longest * weighted_l1)
