"""The frame of the map of classes: a named sector for each, and rings where the lead is 0 and 1."""

import numpy as np

from core.plot.class_map import ClassMap
from core.text.notation import shortened, told_apart
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.theme import pen, qcolor

MAX_NAME_LENGTH = 18
CORNERS_IN_A_RING = 240
TINT = 0.07


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    chart = state.chart
    if not isinstance(chart, ClassMap):
        return
    theme = state.theme
    count = len(chart.labels)
    sectors = np.arange(float(count))
    arc = np.linspace(-0.5, 0.5, 2 + CORNERS_IN_A_RING // count)
    for sector, label in enumerate(chart.labels):
        outline = np.vstack([chart.places(sector + arc, chart.rim), (0, 0)])
        drawing.polygons([outline], qcolor(state.class_colour(label), TINT))
    edges = chart.places(sectors + 0.5, chart.rim)
    drawing.segments(np.stack([0 * edges, edges], axis=1), pen(theme.faint))
    whole_turn = np.linspace(0, count, CORNERS_IN_A_RING)
    for lead in (0, 1):
        drawing.curves([chart.places(whole_turn, chart.radius_of(lead))], pen(theme.muted, dashed=lead == 1))
    names = told_apart(state.project.mark_titles, lambda name: shortened(name, MAX_NAME_LENGTH))
    for label, anchor in zip(chart.labels, chart.places(sectors, chart.rim), strict=True):
        outwards = (anchor * (1, -1) / chart.rim).tolist()
        directions = outwards, (-outwards[1], outwards[0]), (outwards[1], -outwards[0])
        labels.place([names[label]], state.class_colour(label), anchor, 5, directions, insist=True)


LAYER = Layer("class map", "", draw, lambda project: project.shows_class_map)
