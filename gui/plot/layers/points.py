"""The points: hollow when held out, and dim when outside the chosen pair of classes. On a surface, in its colours."""

import numpy as np

from core.plot.fitted import colour_shares
from core.project import Project
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.plot.marks import Mark, class_mark
from gui.state.readout import Readout
from gui.theme import Theme, ramp
from solver.arrays import Ints

DIM = 0.2
SHADES = 48


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    in_pair = state.readout.in_pair
    indices = mark_indices(state.readout)
    # The selected ones come last and apart, so that the others stay as they are during a drag.
    is_selected = np.zeros(len(in_pair), np.bool_)
    is_selected[state.selected] = True
    for is_shown, opacity in ((~in_pair, DIM), (in_pair & ~is_selected, 1.0), (in_pair & is_selected, 1.0)):
        if len(rows := np.flatnonzero(state.in_view & is_shown)):
            marks = point_marks(state.project, state.theme, state.point_radius, opacity)
            drawing.marks(marks, indices[rows], state.positions.take(rows, axis=0))


def point_marks(project: Project, theme: Theme, radius: float, opacity: float = 1.0) -> list[Mark]:
    """Each is followed by its twin for held-out points. On a surface that is a diamond: the target needs the colour."""
    if not project.shows_surface:
        return [
            class_mark(style, theme, radius, hollow, opacity) for style in project.marks for hollow in (False, True)
        ]
    return [
        Mark(shape, radius, fill, theme.on_surface, 0.7, edge_opacity=min(1.0, radius / 4.5))
        for fill in ramp(SHADES)
        for shape in ("circle", "diamond")
    ]


def mark_indices(readout: Readout) -> Ints:
    """Each point's index into `point_marks`."""
    dataset = readout.project.dataset
    if not readout.project.shows_surface:
        return np.asarray(2 * readout.marks + dataset.held_out)
    shades = np.rint((SHADES - 1) * colour_shares(dataset.outcomes, dataset)).astype(np.int64)
    return np.asarray(2 * shades + dataset.held_out)


LAYER = Layer("points", "", draw, shows_solution=False)
