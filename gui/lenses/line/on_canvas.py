"""The lens “Your line” on the canvas: what it draws there, and dragging the line."""

from collections.abc import Callable
from typing import Self

import numpy as np

from core.plot.charts import Plane
from core.text.notation import decimal
from gui.lenses.on_canvas import across_the_view, in_model_units, in_the_plane, middle_and_heading
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.marks import Mark
from gui.plot.tools.base import Gesture, Press
from gui.theme import BOUNDARY_WIDTH, GRAB_RADIUS, MARGIN_WIDTH, pen
from solver.analysis.line import Line, Measures, circle, dual_distance, dual_exponent
from solver.arrays import Floats, Ints
from solver.svm.fit import Subproblem

# Of the view's shorter side.
HANDLE_REACH = 0.3


def handles(state: PlotState, plane: Plane, line: Line) -> Floats:
    """Where the line can be turned, in pixels. A threshold on a number line cannot turn, and has none."""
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
        xy = in_model_units(self.press.state(), self._plane, pixel)
        self._line = (
            self._line.shifted_through(xy) if self._pivot is None else self._line.turned_through(self._pivot, xy)
        )
        self._moved(self._line)


MAX_PROJECTIONS = 80


def draw_line(drawing: Drawing, state: PlotState, labels: Labels, plane: Plane, line: Line, has_handles: bool) -> None:
    colour = state.theme.lens
    margins = [across_the_view(state, plane, Line(line.w, line.b - sign)) for sign in (-1, 1)]
    boundary = across_the_view(state, plane, line)
    drawing.curves(margins, pen(colour, opacity=0.8, dashed=True))
    drawing.curves([boundary], pen(colour, BOUNDARY_WIDTH))
    labels.keep_off(boundary)
    if has_handles:
        handle = Mark("circle", 6, state.theme.surface, colour, BOUNDARY_WIDTH)
        drawing.mark(handle, state.viewport.from_pixels(handles(state, plane, line)))


def draw_measures(
    drawing: Drawing,
    state: PlotState,
    labels: Labels,
    plane: Plane,
    subproblem: Subproblem,
    yours: Measures,
    mode: str,
    p: float,
) -> None:
    x = in_the_plane(subproblem)
    colour = state.theme.lens

    def drop(rows: Ints) -> Floats:
        return plane.from_model(np.array([(x[row], yours.line.foot(x[row])) for row in rows]))

    if mode == "projections":
        drawing.segments(drop(np.argsort(np.abs(yours.projections))[:MAX_PROJECTIONS]), pen(colour, opacity=0.45))
    elif mode == "norms":
        centre = x[yours.nearest[int(np.argmin(yours.distances))]]
        ball = circle(centre, abs(dual_distance(yours, p)), dual_exponent(p))
        drawing.curves([plane.from_model(ball)], pen(colour, MARGIN_WIDTH))
    elif mode == "margins":
        segments = drop(np.array(yours.nearest))
        drawing.segments(segments, pen(colour, BOUNDARY_WIDTH))
        for name, segment, distance in zip(("d₂", "d₁"), segments, yours.distances, strict=True):
            labels.place([f"{name} = {decimal(distance, 3)}"], colour, segment[0], 12, insist=True)
