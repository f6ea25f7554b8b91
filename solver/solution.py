"""What training returns: α, slack, roles, objectives and an honest status."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.dataset import Dataset
from solver.model import Machine, Model
from solver.rows import fingerprints
from solver.settings import Settings


class Status(StrEnum):
    """From best to worst."""

    OPTIMAL = "optimal"
    APPROXIMATE = "approximate"
    INDEFINITE = "indefinite"
    ILL_CONDITIONED = "ill-conditioned"
    NOT_SEPARABLE = "not-separable"
    TOO_FEW_CLASSES = "too-few-classes"
    CANCELLED = "cancelled"


class Role(IntEnum):
    OUTSIDE = 0  # α = 0, y·f > 1
    TOUCHING = 1  # α = 0, y·f = 1
    MARGIN = 2  # 0 < α < C
    INSIDE = 3  # α = C, ξ ≤ 1
    MISCLASSIFIED = 4  # ξ > 1


@dataclass(frozen=True, eq=False)
class Pair:
    """The points of two classes: `x` is (n, d) in the model's units, `signs` is y, and `limits` is C."""

    negative: int
    positive: int
    ids: Ints
    x: Rows
    signs: Floats
    limits: Floats

    @cached_property
    def places(self) -> Floats:
        """Dense rows that are equal for points in the same place."""
        return fingerprints(self.x)

    def subset(self, rows: Ints) -> Self:
        return replace(self, **{name: getattr(self, name)[rows] for name in ("ids", "x", "signs", "limits")})

    def sampled(self, most: int) -> Self:
        """At most about that many points, by a seeded draw that keeps the classes' shares and both classes."""
        if len(self.ids) <= most:
            return self
        order, share = np.random.default_rng(0).permutation(len(self.ids)), most / len(self.ids)
        sides = (order[self.signs[order] == sign] for sign in (-1, 1))
        return self.subset(np.sort(np.concatenate([side[: max(1, round(share * len(side)))] for side in sides])))

    @property
    def with_hard_margin(self) -> Self:
        return replace(self, limits=np.full(len(self.ids), np.inf))


@dataclass(frozen=True, eq=False)
class Fit:
    """One pair's machine, and the numbers behind it. The arrays follow the pair's points.

    `precision` bounds the error of f at those points. An indefinite kernel has no `primal` or `gap`.
    `alpha_is_unique` is None where that is not known.
    """

    machine: Machine
    alpha: Floats
    signed_alpha: Floats
    limits: Floats
    decision: Floats
    margins: Floats
    slack: Floats
    roles: Ints
    b_range: tuple[float, float]
    half_norm: float
    penalty: float
    primal: float | None
    dual: float
    gap: float | None
    balance: float
    precision: float
    alpha_is_unique: bool | None

    @property
    def support_count(self) -> int:
        return int(np.count_nonzero(self.alpha))

    @property
    def norm(self) -> float | None:
        """‖w‖, where there is a w to measure distances by."""
        return float(np.sqrt(2 * self.half_norm)) if self.machine.kernel.is_definite and self.half_norm > 0 else None

    @property
    def margin_width(self) -> float | None:
        return None if self.norm is None else 2 / self.norm

    @property
    def geometric_margins(self) -> Floats | None:
        return None if self.norm is None else self.margins / self.norm

    @property
    def slack_multipliers(self) -> Floats:
        """μ = C − α."""
        return self.limits - self.alpha


@dataclass(frozen=True, eq=False)
class PairSolution:
    """`fit` is None when no machine exists, and `reason` then says why.

    For inseparable points, `witness` weighs them so that the two hulls' points coincide.
    """

    pair: Pair
    status: Status
    fit: Fit | None = None
    reason: str = ""
    witness: Floats | None = None

    @property
    def errors(self) -> int | None:
        """Counted from predictions: f = 0 predicts the negative class, whatever ξ is."""
        return None if self.fit is None else int(((self.fit.decision > 0) != (self.pair.signs > 0)).sum())


@dataclass(frozen=True, eq=False)
class Solution:
    """`predictions` follows the dataset's rows. It and `model` exist when every pair has a machine."""

    dataset: Dataset
    settings: Settings
    status: Status
    pairs: tuple[PairSolution, ...] = ()
    model: Model | None = None
    predictions: Ints | None = None
    seconds: float = 0.0

    def accuracy(self, held_out: bool) -> float | None:
        rows = self.dataset.held_out == held_out
        if self.predictions is None or not rows.any():
            return None
        return float((self.predictions == self.dataset.labels)[rows].mean())

    @cached_property
    def support_ids(self) -> Ints:
        """The points that are a support vector of any machine."""
        ids = [solved.pair.ids[solved.fit.alpha > 0] for solved in self.pairs if solved.fit]
        return np.unique(np.concatenate(ids)) if ids else np.empty(0, np.int64)

    @property
    def input_names(self) -> tuple[str, ...]:
        """What each of a linear model's weights multiplies."""
        vocabulary = self.settings.vocabulary
        return vocabulary.words if vocabulary else self.settings.model_features(self.dataset)

    @property
    def reason(self) -> str:
        """Why there is no model."""
        if self.status is Status.TOO_FEW_CLASSES:
            return "An SVM needs points of at least two classes."
        worst = next((solved for solved in self.pairs if solved.status is self.status), None)
        if worst is None or not worst.reason or len(self.pairs) == 1:
            return worst.reason if worst else ""
        classes = self.dataset.classes
        return f"{classes[worst.pair.negative]} against {classes[worst.pair.positive]}: {worst.reason}"

    def is_for(self, dataset: Dataset, settings: Settings) -> bool:
        return self.dataset is dataset and self.settings == settings

    def of_classes(self, one: int, other: int) -> PairSolution | None:
        wanted = min(one, other), max(one, other)
        return next((solved for solved in self.pairs if (solved.pair.negative, solved.pair.positive) == wanted), None)
