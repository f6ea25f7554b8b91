"""Which exercises to print, and how."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFormLayout, QWidget

from core.teaching.exercises import EXERCISE_TYPES, MAX_COUNT
from core.text.document import DOCUMENT_SUFFIXES, PAPERS
from gui.dialogs.base import Dialog
from gui.widgets.basic import Choice, Label
from gui.widgets.layouts import column
from gui.widgets.numbers import MAX_SEED, NumberField, whole_number


class DocumentDialog(Dialog):
    """The format and the paper of a document. `form` takes further rows above them."""

    def __init__(self, parent: QWidget, title: str, about: str) -> None:
        super().__init__(parent, title, "Save…")
        self.format = Choice("Format", ["PDF", "LaTeX"])
        self.paper_size = Choice("Paper", ["A4", "Letter"])
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.paper_size.setCurrentIndex(PAPERS.index("letter"))
        self.form = QFormLayout()
        self.form.addRow("Format", self.format)
        self.form.addRow("Paper", self.paper_size)
        self.setLayout(column(Label(about, "muted", wraps=True), self.form, None, self.buttons, spacing=10, margin=12))
        self.setMinimumWidth(46 * self.fontMetrics().horizontalAdvance("0"))

    @property
    def suffix(self) -> str:
        return DOCUMENT_SUFFIXES[self.format.currentIndex()]

    @property
    def paper(self) -> str:
        return PAPERS[self.paper_size.currentIndex()]


class ExercisesDialog(DocumentDialog):
    def __init__(self, parent: QWidget) -> None:
        about = (
            "A sheet of questions, and beside it a key with the worked solutions. The same set has the same exercises."
        )
        super().__init__(parent, "Exercise sheet", about)
        self.type = Choice("Type", [each.title for each in EXERCISE_TYPES.values()])
        self.count = NumberField("Exercises", lambda value: whole_number(value, "The number", 1, MAX_COUNT), 10)
        self.seed = NumberField("Set", lambda value: whole_number(value, "The set", 0, MAX_SEED), 1)
        for index, (title, field) in enumerate((("Type", self.type), ("Exercises", self.count), ("Set", self.seed))):
            self.form.insertRow(index, title, field)

    @property
    def type_name(self) -> str:
        return list(EXERCISE_TYPES)[self.type.currentIndex()]
