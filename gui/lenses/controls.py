"""A lens describes its controls as values; the drawer makes the widgets. `field` names a field of the lens."""

from collections.abc import Callable
from dataclasses import dataclass, field

from core.project import View
from solver.parameters import Scale
from solver.svm.settings import Settings


@dataclass(frozen=True)
class Control:
    """Equal controls keep their widget, so what changes from moment to moment is left out of the comparison."""

    field: str
    title: str


@dataclass(frozen=True)
class Modes(Control):
    """`options` maps each value to its title."""

    options: dict[str, str]


@dataclass(frozen=True)
class Slide(Control):
    """`title` shows the value, by way of `shown`."""

    scale: Scale
    shown: str = field(compare=False)


@dataclass(frozen=True)
class Entry(Control):
    """`parse` turns the text into changes of the lens's fields, or refuses it with an InputError."""

    characters: int
    shown: str = field(compare=False)
    parse: Callable[[str], dict[str, object]] = field(compare=False)
    hint: str = ""


@dataclass(frozen=True)
class Player(Control):
    """Counts from 0 to `last`, every so many milliseconds."""

    period: int
    last: int = field(compare=False)
    has_steps: bool = True


@dataclass(frozen=True)
class Button(Control):
    """`outcome` is changes of the lens's fields, or new settings or a new view for the document; None disables it."""

    shown: str = field(compare=False)
    outcome: dict[str, object] | Settings | View | None = field(compare=False)
