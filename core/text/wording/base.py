"""What a type of SVM is asked to put into words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

import numpy as np

from core.class_style import ClassStyle
from core.text.notation import decimal, exact
from solver.arrays import Floats, Ints
from solver.svm.certificate import OPTIMAL_GAP
from solver.svm.fit import Fit, Role, SubproblemSolution
from solver.svm.solution import Solution

NONE = "–"
ROLE_TITLES = {role: role.name.lower() for role in Role} | {
    Role.MARGIN: "on margin",
    Role.WITHIN: "in the tube",
    Role.EDGE: "on the edge",
    Role.BOUNDARY: "on boundary",
    Role.FLAT: "no margin",
}
# A sum of α below this share of Σα is only their last digits.
NIL_SHARE = 1e-13


class Quantity(NamedTuple):
    """One of a fit's arrays, with its heading on screen, in CSV and in LaTeX."""

    field: str
    title: str
    tip: str
    name: str = ""
    latex: str = ""


DECISION = Quantity("decision", "f", "The decision value, whose sign gives the class", "f", "f")


class Objectives(NamedTuple):
    """The formulas of a fit's totals."""

    penalty: str
    primal: str
    dual: str


class Wording(ABC):
    """`marks` is empty where points are drawn by their class. `curves` names the margins (±1) and what lies between.

    `layers` renames the layers, and `moot_layers` do not apply. `quantities` begins with the coefficient
    and the slack; the first three are exported, and the table has all but two among its further columns.
    `rings`, `full_rings` and `segments` say what those marks on the plot mean.
    """

    about: ClassVar[str]
    waiting: ClassVar[str] = "Waiting for points"
    marks: ClassVar[Mapping[str, ClassStyle]] = {}
    curves: ClassVar[Mapping[float, str]]
    layers: ClassVar[Mapping[str, str]] = {}
    moot_layers: ClassVar[tuple[str, ...]] = ()
    quantities: ClassVar[tuple[Quantity, ...]]
    figure_titles: ClassVar[tuple[str, str, str]]
    kernel_sum: ClassVar[str]
    flat_role_titles: ClassVar[Mapping[Role, str]] = {}
    penalty: ClassVar[str] = "C Σξ"
    primal: ClassVar[str] = "½‖w‖² + C Σξ"
    dual: ClassVar[str]
    balance: ClassVar[tuple[str, str]]
    c_ends: ClassVar[tuple[str, str]] = "wide margin", "few violations"
    upper_bound: ClassVar[str] = "C"
    rings: ClassVar[str] = "A ring marks a support vector, and grows with its α."
    full_rings: ClassVar[str] = "It is filled at α = C."
    segments: ClassVar[str] = "A segment leads from a point with slack ξ to its own margin."

    @abstractmethod
    def figures(self, solved: SubproblemSolution, fit: Fit, solution: Solution) -> dict[str, str]:
        """The three numbers that matter most, by their titles."""

    @abstractmethod
    def point_sentence(self, fit: Fit, index: int) -> str:
        """The KKT case of one point, with its own numbers."""

    @abstractmethod
    def score_sentence(self, scores: Mapping[str, float | None]) -> str: ...

    def cautions(self, fit: Fit) -> list[str]:
        return []

    def objectives(self, fit: Fit) -> Objectives:
        return Objectives(self.penalty, self.primal, self.dual)

    def role_titles(self, fit: Fit) -> Mapping[Role, str]:
        """What each role is called.

        Where w = 0 a point keeps its KKT case, but there may be no curve for it to be on.
        """
        return {**ROLE_TITLES, **self.flat_role_titles} if fit.is_flat else ROLE_TITLES

    def remarks(self, fit: Fit, solution: Solution) -> list[str]:
        return []

    def marks_of(self, beta: Floats, predictions: np.ndarray) -> Ints:
        """Each point's index among `marks`. β is NaN where there is none."""
        raise NotImplementedError

    def coefficient_text(self, beta: float, upper_bound: float, precision: float) -> str:
        return f"α = {self.upper_bound if abs(beta) == upper_bound else exact(abs(beta), precision, 3)}"


def shown(value: float | None, fit: Fit, digits: int = 4) -> str:
    return NONE if value is None else exact(float(value), fit.precision, digits)


def gap_text(fit: Fit) -> str:
    if fit.gap is None:
        return NONE
    return "0" if abs(fit.gap) <= OPTIMAL_GAP else decimal(fit.gap, 1)


def balance_text(fit: Fit) -> str:
    return "0" if abs(fit.balance) <= NIL_SHARE * fit.alpha.sum() else shown(fit.balance, fit)


def part(count: int, total: int) -> str:
    """A count as “3 of 10”. The total is left off where there is no room for it."""
    return f"{count:,} of {total:,}" if total < 1000 else f"{count:,}"


def nu_between(fit: Fit, errors: str) -> str:
    """A sentence on the two shares that ν lies between.

    ν is read from α, since each machine of an opened model has its own on the points that were kept.
    """
    shares = (fit.slack > 0).mean(), (fit.alpha / fit.upper_bounds).mean(), (fit.alpha > 0).mean()
    below, nu, above = (f"{decimal(100 * float(share), 3)}%" for share in shares)
    return f"{errors} {below} ≤ ν = {nu} ≤ support vectors {above}"
