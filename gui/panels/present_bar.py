"""Above the plot in present mode: f(x), and the settings that lessons ask for."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.panels.settings import SettingsPanel
from gui.panels.solution import formula_text
from gui.state.document import Document
from gui.state.live import LiveSolution
from gui.widgets.basic import ElidedLabel, magnify_type
from gui.widgets.layouts import column


class PresentBar(QWidget):
    def __init__(self, document: Document, live: LiveSolution) -> None:
        super().__init__()
        self._live = live
        self.setProperty("styleClass", "bar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.formula = ElidedLabel(style_class="strong")
        self.settings = SettingsPanel(document, is_row=True)
        self.setLayout(column(self.formula, self.settings, margin=10))
        live.numbers_changed.connect(self._refresh)
        self._refresh()

    def magnify(self, factor: float) -> None:
        magnify_type(self, factor)
        magnify_type(self.formula, 1.25 * factor)

    def _refresh(self) -> None:
        readout = self._live.readout
        self.formula.setText(formula_text(readout) or " ")
        self.formula.setEnabled(not readout.is_stale)
