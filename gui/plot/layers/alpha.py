"""A ring round each support vector: its area grows with α, and it is filled at α = C."""

import numpy as np

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer, has_pair
from gui.plot.marks import Mark
from gui.theme import RING_WIDTH


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    readout = state.readout
    has_ring = state.in_view & (state.ring_radii > 0)
    is_full = readout.numbers("alpha") == readout.numbers("upper_bounds")
    is_crowded = state.point_radius < 3
    for filled in (True, False):
        rows = np.flatnonzero(has_ring & (is_full == filled))
        # Quarter pixels are finer than the eye, and let equal rings share a mark.
        sizes = np.rint(4 * state.ring_radii[rows]).astype(np.int64)
        classes = len(state.project.marks)
        distinct, mark_indices = np.unique(sizes * classes + readout.marks[rows], return_inverse=True)
        marks = []
        for size, label in (divmod(key, classes) for key in distinct.tolist()):
            colour = state.theme.on_surface if state.project.shows_surface else state.class_colour(label)
            is_faint = is_crowded and (filled or state.project.shows_surface)
            width, opacity = (0.8, 0.5) if is_faint else (RING_WIDTH, 1.0)
            has_fill = filled and not (is_faint and state.project.shows_surface)
            marks.append(Mark("circle", size / 4, colour if has_fill else None, colour, width, 0.2, opacity))
        drawing.marks(marks, mark_indices, state.positions.take(rows, axis=0))


LAYER = Layer(
    "alpha",
    "Alpha  α",
    draw,
    has_pair,
    key="A",
    tip="A ring round each support vector. Its area is in proportion to α, and it is filled at the limit",
)
