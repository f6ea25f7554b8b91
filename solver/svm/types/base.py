"""What a type of SVM says about itself."""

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
from solver.parameters import EXTREME, Parameter, Parameterised, Scale
from solver.rows import picked, shifted
from solver.svm.certificate import CentredGram
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Role, Subproblem, SubproblemSolution

MEDIAN_SAMPLE = 64


C = Parameter(
    "C",
    "C",
    default=1.0,
    minimum=1 / EXTREME,
    maximum=EXTREME,
    scale=Scale(-3, 4, 700, is_logarithmic=True),
    help="The price of each unit of slack",
    about_range=f"positive, from {1 / EXTREME:g} to {EXTREME:g}",
    about_default="1, or for a regression the target's size; inf is the hard margin",
)
NU = Parameter(
    "nu",
    "ν",
    default=0.1,
    minimum=1 / EXTREME,
    maximum=1,
    scale=Scale(0.005, 1, 199),
    help="At most this share of the points has slack, and at least this share are support vectors",
    about_range="above 0 and at most 1",
    about_default="0.1 for novelty; with classify, it selects ν-SVC",
)


@dataclass(frozen=True, eq=False)
class SvmType(Parameterised, ABC):
    """Writes a problem as the QP, and reads the answer back.

    `switches` names those of the settings `hard_margin`, `intercept` and `balanced` that it obeys.
    `has_classes` and `has_targets` say what it learns from, besides x.
    `needs` says when it has too few points.
    """

    intercept: bool = True

    name: ClassVar[str]
    title: ClassVar[str]
    task: ClassVar[str]
    switches: ClassVar[tuple[str, ...]] = ()
    roles: ClassVar[tuple[Role, ...]]
    has_classes: ClassVar[bool] = False
    has_targets: ClassVar[bool] = False
    # The scores that tuning can rank by, with the usual one first.
    measures: ClassVar[tuple[str, ...]] = ()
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
        """The largest feasible ν on these points."""
        return 1.0

    @property
    def takes_row_weights(self) -> bool:
        """Whether there is a C for them to multiply."""
        return C.name in self.parameters

    def is_feasible(self, dataset: Dataset) -> bool:
        """Whether any α meets the constraints on these points."""
        return True

    def reach(self, dataset: Dataset) -> float:
        """How far to either side of 0 a graph of f is worth showing."""
        return 3.0

    def shades(self, values: Floats, f_scale: float) -> Floats:
        """f as it is shaded, with ±1 a light tint."""
        return values

    def outcome_names(self, dataset: Dataset) -> tuple[str, ...]:
        """What the predictions index; empty where they are numbers."""
        return ()

    def subproblems(self, dataset: Dataset, x: Rows, upper_bounds: Floats) -> Iterator[Subproblem]:
        """Each machine's points. `x` is the dataset in the model's units."""
        if not dataset.held_out.all():
            yield self.subproblem(dataset, x, upper_bounds, 0, 1)

    def subproblem(self, dataset: Dataset, x: Rows, upper_bounds: Floats, negative: int, positive: int) -> Subproblem:
        """The points of the machine between those two outcomes. Without classes, they are all the training points."""
        rows = np.flatnonzero(~dataset.held_out)
        targets = dataset.outcomes[rows] if self.has_targets else None
        return Subproblem(
            negative, positive, dataset.ids[rows], picked(x, rows), np.ones(len(rows)), upper_bounds[rows], targets
        )

    def centred_gram(self, subproblem: Subproblem, kernel: Kernel) -> CentredGram:
        origin = np.zeros(subproblem.x.shape[1])
        if kernel.is_linear and self.sums_to_zero and isinstance(subproblem.x, np.ndarray):
            # A median is one of the coordinates, so subtracting it is mostly exact.
            sample = subproblem.x[:: 1 + len(subproblem.x) // MEDIAN_SAMPLE].T.copy()
            sample.sort()
            origin = sample[:, sample.shape[1] // 2].copy()
        return CentredGram(origin, Gram.of(kernel, shifted(subproblem.x, origin)))

    @abstractmethod
    def train(
        self, subproblem: Subproblem, centred: CentredGram, before: SubproblemSolution | None, monitor: Monitor
    ) -> SubproblemSolution: ...

    @abstractmethod
    def certify_stored(
        self, subproblem: Subproblem, centred: CentredGram, beta: Floats, bias: float, monitor: Monitor
    ) -> SubproblemSolution:
        """The numbers and the status of a stored β and bias, whose f is not changed."""

    def for_support_of(self, machine: DecisionFunction) -> Self:
        """The same type, set so that the machine's support vectors alone give that machine again."""
        return self

    @abstractmethod
    def predictions(self, machines: Sequence[DecisionFunction], values: Iterable[Floats]) -> np.ndarray:
        """The predictions, from each machine's f."""

    @abstractmethod
    def scores(self, outcomes: np.ndarray, predictions: np.ndarray, trained: np.ndarray) -> dict[str, float | None]:
        """How good the predictions are. The baseline is the first score of the best constant for `trained` outcomes."""


def share_of(share: float, count: float) -> float:
    """share × count. 0.07 × 100 must be 7, or its last digit becomes a support vector and fixes b."""
    product = share * count
    return float(round(product)) if abs(product - round(product)) <= 4 * EPSILON * product else product
