"""Dragging the user's line: its body shifts it, and a handle turns it about the other."""

from collections.abc import Callable
from typing import Self

import numpy as np

from core.plot.charts import Plane
from gui.lenses.on_canvas import in_model_units, middle_and_heading
from gui.plot.canvas.state import PlotState
from gui.plot.tools.base import Gesture, Press
from gui.theme import GRAB_RADIUS
from solver.analysis.line import Line
from solver.arrays import Floats

# Of the view's shorter side.
HANDLE_REACH = 0.3


def handles(state: PlotState, plane: Plane, line: Line) -> Floats:
    """In pixels. A threshold on a number line cannot turn, and has none."""
    middle, heading = middle_and_heading(state, plane, line)
    return (middle + np.outer([-1, 1], heading) * HANDLE_REACH * min(state.size))[: 2 * (len(line.w) == 2)]


class LineDrag(Gesture):
    """`pivot` is None to shift the line."""

    def __init__(
        self, press: Press, plane: Plane, line: Line, pivot: Floats | None, moved: Callable[[Line], None]
    ) -> None:
        super().__init__(press)
        self._plane = plane
        self._line = line
        self._pivot = pivot
        self._moved = moved

    @classmethod
    def begun(
        cls, press: Press, plane: Plane, line: Line, intercept: bool, moved: Callable[[Line], None]
    ) -> Self | None:
        state = press.state()
        grips = handles(state, plane, line)
        on_handle = np.flatnonzero(np.hypot(*(grips - press.pixel).T) <= GRAB_RADIUS + 2)
        middle, heading = middle_and_heading(state, plane, line)
        is_on_line = abs((press.pixel - middle) @ (heading[1], -heading[0])) <= GRAB_RADIUS - 3
        if press.is_secondary or not (len(on_handle) or (is_on_line and state.row_at(press.pixel) is None)):
            return None
        if not intercept:
            return cls(press, plane, line, np.zeros(2), moved) if len(grips) else None
        return cls(
            press, plane, line, in_model_units(state, plane, grips[1 - on_handle[0]]) if len(on_handle) else None, moved
        )

    def drag(self, pixel: Floats) -> None:
        place = in_model_units(self.press.state(), self._plane, pixel)
        self._line = (
            self._line.shifted_through(place) if self._pivot is None else self._line.turned_through(self._pivot, place)
        )
        self._moved(self._line)
