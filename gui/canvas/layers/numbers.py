"""α and ξ beside the support vectors, for as many as there is room."""

import numpy as np

from formats.notation import exact
from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer, has_pair
from gui.canvas.state import PlotState
from gui.plot.drawing import Drawing

MOST_TRIED = 24
# Up to this many support vectors in view, each gets all its numbers. Past it, only some do, and "α = C" is left
# to the filled ring.
FEW = 18
MOST_IN_A_CROWD = 10


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    readout, fit = state.readout, state.readout.fit
    if fit is None:
        return
    alpha, beta, slack, limits = (readout.numbers(name) for name in ("alpha", "signed_alpha", "slack", "limits"))
    pointed_at = dict.fromkeys(
        [*state.hovered.tolist(), *state.selected.tolist()[: 1 if len(state.selected) == 1 else 0]]
    )
    rows = np.flatnonzero(state.in_view & (alpha > 0))
    is_crowded, room = len(rows) > FEW, MOST_IN_A_CROWD if len(rows) > FEW else FEW + 2
    # Free support vectors come first, since their α is the one that cannot be guessed; then the largest slack.
    rows = rows[np.lexsort((-alpha[rows], -slack[rows], alpha[rows] == limits[rows]))[:MOST_TRIED]]
    for row in pointed_at | dict.fromkeys(rows.tolist()):
        if np.isnan(alpha[row]) or not state.in_view[row]:
            continue
        lines = [state.project.wording.coefficient_text(float(beta[row]), float(limits[row]), fit.precision)]
        lines += [f"ξ = {exact(float(slack[row]), fit.precision, 3)}"] if slack[row] > 0 else []
        lines = lines[-1:] if is_crowded and row not in pointed_at else lines
        gap = max(float(state.ring_radii[row]), state.point_radius + 1) + (7 if row in pointed_at else 3)
        room -= labels.place(lines, state.theme.text, state.positions[row], gap, insist=row in pointed_at)
        if room == 0:
            return


LAYER = Layer(
    "numbers",
    "Numbers beside points",
    draw,
    has_pair,
    key="N",
    tip="Beside as many support vectors as there is room for",
)
