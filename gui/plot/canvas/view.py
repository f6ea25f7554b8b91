"""The canvas widget: it shows the live plot, and gives its mouse and keys to the tools."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsView

from gui.lenses.session import LensSession
from gui.plot.canvas import keys
from gui.plot.canvas.plot import ModelPlot
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.ghosts import rough_layer
from gui.plot.marks import Mark
from gui.plot.plot import forward_event, prepare_view
from gui.plot.polylines import rectangle
from gui.plot.tools import TOOLS
from gui.plot.tools.base import Gesture, Press
from gui.plot.tools.pan import Pan
from gui.plot.view_box import Pointer
from gui.state.document import Document
from gui.state.interaction import NOTHING, Interaction
from gui.state.live import LiveSolution
from gui.state.live_picture import LivePicture
from gui.state.rough_picture import RoughPicture
from gui.theme import BRUSH_RADIUS, font_magnification, pen
from gui.widgets.basic import tooltip
from solver.arrays import Floats, Ints
from solver.svm.solution import Solution

# In milliseconds: how long an edit waits to be painted together with its solution.
SOLUTION_WAIT = 28
HOLD_PERIOD = 60
MAX_TOOLTIP_LENGTH = 600
EXTENDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
BUTTONS = Qt.MouseButton


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    """Its items are brought up to date just before they are painted, so that changes in between cost nothing."""

    refused = Signal(str)
    resized = Signal()
    pointed = Signal()

    def __init__(
        self,
        document: Document,
        interaction: Interaction,
        live: LiveSolution,
        picture: LivePicture,
        rough: RoughPicture,
        lenses: LensSession,
    ) -> None:
        self.plot = ModelPlot()
        self._document = document
        self._interaction = interaction
        self._live = live
        self._picture = picture
        self._rough = rough
        self._lenses = lenses
        self.plot.setScale(font_magnification())
        self.painted_solution: Solution | None = None
        self._state: PlotState | None = None
        self._gesture: Gesture | None = None
        self._button = BUTTONS.NoButton
        self._is_lens_gesture = False
        self._pointer: Floats | None = None
        self._shows_focus = False
        super().__init__(background=live.theme.surface, plotItem=self.plot)
        prepare_view(self, Qt.FocusPolicy.StrongFocus)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self._paint_timer = QTimer(self, singleShot=True, interval=SOLUTION_WAIT)
        self._paint_timer.timeout.connect(self._repaint)
        self._hold_timer = QTimer(self, interval=HOLD_PERIOD)
        self._hold_timer.timeout.connect(self._hold)

        self.setAccessibleName("Plot")
        self.setAccessibleDescription("The points and the solution. The table of points holds the same numbers.")
        self.setMinimumSize(360, 200)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        view_box = self.plot.view_box
        view_box.pressed.connect(self._press)
        view_box.dragged.connect(self._drag)
        view_box.released.connect(self._release)
        view_box.sigRangeChangedManually.connect(self._keep_range)
        document.changed.connect(self._follow_document)
        for signal in (picture.changed, rough.changed, interaction.selection_changed, interaction.hover_changed):
            signal.connect(self._repaint)
        lenses.changed.connect(self._follow_lens)
        interaction.brush_changed.connect(self._show_cursor)
        self._show_cursor()

    @property
    def view_rect(self) -> QRect:
        """The area within the axes, in the widget's pixels."""
        return QRect(self.plot.mapRectToScene(self.plot.box).toRect())

    @property
    def hovered_pixel(self) -> Floats | None:
        """Where the pointer is in the view, while no button is down. `pointed` follows a change."""
        return None if self._gesture else self._pointer

    def state(self) -> PlotState:
        if self._state is None:
            picture = self._picture
            state = self.plot.state_of(picture.readout, picture.frame, self._live.theme)
            hovered = state.project.dataset.rows_of(np.array([self._interaction.hover or 0]))
            selected = self._interaction.selected_rows
            self._state = replace(state, selected=selected, hovered=hovered)
            self._interaction.set_snap_steps((state.snap_steps or ())[: len(state.project.plotted_columns)])
            picture.set_size(state.size, self.devicePixelRatioF() * self.plot.scale())
        return self._state

    def magnify(self, magnification: float) -> None:
        """Enlarge the marks and the type."""
        self.plot.setScale(max(magnification, font_magnification()))
        self.resizeEvent(None)

    def zoom(self, factor: float) -> None:
        self.state()
        self.plot.view_box.zoom(factor)

    def reveal(self, ids: Ints) -> None:
        state = self.state()
        if not state.viewport.contains(state.pixels[state.project.dataset.rows_of(ids)]).all():
            self._document.set_view(bounds=None)

    def position_of(self, pixel: Floats) -> QPoint:
        """Where a pixel of the view is on the widget."""
        return QPoint(self.plot.view_box.mapToScene(QPointF(*pixel)).toPoint())

    def paintEvent(self, event: QPaintEvent) -> None:
        state = self.state()
        if self.backgroundBrush().color().name() != state.theme.surface:
            self.setBackground(state.theme.surface)
        overlays = [rough_layer(rough)] if (rough := self._rough.rough) else self._lenses.layers()
        self.plot.draw(state, overlays, self._draw_pointer)
        super().paintEvent(event)
        self.painted_solution = state.readout.solution
        self._live.hurry_panels()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.setSceneRect(self.rect())
        self.plot.resize(self.size().toSizeF() / self.plot.scale())
        self._state = None
        if event:
            self.state()
        self.viewport().update()
        self.resized.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Wheel, QEvent.Type.NativeGesture):
            self.state()
        return forward_event([self.plot], event) or bool(super().viewportEvent(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not self._gesture:
            self._hover(self.plot.pixel_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = False
        # A dialog or another window takes the release with it.
        self._end_gesture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self._gesture:
                self._document.abandon_gesture()
                self._end_gesture()
            elif len(self._interaction.selection) and not self.window().isFullScreen():
                self._interaction.select(NOTHING)
            else:
                event.ignore()
        elif self._gesture or not keys.handle_key(event, self._press_at(np.zeros(2))):
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in keys.ARROWS and not event.isAutoRepeat() and not self._gesture:
            self._document.end_gesture()

    def _press(self, pointer: Pointer) -> None:
        if self._gesture or pointer.button not in (BUTTONS.LeftButton, BUTTONS.RightButton, BUTTONS.MiddleButton):
            return
        self.state()
        is_secondary = pointer.button == BUTTONS.RightButton
        press = self._press_at(pointer.pixel, is_secondary, bool(pointer.modifiers & EXTENDING))
        self._document.begin_gesture()
        self._button = pointer.button
        self._shows_focus = False
        if pointer.button == BUTTONS.MiddleButton:
            self._gesture = Pan(press)
        else:
            grabbed = self._lenses.grab(press)
            self._is_lens_gesture = grabbed is not None
            self._gesture = grabbed or TOOLS[self._interaction.tool].begin(press)
        self._hold_timer.start()
        self.pointed.emit()

    def _drag(self, pointer: Pointer) -> None:
        if self._gesture:
            self._pointer = pointer.pixel
            self._gesture.move(pointer.pixel)
            self._repaint_soon()

    def _release(self, pointer: Pointer) -> None:
        if (gesture := self._gesture) and pointer.button == self._button:
            try:
                gesture.release()
            finally:
                self._end_gesture()

    def _hover(self, pixel: Floats | None) -> None:
        self._pointer = pixel
        state = self.state()
        row = None if pixel is None else state.row_at(pixel)
        self._interaction.point_at(None if row is None else int(state.project.dataset.ids[row]))
        text = "" if row is None else state.project.dataset.text_of(row)
        self.setToolTip(tooltip(text[:MAX_TOOLTIP_LENGTH]))
        self._show_cursor()
        self.pointed.emit()

    def _draw_pointer(self, drawing: Drawing, state: PlotState) -> None:
        if self._shows_focus:
            drawing.polygons([rectangle(*state.viewport.bounds)], None, pen(state.theme.accent, 3))
        if self._gesture:
            self._gesture.draw(drawing, state)
        if self._pointer is not None and TOOLS[self._interaction.tool].has_brush:
            brush = Mark("circle", BRUSH_RADIUS, None, state.theme.muted)
            drawing.mark(brush, state.viewport.from_pixels(self._pointer[None]))

    def _keep_range(self) -> None:
        self._document.set_view(bounds=self.plot.view_box.viewport.bounds)

    def _pan(self, pixels: Floats) -> None:
        self.state()
        self.plot.view_box.pan(pixels)

    def _press_at(self, pixel: Floats, is_secondary: bool = False, extends: bool = False) -> Press:
        return Press(
            pixel, is_secondary, extends, self._document, self._interaction, self.state, self._pan, self.refused.emit
        )

    def _hold(self) -> None:
        if self._gesture:
            self._gesture.hold()

    def _end_gesture(self) -> None:
        self._gesture = None
        self._hold_timer.stop()
        self._document.end_gesture()
        self.viewport().update()

    def _show_cursor(self) -> None:
        tool = TOOLS[self._interaction.tool]
        is_over_point = self._interaction.hover is not None and not tool.has_brush
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_over_point else tool.cursor)
        if tool.has_brush or self.plot.drawing.items_of("on top"):
            self.viewport().update()

    def _follow_lens(self) -> None:
        if not self._gesture or self._is_lens_gesture:
            self._repaint()
        elif self._lenses.layers():
            # While points are dragged, their next frame brings what the lens has found.
            self._repaint_soon()

    def _follow_document(self) -> None:
        if self._gesture and not self._document.in_gesture:
            self._end_gesture()  # another project was opened under the hand
        if self._state is None or self._state.project is not self._document.project:
            self._repaint_soon()

    def _repaint_soon(self) -> None:
        self._state = None
        if not self._paint_timer.isActive():
            self._paint_timer.start()

    def _repaint(self) -> None:
        self._state = None
        self._paint_timer.stop()
        self.viewport().update()
