"""A segment from each point with slack to its own margin."""

import numpy as np

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer, has_pair
from gui.plot.marks import Mark
from gui.theme import SLACK_WIDTH, THIN_WIDTH, pen

# More segments than this are drawn thin and faint, which is also much quicker.
FEW = 60
MAX_SEGMENTS = 1500


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    if state.picture is None:
        return
    segments = state.picture.slack
    signs = state.picture.slack_signs
    if len(segments) > FEW:
        # In a crowd the segments merge into a wash, which an even sample of them gives as well.
        in_view = np.flatnonzero(state.viewport.contains(state.viewport.to_pixels(segments)).any(axis=1))
        drawn = in_view[:: 1 + len(in_view) // MAX_SEGMENTS]
        segments = segments[drawn]
        signs = signs[drawn]
    for sign in (-1.0, 1.0):
        own = segments[signs == sign]
        colour = state.side_colour(sign)
        if len(segments) > FEW:
            drawing.segments(own, pen(colour, THIN_WIDTH, float(np.clip(80 / len(segments), 0.18, 0.55))))
            continue
        drawing.segments(own, pen(colour, SLACK_WIDTH, 0.8))
        drawing.mark(Mark("circle", 2.2, colour, None), own[:, 1])
        labels.keep_off_segments(own)


LAYER = Layer(
    "slack",
    "Slack  ξ",
    draw,
    lambda project: has_pair(project) and not (project.shows_slice or project.shows_surface),
    key="L",
    tip="A segment from each point with slack to its margin",
)
