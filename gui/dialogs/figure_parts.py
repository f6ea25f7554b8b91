"""What the dialogs for figures and for animations share."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.about import MAX_TITLE_LENGTH


class ImageView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(480, 160)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(
            self.rect().topLeft(), QSizeF(self.image.size()).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(box, QBrush(self.palette().mid().color(), Qt.BrushStyle.Dense6Pattern))
            painter.drawImage(box, self.image)


def title_field(title: str) -> QLineEdit:
    field = QLineEdit(title, maxLength=MAX_TITLE_LENGTH, placeholderText="None")
    field.setAccessibleName("Title")
    return field
