"""Choose the points to score on: a seeded share of each class, or a second file."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.dialogs.base import Dialog
from gui.widgets.basic import Label, button
from gui.widgets.layouts import column, row
from gui.widgets.numbers import MAX_SEED, NumberField, whole_number
from solver.errors import InputError


class HoldOutDialog(Dialog):
    split_wanted = Signal(float, int)
    file_wanted = Signal()

    def __init__(self, parent: QWidget, held_out: int) -> None:
        super().__init__(parent, "Held-out points", "Split")
        self.percent = NumberField("Percent of each class", _check_percent, 25)
        self.seed = NumberField("Seed", lambda value: whole_number(value, "The seed", 0, MAX_SEED))
        self.from_file = button("Use a second file…", "Add its rows as held-out points", self._ask_for_file)
        self.release = button("Hold out none", action=self._release)
        self.accepted.connect(lambda: self.split_wanted.emit(self.percent.value / 100, int(self.seed.value)))
        about = "Held-out points are drawn hollow. They are never trained on or used for scaling, only scored."
        share = row(Label("Hold out"), self.percent, Label("% of each class, with the seed"), self.seed, None)
        others = row(self.from_file, self.release, None)
        self.setLayout(column(Label(about, "muted", wraps=True), share, others, self.buttons, spacing=12, margin=12))
        self.release.setVisible(held_out > 0)

    def _ask_for_file(self) -> None:
        self.reject()
        self.file_wanted.emit()

    def _release(self) -> None:
        self.reject()
        self.split_wanted.emit(0.0, 0)


def _check_percent(value: float) -> None:
    if not 0 <= value < 100:
        raise InputError("The share must be from 0 to below 100 percent.")
