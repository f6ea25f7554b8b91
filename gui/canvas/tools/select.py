"""Selecting points by a click or a box, and moving them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gui.canvas.scene import Scene
from gui.canvas.tools.base import Gesture, Press, Tool
from gui.editing import why_no_moving
from gui.interaction import NOTHING
from gui.theme import colour, pen
from solver.analysis.viewport import tidy_sum
from solver.arrays import Floats


class Box(Gesture):
    """With Shift or Ctrl it adds to the selection, and a click then toggles one point."""

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._kept = press.interaction.selection if press.extends else NOTHING
        self._corner = press.pixel

    def drag(self, pixel: Floats) -> None:
        self._corner, scene = pixel, self.press.scene()
        low, high = np.minimum(pixel, self.press.pixel), np.maximum(pixel, self.press.pixel)
        is_inside = ((scene.pixels >= low) & (scene.pixels <= high)).all(axis=1)
        self.press.interaction.select(np.concatenate([self._kept, scene.project.dataset.ids[is_inside]]))

    def click(self) -> None:
        scene = self.press.scene()
        row = scene.row_at(self.press.pixel)
        self.press.interaction.select(
            self._kept if row is None else np.setxor1d(self._kept, scene.project.dataset.ids[[row]])
        )

    def paint(self, painter: QPainter, scene: Scene) -> None:
        painter.setPen(pen(scene.theme.accent))
        painter.setBrush(colour(scene.theme.accent, 0.1))
        painter.drawRect(QRectF(QPointF(*self.press.pixel), QPointF(*self._corner)).normalized())


class Move(Gesture):
    """The grabbed point follows the pointer, on the grid when snapping, and the selection keeps its shape."""

    def __init__(self, press: Press, row: int) -> None:
        super().__init__(press)
        scene = press.scene()
        self._grabbed = scene.project.dataset.ids[[row]]
        if row not in scene.selected:
            press.interaction.select(self._grabbed)
        self._ids = scene.project.dataset.ids[press.interaction.selected_rows]
        self._offsets = scene.positions[press.interaction.selected_rows] - scene.positions[row]
        self._grip = scene.pixels[row] - press.pixel

    def drag(self, pixel: Floats) -> None:
        scene = self.press.scene()
        if reason := why_no_moving(scene.project):
            self.press.refuse(reason)
        elif len(rows := scene.project.dataset.rows_of(self._ids)) == len(self._ids):
            place = scene.viewport.rounded(scene.viewport.from_pixels(pixel + self._grip), scene.project.view.snap)
            self.press.editor.move_on_plot(rows, tidy_sum(place, self._offsets))

    def click(self) -> None:
        self.press.interaction.select(self._grabbed)


def begin(press: Press) -> Gesture:
    row = None if press.extends else press.scene().row_at(press.pixel)
    return Box(press) if row is None else Move(press, row)


TOOL = Tool(
    "select", "Select", "V", "Drag a box to select    Drag moves    Del removes", begin, Qt.CursorShape.ArrowCursor
)
