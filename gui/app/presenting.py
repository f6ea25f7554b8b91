"""Present mode: full screen, large marks and type, and no panels."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from gui.plot.layers import LAYERS
from gui.widgets.basic import ElidedLabel, magnify_type

# The plot is laid out as if the screen were this high.
LAYOUT_HEIGHT = 620
MIN_MAGNIFICATION = 1.3


class Presenting:
    """The bars and panels go, but a key brings the panels back; `magnifiers` each take the factor on marks and type."""

    def __init__(
        self,
        window: QMainWindow,
        bars: Sequence[QWidget],
        panels: Sequence[QWidget],
        magnifiers: Sequence[Callable[[float], None]],
    ) -> None:
        self._window = window
        self._bars = bars
        self._panels = panels
        self._magnifiers = magnifiers
        self._state_before = Qt.WindowState.WindowNoState
        self.is_on = False
        layer_keys = "   ".join(f"{layer.key} {layer.name}" for layer in LAYERS if layer.key)
        self.hint = ElidedLabel(
            f"Esc leaves   C controls   Page Down next step   F fit   Ctrl+R hide or reveal   {layer_keys}", "muted"
        )
        self.hint.setContentsMargins(10, 2, 10, 2)
        self.hint.hide()

    @property
    def shows_panels(self) -> bool:
        return not self._panels[0].isHidden()

    def toggle_panels(self) -> None:
        if self.is_on:
            is_wanted = not self.shows_panels
            for panel in self._panels:
                panel.setVisible(is_wanted)

    def switch(self, is_on: bool) -> None:
        if is_on == self.is_on:
            return
        self.is_on = is_on
        if is_on:
            self._state_before = self._window.windowState()
        for widget in (*self._bars, *self._panels):
            widget.setVisible(not is_on)
        self.hint.setVisible(is_on)
        factor = max(MIN_MAGNIFICATION, self._window.screen().size().height() / LAYOUT_HEIGHT) if is_on else 1.0
        magnify_type(self.hint, factor)
        for magnify in self._magnifiers:
            magnify(factor)
        self._window.setWindowState(Qt.WindowState.WindowFullScreen if is_on else self._state_before)
