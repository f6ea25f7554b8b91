"""Selecting points by a click or a box, and moving them."""

import numpy as np
from PySide6.QtCore import Qt

from core.plot.viewport import tidy_sum
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.polylines import rectangle
from gui.plot.tools.base import Gesture, Press, Tool
from gui.state.editing import why_no_moving
from gui.state.interaction import NOTHING
from gui.theme import pen, qcolor
from solver.arrays import Floats


class Box(Gesture):
    """With Shift or Ctrl it adds to the selection, and a click then toggles one point."""

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._kept = press.interaction.selection if press.extends else NOTHING
        self._corner = press.pixel

    def drag(self, pixel: Floats) -> None:
        self._corner, state = pixel, self.press.state()
        low = np.minimum(pixel, self.press.pixel)
        high = np.maximum(pixel, self.press.pixel)
        is_inside = ((state.pixels >= low) & (state.pixels <= high)).all(axis=1)
        self.press.interaction.select(np.concatenate([self._kept, state.project.dataset.ids[is_inside]]))

    def click(self) -> None:
        state = self.press.state()
        row = state.row_at(self.press.pixel)
        self.press.interaction.select(
            self._kept if row is None else np.setxor1d(self._kept, state.project.dataset.ids[[row]])
        )

    def draw(self, drawing: Drawing, state: PlotState) -> None:
        xs, ys = state.viewport.from_pixels(np.array([self.press.pixel, self._corner])).T
        drawing.polygons([rectangle(*xs, *ys)], qcolor(state.theme.accent, 0.1), pen(state.theme.accent))


class Move(Gesture):
    """The grabbed point follows the pointer, on the grid when snapping, and the selection keeps its shape."""

    def __init__(self, press: Press, row: int) -> None:
        super().__init__(press)
        state = press.state()
        self._grabbed = state.project.dataset.ids[[row]]
        if row not in state.selected:
            press.interaction.select(self._grabbed)
        self._ids = state.project.dataset.ids[press.interaction.selected_rows]
        self._offsets = state.positions[press.interaction.selected_rows] - state.positions[row]
        self._grip = state.pixels[row] - press.pixel

    def drag(self, pixel: Floats) -> None:
        state = self.press.state()
        if reason := why_no_moving(state.project):
            self.press.refuse(reason)
        elif len(rows := state.project.dataset.rows_of(self._ids)) == len(self._ids):
            self.press.editor.move_on_plot(rows, tidy_sum(state.xy_at(pixel + self._grip), self._offsets))

    def click(self) -> None:
        self.press.interaction.select(self._grabbed)


def begin(press: Press) -> Gesture:
    row = None if press.extends else press.state().row_at(press.pixel)
    return Box(press) if row is None else Move(press, row)


TOOL = Tool(
    "select", "Select", "V", "Drag a box to select    Drag moves    Del removes", begin, Qt.CursorShape.ArrowCursor
)
