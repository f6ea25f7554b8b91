"""What a mouse tool is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt

from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.state.document import Document
from gui.state.editing import Editor
from gui.state.interaction import Interaction
from solver.arrays import Floats

# In pixels. A press that strays less than this is a click.
CLICK_SLOP = 4.0


@dataclass(frozen=True)
class Press:
    """A button going down at a pixel of the plot, and what a gesture may act on."""

    pixel: Floats
    is_secondary: bool
    extends: bool
    document: Document
    interaction: Interaction
    state: Callable[[], PlotState]
    pan: Callable[[Floats], None]
    refuse: Callable[[str], None]

    @property
    def editor(self) -> Editor:
        return Editor(self.document, self.interaction)

    @property
    def label(self) -> int:
        """The class that this button paints."""
        return self.interaction.classes[self.is_secondary]


class Gesture:
    """From a press to its release. All that it edits is one undo step."""

    def __init__(self, press: Press) -> None:
        self.press = press
        self._has_strayed = False

    def move(self, pixel: Floats) -> None:
        self._has_strayed |= bool(np.hypot(*(pixel - self.press.pixel)) >= CLICK_SLOP)
        if self._has_strayed:
            self.drag(pixel)

    def release(self) -> None:
        if not self._has_strayed:
            self.click()

    def drag(self, pixel: Floats) -> None:
        """Act on a move of the pointer, once the press is no click."""

    def click(self) -> None:
        """The button came up where it went down."""

    def hold(self) -> None:
        """Act many times a second while the button is down."""

    def draw(self, drawing: Drawing, state: PlotState) -> None:
        """Whatever shows the gesture, over the plot."""


@dataclass(frozen=True)
class Tool:
    """`hint` may name the {current} class, and `other_hint` the {other}. `rest_hint` follows them."""

    name: str
    title: str
    key: str
    hint: str
    begin: Callable[[Press], Gesture]
    cursor: Qt.CursorShape = Qt.CursorShape.CrossCursor
    has_brush: bool = False
    other_hint: str = ""
    rest_hint: str = ""
