"""The convex hulls: their nearest points for a hard margin, and their overlap when there is none."""

import numpy as np

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.plot.marks import Mark
from gui.plot.polylines import intersection, is_near
from gui.theme import MARGIN_WIDTH, THIN_WIDTH, pen, qcolor
from solver.svm.fit import Status


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    if state.picture is None:
        return
    theme = state.theme
    solved = state.readout.solved
    hulls = state.picture.hulls
    for label, corners in hulls.items():
        colour = state.class_colour(label)
        if is_near(state.viewport.to_pixels(corners)):
            drawing.polygons([corners], qcolor(colour, 0.1))
        outline = np.concatenate([corners, corners[:1]])
        drawing.curves([outline], pen(colour, THIN_WIDTH if len(corners) > 2 else 3, 0.7))
        labels.keep_off(outline)
    is_inseparable = solved is not None and solved.status is Status.NOT_SEPARABLE
    if is_inseparable and len(hulls) == 2 and state.project.settings.kernel.is_linear:
        one, other = (state.viewport.to_pixels(corners) for corners in hulls.values())
        if is_near(one) and is_near(other):
            overlap = state.viewport.from_pixels(intersection(one, other))
            drawing.polygons([overlap], qcolor(theme.bad, 0.25), pen(theme.bad, MARGIN_WIDTH))
    if (ends := state.picture.hull_points) is not None:
        colour = theme.bad if is_inseparable else theme.text
        drawing.segments(ends[None], pen(colour, MARGIN_WIDTH))
        drawing.mark(Mark("diamond", 4, colour, theme.surface), ends)
        labels.keep_off(ends)
        if is_inseparable:
            labels.place(["in both hulls"], colour, ends[0], 10, insist=True)


LAYER = Layer(
    "hulls",
    "Convex hulls",
    draw,
    lambda project: not (project.shows_slice or project.shows_class_map),
    on_by_default=False,
    key="H",
    tip="Each class's hull. A hard margin lies midway between them",
)
