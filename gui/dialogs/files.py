"""Asking for a file's name."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_to_open(parent: QWidget, title: str, then: Callable[[Path], None]) -> None:
    # Data files come with any extension, or none.
    dialog = _dialog(parent, title, "Projects and data files (*)", then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_write(parent: QWidget, kind: str, name: str, suffix: str, then: Callable[[Path], None]) -> None:
    dialog = _dialog(parent, f"Save {kind}", f"{kind} (*{suffix})", then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name + suffix)
    dialog.open()


def _dialog(parent: QWidget, title: str, pattern: str, then: Callable[[Path], None]) -> QFileDialog:
    def chosen(name: str) -> None:
        QSettings().setValue("folder", str(Path(name).parent))
        then(Path(name))

    dialog = QFileDialog(parent, title, str(QSettings().value("folder", "")), pattern)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(chosen)
    return dialog
