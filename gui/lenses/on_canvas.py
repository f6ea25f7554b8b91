"""What several lenses draw on the canvas."""

import numpy as np

from core.plot.charts import Plane
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.marks import Mark
from gui.theme import BOUNDARY_WIDTH
from solver.analysis.line import Line
from solver.arrays import Floats, Ints
from solver.rows import dense
from solver.svm.fit import Subproblem


def in_the_plane(subproblem: Subproblem) -> Floats:
    """The subproblem's points with two coordinates, also for one feature."""
    return np.pad(dense(subproblem.x), ((0, 0), (0, 2 - subproblem.x.shape[1])))


def in_model_units(state: PlotState, plane: Plane, pixel: Floats) -> Floats:
    return plane.to_model(state.viewport.from_pixels(pixel))


def middle_and_heading(state: PlotState, plane: Plane, line: Line) -> tuple[Floats, Floats]:
    """The line's nearest point to the middle of the view, and a unit step along it, in pixels."""
    foot = line.foot(in_model_units(state, plane, np.array(state.size) / 2))
    reach = float(np.linalg.norm(foot - in_model_units(state, plane, np.zeros(2))))
    middle, further = state.viewport.to_pixels(plane.from_model(np.array([foot, foot + reach * line.along])))
    return middle, (further - middle) / np.hypot(*(further - middle))


def across_the_view(state: PlotState, plane: Plane, line: Line) -> Floats:
    middle, heading = middle_and_heading(state, plane, line)
    return state.viewport.from_pixels(middle + np.outer([-1, 1], heading) * sum(state.size))


def positions_by_id(state: PlotState, ids: Ints) -> Floats:
    return state.positions[state.project.dataset.rows_of(ids)]


def ring_points(drawing: Drawing, state: PlotState, ids: Ints, colour: str) -> None:
    drawing.mark(Mark("circle", state.point_radius + 7, None, colour, BOUNDARY_WIDTH), positions_by_id(state, ids))
