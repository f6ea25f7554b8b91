"""The numbers that a kernel or a type of SVM takes, each declared once.

The panel's sliders, the command line's options, the captions and the stored fields are all made from these.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, Self, overload

from solver.errors import InputError

# C, γ and |r| stay within this factor of 1, which keeps their products clear of overflow.
EXTREME = 1e50


@dataclass(frozen=True)
class Scale:
    """The values worth trying, in equal steps. On a logarithmic scale, `low` and `high` are powers of ten."""

    low: float
    high: float
    steps: int
    is_logarithmic: bool = False
    digits: int = 3

    def value_at(self, stop: int) -> float:
        """The value after that many steps, as a round number."""
        position = self.low + (self.high - self.low) * stop / self.steps
        if self.is_logarithmic:
            return float(f"{10**position:.{self.digits}g}")
        tidy = round(position, 1 - math.floor(math.log10((self.high - self.low) / self.steps or 1)))
        return self.high if stop == self.steps else min(tidy, self.high)

    def stop_of(self, value: float) -> int:
        """The number of steps that comes nearest to the value."""
        position = math.log10(value) if self.is_logarithmic else value
        return round(self.steps * min(max((position - self.low) / (self.high - self.low or 1), 0), 1))


@dataclass(frozen=True)
class Parameter[Number: (int, float)]:
    """One number. Set as a class attribute of a kernel or an SVM type, it reads as that object's value.

    `key` names it in files and options. It is a whole number if its default is. A value may lie beyond its `scale`,
    but not beyond `minimum` and `maximum`. The texts `title`, `about_range` and `about_default` are optional.
    """

    key: str
    symbol: str
    _: KW_ONLY
    default: Number
    minimum: float
    maximum: float
    scale: Scale
    help: str
    title: str = ""
    about_range: str = ""
    about_default: str = ""

    @property
    def name(self) -> str:
        """What it is called in Python."""
        return self.key.lower()

    @property
    def option(self) -> str:
        return f"-{self.key}" if len(self.key) == 1 else f"--{self.key.replace('_', '-')}"

    def value_in(self, values: Mapping[str, float]) -> Number:
        return type(self.default)(values.get(self.name, self.default))

    def clip_size(self, size: float, low: float, high: float) -> float:
        """The nearest size whose multiples from `low` to `high` are all allowed."""
        return min(max(size, self.minimum / low), self.maximum / high)

    def check(self, value: float) -> None:
        """Refuse a value that is out of range."""
        is_whole = isinstance(self.default, int)
        if self.minimum <= value <= self.maximum and not (is_whole and value % 1):
            return
        name = self.symbol if self.symbol == self.key else f"{self.symbol} ({self.key})"
        number = "a whole number" if is_whole else "a number"
        allowed = self.about_range or f"{number} from {self.minimum:g} to {self.maximum:g}"
        raise InputError(f"{name} must be {allowed}, not {value:g}.")

    @overload
    def __get__(self, owner: Parameterised, owner_type: type) -> Number: ...
    @overload
    def __get__(self, owner: object, owner_type: type) -> Self: ...
    def __get__(self, owner: object, owner_type: type) -> Number | Self:
        return self.value_in(owner.values) if isinstance(owner, Parameterised) else self


@dataclass(frozen=True, eq=False)
class Parameterised:
    """An object whose class declares Parameters. `parameters` lists them by name, in the order declared.

    `values` may hold others too, which it keeps but ignores. Two objects are equal if their own values are.
    """

    values: Mapping[str, float] = field(default_factory=dict)

    parameters: ClassVar[Mapping[str, Parameter[Any]]] = {}

    def __init_subclass__(cls) -> None:
        """A subclass inherits its parents' parameters."""
        own = {each.name: each for each in vars(cls).values() if isinstance(each, Parameter)}
        cls.parameters = {**cls.parameters, **own}

    @property
    def own_values(self) -> dict[str, float]:
        return {name: parameter.value_in(self.values) for name, parameter in self.parameters.items()}

    def with_values(self, **values: float) -> Self:
        return replace(self, values={**self.values, **values})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.own_values == other.own_values

    def __hash__(self) -> int:
        return hash((type(self), *self.own_values.values()))


def parameters_of(owners: Iterable[type[Parameterised]]) -> dict[str, Parameter[Any]]:
    """The parameters of all those classes. Classes that share a name share its value, and the first declares it."""
    found: dict[str, Parameter[Any]] = {}
    for owner in owners:
        for name, parameter in owner.parameters.items():
            found.setdefault(name, parameter)
    return found
