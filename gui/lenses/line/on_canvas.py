"""What the lens “Your line” draws on the canvas."""

import numpy as np

from core.plot.charts import Plane
from core.text.notation import decimal
from gui.lenses.line.gesture import handles
from gui.lenses.on_canvas import across_the_view, in_the_plane
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.marks import Mark
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen
from solver.analysis.line import Line, Measures, circle, dual_distance, dual_exponent
from solver.arrays import Floats, Ints
from solver.svm.fit import Subproblem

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
    pair: Subproblem,
    yours: Measures,
    mode: str,
    p: float,
) -> None:
    x = in_the_plane(pair)
    colour = state.theme.lens

    def drop(rows: Ints) -> Floats:
        return plane.from_model(np.array([(x[row], yours.line.foot(x[row])) for row in rows]))

    if mode == "projections":
        drawing.segments(drop(np.argsort(np.abs(yours.projections))[:MAX_PROJECTIONS]), pen(colour, opacity=0.6))
    elif mode == "norms":
        centre = x[yours.nearest[int(np.argmin(yours.distances))]]
        ball = circle(centre, abs(dual_distance(yours, p)), dual_exponent(p))
        drawing.curves([plane.from_model(ball)], pen(colour, MARGIN_WIDTH))
    elif mode == "margins":
        segments = drop(np.array(yours.nearest))
        drawing.segments(segments, pen(colour, BOUNDARY_WIDTH))
        for name, segment, distance in zip(("d₂", "d₁"), segments, yours.distances, strict=True):
            labels.place([f"{name} = {decimal(distance, 3)}"], colour, segment[0], 12, insist=True)
