"""The [[numbers]] in a lesson's text, which come from the solution on screen."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from core.text.notation import exact
from solver.errors import InputError
from solver.kernels.functions import GAMMA
from solver.svm.fit import Fit, SubproblemSolution

MISSING = "–"

OF_THE_MACHINE: dict[str, Callable[[SubproblemSolution, Fit], Any]] = {
    "w": lambda _, fit: fit.machine.w,
    "b": lambda _, fit: fit.machine.b,
    "norm": lambda _, fit: fit.norm,
    "width": lambda _, fit: fit.margin_width,
    "half_width": lambda _, fit: fit.margin_width and fit.margin_width / 2,
    "half_norm": lambda _, fit: fit.known_half_squared_norm,
    "slack_sum": lambda _, fit: fit.slack.sum(),
    "alpha_sum": lambda _, fit: fit.alpha.sum(),
    "primal": lambda _, fit: fit.primal,
    "dual": lambda _, fit: fit.dual,
    "C": lambda _, fit: fit.c,
    "gamma": lambda _, fit: GAMMA.value_in(fit.machine.kernel.values),
    "support": lambda _, fit: fit.support_count,
    "points": lambda _, fit: len(fit.alpha),
    "features": lambda solved, _: solved.subproblem.x.shape[1],
    "with_slack": lambda _, fit: np.count_nonzero(fit.slack),
    "errors": lambda solved, _: solved.errors,
}
OF_A_POINT = {"alpha": "alpha", "slack": "slack", "margin": "margins"}
# Regression and novelty have no such thing.
OF_A_CLASSIFIER = {"width", "half_width", "errors", "margin"}
MAX_COMPONENTS = 6


def filled_in(text: str, solved: SubproblemSolution | None) -> str:
    return re.sub(r"\[\[(.*?)\]\]", lambda match: _number(match[1], solved), text)


def check_name(phrase: str) -> None:
    """Refuse a name that is none of the numbers'."""
    name, *rest = phrase.split() or [""]
    is_of_a_point = name in OF_A_POINT and len(rest) == 1 and rest[0].isdecimal() and len(rest[0]) < 16
    if not is_of_a_point and (name not in OF_THE_MACHINE or rest):
        known = ", ".join([*OF_THE_MACHINE, *(f"{each} 3" for each in OF_A_POINT)])
        raise InputError(f"[[{phrase}]] is not a number that the solver gives. Those are {known}.")


def number_named(phrase: str, solved: SubproblemSolution | None) -> Any:
    """A number or an array of them; None where it does not exist."""
    check_name(phrase)
    name, *point = phrase.split()
    if solved is None or (fit := solved.fit) is None:
        return None
    if name in OF_A_CLASSIFIER and not (solved.subproblem.signs < 0).any():
        return None
    if point:
        return getattr(fit, OF_A_POINT[name])[solved.subproblem.ids == int(point[0])]
    return OF_THE_MACHINE[name](solved, fit)


def _number(phrase: str, solved: SubproblemSolution | None) -> str:
    value = number_named(phrase, solved)
    fit = solved and solved.fit
    if value is None or not fit or not 1 <= np.size(value) <= MAX_COMPONENTS:
        return MISSING
    rounding = min(fit.precision, 1e-9) * (np.abs(value).max() if phrase.strip() != "b" else 1.0)
    numbers = [exact(float(each) if abs(each) > rounding else 0.0, fit.precision, 3) for each in np.ravel(value)]
    return numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"
