"""Sentences one under the other, in full."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextCursor, QTextListFormat
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit

from core.text.notation import one_line


class NoteList(QTextEdit):
    """It is as high as its text, and scrolls past `max_lines`."""

    def __init__(self, max_lines: int) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._max_lines = max_lines
        self.setAccessibleName("Notes")
        self.setProperty("styleClass", "notes")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(self.fontMetrics().height())
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def show_notes(self, notes: Sequence[str]) -> None:
        self.clear()
        cursor = self.textCursor()
        if notes:
            cursor.createList(QTextListFormat.Style.ListDisc)
            cursor.insertText("\n".join(map(one_line, notes)))
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def sizeHint(self) -> QSize:
        limit = self._max_lines * self.fontMetrics().lineSpacing()
        return QSize(0, min(math.ceil(self.document().size().height()), limit) + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
