"""A parameter that runs from one value to another on a log scale."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from core.project import Project
from core.text.notation import decimal
from solver.analysis.scales import natural_sizes
from solver.data.targets import target_size
from solver.errors import InputError
from solver.parameters import Parameter
from solver.svm.settings import Settings, all_parameters

SWEPT = "c", "gamma", "nu", "epsilon"
MIN_DIGITS = 3
MAX_DIGITS = 6


@dataclass(frozen=True)
class Sweep:
    name: str
    start: float
    end: float

    def __post_init__(self) -> None:
        symbol = self.parameter.symbol
        if not all(0 < value < np.inf for value in (self.start, self.end)):
            raise InputError(f"A sweep of {symbol} is on a log scale, so both ends must be finite and above 0.")
        for value in (self.start, self.end):
            self.parameter.check(value)
        if _rounded(self.start, MAX_DIGITS) == _rounded(self.end, MAX_DIGITS):
            raise InputError(f"A sweep of {symbol} needs two different ends.")

    @classmethod
    def suiting(cls, name: str, project: Project) -> Self:
        """The range in which that parameter usually matters, at the scale of the points."""
        if name == "nu":
            largest = project.svm_type.largest_nu(project.settings.with_skipped_held_out(project.dataset))
            size, low, high = largest, 0.02, 0.9
        elif name == "epsilon":
            size, low, high = target_size(project.dataset), 0.01, 1.0
        elif name == "gamma":
            size, low, high = natural_sizes(project.dataset, project.settings).gamma, 0.1, 100.0
        else:
            size, low, high = natural_sizes(project.dataset, project.settings).c, 0.01, 100.0
        size = all_parameters()[name].clip_size(size, low, high)
        return cls(name, _rounded(low * size, 2), _rounded(high * size, 2))

    @property
    def parameter(self) -> Parameter[Any]:
        return all_parameters()[self.name]

    def values(self, count: int) -> list[float]:
        """They are rounded, so that a frame's label is the very value that was solved."""
        values = np.geomspace(self.start, self.end, count).tolist()
        for digits in range(MIN_DIGITS, MAX_DIGITS + 1):
            inner = [_rounded(value, digits) for value in values[1:-1]]
            distinct = list(dict.fromkeys([_rounded(self.start, MAX_DIGITS), *inner, _rounded(self.end, MAX_DIGITS)]))
            if len(distinct) == count:
                break
        return distinct


def parameter_text(settings: Settings, name: str) -> str:
    value = np.inf if name == "c" and settings.hard_margin else settings[name]
    return f"{all_parameters()[name].symbol} = {decimal(value, MAX_DIGITS)}"


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
