"""A lesson's goals, which are data: conditions on named facts about the solution, the settings and the open lens."""

import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import numpy as np

from core.project import Project
from core.teaching.lesson_numbers import check_name, number_named
from core.text.numbers import parse_number
from solver.errors import InputError
from solver.kernels import KERNELS
from solver.preprocessing.scaling import SCALINGS
from solver.svm.fit import Status, SubproblemSolution
from solver.svm.settings import all_parameters
from solver.svm.types import SVM_TYPES

Facts = Mapping[str, float | str]

# A number is equal to a goal's within this share, since it is reached with a mouse.
NEAR = 0.01
ROUNDING = 1e-9
RELATIONS: dict[str, Callable[[float, float], bool]] = {
    "<=": lambda value, limit: value <= limit + ROUNDING * abs(limit),
    ">=": lambda value, limit: value >= limit - ROUNDING * abs(limit),
    "<": operator.lt,
    ">": operator.gt,
    "=": lambda value, limit: math.isclose(value, limit, rel_tol=0 if isinstance(value, int) else NEAR),
}
# The facts that are words, with the values that each can have. The last four come from lenses.
WORDS: dict[str, Collection[str]] = {
    "kind": SVM_TYPES,
    "kernel": KERNELS,
    "scaling": SCALINGS,
    "status": tuple(Status),
    "line": ("widest",),
    "answer": ("right",),
    "tuned": ("best",),
    "term": ("shown",),
}
NUMBERS = "held_out", "selected_alpha", "functional_margin", "p", "step", "seed"


class Condition(NamedTuple):
    name: str
    relation: str
    value: float | str

    def holds(self, facts: Facts, solved: SubproblemSolution | None) -> bool:
        if isinstance(self.value, str):
            return facts.get(self.name) == self.value
        value = facts.get(self.name) if _is_own(self.name) else number_named(self.name, solved)
        if value is None or np.size(value) != 1:
            return False
        return RELATIONS[self.relation](np.ravel(value).item(), self.value)


def parse_goal(goal: Mapping[str, float | str]) -> tuple[Condition, ...]:
    """Each entry is a name, and a word, a number, or a comparison such as "> 0"."""
    return tuple(_condition(name, wanted) for name, wanted in goal.items())


def facts_of(project: Project, solved: SubproblemSolution | None, selected: int | None) -> dict[str, float | str]:
    """All the facts but the solver's numbers and the lens's."""
    settings = project.settings
    facts: dict[str, float | str] = {each.key: settings[name] for name, each in settings.parameters.items()}
    facts |= {
        "kind": settings.svm_type_name,
        "kernel": settings.kernel_name,
        "scaling": settings.pipeline.scaling.method,
        "held_out": int(project.dataset.held_out.sum()),
    }
    if settings.hard_margin:
        facts["C"] = math.inf
    if solved:
        facts["status"] = solved.status
    if selected is not None and np.size(alpha := number_named(f"alpha {selected}", solved)) == 1 and alpha is not None:
        facts["selected_alpha"] = float(alpha[0])
    return facts


def _is_own(name: str) -> bool:
    return name in NUMBERS or any(name == each.key for each in all_parameters().values())


def _condition(name: str, wanted: float | str) -> Condition:
    if name in WORDS:
        if wanted not in WORDS[name]:
            raise InputError(f'the goal "{name}" must be one of {", ".join(WORDS[name])}.')
        return Condition(name, "=", wanted)
    if not _is_own(name):
        try:
            check_name(name)
        except InputError as error:
            raise InputError(
                f'a goal cannot be about "{name}". {error} Or use {", ".join([*WORDS, *NUMBERS])}.'
            ) from None
    if not isinstance(wanted, str):
        return Condition(name, "=", wanted)
    match = re.fullmatch(rf"\s*({'|'.join(RELATIONS)})?(.*)", wanted.replace("≤", "<=").replace("≥", ">="), re.DOTALL)
    assert match is not None
    return Condition(name, match[1] or "=", parse_number(match[2]))
