"""The user's notes, each with a line to its point."""

import textwrap

import numpy as np

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.theme import pen
from solver.arrays import Floats

LINE_LENGTH = 26
MAX_DRAWN = 100
# From the point's centre, in pixels: the nearest with room.
GAPS = 28, 44, 64, 88


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    notes = state.project.notes_by_row
    rows = [row for row in notes if state.viewport.contains(state.pixels[row])]
    steady = Labels(state, ignore_solution=True)
    for row in rows[:MAX_DRAWN]:
        if not _place(steady, textwrap.wrap(notes[row], LINE_LENGTH), state.theme.text, state.positions[row]):
            continue
        label = steady.placed[-1]._replace(backing=state.theme.highlight)
        labels.add(label)
        box = label.box
        nearest = state.pixels[row].clip(box.topLeft().toTuple(), box.bottomRight().toTuple())
        way = nearest - state.pixels[row]
        rim = state.pixels[row] + (state.point_radius + 1) * way / np.hypot(*way)
        leader = state.viewport.from_pixels(np.array([rim, nearest]))
        drawing.segments(leader[None], pen(state.theme.text))
        labels.keep_off(leader)


def _place(labels: Labels, lines: list[str], colour: str, anchor: Floats) -> bool:
    """In a crowd a note covers some points, rather than go unseen."""
    return any(labels.place(lines, colour, anchor, gap, insist=insist) for insist in (False, True) for gap in GAPS)


LAYER = Layer("notes", "", draw, lambda project: bool(project.point_notes), shows_solution=False)
