"""A box round each point that the full model gets wrong, where the picture alone would not show it."""

import numpy as np

from core.project import Project
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.plot.marks import Mark


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    rows = np.flatnonzero(state.in_view & state.readout.is_wrong & state.readout.in_pair)
    is_crowded = len(rows) > 100
    # Boxes that pile up would hide the points' colours.
    opacity = max(0.15, min(0.5, 400 / len(rows))) if is_crowded else 0.9
    box = Mark(
        "square",
        1.5 * state.point_radius + 1.5,
        None,
        state.theme.text,
        0.8 if is_crowded else 1.1,
        1,
        opacity,
    )
    drawing.mark(box, state.positions[rows])


def applies(project: Project) -> bool:
    return project.shows_slice or len(project.dataset.classes) > 2 or bool(project.dataset.held_out.any())


LAYER = Layer("errors", "Errors  □", draw, applies, tip="A box round each point that the whole model gets wrong")
