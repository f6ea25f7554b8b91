"""The lens “Probe” on the canvas: the probe, its lines to the support vectors, and dragging it."""

from collections.abc import Callable
from typing import Self

import numpy as np

from core.plot.charts import Plane
from core.text.notation import decimal
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.marks import Mark
from gui.plot.tools.base import Gesture, Press
from gui.state.interaction import NOTHING
from gui.theme import BOUNDARY_WIDTH, GRAB_RADIUS, pen
from solver.analysis.contributions import similarities
from solver.arrays import Floats
from solver.data.dataset import find_ids
from solver.monitor import Monitor
from solver.svm.decision_function import DecisionFunction

MAX_LINES = 40
# A line's width is its term's share of the largest, in so many steps. A term under half a step has no line.
WIDTH_STEPS = 8
MAX_WIDTH = 4.0
PROBE_RADIUS = 6


class ProbeDrag(Gesture):
    """The probe goes to the pointer at the press, and stays under it."""

    def __init__(self, press: Press, moved: Callable[[Floats], None]) -> None:
        super().__init__(press)
        self._moved = moved
        press.interaction.select(NOTHING)
        self.move(press.pixel)

    @classmethod
    def begun(cls, press: Press, shown: Floats | None, moved: Callable[[Floats], None]) -> Self | None:
        """It takes a press on the probe, and the point tool's press between the points."""
        state = press.state()
        is_on_probe = shown is not None and np.hypot(*(state.viewport.to_pixels(shown) - press.pixel)) <= GRAB_RADIUS
        is_free = press.interaction.tool == "point" and state.row_at(press.pixel) is None
        return cls(press, moved) if (is_on_probe or is_free) and not (press.is_secondary or press.extends) else None

    def move(self, pixel: Floats) -> None:
        self._moved(self.press.state().xy_at(pixel))


def draw_probe(
    drawing: Drawing, state: PlotState, labels: Labels, plane: Plane, place: Floats, machine: DecisionFunction
) -> None:
    x = plane.inputs_at(place[None])
    theme = state.theme
    draw_pulls(drawing, state, place, machine, machine.coefficients * similarities(machine, x))
    drawing.mark(Mark("circle", PROBE_RADIUS, theme.surface, theme.lens, BOUNDARY_WIDTH), place[None])
    value = float(machine.values_with_ties(x, Monitor())[0])
    text = "f has no value" if np.isnan(value) else f"f = {decimal(value, 3)}"
    labels.place([text], theme.lens, place, PROBE_RADIUS + 5, insist=True)


def draw_pulls(drawing: Drawing, state: PlotState, start: Floats, machine: DecisionFunction, terms: Floats) -> None:
    """Draw a line to each of the heaviest support vectors, in the colour of the side that its term pulls to."""
    sizes = np.nan_to_num(np.abs(terms), posinf=0)
    if not sizes.any():
        return
    heaviest = np.argsort(-sizes, kind="stable")[:MAX_LINES]
    rows, is_there = find_ids(state.project.dataset.ids, machine.ids[heaviest])
    heaviest = heaviest[is_there]
    ends = state.positions[rows[is_there]]
    segments = np.stack([np.broadcast_to(start, ends.shape), ends], axis=1)
    steps = np.rint(WIDTH_STEPS * terms[heaviest] / sizes.max())
    steps[~np.isfinite(segments).all(axis=(1, 2))] = 0
    for step in np.unique(steps[steps != 0]).tolist():
        colour = state.class_colour(machine.positive if step > 0 else machine.negative)
        drawing.segments(segments[steps == step], pen(colour, MAX_WIDTH * abs(step) / WIDTH_STEPS, 0.6))
