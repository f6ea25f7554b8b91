"""The canvas widget: it paints the scene, and hands the mouse and the keys to the tools."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from gui.canvas import axes, keys
from gui.canvas.painting import paint_scene
from gui.canvas.scene import Scene
from gui.canvas.tools import TOOLS
from gui.canvas.tools.base import Gesture, Press
from gui.canvas.tools.pan import Pan
from gui.document import Document
from gui.interaction import NOTHING, Interaction
from gui.lenses.session import LensSession
from gui.live import LiveSolution
from gui.theme import BRUSH_RADIUS, colour, font_magnification, pen
from gui.widgets.basic import tooltip
from solver.arrays import Floats, Ints
from solver.solution import Solution

# In milliseconds: how long an edit waits to be painted together with its solution.
SOLUTION_WAIT = 28
HOLD_PERIOD = 60
LONGEST_TOOLTIP = 600
ZOOM_PER_NOTCH = 1.2
EXTENDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class Canvas(QWidget):
    refused = Signal(str)

    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, lenses: LensSession) -> None:
        super().__init__()
        self._lenses, self._magnification = lenses, font_magnification()
        self._document, self._interaction, self._live = document, interaction, live
        self.painted_solution: Solution | None = None
        self._scene: Scene | None = None
        self._gesture: Gesture | None = None
        self._button, self._is_lens_gesture = Qt.MouseButton.NoButton, False
        self._pointer: Floats | None = None
        self._shows_focus = False
        self._paint_timer = QTimer(self, singleShot=True, interval=SOLUTION_WAIT)
        self._paint_timer.timeout.connect(self._repaint)
        self._hold_timer = QTimer(self, interval=HOLD_PERIOD)
        self._hold_timer.timeout.connect(self._hold)
        self.setAccessibleName("Plot")
        self.setAccessibleDescription("The points and the solution. The table of points holds the same numbers.")
        self.setMouseTracking(True)
        self.setMinimumSize(360, 200)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        document.changed.connect(self._follow_document)
        for signal in (live.picture_changed, interaction.selection_changed, interaction.hover_changed):
            signal.connect(self._repaint)
        lenses.changed.connect(self._follow_lens)
        interaction.brush_changed.connect(self._show_cursor)
        self._show_cursor()

    def scene(self) -> Scene:
        if self._scene is None:
            live, interaction = self._live, self._interaction
            hovered = self._document.project.dataset.rows_of(np.array([interaction.hover or 0]))
            size = axes.plot_size(*(self.size() / self._magnification).toTuple())
            self._scene = Scene(
                live.readout, live.frame, size, live.theme, interaction.selected_rows, hovered, self._lenses.layers()
            )
        return self._scene

    def magnify(self, magnification: float) -> None:
        """Larger marks and type."""
        self._magnification = max(magnification, font_magnification())
        self._repaint()

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        scene = self.scene()
        about = np.array(scene.size) / 2 if about is None else about
        self._document.look(bounds=scene.viewport.zoomed(factor, about).bounds)

    def reveal(self, ids: Ints) -> None:
        scene = self.scene()
        if not scene.viewport.contains(scene.pixels[scene.project.dataset.rows_of(ids)]).all():
            self._document.look(bounds=None)

    def position_of(self, pixel: Floats) -> QPoint:
        """Where a pixel of the plot is on the widget."""
        return ((QPointF(*pixel) + QPointF(axes.LEFT, axes.TOP)) * self._magnification).toPoint()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.scene()
        self._live.set_plot_size(scene.size, self.devicePixelRatioF() * self._magnification)
        self.painted_solution = scene.readout.solution
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(scene.theme.surface))
            painter.scale(self._magnification, self._magnification)
            paint_scene(painter, scene)
            if self._shows_focus:
                painter.setPen(pen(scene.theme.accent, 3))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(0, 0, *scene.size)
            if self._gesture:
                self._gesture.paint(painter, scene)
            if self._pointer is not None and TOOLS[self._interaction.tool].has_brush:
                painter.setPen(pen(scene.theme.muted))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QPointF(*self._pointer), BRUSH_RADIUS, BRUSH_RADIUS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._repaint()
        self._live.set_plot_size(self.scene().size, self.devicePixelRatioF() * self._magnification)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        button, pixel = event.button(), self._pixel_of(event)
        is_known = button in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton)
        if self._gesture or not is_known or not self.scene().viewport.contains(pixel):
            return
        press = self._press_at(pixel, button == Qt.MouseButton.RightButton, bool(event.modifiers() & EXTENDING))
        self._document.begin_gesture()
        self._button, self._shows_focus = button, False
        if button == Qt.MouseButton.MiddleButton:
            self._gesture = Pan(press)
        else:
            grabbed = self._lenses.grab(press)
            self._gesture, self._is_lens_gesture = grabbed or TOOLS[self._interaction.tool].begin(press), bool(grabbed)
        self._hold_timer.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = pixel = self._pixel_of(event)
        if self._gesture:
            self._gesture.move(pixel)
            self._repaint_soon()
            return
        scene = self.scene()
        row = scene.row_at(pixel) if scene.viewport.contains(pixel) else None
        self._interaction.point_at(None if row is None else int(scene.project.dataset.ids[row]))
        texts = scene.project.dataset.texts
        self.setToolTip(tooltip(texts[row][:LONGEST_TOOLTIP]) if texts and row is not None else "")
        self._show_cursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (gesture := self._gesture) and event.button() == self._button:
            try:
                gesture.release()
            finally:
                self._end_gesture()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._interaction.point_at(None)
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = False
        # A dialog or another window takes the release with it.
        self._end_gesture()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Two fingers pan. Some systems report a pinch as the wheel with Ctrl."""
        is_trackpad = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase or event.deviceType() == QInputDevice.DeviceType.TouchPad
        )
        if is_trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            moved = event.angleDelta() / 4 if event.pixelDelta().isNull() else event.pixelDelta()
            self._document.look(
                bounds=self.scene().viewport.panned(np.array(moved.toTuple()) / self._magnification).bounds
            )
        else:
            self.zoom(ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), self._pixel_of(event))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(math.exp(event.value()), self._pixel_of(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self._gesture:
                self._document.abandon_gesture()
                self._end_gesture()
            elif len(self._interaction.selection) and not self.window().isFullScreen():
                self._interaction.select(NOTHING)
            else:
                event.ignore()
        elif self._gesture or not keys.obey(event, self._press_at(np.zeros(2))):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in keys.ARROWS and not event.isAutoRepeat() and not self._gesture:
            self._document.end_gesture()

    def _press_at(self, pixel: Floats, is_secondary: bool = False, extends: bool = False) -> Press:
        return Press(pixel, is_secondary, extends, self._document, self._interaction, self.scene, self.refused.emit)

    def _hold(self) -> None:
        if self._gesture:
            self._gesture.hold()

    def _end_gesture(self) -> None:
        self._gesture = None
        self._hold_timer.stop()
        self._document.end_gesture()
        self.update()

    def _show_cursor(self) -> None:
        tool = TOOLS[self._interaction.tool]
        is_over_point = self._interaction.hover is not None and not tool.has_brush
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_over_point else tool.cursor)
        if tool.has_brush:
            self.update()

    def _follow_lens(self) -> None:
        # While points are dragged, their next frame brings what the lens has found.
        if self._gesture and not self._is_lens_gesture:
            self._repaint_soon()
        else:
            self._repaint()

    def _follow_document(self) -> None:
        if self._gesture and not self._document.in_gesture:
            self._end_gesture()  # another project was opened under the hand
        self._repaint_soon()

    def _repaint_soon(self) -> None:
        self._scene = None
        if not self._paint_timer.isActive():
            self._paint_timer.start()

    def _repaint(self) -> None:
        self._scene = None
        self._paint_timer.stop()
        self.update()

    def _pixel_of(self, event: QSinglePointEvent) -> Floats:
        return np.array((event.position() / self._magnification - QPointF(axes.LEFT, axes.TOP)).toTuple())
