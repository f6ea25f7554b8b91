"""The drawer under the canvas: a tab for each lens, and the open one's controls and sheet."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from gui.lenses import LENSES
from gui.lenses.drawer.control_row import ControlRow
from gui.lenses.drawer.sheet_view import SheetView
from gui.lenses.session import LensSession
from gui.state.document import Document
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.widgets.basic import Label, button, magnify_type
from gui.widgets.layouts import boxed, column, row
from gui.widgets.wrapping_row import WrappingRow

MARGIN = 2
SPACING = 4
# The lenses that have a tab while there are too many for one line. The others are in a menu.
FOREMOST = "practice", "line", "worked", "compare", "probe", "loss", "lift", "tune"
MAX_TABS = 7


class Drawer(QWidget):
    """A click on the open lens's tab closes it. `lens_changed` is for another lens, another mode, or none."""

    lens_changed = Signal()
    natural_height_changed = Signal()

    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, session: LensSession) -> None:
        super().__init__()
        self._document = document
        self._session = session
        self._shown: object = None
        self.setProperty("styleClass", "drawer")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.tabs = {
            name: button(lens.title, lens.about, partial(session.toggle, name), True, "tab")
            for name, lens in sorted(LENSES.items(), key=lambda item: (*FOREMOST, item[0]).index(item[0]))
        }
        self.more = button("More ▾", "Further lenses", self._offer_more, style_class="tab")
        self.more_menu = QMenu(self)
        self.maximise = button(
            "Maximise", "Give the lens the plot's room too  (Ctrl+Shift+M)", checkable=True, style_class="link"
        )
        self.about = Label(style_class="muted", wraps=True)
        self.controls = ControlRow()
        self.view = SheetView(document, interaction, live, session)
        self.tab_row = WrappingRow([*self.tabs.values(), self.more], spacing=2)
        about_row = row(self.about, self.maximise)
        about_row.setStretch(0, 1)
        self._head = column(about_row, self.controls, spacing=SPACING)
        self._head.setContentsMargins(6, SPACING, 6, 0)
        self._body = boxed(column(self._head, self.view, spacing=SPACING, stretched=self.view))
        self.setLayout(column(self.tab_row, self._body, spacing=0, margin=MARGIN, stretched=self._body))
        self._body.hide()
        self.maximise.hide()

        for signal in (self.tab_row.height_changed, self.controls.height_changed, self.view.natural_height_changed):
            signal.connect(self.natural_height_changed)
        self.maximise.toggled.connect(lambda is_on: self.maximise.setText("Restore" if is_on else "Maximise"))
        self.controls.changed.connect(session.adjust)
        session.changed.connect(self._refresh)
        document.changed.connect(self._show_tabs)
        self._show_tabs()

    @property
    def is_open(self) -> bool:
        return not self._body.isHidden()

    @property
    def natural_height(self) -> int:
        closed = self.tab_row.height() + 2 * MARGIN
        head = self._head.heightForWidth(self.width() - 2 * MARGIN) + SPACING
        return closed + head + self.view.natural_height if self.is_open else closed

    def toggle_maximised(self) -> None:
        if self.maximise.isVisible():
            self.maximise.toggle()

    def magnify(self, factor: float) -> None:
        magnify_type(self, factor)
        self.view.magnify(factor)

    def _show_tabs(self) -> None:
        """The open lens keeps its tab, to say why it does not apply and to be closed by."""
        if self._document.in_gesture:
            return
        suited = [name for name in self.tabs if LENSES[name].suits(self._document.project)]
        further = suited[MAX_TABS:] if len(suited) > MAX_TABS + 1 else []
        for name, tab in self.tabs.items():
            tab.setVisible((name in suited and name not in further) or tab.isChecked())
        self.more.setVisible(bool(further))

    def _offer_more(self) -> None:
        self.more_menu.clear()
        for name, tab in self.tabs.items():
            if tab.isHidden() and LENSES[name].suits(self._document.project):
                self.more_menu.addAction(LENSES[name].title, partial(self._session.open, name))
        self.more_menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _refresh(self) -> None:
        lens = self._session.lens
        lens_input = self._session.lens_input
        lens_result = self._session.lens_result
        if lens:
            self.about.setText(lens.about)
            controls = lens.controls(lens_input, lens_result.result if lens_result else None) if lens_input else []
            self.controls.show_controls(lens, controls)
        if self._shown == (shown := lens and (lens.name, lens.shown_mode)):
            return
        self._shown = shown
        for name, tab in self.tabs.items():
            tab.setChecked(lens is not None and lens.name == name)
        self._show_tabs()
        self._body.setVisible(lens is not None)
        self.maximise.setVisible(lens is not None)
        if lens is None:
            self.maximise.setChecked(False)
        self.lens_changed.emit()
