"""The current Project, its undo history, and where it came from."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from formats.framing import framed, layout_of
from formats.project import Project
from formats.source import Source
from gui.commands import Change, Content


@dataclass(frozen=True)
class Origin:
    """`path` is the project file that Save writes to. `source` is the table that the points were read from.

    `note` says what was read, or whose data it is.
    """

    name: str = "Untitled"
    path: Path | None = None
    source: Source | None = None
    note: str = ""


class Document(QObject):
    """`changed` follows any change of the project, its view included. `epoch` counts the projects opened."""

    changed = Signal()
    gesture_ended = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.project = framed(Project())
        self.origin = Origin()
        self.epoch = 0
        self._saved: Content | None = Content.of(self.project)
        self._gestures = 0
        self._before_gesture: Project | None = None

    @property
    def is_modified(self) -> bool:
        return Content.of(self.project) != self._saved

    @property
    def in_gesture(self) -> bool:
        return self._before_gesture is not None

    def open(self, project: Project, origin: Origin, is_saved: bool = True) -> None:
        project = project.with_two_classes()
        self.project, self.origin, self._before_gesture = framed(project), origin, None
        self.epoch += 1
        self._saved = Content.of(project) if is_saved else None
        self.history.clear()
        self.changed.emit()

    def mark_saved(self, project: Project, path: Path) -> None:
        self._saved, self.origin = Content.of(project), replace(self.origin, name=path.name, path=path)
        self.changed.emit()

    def edit(self, text: str, project: Project) -> None:
        """Take the project's points, settings and styles as one undo step, or as part of the gesture's."""
        before, after = Content.of(self.project), Content.of(project)
        if after != before:
            self.history.push(Change(text, before, after, self._apply, self._gestures if self.in_gesture else -1))
            self.changed.emit()

    def change(self, text: str, **parts: Any) -> None:
        self.edit(text, replace(self.project, **parts))

    def set(self, text: str, **settings: Any) -> None:
        self.change(text, settings=replace(self.project.settings, **settings))

    def look(self, **view: Any) -> None:
        """Change the view, which undo leaves alone."""
        self._become(replace(self.project, view=replace(self.project.view, **view)))
        self.changed.emit()

    def begin_gesture(self) -> None:
        self._gestures += 1
        self._before_gesture = self.project

    def end_gesture(self) -> None:
        if self.in_gesture:
            self._before_gesture = None
            self.gesture_ended.emit()

    def abandon_gesture(self) -> None:
        if self._before_gesture:
            self.edit("", self._before_gesture)
        self.end_gesture()

    def undo(self) -> None:
        if not self.in_gesture:
            self.history.undo()
            self.changed.emit()

    def redo(self) -> None:
        if not self.in_gesture:
            self.history.redo()
            self.changed.emit()

    def _apply(self, content: Content) -> None:
        self._become(replace(self.project, **content._asdict()))

    def _become(self, project: Project) -> None:
        if layout_of(project) != layout_of(self.project):
            project = replace(project, view=replace(project.view, bounds=None))
        self.project = framed(project)
