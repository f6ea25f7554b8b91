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

    def extend_to(self, after: State, gesture: int) -> bool:
        """Goes on with its gesture, unless that is back at its start. Merging a new command would leak that one."""
        if gesture == -1 or gesture != self._gesture or after == self._before:
            return False
        self._after = after
        self.redo()
        return True

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, Change)
        self._after = other._after
        # PySide never frees a command that was merged, so it must not keep its copies of the points.
        del other._before, other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._apply(self._after)

    def undo(self) -> None:
        self._apply(self._before)
