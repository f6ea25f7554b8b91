"""Rings round the selected points and the one under the pointer."""

import numpy as np

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.plot.marks import Mark
from gui.theme import RING_WIDTH


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    hovered = state.hovered[:0] if np.array_equal(state.hovered, state.selected) else state.hovered
    for rows, opacity in ((hovered, 0.45), (state.selected, 1.0)):
        rows = rows[state.in_view[rows]]
        if len(rows) == 0:
            continue
        radii, mark_indices = np.unique(
            np.ceil(np.maximum(state.ring_radii[rows], state.point_radius + 1) + 3), return_inverse=True
        )
        marks = [Mark("circle", radius, None, state.theme.text, RING_WIDTH, 1.0, opacity) for radius in radii.tolist()]
        drawing.marks(marks, mark_indices, state.positions[rows])


LAYER = Layer("selection", "", draw, shows_solution=False)
