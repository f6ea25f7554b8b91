"""The sheet of shortcuts, and the About box."""

import platform
from collections.abc import Iterator

from PySide6 import __version__ as qt_version
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox, QTreeWidget, QTreeWidgetItem, QWidget

from core.about import VERSION
from gui.dialogs.base import Dialog
from gui.widgets.basic import message_box
from gui.widgets.layouts import column

ON_THE_PLOT = {
    "Add a point of the current class": "Click",
    "Add a point of the other class": "Right-click",
    "Select a point, or move it": "Click it, or drag it",
    "Select more points": "Shift-click, or Shift-drag a box",
    "Nudge the selection, or pan with none": "Arrow keys; Shift for larger steps",
    "Select the next or the previous point": "Full stop, or comma",
    "Pan": "Drag empty space; middle button; two fingers",
    "Zoom": "Wheel; pinch",
    "Choose the class": "1 to 9",
    "Take back a drag, or clear the selection": "Esc",
}
ELSEWHERE = {
    "Type a new point": "The table's last row",
    "Turn the lift, move the probe, or step through the heat map": "Arrow keys, on the lens",
    "Zoom a lens's plot; pan it; reset it": "Wheel; middle button; right-click",
}


class ShortcutsDialog(Dialog):
    """The keys are read from the menus, so the sheet cannot fall behind them."""

    def __init__(self, parent: QWidget, menus: list[QMenu]) -> None:
        super().__init__(parent, "Mouse and keys")
        self.sheet = QTreeWidget(columnCount=2)
        self.sheet.setHeaderHidden(True)
        self.sheet.setRootIsDecorated(False)
        self.sheet.setAccessibleName("Shortcuts")
        groups = {"On the plot": ON_THE_PLOT, "Elsewhere": ELSEWHERE}
        groups |= {menu.menuAction().iconText(): dict(map(_entry, _with_keys(menu))) for menu in menus}
        for title, entries in groups.items():
            if entries:
                group = QTreeWidgetItem(self.sheet, [title])
                font = self.font()
                font.setBold(True)
                group.setFont(0, font)
                group.addChildren([QTreeWidgetItem(list(entry)) for entry in entries.items()])
        self.sheet.expandAll()
        self.sheet.resizeColumnToContents(0)
        self.sheet.setColumnWidth(0, self.sheet.columnWidth(0) + 24)
        self.setLayout(column(self.sheet, self.buttons, margin=12))
        self.resize_in_characters(88, 36)


def about_box(parent: QWidget) -> QMessageBox:
    box = message_box(parent, f"SVM Lab {VERSION}", QMessageBox.Icon.NoIcon)
    box.setWindowTitle("About SVM Lab")
    box.setIconPixmap(parent.windowIcon().pixmap(64, 64))
    box.setInformativeText(
        "Exact support vector machines, live.\nFree software under the MIT licence.\n\n"
        f"Python {platform.python_version()}, and Qt for Python {qt_version} under the LGPL."
    )
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return box


def _with_keys(menu: QMenu) -> Iterator[QAction]:
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            yield from _with_keys(submenu)
        elif action.shortcuts():
            yield action


def _entry(action: QAction) -> tuple[str, str]:
    keys = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts())
    return action.data(), " or ".join(keys)
