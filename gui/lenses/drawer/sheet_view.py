"""The widget that shows the open lens's sheet, and hands it the mouse and the keys."""

import math
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QGraphicsView, QSizePolicy

from core.text.typesetting import literal
from gui.lenses.base import Lens, LensInput
from gui.lenses.session import LensSession
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import Hit, LensPlot
from gui.lenses.sheet.sheet import PLOT_HEIGHTS, Sheet
from gui.plot.canvas.keys import ARROWS
from gui.plot.canvas.plot import STALE_OPACITY
from gui.plot.plot import forward_event, prepare_view
from gui.plot.tools.base import CLICK_SLOP
from gui.plot.view_box import Pointer
from gui.state.document import Document
from gui.state.interaction import Interaction
from gui.state.live import PATIENCE, LiveSolution
from gui.theme import font_magnification, pen
from solver.arrays import Floats

# A sheet is magnified no further than leaves it this wide.
MIN_WIDTH = 380
MIN_HEIGHT = 24
MARGIN = 4


class Drag:
    """`lens` is as it was at the press."""

    def __init__(self, start: Hit, button: Qt.MouseButton, lens: Lens[Any]) -> None:
        self.start = start
        self.button = button
        self.lens = lens
        self.last = start.pixel
        self.has_moved = False


class SheetView(pg.GraphicsView):  # type: ignore[misc]
    """Its sheet is brought up to date just before it is painted. `natural_height` is what the last result needed."""

    natural_height_changed = Signal()

    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, session: LensSession) -> None:
        self.sheet = Sheet()
        self.natural_height = PLOT_HEIGHTS[0]
        self.painted_input: LensInput | None = None
        self._document = document
        self._interaction = interaction
        self._live = live
        self._session = session
        self._magnification = font_magnification()
        self._shown: object = None
        self._hit: Hit | None = None
        self._drag: Drag | None = None
        self._shows_focus = False
        super().__init__(background=live.theme.surface)
        prepare_view(self, Qt.FocusPolicy.TabFocus)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.addItem(self.sheet)
        self.setAccessibleName("Lens")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumHeight(MIN_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._overdue = QTimer(self, singleShot=True, interval=PATIENCE + 20)
        self.sheet.plot_added.connect(self._listen_to)
        live.numbers_changed.connect(self._follow_numbers)
        session.queue.busy_changed.connect(self._overdue.start)
        session.changed.connect(self._follow_session)
        for signal in (interaction.selection_changed, interaction.hover_changed, self._overdue.timeout):
            signal.connect(self._repaint)

    def magnify(self, magnification: float) -> None:
        self._magnification = max(magnification, font_magnification())
        self.resizeEvent(None)

    def reset_zoom(self) -> None:
        self.sheet.reset_zoom()
        self._repaint()

    def draw(self) -> None:
        session = self._session
        sheet = self.sheet
        theme = self._live.theme
        lens_result = session.lens_result
        if self.backgroundBrush().color().name() != theme.surface:
            self.setBackground(theme.surface)
        sheet.setOpacity(STALE_OPACITY if lens_result and session.is_stale else 1.0)
        sheet.begin(self._document.project, theme, np.append(self._interaction.selection, self._interaction.hover or 0))
        if lens_result:
            lens_result.draw(sheet)
        else:
            sheet.fill(paragraphs(literal(session.reason) or "Working…", colour=theme.muted))
        if (hit := self._hit) and hit.plot in sheet.plots and (values := hit.plot.values_at(hit.pixel)):
            hit.plot.label(hit.xy, values, theme.text, theme.surface)
        sheet.end()
        if (words := " ".join(sheet.texts)) != self.accessibleDescription():
            self.setAccessibleDescription(words)
        height = math.ceil(sheet.natural_height * sheet.scale()) + 2 * MARGIN
        if (lens_result or session.reason) and height != self.natural_height:
            self.natural_height = height
            self.natural_height_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.draw()
        super().paintEvent(event)
        self.painted_input = lens_result.lens_input if (lens_result := self._session.lens_result) else None

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        if self._shows_focus:
            painter.setPen(pen(self._live.theme.accent, 2))
            painter.drawRect(self.sceneRect())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.setSceneRect(self.rect())
        room = QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        self.sheet.setScale(max(1.0, min(self._magnification, room.width() / MIN_WIDTH)))
        self.sheet.setGeometry(QRectF(room.topLeft(), room.size() / self.sheet.scale()))
        self._repaint()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self._copies_text(event))
            return True
        return bool(super().event(event))

    def viewportEvent(self, event: QEvent) -> bool:
        return forward_event(self.sheet.plots, event) or bool(super().viewportEvent(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_text = self.scene().itemAt(event.position(), self.transform())
        for block in self.sheet.blocks:
            block.clear_selection()
        if on_text in self.sheet.blocks:
            self.setFocus(Qt.FocusReason.MouseFocusReason)
        super().mousePressEvent(event)
        self._repaint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        self._repaint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons():
            self._repaint()
        else:
            self._hover(self._hit_at(event.position()), self.sheet.document_item.ids_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._shows_focus = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._repaint()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._shows_focus = False
        self._repaint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := ARROWS.get(Qt.Key(event.key()))) and (lens_result := self._session.lens_result):
            self._session.adjust(lens_result.lens.nudged(*step, self._document.project, lens_result.result))
        elif self._copies_text(event):
            QApplication.clipboard().setText(self._selected_text)
        else:
            event.ignore()

    @property
    def _selected_text(self) -> str:
        return "\n".join(filter(None, (block.selected_text() for block in self.sheet.blocks)))

    def _copies_text(self, event: QKeyEvent) -> bool:
        return bool(self._selected_text) and event.matches(QKeySequence.StandardKey.Copy)

    def _listen_to(self, plot: LensPlot) -> None:
        plot.view_box.pressed.connect(partial(self._press, plot))
        plot.view_box.dragged.connect(self._move)
        plot.view_box.released.connect(self._release)
        plot.view_box.sigRangeChangedManually.connect(self._repaint)

    def _hit_at(self, position: QPointF) -> Hit | None:
        pixels = ((plot, plot.pixel_at(position)) for plot in self.sheet.plots)
        return next((Hit(plot, pixel) for plot, pixel in pixels if pixel is not None), None)

    def _hover(self, hit: Hit | None, term_ids: tuple[int, ...] = ()) -> None:
        if hit or self._hit:
            self._repaint()
        self._hit = hit
        if lens_result := self._session.lens_result:
            self._interaction.point_at(self.sheet.point_at(hit) if hit else None)
            lens = lens_result.lens.hovered(self.sheet, hit, lens_result.result).lighting(term_ids)
            if lens != lens_result.lens:
                self._session.show(lens)

    def _press(self, plot: LensPlot, pointer: Pointer) -> None:
        if pointer.button == Qt.MouseButton.RightButton:
            self.reset_zoom()
        elif lens := self._session.lens:
            self._drag = Drag(Hit(plot, pointer.pixel), pointer.button, lens)
            self._document.begin_gesture()

    def _move(self, pointer: Pointer) -> None:
        drag = self._drag
        if drag and (drag.has_moved or np.hypot(*(pointer.pixel - drag.start.pixel)) >= CLICK_SLOP):
            drag.has_moved = True
            self._hit = None
            if not self._give_to_lens(drag, pointer.pixel):
                drag.start.plot.view_box.pan(pointer.pixel - drag.last)
            drag.last = pointer.pixel

    def _release(self, pointer: Pointer) -> None:
        drag = self._drag
        if drag is None or pointer.button != drag.button:
            return
        self._drag = None
        if not drag.has_moved:
            if (point := self.sheet.point_at(drag.start)) is None:
                self._give_to_lens(drag, drag.start.pixel)
            else:
                self._interaction.select(np.array([point]))
        self._document.end_gesture()

    def _give_to_lens(self, drag: Drag, pixel: Floats) -> bool:
        """False if it has no use for the drag."""
        lens_result = self._session.lens_result
        if drag.button != Qt.MouseButton.LeftButton or not self._document.in_gesture:
            return False
        if lens_result is None or type(lens_result.lens) is not type(drag.lens):
            return False
        outcome = drag.lens.dragged(self.sheet, drag.start, Hit(drag.start.plot, pixel), lens_result.result)
        if outcome is not None:
            self._session.adjust(outcome)
        return outcome is not None

    def _follow_session(self) -> None:
        lens_result = self._session.lens_result
        shown = (
            self._document.epoch,
            self._session.reason,
            lens_result and (lens_result.lens.name, lens_result.lens.shown_mode),
        )
        if shown != self._shown:
            self._shown = shown
            self.sheet.reset_zoom()
            self.draw()  # to know its height before it is seen
        self._repaint()

    def _follow_numbers(self) -> None:
        """While points are dragged, only the lens's next result changes the sheet."""
        if not self._document.in_gesture or self._document.project.settings != self.sheet.project.settings:
            self._repaint()

    def _repaint(self) -> None:
        self.viewport().update()
