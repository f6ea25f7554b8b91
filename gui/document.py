"""The current Project, its undo history, and where it came from."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from formats.framing import framed, layout_of
from formats.project import Project
from gui.commands import Change, Content, Provenance, State

# A step that moves points keeps a copy of them all.
MOST_UNDO_STEPS = 500


@dataclass(frozen=True)
class Origin:
    """`path` is the project file that Save writes to."""

    name: str = "Untitled"
    path: Path | None = None
    provenance: Provenance = Provenance()  # noqa: RUF009


class Work(NamedTuple):
    project: Project
    origin: Origin
    history: QUndoStack
    saved: Content | None

    @property
    def is_modified(self) -> bool:
        return Content.of(self.project) != self.saved


class Document(QObject):
    """`changed` follows any change of the project, its view included. `epoch` counts the projects opened.

    A lesson runs on scratch projects, while the user's own work waits untouched, with its history.
    """

    changed = Signal()
    gesture_ended = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self, undoLimit=MOST_UNDO_STEPS)
        self.project = framed(Project())
        self.origin = Origin()
        self.epoch = 0
        self._saved: Content | None = Content.of(self.project)
        self._set_aside: Work | None = None
        self._gestures = 0
        self._before_gesture: Project | None = None

    @property
    def own_work(self) -> Work:
        return self._set_aside or Work(self.project, self.origin, self.history, self._saved)

    @property
    def is_modified(self) -> bool:
        """Whether the user's own work is unsaved."""
        return self.own_work.is_modified

    @property
    def is_scratch(self) -> bool:
        return self._set_aside is not None

    @property
    def in_gesture(self) -> bool:
        return self._before_gesture is not None

    def open(self, project: Project, origin: Origin, is_saved: bool = True) -> None:
        if self._set_aside:
            self._set_aside.history.deleteLater()
        self._set_aside = None
        self._start(project, origin, is_saved)

    def open_scratch(self, project: Project, origin: Origin) -> None:
        if self._set_aside is None:
            self._set_aside, self.history = self.own_work, QUndoStack(self, undoLimit=MOST_UNDO_STEPS)
        self._start(project, origin, is_saved=True)

    def leave_scratch(self) -> None:
        if work := self._set_aside:
            self.history.deleteLater()
            self._set_aside = None
            self._switch_to(work)

    def mark_saved(self, project: Project, path: Path) -> None:
        self._saved, self.origin = Content.of(project), replace(self.origin, name=path.name, path=path)
        self.changed.emit()

    def edit(self, text: str, project: Project, provenance: Provenance | None = None) -> None:
        """Take the project's points, settings and styles as one undo step, or as part of the gesture's."""
        before = Content.of(self.project), self.origin.provenance
        after = Content.of(project), provenance or self.origin.provenance
        if after[0] != before[0]:
            gesture, last = self._gestures if self.in_gesture else -1, self.history.command(self.history.index() - 1)
            if not (isinstance(last, Change) and last.extend_to(after, gesture)):
                self.history.push(Change(text, before, after, self._apply, gesture))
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

    def _start(self, project: Project, origin: Origin, is_saved: bool) -> None:
        project = framed(project.with_two_classes())
        self.history.clear()
        self._switch_to(Work(project, origin, self.history, Content.of(project) if is_saved else None))

    def _switch_to(self, work: Work) -> None:
        self.project, self.origin, self.history, self._saved = work
        self.epoch, self._before_gesture = self.epoch + 1, None
        self.changed.emit()

    def _apply(self, state: State) -> None:
        content, provenance = state
        self.origin = replace(self.origin, provenance=provenance)
        project = replace(self.project, **content._asdict())
        if project.styles != self.project.styles and (pair := project.view.pair):
            # Renaming can renumber the classes; the pair on show is known by its styles.
            old, new = ([style.slot for style in each.class_styles] for each in (self.project, project))
            same = tuple(new.index(old[label]) for label in pair if label < len(old) and old[label] in new)
            project = replace(project, view=replace(project.view, pair=(same[0], same[1]) if len(same) == 2 else None))
        self._become(project)

    def _become(self, project: Project) -> None:
        if layout_of(project) != layout_of(self.project):
            project = replace(project, view=replace(project.view, bounds=None))
        self.project = framed(project)
