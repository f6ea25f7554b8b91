"""α and ξ beside the support vectors, for as many as there is room."""

import numpy as np

from core.text.notation import exact
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer, has_pair
from gui.plot.layers.names import short_name
from gui.state.readout import UNKNOWN
from solver.arrays import Floats, Ints

MAX_TRIED = 24
# Up to this many support vectors in view, each gets all its numbers. Past it, only some do, and "α = C" is left
# to the filled ring.
FEW = 18
MAX_IN_A_CROWD = 10
GAP = 3
POINTED_GAP = 7


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    readout = state.readout
    fit = state.readout.fit
    for row in state.hovered.tolist():
        # A point of the machine gets its name with its numbers, below.
        if (lines := _name_lines(state, row)) and readout.indices[row] == UNKNOWN and state.in_view[row]:
            labels.place(lines, state.theme.text, state.positions[row], state.point_radius + POINTED_GAP, insist=True)
    if fit is None:
        return
    alpha, beta, slack, upper_bounds = (
        readout.numbers(name) for name in ("alpha", "signed_alpha", "slack", "upper_bounds")
    )
    pointed_at = dict.fromkeys(
        [*state.hovered.tolist(), *state.selected.tolist()[: 1 if len(state.selected) == 1 else 0]]
    )
    rows = np.flatnonzero(state.in_view & (alpha > 0))
    is_crowded = len(rows) > FEW
    room = MAX_IN_A_CROWD if len(rows) > FEW else FEW + 2
    rows = _most_telling(rows, alpha, slack, upper_bounds)
    gaps = np.fmax(state.ring_radii[rows], state.point_radius + 1) + GAP
    rows = rows[labels.may_fit(state.positions[rows], gaps)]
    for row in pointed_at | dict.fromkeys(rows.tolist()):
        if np.isnan(alpha[row]) or not state.in_view[row]:
            continue
        lines = [state.project.wording.coefficient_text(float(beta[row]), float(upper_bounds[row]), fit.precision)]
        lines += [f"ξ = {exact(float(slack[row]), fit.precision, 3)}"] if slack[row] > 0 else []
        lines = lines[-1:] if is_crowded and row not in pointed_at else lines
        lines = _name_lines(state, row) + lines if row in pointed_at else lines
        gap = max(float(state.ring_radii[row]), state.point_radius + 1) + (POINTED_GAP if row in pointed_at else GAP)
        room -= labels.place(lines, state.theme.text, state.positions[row], gap, insist=row in pointed_at)
        if room == 0:
            return


def _name_lines(state: PlotState, row: int) -> list[str]:
    name = short_name(state.project.dataset, row)
    return [name] if name else []


def _most_telling(rows: Ints, alpha: Floats, slack: Floats, upper_bounds: Floats) -> Ints:
    """Free support vectors come first, since their α is the one that cannot be guessed; then the largest slack."""
    is_bounded = alpha[rows] == upper_bounds[rows]
    if is_bounded.sum() > MAX_TRIED:
        threshold = np.partition(slack[rows[is_bounded]], -MAX_TRIED)[-MAX_TRIED]
        rows = rows[~is_bounded | (slack[rows] >= threshold)]
    return rows[np.lexsort((-alpha[rows], -slack[rows], alpha[rows] == upper_bounds[rows]))[:MAX_TRIED]]


LAYER = Layer(
    "numbers",
    "Values beside points",
    draw,
    has_pair,
    key="N",
    tip="Beside as many support vectors as there is room for",
)
