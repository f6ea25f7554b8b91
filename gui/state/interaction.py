"""What the user is pointing at and working with: shared by all views, and outside undo."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from gui.state.document import Document
from solver.arrays import Ints
from solver.data.dataset import MAX_COORDINATE
from solver.errors import InputError

NOTHING: Ints = np.empty(0, np.int64)


class Interaction(QObject):
    """Points are named by id. Classes are remembered by their style's slot, which survives renaming."""

    selection_changed = Signal()
    hover_changed = Signal()
    brush_changed = Signal()
    snap_steps_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.selection = NOTHING
        self.hover: int | None = None
        self.tool = "point"
        self.snap_steps: tuple[float, ...] = ()
        self._target: float | None = None
        self._document = document
        self._epoch = document.epoch
        self._slots = (1, 0)
        document.changed.connect(self._forget_old_project)

    @property
    def selected_rows(self) -> Ints:
        return self._document.project.dataset.rows_of(self.selection)

    @property
    def classes(self) -> tuple[int, int]:
        """The current class, and the one chosen before it."""
        slots = [style.slot for style in self._document.project.class_styles]
        current, other, *_ = dict.fromkeys([*(slots.index(slot) for slot in self._slots if slot in slots), 1, 0])
        return current, other

    @property
    def target(self) -> float:
        """What new points get where the plot has no axis for it: a typical one, until it is chosen."""
        dataset = self._document.project.dataset
        if self._target is None and dataset.has_targets and len(dataset):
            middle = len(dataset) // 2
            return float(np.partition(dataset.outcomes, middle)[middle])
        return 1.0 if self._target is None else self._target

    def choose_class(self, label: int) -> None:
        styles = self._document.project.class_styles
        current, _ = self.classes
        if label != current and label < len(styles):
            self._slots = styles[label].slot, styles[current].slot
        self.brush_changed.emit()

    def choose_target(self, target: float) -> None:
        if not abs(target) <= MAX_COORDINATE:
            raise InputError(f"A target must be between −{MAX_COORDINATE:g} and {MAX_COORDINATE:g}.")
        self._target = target
        self.brush_changed.emit()

    def choose_tool(self, name: str) -> None:
        self.tool = name
        self.brush_changed.emit()

    def set_snap_steps(self, steps: tuple[float, ...]) -> None:
        """Say what a click snaps to along each plotted column; nothing if it does not snap."""
        if steps != self.snap_steps:
            self.snap_steps = steps
            self.snap_steps_changed.emit()

    def select(self, ids: Ints) -> None:
        if not np.array_equal(ids := np.unique(ids), self.selection):
            self.selection = ids
            self.selection_changed.emit()

    def point_at(self, point_id: int | None) -> None:
        if point_id != self.hover:
            self.hover = point_id
            self.hover_changed.emit()

    def _forget_old_project(self) -> None:
        if self._epoch != self._document.epoch:
            self._epoch = self._document.epoch
            self._slots = (1, 0)
            self.selection = NOTHING
            self.hover = None
            self._target = None
