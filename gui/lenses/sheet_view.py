"""The widget that shows the open lens's sheet, and hands it the mouse and the keys."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.canvas.keys import ARROWS
from gui.canvas.painting import SMOOTH, STALE_OPACITY
from gui.canvas.tools.base import CLICK_SLOP
from gui.document import Document
from gui.interaction import Interaction
from gui.lenses.base import Lens
from gui.lenses.session import LensSession
from gui.lenses.sheet import Sheet, paragraphs
from gui.live import PATIENCE, LiveSolution
from gui.theme import font_magnification, pen
from solver.arrays import Floats

LEAST_WIDTH = 600


class SheetView(QWidget):
    """`sheet` is the last one painted, which knows what is where."""

    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, session: LensSession) -> None:
        super().__init__()
        self._document, self._interaction, self._live, self._session = document, interaction, live, session
        self.sheet: Sheet | None = None
        self._wanted_magnification = font_magnification()
        self._press: tuple[Floats, Lens[Any]] | None = None
        self._is_dragging = False
        self.setAccessibleName("Lens")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setMinimumHeight(130)
        self._overdue = QTimer(self, singleShot=True, interval=PATIENCE + 20)
        live.numbers_changed.connect(self._repaint_unless_a_result_is_due)
        session.lane.busy_changed.connect(self._overdue.start)
        for signal in (
            session.changed,
            interaction.selection_changed,
            interaction.hover_changed,
            self._overdue.timeout,
        ):
            signal.connect(self.update)

    @property
    def _magnification(self) -> float:
        """No more than leaves a lens the room that it needs."""
        return max(1.0, min(self._wanted_magnification, self.width() / LEAST_WIDTH))

    def magnify(self, magnification: float) -> None:
        self._wanted_magnification = max(magnification, font_magnification())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        session, theme, sight = self._session, self._live.theme, self._session.sight
        box = QRectF(0, 0, self.width() / self._magnification, self.height() / self._magnification).adjusted(
            6, 2, -6, -2
        )
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(self._magnification, self._magnification)
            marked = np.append(self._interaction.selection, self._interaction.hover or 0)
            self.sheet = sheet = Sheet(painter, box, self._document.project, theme, marked)
            if self.hasFocus():
                painter.setPen(pen(theme.accent))
                painter.drawRect(box.adjusted(-4, -1, 4, 1))
            if sight:
                painter.setOpacity(STALE_OPACITY if session.is_stale else 1.0)
                sight.paint(sheet)
            else:
                sheet.write(
                    box.adjusted(0, 8, 0, 0), paragraphs(session.reason.replace("$", "\\$") or "Working…"), theme.muted
                )
        if (words := " ".join(sheet.texts)) != self.accessibleDescription():
            self.setAccessibleDescription(words)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (lens := self._session.lens):
            self._press, self._is_dragging = (self._pixel_of(event), lens), False
            self._document.begin_gesture()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = self._pixel_of(event)
        if self._press is None:
            self._hover(pixel)
        elif self._is_dragging or np.hypot(*(pixel - self._press[0])) >= CLICK_SLOP:
            self._is_dragging = True
            self._drag(pixel)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press and self.sheet and not self._is_dragging:
            if (point := self.sheet.point_at(self._press[0])) is None:
                self._drag(self._press[0])
            else:
                self._interaction.select(np.array([point]))
        self._press = None
        self._document.end_gesture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := ARROWS.get(Qt.Key(event.key()))) and (sight := self._session.sight):
            self._session.adjust(sight.lens.nudged(*step, self._document.project))
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _repaint_unless_a_result_is_due(self) -> None:
        if not (self._session.lane.running and self._document.in_gesture):
            self.update()

    def _hover(self, pixel: Floats | None) -> None:
        if self.sheet and (sight := self._session.sight):
            self._interaction.point_at(None if pixel is None else self.sheet.point_at(pixel))
            if (lens := sight.lens.hovered(self.sheet, pixel, sight.result)) != sight.lens:
                self._session.show(lens)

    def _drag(self, pixel: Floats) -> None:
        if self._press and self._document.in_gesture and self.sheet and (sight := self._session.sight):
            start, lens = self._press
            self._session.adjust(lens.dragged(self.sheet, start, pixel, sight.subject))

    def _pixel_of(self, event: QMouseEvent) -> Floats:
        return np.array((event.position() / self._magnification).toTuple())
