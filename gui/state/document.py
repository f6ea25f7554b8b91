"""The current Project, its undo history, and where it came from."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from core.plot.framing import framed, layout_of
from core.project import Project
from gui.state.history import Content, History, Provenance, State


@dataclass(frozen=True)
class Origin:
    """`path` is the project file that Save writes to, and `digest` tells what it held when last read or written."""

    name: str = "Untitled"
    path: Path | None = None
    provenance: Provenance = Provenance()  # noqa: RUF009
    digest: bytes | None = None


class Work(NamedTuple):
    project: Project
    origin: Origin
    history: History
    saved: Content | None

    @property
    def is_modified(self) -> bool:
        return Content.of(self.project) != self.saved


class Document(QObject):
    """`changed` follows any change of the project, its view included. `epoch` counts the projects opened.

    `announced` carries a line for the status bar.
    A lesson runs on scratch projects, while the user's own work waits untouched, with its history.
    """

    changed = Signal()
    gesture_ended = Signal()
    announced = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History()
        self.project = framed(Project())
        self.origin = Origin()
        self.epoch = 0
        self._saved: Content | None = Content.of(self.project)
        self._set_aside: Work | None = None
        self._before_gesture: State | None = None
        self._gesture_label = ""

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
        self._set_aside = None
        self._start(project, origin, is_saved)

    def open_scratch(self, project: Project, origin: Origin) -> None:
        if self._set_aside is None:
            self._record_gesture()
            self._set_aside = self.own_work
        self._start(project, origin, is_saved=True)

    def leave_scratch(self) -> None:
        if work := self._set_aside:
            self._set_aside = None
            self._switch_to(work)

    def mark_saved(self, project: Project, path: Path, digest: bytes) -> None:
        self._saved = Content.of(project)
        self.origin = replace(self.origin, name=path.name, path=path, digest=digest)
        self.changed.emit()

    def edit(self, undo_label: str, project: Project, provenance: Provenance | None = None) -> None:
        """Take the project's points, settings, styles and notes as one undo step, or as part of the gesture's."""
        before = self._state
        after = State(Content.of(project), provenance or before.provenance)
        if after.content == before.content:
            return
        if self.in_gesture:
            self._gesture_label = self._gesture_label or undo_label
        else:
            self.history.record(undo_label, before, after)
        self._apply(after)

    def change(self, undo_label: str, **parts: Any) -> None:
        self.edit(undo_label, replace(self.project, **parts))

    def set(self, undo_label: str, **settings: Any) -> None:
        self.change(undo_label, settings=self.project.settings.changed(**settings))

    def set_view(self, **view: Any) -> None:
        """Change the view, which undo leaves alone."""
        self._become(replace(self.project, view=replace(self.project.view, **view)))
        self.changed.emit()

    def show_layer(self, name: str, is_on: bool) -> None:
        self.set_view(layers={**self.project.view.layers, name: is_on})

    def begin_gesture(self) -> None:
        self._record_gesture()
        self._before_gesture = self._state
        self._gesture_label = ""

    def end_gesture(self) -> None:
        if self.in_gesture:
            self._record_gesture()
            self.gesture_ended.emit()

    def abandon_gesture(self) -> None:
        if self._before_gesture:
            self._apply(self._before_gesture)
        self.end_gesture()

    def undo(self) -> None:
        if not self.in_gesture:
            self._apply(self.history.undo(self._state))

    def redo(self) -> None:
        if not self.in_gesture:
            self._apply(self.history.redo(self._state))

    @property
    def _state(self) -> State:
        return State(Content.of(self.project), self.origin.provenance)

    def _record_gesture(self) -> None:
        if self._before_gesture:
            self.history.record(self._gesture_label, self._before_gesture, self._state)
        self._before_gesture = None

    def _start(self, project: Project, origin: Origin, is_saved: bool) -> None:
        project = framed(project.with_two_classes())
        self._switch_to(Work(project, origin, History(), Content.of(project) if is_saved else None))

    def _switch_to(self, work: Work) -> None:
        self.project, self.origin, self.history, self._saved = work
        self.epoch = self.epoch + 1
        self._before_gesture = None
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
        self.changed.emit()

    def _become(self, project: Project) -> None:
        if layout_of(project) != layout_of(self.project):
            project = replace(project, view=replace(project.view, bounds=None))
        self.project = framed(project)
