"""Each class's side, shaded by f; or the regions of the vote; or a regression's tube or surface."""

import numpy as np

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer, has_places
from gui.theme import qcolor


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    if state.frame and state.frame.shading:
        drawing.image(state.frame.shading, state.frame.picture.grid.cell_bounds)
    if state.project.svm_type.has_targets:
        edges = zip(state.curves(1.0), state.curves(-1.0), strict=False)
        drawing.polygons(
            [np.concatenate([upper, lower[::-1]]) for upper, lower in edges], qcolor(state.theme.muted, 0.13)
        )


LAYER = Layer("regions", "Regions", draw, has_places, key="R", tip="Shade the plot by f")
