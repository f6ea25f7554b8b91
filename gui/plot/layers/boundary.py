"""The curve f = 0; on a number line, also the graph of f. For a regression, f as a curve or by its level lines."""

from itertools import chain, product

import numpy as np

from core.text.notation import tick_text
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer, has_places
from gui.plot.polylines import resampled
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen
from solver.arrays import Floats

SIDES = (1, 0), (-1, 0), (0, -1), (0, 1)
# A gentle slope runs through a label on any of its sides.
CORNERS = (0.7, -0.7), (-0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    colour = state.theme.text
    curves = state.curves(0.0)
    is_vote = state.project.pair is None
    if state.picture and state.picture.graph is not None:
        graph = state.picture.graph[::2]
        drawing.curves([graph], pen(colour, BOUNDARY_WIDTH))
        labels.keep_off(graph)
        name_curve(labels, state, [graph], "f(x)", colour)
    is_thin = is_vote or len(state.project.plotted_columns) == 1
    drawing.curves(curves, pen(colour, MARGIN_WIDTH if is_thin else BOUNDARY_WIDTH))
    if not is_vote:
        name_curve(labels, state, curves, state.project.wording.curves[0.0], colour)
    isolines = state.picture.isolines if state.picture else {}
    drawing.curves(chain.from_iterable(isolines.values()), pen(state.theme.on_surface, opacity=0.45))
    for level, lines in isolines.items():
        name_curve(labels, state, lines, tick_text(level, 8), colour)


def name_curve(
    labels: Labels, state: PlotState, curves: list[Floats], text: str, colour: str, off_lines: bool = True
) -> None:
    """Label a curve, as near the top of the longest piece as there is room."""
    if not curves:
        return
    viewport = state.viewport
    pixels = max((resampled(viewport.to_pixels(line), 12) for line in sorted(curves, key=len)[-3:]), key=len)
    pixels = pixels[viewport.contains(pixels, room=-14)]
    anchors = viewport.from_pixels(pixels[np.argsort(pixels[:, 1], kind="stable")][:36:3])
    for directions, anchor in product((SIDES, CORNERS), anchors):
        if labels.place([text], colour, anchor, 9, directions, off_lines=off_lines):
            return


LAYER = Layer("boundary", "Boundary  f = 0", draw, has_places, key="B", tip="Where f is 0; for a regression, f itself")
