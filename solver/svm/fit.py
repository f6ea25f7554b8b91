"""A Subproblem, which is the points of one machine, and its Fit: α, slack, roles and objectives."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Mask, Rows
from solver.data.splits import stratified_sample
from solver.rows import row_hashes_of
from solver.svm.decision_function import DecisionFunction


class Status(StrEnum):
    """From best to worst."""

    OPTIMAL = "optimal"
    APPROXIMATE = "approximate"
    INDEFINITE = "indefinite"
    CONSTANT = "constant"  # an opened machine with w = 0, which brings no points to check it on
    ILL_CONDITIONED = "ill-conditioned"
    NOT_SEPARABLE = "not-separable"
    INFEASIBLE = "infeasible"
    UNDEFINED = "undefined"  # a typed φ has no value at some point
    TOO_FEW_CLASSES = "too-few-classes"
    CANCELLED = "cancelled"


class Role(IntEnum):
    """A point's KKT case. Each type of SVM has six or fewer of them."""

    OUTSIDE = 0  # α = 0, y·f > 1
    TOUCHING = 1  # α = 0, y·f = 1
    MARGIN = 2  # 0 < α < C
    INSIDE = 3  # α = C, ξ ≤ 1
    MISCLASSIFIED = 4  # ξ > 1
    WITHIN = 5  # inside the tube
    EDGE = 6  # a support vector on the tube's edge
    ABOVE = 7
    BELOW = 8
    INLIER = 9  # f > 0
    BOUNDARY = 10  # a support vector with f = 0
    OUTLIER = 11
    FLAT = 12  # of a ν-SVC with w = 0 and ρ = 0: y·f = 0 and ξ = 0, whatever α is


@dataclass(frozen=True, eq=False)
class Subproblem:
    """The points of two classes: `x` is (n, d) in the model's units, `signs` is y, and `upper_bounds` is C.

    An SVM type without classes has one such set, of all its points, with every sign +1.
    """

    negative: int
    positive: int
    ids: Ints
    x: Rows
    signs: Floats
    upper_bounds: Floats
    targets: Floats | None = None

    @cached_property
    def row_hashes(self) -> Floats:
        """Dense rows that are equal for points in the same place."""
        return row_hashes_of(self.x)

    def subset(self, rows: Ints) -> Self:
        arrays = {name: getattr(self, name)[rows] for name in ("ids", "x", "signs", "upper_bounds")}
        return replace(self, targets=None if self.targets is None else self.targets[rows], **arrays)

    def sampled(self, maximum: int) -> Self:
        """At most about that many points, by a seeded draw that keeps the classes' shares and both classes."""
        if len(self.ids) <= maximum:
            return self
        return self.subset(stratified_sample(self.signs, maximum))

    @property
    def with_hard_margin(self) -> Self:
        return replace(self, upper_bounds=np.full(len(self.ids), np.inf))


@dataclass(frozen=True, eq=False)
class Fit:
    """One subproblem's machine, and the numbers behind it. The arrays follow the subproblem's points.

    A point's condition is sign · (f − linear_term) ≥ 0, and `surplus` is its left side.
    In classification, the sign and the linear term are both y.
    `f_scale` is the size of f, and `precision` bounds its error at those points. An indefinite kernel has no
    `primal` or `gap`. `alpha_is_unique` is None where that is not known. A `half_squared_norm` that is swamped by
    rounding still serves in the objectives, which are far larger, but must not be shown.
    """

    machine: DecisionFunction
    alpha: Floats
    signed_alpha: Floats
    upper_bounds: Floats
    signs: Floats
    linear_term: Floats
    decision: Floats
    surplus: Floats
    slack: Floats
    roles: Ints
    b_range: tuple[float, float]
    half_squared_norm: float
    norm_is_swamped: bool
    penalty: float
    primal: float | None
    dual: float
    gap: float | None
    f_scale: float
    precision: float
    alpha_is_unique: bool | None

    @cached_property
    def margins(self) -> Floats:
        """The functional margins y·f."""
        return self.signs * self.decision + 0.0

    @cached_property
    def balance(self) -> float:
        """Σβ, which is Σαy in classification."""
        return math.fsum(self.signed_alpha[self.signed_alpha != 0].tolist())

    @cached_property
    def misclassified(self) -> Mask:
        """Which points a classifier predicts wrongly. f = 0 predicts the negative class, whatever ξ is."""
        return np.asarray((self.decision > 0) != (self.signs > 0))

    @property
    def is_flat(self) -> bool:
        """Whether w = 0, so that f is constant."""
        return self.half_squared_norm == 0 and not self.norm_is_swamped

    @property
    def known_half_squared_norm(self) -> float | None:
        return None if self.norm_is_swamped else self.half_squared_norm

    @property
    def c(self) -> float | None:
        """The largest upper bound on α. A ν-SVC with ρ = 0 is the C-SVC of no C."""
        return None if self.roles[0] == Role.FLAT else float(self.upper_bounds.max())

    @property
    def support_count(self) -> int:
        return int(np.count_nonzero(self.alpha))

    @property
    def norm(self) -> float | None:
        """‖w‖, where there is a w to measure distances by."""
        if not self.machine.kernel.is_psd or self.norm_is_swamped or self.half_squared_norm <= 0:
            return None
        return float(np.sqrt(2 * self.half_squared_norm))

    @property
    def norm_share(self) -> float:
        """The share of ½‖w‖² in its sum with the penalty."""
        return self.half_squared_norm / (self.half_squared_norm + self.penalty) if self.norm else 0.0

    @property
    def margin_width(self) -> float | None:
        return None if self.norm is None else 2 / self.norm

    @property
    def geometric_margins(self) -> Floats | None:
        return None if self.norm is None else self.margins / self.norm

    @property
    def slack_multipliers(self) -> Floats:
        """μ = C − α."""
        return self.upper_bounds - self.alpha


@dataclass(frozen=True, eq=False)
class SubproblemSolution:
    """`fit` is None when no machine exists, and `reason` then says why.

    For inseparable points, `witness` weighs them so that the two hulls meet. `points_coincide` says that
    one place has both classes, so that no kernel would do.
    """

    subproblem: Subproblem
    status: Status
    fit: Fit | None = None
    reason: str = ""
    witness: Floats | None = None
    points_coincide: bool = False

    @property
    def errors(self) -> int | None:
        return None if self.fit is None else int(self.fit.misclassified.sum())
