"""The curves f = +1 and f = −1, or the edges of a regression's tube."""

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer, has_pair
from gui.plot.layers.boundary import name_curve
from gui.theme import MARGIN_WIDTH, pen


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    for sign in (1.0, -1.0):
        curves = state.curves(sign)
        colour = state.side_colour(sign)
        drawing.curves(curves, pen(colour, MARGIN_WIDTH, dashed=True))
        name_curve(labels, state, curves, state.project.wording.curves[sign], colour)


LAYER = Layer(
    "margins",
    "Margins  f = ±1",
    draw,
    lambda project: has_pair(project) and not project.shows_surface,
    key="M",
    tip="Where slack begins",
)
