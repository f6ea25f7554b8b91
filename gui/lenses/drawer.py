"""The drawer under the canvas: a tab for each lens, and the open one's controls and sheet."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gui.document import Document
from gui.interaction import Interaction
from gui.lenses import LENSES
from gui.lenses.control_row import ControlRow
from gui.lenses.session import LensSession
from gui.lenses.sheet_view import SheetView
from gui.live import LiveSolution
from gui.widgets.basic import ElidedLabel, button
from gui.widgets.layouts import boxed, column
from gui.widgets.wrapping_row import WrappingRow


class Drawer(QWidget):
    """A click on the open lens's tab closes it."""

    opened_or_closed = Signal(bool)

    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, session: LensSession) -> None:
        super().__init__()
        self._session = session
        self.setProperty("kind", "drawer")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.tabs = {
            name: button(lens.title, lens.about, partial(self.toggle, name), True, "tab")
            for name, lens in LENSES.items()
        }
        self.about, self.controls = ElidedLabel(kind="muted"), ControlRow()
        self.view = SheetView(document, interaction, live, session)
        self.tab_row = WrappingRow(list(self.tabs.values()), spacing=2)
        body = column(self.about, self.controls, self.view, spacing=5)
        body.setContentsMargins(10, 2, 10, 4)
        body.setStretch(2, 1)
        self._body = boxed(body)
        self.setLayout(column(self.tab_row, self._body, spacing=0, margin=2))
        self._body.hide()
        self.tab_row.height_changed.connect(lambda: self.opened_or_closed.emit(not self._body.isHidden()))
        self.controls.changed.connect(session.adjust)
        session.changed.connect(self._refresh)

    def toggle(self, name: str) -> None:
        lens = self._session.lens
        self._session.open(None if lens and lens.name == name else name)

    def _refresh(self) -> None:
        lens, subject, sight = self._session.lens, self._session.subject, self._session.sight
        for name, tab in self.tabs.items():
            tab.setChecked(lens is not None and lens.name == name)
        if self._body.isHidden() == (lens is not None):
            self._body.setVisible(lens is not None)
            self.opened_or_closed.emit(lens is not None)
        if lens:
            self.about.setText(lens.about)
            self.controls.show_controls(
                lens, lens.controls(subject, sight.result if sight else None) if subject else []
            )
