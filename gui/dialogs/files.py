"""Asking for a file's name."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gui.widgets.basic import message_box


def ask_to_open(parent: QWidget, title: str, then: Callable[[Path], None]) -> None:
    # Data files come with any extension, or none.
    dialog = _dialog(parent, title, "Projects and data files (*)", then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_write(parent: QWidget, format_name: str, name: str, suffix: str, then: Callable[[Path], None]) -> None:
    def add_suffix(path: Path) -> None:
        if path.suffix.lower() == suffix:
            then(path)
            return
        # The dialog has asked about replacing the name as typed, and not about this one.
        whole = path.with_name(path.name + suffix)
        if whole.exists():
            ask_to_replace(parent, f"{whole.name} exists. Replace it?", lambda: then(whole))
        else:
            then(whole)

    dialog = _dialog(parent, f"Save {format_name}", f"{format_name} (*{suffix})", add_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name + suffix)
    dialog.open()


def ask_to_add(parent: QWidget, format_name: str, name: str, suffix: str, then: Callable[[Path], None]) -> None:
    """Ask for a new file, or for one that exists and is added to."""

    def add_suffix(path: Path) -> None:
        then(path if path.suffix.lower() == suffix else path.with_name(path.name + suffix))

    dialog = _dialog(
        parent, f"Name a new {format_name.lower()}, or choose one", f"{format_name} (*{suffix})", add_suffix
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(name + suffix)
    dialog.open()


def ask_to_replace(parent: QWidget, question: str, replace: Callable[[], object]) -> QMessageBox:
    box = message_box(parent, question)
    box.addButton("&Replace", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: replace())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()
    return box


def _dialog(parent: QWidget, title: str, pattern: str, then: Callable[[Path], None]) -> QFileDialog:
    def chosen(name: str) -> None:
        QSettings().setValue("folder", str(Path(name).parent))
        then(Path(name))

    dialog = QFileDialog(parent, title, str(QSettings().value("folder", "")), pattern)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(chosen)
    return dialog
