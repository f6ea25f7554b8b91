"""Rich text in a scene, which can be selected and copied."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QGraphicsItem, QGraphicsTextItem, QStyle

from gui.theme import plot_font, qcolor

SCALES = (1.0, 0.93, 0.86, 0.79, 0.72, 0.64)
SCRIPT_SIGNS = {
    QTextCharFormat.VerticalAlignment.AlignSuperScript: "^",
    QTextCharFormat.VerticalAlignment.AlignSubScript: "_",
}
# What Qt has between paragraphs, and round the cells of a table.
BREAKS = "\u2029\ufdd0\ufdd1"


class TextBlock(QGraphicsTextItem):
    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self._html: str | None = None
        _prepare(self.document(), plot_font())
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setCursor(Qt.CursorShape.IBeamCursor)

    def show_text(self, blocks: Sequence[str], box: QRectF, colour: str) -> None:
        """Text that would overflow its box is set smaller. The same text keeps its selection."""
        if (html := "".join(blocks)) != self._html:
            self._html = html
            self.setHtml(html)
        scale = next((scale for scale in SCALES if fits(blocks, box.size() / scale)), SCALES[-1])
        if self.textWidth() != box.width() / scale:
            self.setTextWidth(box.width() / scale)
        self.setScale(scale)
        self.setPos(box.topLeft())
        self.setDefaultTextColor(qcolor(colour))
        self.show()

    def selected_text(self) -> str:
        """Plain, with ^ and _ where the words would otherwise mean something else, and tabs between cells."""
        cursor = self.textCursor()
        positions = range(cursor.selectionStart(), cursor.selectionEnd())
        parts = []
        for alignment, run in groupby(positions, self._alignment_at):
            text = "".join(map(self._character_at, run))
            sign = SCRIPT_SIGNS.get(alignment, "")
            parts.append(f"{sign}({text})" if sign and len(text) > 1 else sign + text)
        return "".join(parts).strip("\n")

    def clear_selection(self) -> None:
        self.setTextCursor(QTextCursor(self.document()))

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        option.state &= ~QStyle.StateFlag.State_HasFocus  # or Qt would frame it with dashes
        super().paint(painter, option, widget)

    def _cursor_after(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position + 1)
        return cursor

    def _alignment_at(self, position: int) -> QTextCharFormat.VerticalAlignment:
        if self.document().characterAt(position) in BREAKS:
            return QTextCharFormat.VerticalAlignment.AlignNormal
        return self._cursor_after(position).charFormat().verticalAlignment()

    def _character_at(self, position: int) -> str:
        character = self.document().characterAt(position)
        if character not in BREAKS:
            return character.replace("\N{NO-BREAK SPACE}", " ")
        cursor = self._cursor_after(position)
        table = cursor.currentTable()
        return "\t" if table and table.cellAt(cursor).column() else "\n"


def text_size(blocks: Sequence[str], width: float) -> QSizeF:
    """The size of set text. Its width is what it uses, which for a table can be more than it is given."""
    return _measure("".join(blocks), width, plot_font().toString()) if blocks else QSizeF(0, 0)


def fits(blocks: Sequence[str], room: QSizeF) -> bool:
    size = text_size(blocks, room.width())
    return size.height() <= room.height() + 1 and size.width() <= room.width() + 1


@lru_cache(64)
def _measure(html: str, width: float, _font_key: str) -> QSizeF:
    document = QTextDocument()
    _prepare(document, plot_font())
    document.setHtml(html)
    document.setTextWidth(width)
    return QSizeF(document.idealWidth(), document.size().height())


def _prepare(document: QTextDocument, font: QFont) -> None:
    document.setDefaultFont(font)
    document.setDocumentMargin(0)
    document.setUseDesignMetrics(True)  # so that it breaks into the same lines at every scale
