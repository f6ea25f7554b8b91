"""Shares the height between the plot and the drawer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSplitter, QWidget

from gui.lenses.drawer.drawer import Drawer
from gui.state.document import Document

HANDLE_WIDTH = 7
UNLIMITED = 2**24 - 1
MAX_DRAWER_SHARE = 0.52


class LensSplitter(QSplitter):
    """The drawer gets the height that its lens needs, until the user drags the handle or chooses another lens."""

    def __init__(self, document: Document, plot_area: QWidget, drawer: Drawer) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=HANDLE_WIDTH)
        self._document = document
        self._plot_area = plot_area
        self._drawer = drawer
        self._is_dragged = False
        self.setProperty("styleClass", "lenses")
        self.addWidget(plot_area)
        self.addWidget(drawer)
        self.setStretchFactor(0, 1)
        self.splitterMoved.connect(self._keep_size)
        drawer.lens_changed.connect(self._forget_size)
        drawer.natural_height_changed.connect(self._share_height, Qt.ConnectionType.QueuedConnection)
        drawer.maximise.toggled.connect(self._share_height)
        document.gesture_ended.connect(self._share_height)

    def lend_drawer(self, layout: QBoxLayout | None) -> None:
        """Move the drawer to the end of another layout; None takes it back."""
        if (layout is None) == self._has_drawer:
            return
        if layout is None:
            self.addWidget(self._drawer)
        else:
            layout.addWidget(self._drawer, 1000)
        self._forget_size()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_height()

    @property
    def _has_drawer(self) -> bool:
        return self.indexOf(self._drawer) >= 0

    def _keep_size(self) -> None:
        self._is_dragged = True

    def _forget_size(self) -> None:
        self._is_dragged = False
        self._share_height()

    def _share_height(self) -> None:
        drawer = self._drawer
        drawer.setMaximumHeight(UNLIMITED if drawer.is_open else drawer.natural_height)
        self._plot_area.setVisible(not drawer.maximise.isChecked())
        self.setVisible(self._has_drawer or not drawer.maximise.isChecked())
        # A plot that changed its size under the hand would move the point.
        if not self._has_drawer or self._document.in_gesture:
            return
        self.setHandleWidth(HANDLE_WIDTH if drawer.is_open else 0)
        self.handle(1).setEnabled(drawer.is_open)
        if not self._is_dragged:
            room = self.height() - self.handleWidth()
            below = min(drawer.natural_height, round(MAX_DRAWER_SHARE * room))
            self.setSizes([room - below, below])
