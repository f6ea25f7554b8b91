"""What predicts, and what is exported."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.errors import InputError
from solver.gram import expand
from solver.kernels import Kernel
from solver.monitor import Monitor
from solver.rows import like, shifted, stacked
from solver.transforms import Scaling
from solver.words import Vocabulary

ROWS_AT_ONCE = 65_536


@dataclass(frozen=True, eq=False)
class Machine:
    """f(x) = Σᵢ coefficientsᵢ K(x − origin, vectorsᵢ − origin) + bias, in the model's units.

    The origin is zero except for a linear kernel with an intercept, where it keeps an offset in the data
    from costing digits. f > 0 votes for the class `positive`. Within `tie` of zero, f counts as zero.
    `ids` says which of the training points the vectors are.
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
        x = like(x, self.vectors)
        if self.weights is None:
            return expand(self.kernel, x, self.vectors, self.coefficients, monitor) + self.bias
        values = np.empty(x.shape[0])
        for start in range(0, len(values), ROWS_AT_ONCE):
            monitor.check()
            features = self.kernel.features(shifted(x[start : start + ROWS_AT_ONCE], self.origin))
            assert features is not None
            values[start : start + ROWS_AT_ONCE] = np.asarray(features @ self.weights)
        return values + self.bias

    def settle_ties(self, values: Floats) -> Floats:
        return np.where(np.abs(values) <= self.tie, 0.0, values)


@dataclass(frozen=True, eq=False)
class Support:
    """Every support vector once, with its id and class. `places` has each machine's rows of `vectors`."""

    vectors: Rows
    ids: Ints
    labels: Ints
    places: list[Ints]


@dataclass(frozen=True, eq=False)
class Model:
    """One machine for each pair of classes. It takes rows in the data's original units.

    `limits`, each class's C, and `intercept` record how it was trained, and play no part in predicting.
    """

    classes: tuple[str, ...]
    features: tuple[str, ...]
    label_name: str
    has_names: bool
    scaling: Scaling
    machines: tuple[Machine, ...]
    vocabulary: Vocabulary | None = None
    limits: tuple[float, ...] = ()
    intercept: bool = True

    @property
    def support(self) -> Support:
        machines = self.machines
        ids, firsts = np.unique(np.concatenate([machine.ids for machine in machines]), return_index=True)
        vectors = stacked([machine.vectors for machine in machines])[firsts]
        labels = np.concatenate([np.where(m.coefficients > 0, m.positive, m.negative) for m in machines])[firsts]
        return Support(vectors, ids, labels, [np.searchsorted(ids, machine.ids) for machine in machines])

    def predict(self, rows: Rows | Sequence[str], monitor: Monitor) -> Ints:
        """An index into `classes` for each row, or for each text if the model has a vocabulary."""
        if isinstance(rows, Sequence) != (self.vocabulary is not None):
            raise InputError("The model and the data do not match: one has text where the other has numbers.")
        if isinstance(rows, Sequence):
            assert self.vocabulary is not None
            x = self.vocabulary.apply(rows)
        else:
            x = self.scaling.apply(rows)
        votes = np.zeros((len(self.classes), x.shape[0]), np.int8)
        for machine in self.machines:
            cast_votes(votes, machine, machine.settle_ties(machine.values(x, monitor)))
        return winners(votes)


def cast_votes(votes: np.ndarray, machine: Machine, values: Floats) -> None:
    """`votes` is (classes, ...). f = 0 votes for the earlier class."""
    votes[machine.positive] += values > 0
    votes[machine.negative] += ~(values > 0)


def winners(votes: np.ndarray) -> Ints:
    """A tied vote goes to the earliest class."""
    chosen: Ints = votes.argmax(axis=0)
    return chosen
