"""The points: hollow when held out, and dim when outside the chosen pair of classes. On a surface, in its colours."""

import numpy as np

from core.plot.fitted import colour_shares
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.plot.marks import Mark, class_mark
from gui.theme import ramp

DIM = 0.2
SHADES = 48


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    project = state.project
    in_pair = state.readout.in_pair
    radius = state.point_radius
    if project.shows_surface:
        _draw_by_target(drawing, state)
        return
    # The selected ones come last and apart, so that the others stay as they are during a drag.
    is_selected = np.zeros(len(in_pair), np.bool_)
    is_selected[state.selected] = True
    for is_shown, opacity in ((~in_pair, DIM), (in_pair & ~is_selected, 1.0), (in_pair & is_selected, 1.0)):
        if len(rows := np.flatnonzero(state.in_view & is_shown)):
            marks = [
                class_mark(style, state.theme, radius, hollow, opacity)
                for style in project.marks
                for hollow in (False, True)
            ]
            indices = 2 * state.readout.marks[rows] + project.dataset.held_out[rows]
            drawing.marks(marks, indices, state.positions.take(rows, axis=0))


def _draw_by_target(drawing: Drawing, state: PlotState) -> None:
    """The colour is needed for the target, so held-out points are diamonds."""
    dataset = state.project.dataset
    radius = state.point_radius
    rows = np.flatnonzero(state.in_view)
    shades = np.rint((SHADES - 1) * colour_shares(dataset.outcomes[rows], dataset)).astype(np.int64)
    marks = [
        Mark(shape, radius, fill, state.theme.on_surface, 0.7, edge_opacity=min(1.0, radius / 4.5))
        for fill in ramp(SHADES)
        for shape in ("circle", "diamond")
    ]
    drawing.marks(marks, 2 * shades + dataset.held_out[rows], state.positions[rows])


LAYER = Layer("points", "", draw, shows_solution=False)
