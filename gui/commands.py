"""The one undo command: a step from one frozen state to another."""

from collections.abc import Callable
from typing import NamedTuple, Self

from PySide6.QtGui import QUndoCommand

from formats.class_style import ClassStyle
from formats.project import Project
from formats.source import Source
from solver.dataset import Dataset
from solver.settings import Settings


class Content(NamedTuple):
    """The part of a project that undo covers."""

    dataset: Dataset
    settings: Settings
    styles: tuple[ClassStyle, ...]

    @classmethod
    def of(cls, project: Project) -> Self:
        return cls(project.dataset, project.settings, project.styles)


class Provenance(NamedTuple):
    """The table that the points were read from, if any, and a note on what was read or whose data it is."""

    source: Source | None = None
    note: str = ""


State = tuple[Content, Provenance]


class Change(QUndoCommand):
    """Changes with the same `gesture` number merge into one step; -1 merges with none."""

    def __init__(self, text: str, before: State, after: State, apply: Callable[[State], None], gesture: int):
        super().__init__(text)
        self._before, self._after, self._apply, self._gesture = before, after, apply, gesture

    def id(self) -> int:
        return self._gesture

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, Change)
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._apply(self._after)

    def undo(self) -> None:
        self._apply(self._before)
