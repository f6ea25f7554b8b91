"""What the dialogs have in common."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget


class Dialog(QDialog):
    """Show it with `open`. It is deleted when closed, and `buttons` is for its layout.

    With no `verb` there is nothing to accept, and it can only be closed.
    """

    def __init__(self, parent: QWidget, title: str, verb: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox()
        self.ok = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setVisible(bool(verb))
        self.buttons.addButton("Cancel" if verb else "Close", QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def resize_in_characters(self, columns: int, lines: int) -> None:
        """Size the dialog so that it follows the font, as far as the screen allows."""
        metrics = self.fontMetrics()
        wanted = QSize(columns * metrics.horizontalAdvance("0"), lines * metrics.height())
        self.resize(wanted.boundedTo(self.screen().availableSize() - QSize(16, 48)))
