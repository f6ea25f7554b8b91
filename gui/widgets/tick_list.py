"""A list whose items are ticked or not."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    """`itemChanged` comes only from the user."""

    def __init__(self) -> None:
        super().__init__()
        self.values: list[Any] = []
        self.setSpacing(2)

    def offer(self, entries: Mapping[Any, tuple[str, bool]]) -> None:
        """Replace the items. `entries` maps each item's value to its text and its tick."""
        self.blockSignals(True)
        self.clear()
        self.values = list(entries)
        for text, is_ticked in entries.values():
            QListWidgetItem(text, self).setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.blockSignals(False)

    @property
    def ticked(self) -> list[Any]:
        return [value for k, value in enumerate(self.values) if self.item(k).checkState() == Qt.CheckState.Checked]
