"""What a kind of SVM says about itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from solver.arrays import EPSILON, Floats, Rows
from solver.data.dataset import Dataset
from solver.kernels.functions import Kernel
from solver.kernels.gram import Gram
from solver.monitor import Monitor
from solver.rows import picked, shifted
from solver.svm.certificate import Space
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import PairSolution, Role, Subproblem

MEDIAN_SAMPLE = 64


@dataclass(frozen=True)
class Kind(ABC):
    """`parameters` names the fields of Settings that it obeys, besides the kernel's and the scaling.

    `has_classes` and `has_targets` say what it learns from, besides x; with neither, a table needs no label.
    `needs` says when it has too few points.
    """

    intercept: bool = True
    nu: float = 0.1
    epsilon: float = 0.1

    name: ClassVar[str]
    title: ClassVar[str]
    task: ClassVar[str]
    parameters: ClassVar[tuple[str, ...]]
    roles: ClassVar[tuple[Role, ...]]
    has_classes: ClassVar[bool] = False
    has_targets: ClassVar[bool] = False
    # The score that tuning goes by, and 1 if more of it is better, else -1.
    tuned_by: ClassVar[tuple[str, int]] = "accuracy", 1
    needs_label: ClassVar[bool] = True
    default_kernel: ClassVar[str] = "linear"
    needs: ClassVar[str] = "There is no point to train on."

    @property
    @abstractmethod
    def margin_levels(self) -> tuple[float, ...]:
        """Where the margins are, below and above the boundary or the fitted curve."""

    @property
    def sums_to_zero(self) -> bool:
        """Whether Σβ = 0, so that a linear kernel's answer does not depend on the origin."""
        return self.intercept

    def largest_nu(self, dataset: Dataset) -> float:
        return 1.0

    def reach(self, dataset: Dataset) -> float:
        """How far to either side of 0 a graph of f is worth showing."""
        return 3.0

    def shades(self, values: Floats, unit: float) -> Floats:
        """f as it is shaded, with ±1 a light tint."""
        return values

    def outcome_names(self, dataset: Dataset) -> tuple[str, ...]:
        """What the predictions index; empty where they are numbers."""
        return ()

    def pairs(self, dataset: Dataset, x: Rows, class_limits: Floats) -> Iterator[Subproblem]:
        """Each machine's points. `x` is the dataset in the model's units."""
        if not dataset.held_out.all():
            yield self.pair(dataset, x, class_limits, 0, 1)

    def pair(self, dataset: Dataset, x: Rows, class_limits: Floats, negative: int, positive: int) -> Subproblem:
        """The points of the machine between those two outcomes. Without classes, they are all the training points."""
        rows = np.flatnonzero(~dataset.held_out)
        targets = None if dataset.targets is None else dataset.targets[rows]
        limits = class_limits[dataset.labels[rows]]
        return Subproblem(negative, positive, dataset.ids[rows], picked(x, rows), np.ones(len(rows)), limits, targets)

    def space(self, pair: Subproblem, kernel: Kernel) -> Space:
        origin = np.zeros(pair.x.shape[1])
        if kernel.is_linear and self.sums_to_zero and isinstance(pair.x, np.ndarray):
            # A median is one of the coordinates, so subtracting it is mostly exact.
            sample = pair.x[:: 1 + len(pair.x) // MEDIAN_SAMPLE].T.copy()
            sample.sort()
            origin = sample[:, sample.shape[1] // 2].copy()
        return Space(origin, Gram.of(kernel, shifted(pair.x, origin)))

    @abstractmethod
    def train(self, pair: Subproblem, space: Space, before: PairSolution | None, monitor: Monitor) -> PairSolution: ...

    @abstractmethod
    def judge(self, pair: Subproblem, space: Space, beta: Floats, bias: float, monitor: Monitor) -> PairSolution:
        """The numbers and the status of a given β and bias, which are not changed."""

    def for_support_of(self, machine: DecisionFunction) -> Self:
        """The same kind, set so that the machine's support vectors alone give that machine again."""
        return self

    @abstractmethod
    def predictions(self, machines: Sequence[DecisionFunction], values: Iterable[Floats]) -> np.ndarray:
        """From each machine's f."""

    @abstractmethod
    def scores(self, outcomes: np.ndarray, predictions: np.ndarray) -> dict[str, float | None]: ...


def share_of(share: float, count: float) -> float:
    """share × count. 0.07 × 100 must be 7, or its last digit becomes a support vector and fixes b."""
    product = share * count
    return float(round(product)) if abs(product - round(product)) <= 4 * EPSILON * product else product
