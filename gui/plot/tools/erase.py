"""Removes the points that the brush passes over."""

import numpy as np

from gui.plot.tools.base import Gesture, Press, Tool
from gui.theme import BRUSH_RADIUS
from solver.arrays import Floats


class Erase(Gesture):
    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._pixel = press.pixel
        self._before = press.document.project.dataset
        self.move(press.pixel)

    def move(self, pixel: Floats) -> None:
        # A quick stroke reports few positions, and must not jump over points.
        stops = np.linspace(pixel, self._pixel, 2 + int(np.hypot(*(pixel - self._pixel)) / (BRUSH_RADIUS / 2)))
        state = self.press.state()
        self._pixel = pixel
        self.press.editor.erase(np.unique(np.concatenate([state.rows_near(stop, BRUSH_RADIUS) for stop in stops])))

    def release(self) -> None:
        self.press.editor.refit_since(self._before)


TOOL = Tool("erase", "Erase", "E", "Drag erases the points under the brush", Erase, has_brush=True)
