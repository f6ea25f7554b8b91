"""The direction of w, and the margin's width, where the boundary is straight."""

import numpy as np

from core.project import Project
from core.text.notation import exact
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer, has_pair
from gui.theme import MARGIN_WIDTH, pen
from solver.arrays import Floats

ARROW_LENGTH = 60.0
# Where along the boundary to try, from its top.
ARROW_SHARES = (0.14, 0.2, 0.27, 0.34, 0.42)
RULER_SHARES = (0.88, 0.82, 0.76, 0.7, 0.62, 0.54, 0.5)


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    fit = state.readout.fit
    curves = state.curves(0.0)
    if (
        not (fit and fit.margin_width and state.picture and curves)
        or state.picture.unit_step is None
        or labels.is_muted
    ):
        return
    theme = state.theme
    step = state.picture.unit_step
    top, bottom = sorted(curves[0][[0, -1]], key=lambda end: tuple(state.viewport.to_pixels(end)[::-1].round()))
    pixel_step = step / state.viewport.pixel
    heading = pixel_step / np.hypot(*pixel_step)
    shaft = ARROW_LENGTH * heading * state.viewport.pixel

    starts = (top + share * (bottom - top) for share in ARROW_SHARES)
    arrow = _first_clear([np.array([start, start + shaft]) for start in starts], labels)
    drawing.arrows(arrow[None], pen(theme.text, MARGIN_WIDTH))
    labels.keep_off(arrow)
    labels.place(["w"], theme.text, arrow[1], 5, (heading.tolist(), (0, -1), (0, 1)))

    middles = (top + share * (bottom - top) for share in RULER_SHARES)
    ruler = _first_clear([np.array([middle - step, middle + step]) for middle in middles], labels)
    middle = ruler.mean(axis=0)
    drawing.arrows(np.array([(middle, end) for end in ruler]), pen(theme.muted))
    labels.keep_off(ruler)
    text = f"2/‖w‖ = {exact(fit.margin_width, fit.precision, 3)}"
    anchors = ((middle + step / 2, None), (middle - step / 2, None), (ruler[1], heading), (ruler[0], -heading))
    for off_lines in (True, False):
        for anchor, away in anchors:
            directions = ((0, 1), (0, -1), (1, 0), (-1, 0)) if away is None else (away.tolist(),)
            if labels.place([text], theme.muted, anchor, 16 if away is None else 8, directions, off_lines=off_lines):
                return


def _first_clear(lines: list[Floats], labels: Labels) -> Floats:
    return next((line for line in lines if labels.is_clear(line)), lines[1])


def applies(project: Project) -> bool:
    is_flat = project.shows_margin_view or (project.settings.kernel.is_linear and len(project.axes) == 2)
    return has_pair(project) and is_flat and not project.shows_slice


LAYER = Layer(
    "normal",
    "Normal  w  and width",
    draw,
    applies,
    key="W",
    tip="The direction in which f rises, and the margin's width",
)
