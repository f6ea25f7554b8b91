"""Dragging the view, which the middle button does in every tool."""

from gui.canvas.tools.base import Gesture, Press
from solver.arrays import Floats


class Pan(Gesture):
    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._last = press.pixel

    def drag(self, pixel: Floats) -> None:
        self.press.document.look(bounds=self.press.scene().viewport.panned(pixel - self._last).bounds)
        self._last = pixel
