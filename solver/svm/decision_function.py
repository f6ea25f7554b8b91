"""One machine, which is a trained function f, and the one-against-one vote of several."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.kernels.functions import Kernel
from solver.kernels.gram import expand
from solver.monitor import Monitor
from solver.rows import like, shifted

ROWS_AT_ONCE = 65_536
VALUES_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class DecisionFunction:
    """f(x) = Σᵢ coefficientsᵢ K(x − origin, vectorsᵢ − origin) + bias, in the model's units.

    The origin is zero except for a linear kernel with an intercept, where it keeps an offset in the data
    from costing digits. So `bias` is f at that origin, and `b` is the textbook's intercept.
    f > 0 votes for the class `positive`. Within `tie` of zero, f counts as zero.
    `ids` says which of the training points the vectors are, and `targets` what they were to be regressed on.
    """

    negative: int
    positive: int
    kernel: Kernel
    vectors: Rows
    coefficients: Floats
    bias: float
    origin: Floats
    tie: float = 0.0
    ids: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    targets: Floats | None = None

    @cached_property
    def weights(self) -> Floats | None:
        """w in feature space, where that is short."""
        features = self.kernel.features(shifted(self.vectors, self.origin))
        return None if features is None else np.asarray(self.coefficients @ features)

    @property
    def w(self) -> Floats | None:
        """The w of f(x) = w·x + b, for a linear kernel."""
        return self.weights if self.kernel.is_linear else None

    @property
    def b(self) -> float:
        """The intercept about the true origin."""
        return self.bias if self.w is None else float(self.bias - self.w @ self.origin)

    def values(self, x: Rows, monitor: Monitor) -> Floats:
        """f at each row, with no rounding of ties."""
        values = np.empty(x.shape[0])
        # Sparse rows may get their zeros here, so wide ones go a few at a time.
        is_filled_in = isinstance(self.vectors, np.ndarray) and not isinstance(x, np.ndarray)
        height = 1 + VALUES_AT_ONCE // x.shape[1] if is_filled_in else ROWS_AT_ONCE
        for start in range(0, len(values), height):
            monitor.check()
            rows = like(x[start : start + height], self.vectors)
            if self.weights is None:
                values[start : start + height] = expand(self.kernel, rows, self.vectors, self.coefficients, monitor)
            else:
                features = self.kernel.features(shifted(rows, self.origin))
                assert features is not None
                values[start : start + height] = np.asarray(features @ self.weights)
        return values + self.bias

    def values_with_ties(self, x: Rows, monitor: Monitor) -> Floats:
        """f at each row, with a tie as exactly 0."""
        return self.zero_ties(self.values(x, monitor))

    def with_zero_column(self) -> Self:
        """The same f, of points with one more column."""
        vectors = with_column(self.vectors, np.zeros(len(self.coefficients)))
        return replace(self, vectors=vectors, origin=np.append(self.origin, 0.0))

    def zero_ties(self, values: Floats) -> Floats:
        return np.where(np.abs(values) <= self.tie, 0.0, values)


def with_column(x: Rows, column: Floats) -> Rows:
    if isinstance(x, np.ndarray):
        return np.column_stack([x, column])
    from scipy.sparse import csr_array, hstack

    return csr_array(hstack([x, csr_array(column[:, None])], format="csr"))


def cast_votes(votes: np.ndarray, machine: DecisionFunction, values: Floats) -> None:
    """Add one machine's votes. `votes` is (classes, ...). f = 0 votes for the earlier class."""
    is_positive = values > 0
    votes[machine.positive] += is_positive
    votes[machine.negative] += ~is_positive


def winners(votes: np.ndarray) -> Ints:
    """The class with most votes. A tied vote goes to the earliest class."""
    chosen: Ints = (votes[1] > votes[0]).astype(np.int64) if len(votes) == 2 else votes.argmax(axis=0)
    return chosen
