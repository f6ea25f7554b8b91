"""What predicts, and what is exported."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.arrays import Floats, Ints
from solver.dataset import Dataset
from solver.gram import expand
from solver.kernels import Kernel
from solver.monitor import Monitor
from solver.transforms import Scaling

ROWS_AT_ONCE = 65_536


@dataclass(frozen=True, eq=False)
class Machine:
    """f(x) = Σᵢ coefficientsᵢ K(x − origin, vectorsᵢ − origin) + bias, in the model's units.

    The origin is zero except for a linear kernel with an intercept, where it keeps an offset in the data
    from costing digits. f > 0 votes for the class `positive`. Within `tie` of zero, f counts as zero.
    """

    negative: int
    positive: int
    kernel: Kernel
    vectors: Floats
    coefficients: Floats
    bias: float
    origin: Floats
    tie: float = 0.0

    @cached_property
    def weights(self) -> Floats | None:
        """w in feature space, where that is short."""
        features = self.kernel.features(self.vectors - self.origin)
        return None if features is None else self.coefficients @ features

    @property
    def w(self) -> Floats | None:
        """The w of f(x) = w·x + b, for a linear kernel."""
        return self.weights if self.kernel.is_linear else None

    @property
    def b(self) -> float:
        """The intercept about the true origin."""
        return self.bias if self.w is None else float(self.bias - self.w @ self.origin)

    def values(self, x: Floats, monitor: Monitor) -> Floats:
        """f at each row, with no rounding of ties."""
        if self.weights is None:
            return expand(self.kernel, x, self.vectors, self.coefficients, monitor) + self.bias
        values = np.empty(len(x))
        for start in range(0, len(x), ROWS_AT_ONCE):
            monitor.check()
            features = self.kernel.features(x[start : start + ROWS_AT_ONCE] - self.origin)
            values[start : start + ROWS_AT_ONCE] = features @ self.weights
        return values + self.bias

    def settle_ties(self, values: Floats) -> Floats:
        return np.where(np.abs(values) <= self.tie, 0.0, values)


@dataclass(frozen=True, eq=False)
class Model:
    """One machine for each pair of classes. It takes rows in the data's original units."""

    classes: tuple[str, ...]
    features: tuple[str, ...]
    label_name: str
    has_names: bool
    scaling: Scaling
    machines: tuple[Machine, ...]

    def predict(self, x: Floats, monitor: Monitor) -> Ints:
        """An index into `classes` for each row."""
        scaled = self.scaling.apply(x)
        votes = np.zeros((len(self.classes), len(x)), np.int8)
        for machine in self.machines:
            cast_votes(votes, machine, machine.settle_ties(machine.values(scaled, monitor)))
        return winners(votes)

    def accuracy(self, dataset: Dataset, monitor: Monitor) -> float:
        """Classes are matched by name; one that the model does not know is always wrong."""
        own = np.array([self.classes.index(name) if name in self.classes else -1 for name in dataset.classes])
        return float((self.predict(dataset.x, monitor) == own[dataset.labels]).mean())


def cast_votes(votes: np.ndarray, machine: Machine, values: Floats) -> None:
    """`votes` is (classes, ...). f = 0 votes for the earlier class."""
    votes[machine.positive] += values > 0
    votes[machine.negative] += ~(values > 0)


def winners(votes: np.ndarray) -> Ints:
    """A tied vote goes to the earliest class."""
    chosen: Ints = votes.argmax(axis=0)
    return chosen
