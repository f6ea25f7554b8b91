"""A row that goes on in a further line, where a large font leaves no room."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget


class WrappingRow(QWidget):
    """A last part that can expand takes the rest of its line."""

    height_changed = Signal()

    def __init__(self, parts: Sequence[QWidget], spacing: int) -> None:
        super().__init__()
        self._parts = parts
        self._spacing = spacing
        for part in parts:
            part.setParent(self)
            part.show()
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        shown = [part for part in self._parts if not part.isHidden()]
        corner = QPoint()
        line = max((part.sizeHint().height() for part in shown), default=0)
        for part in shown:
            size = part.sizeHint().boundedTo(part.maximumSize())
            if corner.x() and corner.x() + size.width() > self.width():
                corner = QPoint(0, corner.y() + line + 2)
            room = self.width() - corner.x()
            expands = part is self._parts[-1] and part.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding
            part.setGeometry(QRect(corner.x(), corner.y(), room if expands else min(room, size.width()), line))
            corner += QPoint(part.width() + self._spacing, 0)
        if self.maximumHeight() != corner.y() + line:
            self.setFixedHeight(corner.y() + line)
            self.height_changed.emit()
