"""Each point's number, or its name, while there are few enough to read."""

from collections import defaultdict

import numpy as np

from core.text.notation import listed, one_line, shortened
from gui.plot.canvas.labels import AROUND, Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from solver.arrays import Floats, Ints
from solver.data.dataset import Dataset

MAX_NAMED = 20
MAX_NAME_LENGTH = 32
MAX_IN_ONE_PLACE = 4
# From the point's rim: close by, or else a little further out.
GAPS = 3, 9
HALF_A_LABEL = 6
# To the left first, since α and ξ try the right first.
DIRECTIONS = np.array(AROUND) * (-1, 1)


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    dataset = state.project.dataset
    # The point in hand may have its name already, above its α, and a lens may have written a number.
    written = {label.lines[0] for label in labels.placed}
    in_hand = {*state.hovered.tolist(), *state.selected[:1].tolist()}
    named = _rows_to_name(state)
    named_pixels = state.pixels[named]
    places = defaultdict(list)
    for row in named.tolist():
        has_its_name = row in in_hand and short_name(dataset, row) in written
        if not has_its_name and str(dataset.ids[row]) not in written:
            places[tuple(state.positions[row])].append(row)
    for rows in places.values():
        text = listed([short_name(dataset, row) or dataset.ids[row] for row in rows], MAX_IN_ONE_PLACE)
        rim = max(float(state.ring_radii[rows].max()), state.point_radius + 1)
        anchor = state.positions[rows[0]]
        others = named_pixels - state.pixels[rows[0]]
        for gap in GAPS:
            directions = _own_directions(others, rim + gap + HALF_A_LABEL)
            if labels.place([text], state.theme.muted, anchor, rim + gap, directions, apart=True):
                break


def short_name(dataset: Dataset, row: int) -> str:
    """A point's name as the plot writes it; empty if it has none."""
    return one_line(shortened(dataset.name_of(row), MAX_NAME_LENGTH))


def _own_directions(others: Floats, reach: float) -> list[list[float]]:
    """Those in which a label is no nearer to another point than to its own, which is at (0, 0)."""
    distances = np.linalg.norm(reach * DIRECTIONS[:, None] - others, axis=2)
    directions: list[list[float]] = DIRECTIONS[distances.min(axis=1) > reach - 1].tolist()
    return directions


def _rows_to_name(state: PlotState) -> Ints:
    """All in view if they are few. In a crowd, those selected if they are few, and the one under the pointer."""
    if np.count_nonzero(state.in_view) <= MAX_NAMED:
        rows = np.flatnonzero(state.in_view)
    elif len(state.selected) <= MAX_NAMED:
        rows = np.union1d(state.hovered, state.selected)
    else:
        rows = state.hovered
    return np.asarray(rows[state.viewport.contains(state.pixels[rows])])


LAYER = Layer(
    "names",
    "Point numbers",
    draw,
    shows_solution=False,
    comes_last=True,
    key="I",
    tip=f"Each point's number, or its name. With over {MAX_NAMED} points in view, only of those that you select",
)
