"""Checks a student's answer against the KKT conditions, which any optimal answer meets and no other does."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from solver.analysis.line import Line
from solver.arrays import Floats, Mask
from solver.monitor import Monitor
from solver.qp.optimality import check_optimality
from solver.svm import problems
from solver.svm.fit import Fit, Subproblem
from solver.svm.settings import Settings
from solver.svm.training import centred_gram_of

EXACT = 1e-7
# What rounding an answer to three digits or so does to y·f.
ROUNDED = 1e-2


class Condition(Enum):
    BOUNDS = "0 ≤ α ≤ C"
    BALANCE = "Σ αy = 0"
    NO_INTERCEPT = "b = 0"
    STATIONARITY = "w = Σ αyx"
    FEASIBILITY = "y·f ≥ 1 where α < C"
    SLACKNESS = "y·f ≤ 1 where α > 0"


@dataclass(frozen=True, eq=False)
class Failure:
    """`indices` lists the subproblem's points at fault, if the condition is one of each point, with their α or y·f."""

    condition: Condition
    values: Floats
    indices: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))


@dataclass(frozen=True)
class Verdict:
    """With no failures the answer is right: exactly, or but for rounding.

    `stretch` is the factor by which a wrong (w, b) is too large, if the line itself is right.
    """

    failures: tuple[Failure, ...]
    is_exact: bool
    stretch: float | None = None


class Match(Enum):
    """How one part of an answer compares with the optimum's."""

    EXACT = auto()
    ROUNDED = auto()
    SCALED = auto()
    OPPOSITE = auto()
    WRONG = auto()

    @property
    def is_right(self) -> bool:
        return self in (Match.EXACT, Match.ROUNDED)


def match_w(w: Floats, fit: Fit) -> Match:
    best = fit.machine.w
    assert best is not None
    size = float(np.linalg.norm(best))
    match = _by_error(float(np.linalg.norm(w - best)), size)
    if match.is_right or not (size and w.any()):
        return match
    cosine = float(w @ best) / (size * float(np.linalg.norm(w)))
    return Match.WRONG if abs(cosine) < 1 - ROUNDED**2 else Match.SCALED if cosine > 0 else Match.OPPOSITE


def match_b(b: float, fit: Fit) -> Match:
    """Any b in the optimal range is right."""
    low, high = fit.b_range
    return _by_error(max(low - b, b - high, 0), max(abs(fit.machine.b), 1))


def _by_error(error: float, size: float) -> Match:
    return Match.EXACT if error <= EXACT * size else Match.ROUNDED if error <= ROUNDED * size else Match.WRONG


def check_line(line: Line, subproblem: Subproblem, fit: Fit, intercept: bool) -> Verdict:
    """Check a user's (w, b).

    Every optimal (w, b) meets the conditions with every optimal α, so the solver's α serves.
    """
    margins = subproblem.signs * (np.asarray(subproblem.x @ line.w) + line.b)
    best = fit.machine.w
    assert best is not None

    def failures(tolerance: float) -> list[Failure]:
        found = _at_points(margins, fit.alpha > 0, fit.alpha < subproblem.upper_bounds, tolerance)
        if np.linalg.norm(line.w - best) > tolerance * np.linalg.norm(best):
            found.append(Failure(Condition.STATIONARITY, line.w))
        if not intercept and abs(line.b) > tolerance:
            found.append(Failure(Condition.NO_INTERCEPT, np.array([line.b])))
        return found

    verdict = Verdict(tuple(failures(ROUNDED)), not failures(EXACT))
    stretch = line.norm / fit.norm if fit.norm else 1.0
    is_stretched = (
        abs(stretch - 1) > ROUNDED and not check_line(line.times(1 / stretch), subproblem, fit, intercept).failures
    )
    return replace(verdict, stretch=stretch) if is_stretched else verdict


def check_alpha(
    alpha: Floats, subproblem: Subproblem, settings: Settings, monitor: Monitor, fit: Fit | None = None
) -> Verdict:
    """Check a user's α. b is recovered from α, as the solver does it.

    A large α, once rounded, can put y·f far off; so the fit's own α passes as rounded in any case.
    """
    _, gram = centred_gram_of(subproblem, settings)
    problem = problems.classification(gram, subproblem.signs, subproblem.upper_bounds, settings.intercept)
    size = np.abs(alpha).max()
    k_beta = gram.times(alpha * subproblem.signs, monitor)

    def failures(tolerance: float) -> list[Failure]:
        near = tolerance * size / 10
        found = _failing(Condition.BOUNDS, alpha, (alpha < 0) | (alpha > subproblem.upper_bounds + near))
        if settings.intercept and abs(alpha @ subproblem.signs) > tolerance * size:
            found.append(Failure(Condition.BALANCE, np.array([alpha @ subproblem.signs])))
        settled = np.where(alpha >= subproblem.upper_bounds - near, subproblem.upper_bounds, np.maximum(alpha, 0))
        b = check_optimality(problem, settled * subproblem.signs, subproblem.signs - k_beta).multiplier_ranges[0].mean()
        return found + _at_points(
            subproblem.signs * (k_beta + b), settled > 0, settled < subproblem.upper_bounds, tolerance
        )

    is_exact = not failures(EXACT)
    is_rounded = fit is not None and np.allclose(alpha, fit.alpha, ROUNDED, 0)
    return Verdict(() if is_exact or is_rounded else tuple(failures(ROUNDED)), is_exact)


def _at_points(margins: Floats, is_support: Mask, is_below_c: Mask, tolerance: float) -> list[Failure]:
    too_near = _failing(Condition.FEASIBILITY, margins, is_below_c & (margins < 1 - tolerance))
    return too_near + _failing(Condition.SLACKNESS, margins, is_support & (margins > 1 + tolerance))


def _failing(condition: Condition, values: Floats, fails: Mask) -> list[Failure]:
    return [Failure(condition, values[fails], np.flatnonzero(fails))] if fails.any() else []
