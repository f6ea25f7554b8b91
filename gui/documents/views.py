"""A document on screen: as a label, and as an item in a scene."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QFontInfo, QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy, QWidget

from core.text.document import Block, plain_text, prose
from gui.documents.layout import Line, height_of, lay_out, paint_lines, placed
from gui.theme import TEXT_SIZE, Theme, qcolor

SCALES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)
TYPE_SIZE = TEXT_SIZE + 1
# In pixels: how far from a term the pointer may be.
REACH = 3


class ProseLabel(QWidget):
    """Text with formulas, wrapped to its width, in the style sheet's font and colour."""

    def __init__(self, style_class: str = "") -> None:
        super().__init__()
        self._text = ""
        self._blocks: list[Block] = []
        self.setProperty("styleClass", style_class)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self.setVisible(bool(text))
        if text != self._text:
            self._text = text
            self._blocks = prose(text)
            self.setAccessibleName(plain_text(self._blocks))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return round(height_of(self._lines(width))) + 1

    def sizeHint(self) -> QSize:
        return QSize(0, self.heightForWidth(self.width()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_lines(painter, self._lines(self.width()), self.palette().color(self.foregroundRole()).name())

    def _lines(self, width: int) -> list[Line]:
        return lay_out(self._blocks, max(width, 1), QFontInfo(self.font()).pixelSize())


class DocumentItem(QGraphicsItem):
    """The last of some parts of a document, and above it as many of the earlier ones as there is room for."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self.blocks: list[Block] = []
        self._lines: list[Line] = []
        self._shown: object = None
        self._rect = QRectF()
        self._colour = ""
        self._light = QColor()
        self._lit: Collection[int] = ()

    def show_parts(self, parts: Sequence[Sequence[Block]], box: QRectF, theme: Theme, lit: Collection[int]) -> None:
        """A last part that would overflow the box is set smaller. Terms about the `lit` points stand out."""
        if self._shown != (shown := (parts, box)):
            self._shown = shown
            self._fit(parts, box)
        self._colour = theme.text
        self._light = qcolor(theme.lens, 0.18)
        self._lit = lit
        self.show()

    def ids_at(self, scene_point: QPointF) -> tuple[int, ...]:
        """The points that the term there is about."""
        point = self.mapFromScene(scene_point)
        terms = ((rect, box) for rect, box, _ in placed(self._lines) if box.ids and self.isVisible())
        return next((box.ids for rect, box in terms if rect.adjusted(0, -REACH, 0, REACH).contains(point)), ())

    def rect_of(self, ids: tuple[int, ...]) -> QRectF:
        """Where the first term about just those points is, in the scene."""
        return next(self.mapRectToScene(rect) for rect, box, _ in placed(self._lines) if box.ids == ids)

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, *_: object) -> None:
        paint_lines(painter, self._lines, self._colour, self._lit, self._light)

    def _fit(self, parts: Sequence[Sequence[Block]], box: QRectF) -> None:
        self.blocks = list(parts[-1])
        for scale in SCALES:
            self._lines = lay_out(self.blocks, box.width() / scale, TYPE_SIZE)
            if scale * height_of(self._lines) <= box.height():
                break
        for earlier in reversed(parts[:-1]) if scale == 1 else ():
            lines = lay_out([*earlier, *self.blocks], box.width(), TYPE_SIZE)
            if height_of(lines) > box.height():
                break
            self.blocks = [*earlier, *self.blocks]
            self._lines = lines
        self.prepareGeometryChange()
        self._rect = QRectF(0, 0, box.width() / scale, box.height() / scale)
        self.setScale(scale)
        self.setPos(box.topLeft())
