"""Scatters points under the pointer for as long as the button is down."""

import numpy as np

from gui.plot.tools.base import Gesture, Press, Tool
from gui.state.editing import why_no_adding
from gui.theme import BRUSH_RADIUS
from solver.arrays import Floats

FIRST_BURST = 3
PIXELS_PER_POINT = 10.0


class Spray(Gesture):
    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._pixel = press.pixel
        self._rng = np.random.default_rng()
        self._scatter(np.tile(press.pixel, (FIRST_BURST, 1)))

    def move(self, pixel: Floats) -> None:
        if count := int(np.hypot(*(pixel - self._pixel)) / PIXELS_PER_POINT):
            self._scatter(np.linspace(pixel, self._pixel, count, endpoint=False))
            self._pixel = pixel

    def hold(self) -> None:
        self._scatter(self._pixel[None])

    def _scatter(self, centres: Floats) -> None:
        state = self.press.state()
        if reason := why_no_adding(state.project):
            self.press.refuse(reason)
            return
        pixels = centres + self._rng.normal(0, BRUSH_RADIUS / 2, centres.shape)
        self.press.editor.add_on_plot(state.xy_at(pixels), self.press.label, "Spray")


TOOL = Tool(
    "spray", "Spray", "S", "Drag sprays {current}", Spray, has_brush=True, other_hint="Right-drag sprays {other}"
)
