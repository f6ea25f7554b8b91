"""A PlotItem in the theme's look, and the views that show one."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from gui.plot.axis import GRID_ALPHA, Axis, as_html
from gui.plot.drawing import Drawing
from gui.plot.items import text_width
from gui.plot.view_box import ViewBox
from gui.theme import TEXT_SIZE, plot_font
from solver.arrays import Floats

BEHIND_THE_VIEW = -200
# Of a LabelItem, round its text.
LABEL_MARGIN = 4
# pyqtgraph lets an axis's title stand out by about this.
TITLE_EDGE = 4


class Plot(pg.PlotItem):  # type: ignore[misc]
    """It is placed by `setGeometry`, and has fixed margins, so the size of its view is known before it is painted."""

    def __init__(self, tick_spacing: tuple[float, float], is_vector: bool = False) -> None:
        view_box = ViewBox()
        axes = {"bottom": Axis("bottom", tick_spacing[0]), "left": Axis("left", tick_spacing[1])}
        super().__init__(viewBox=view_box, axisItems=axes, enableMenu=False)
        self.view_box = view_box
        self.x_axis = axes["bottom"]
        self.y_axis = axes["left"]
        self.drawing = Drawing(view_box, is_vector)
        self._margins: object = None
        self._caption: object = None
        self.hideButtons()
        # In the layout, a long title would widen the plot.
        self.layout.removeItem(self.titleLabel)
        self.titleLabel.item.setFont(plot_font())
        self.titleLabel.setAttr("size", f"{TEXT_SIZE}px")
        self.titleLabel.setAttr("justify", "left")
        self.titleLabel.show()
        self.show_grid(True)

    @property
    def box(self) -> QRectF:
        """The view, in this item's coordinates."""
        return QRectF(self.view_box.geometry())

    def set_margins(self, left: float, top: float, right: float, bottom: float) -> None:
        """Round the view. The axes stand in the left one and the bottom one."""
        if self._margins != (margins := (left, top, right, bottom)):
            self._margins = margins
            edge = min(TITLE_EDGE, left, bottom)
            self.layout.setContentsMargins(edge, top, right, edge)
            self.y_axis.setWidth(left - edge)
            self.x_axis.setHeight(bottom - edge)
        self.layout.activate()

    def show_grid(self, is_on: bool, is_on_top: bool = False) -> None:
        """Show or hide the grid. Under the items, it shows through their translucent shading."""
        for axis in (self.x_axis, self.y_axis):
            if axis.grid != (alpha := GRID_ALPHA if is_on else 0):
                axis.setGrid(alpha)
            if axis.zValue() != (height := 0 if is_on_top else BEHIND_THE_VIEW):
                axis.setZValue(height)

    def set_caption(self, text: str, colour: str, middle: float) -> None:
        """Write a line above the view, with its middle at that height."""
        left = max(min(self.box.left(), self.width() - text_width(text) - LABEL_MARGIN), LABEL_MARGIN)
        text = QFontMetricsF(plot_font()).elidedText(text, Qt.TextElideMode.ElideRight, self.width() - left)
        if self._caption != (caption := (text, colour)):
            self._caption = caption
            self.titleLabel.setText(as_html(text), color=colour)
        self.titleLabel.setPos(left - LABEL_MARGIN, middle - self.titleLabel.itemRect().height() / 2)

    def pixel_at(self, scene_point: QPointF) -> Floats | None:
        """Convert a point of the scene to a pixel of the view. None outside the view."""
        point = self.view_box.mapFromScene(scene_point)
        return np.array(point.toTuple()) if self.isVisible() and self.view_box.rect().contains(point) else None


def prepare_view(view: pg.GraphicsView, focus_policy: Qt.FocusPolicy) -> None:
    """Set the options for a view whose scene has the widget's own pixels, and whose items change with every frame."""
    view.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
    view.scene().sendHoverEvents = lambda *_, **__: None  # no item takes them, and the search costs 0.5 ms a move
    view.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
    view.setRenderHints(QPainter.RenderHint.TextAntialiasing)
    view.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
    view.viewport().setAutoFillBackground(False)
    view.setAcceptDrops(False)
    view.viewport().setAcceptDrops(False)
    view.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)
    view.setFocusPolicy(focus_policy)  # after the viewport's, which it would take over


def forward_event(plots: Sequence[Plot], event: QEvent) -> bool:
    """Give the plots what the scene's own events lack: fractions of a pixel, and a wheel's device.

    True for a wheel or a pinch, which is then dealt with.
    """
    if isinstance(event, QMouseEvent):
        for plot in plots:
            plot.view_box.mouse_position = event.position()
    is_pinch = isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
    if not (is_pinch or isinstance(event, QWheelEvent)):
        return False
    assert isinstance(event, QNativeGestureEvent | QWheelEvent)
    for plot in plots:
        if plot.mapRectToScene(plot.rect()).contains(event.position()):
            plot.view_box.scroll(event, event.position())
    return True
