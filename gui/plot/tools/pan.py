"""Dragging the view, which the middle button does in every tool."""

from gui.plot.tools.base import Gesture, Press
from solver.arrays import Floats


class Pan(Gesture):
    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._last = press.pixel

    def drag(self, pixel: Floats) -> None:
        self.press.pan(pixel - self._last)
        self._last = pixel
