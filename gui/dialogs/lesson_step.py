"""The words and the goal of a step that is made from the present view."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QPlainTextEdit, QWidget

from formats.native.lessons import check_words
from gui.dialogs.base import Dialog
from gui.documents.views import ProseLabel
from gui.widgets.basic import Choice, Label
from gui.widgets.layouts import column
from solver.errors import InputError

ABOUT = "The step keeps the points, settings, view and lens as they are now. Formulas are TeX between dollar signs."


class StepDialog(Dialog):
    """`goals` are those on offer, by their titles. `lesson_name` is the file that steps have been going to, if any."""

    def __init__(self, parent: QWidget, goals: Mapping[str, Mapping[str, str]], lesson_name: str) -> None:
        super().__init__(
            parent,
            "Add this view as a step",
            f"Add to {lesson_name}".replace("&", "&&") if lesson_name else "Add to a lesson…",
        )
        self._goals = [{}, *goals.values()]
        self.wants_another_lesson = not lesson_name
        self.text = QPlainTextEdit(placeholderText="What the step says")
        self.task = QPlainTextEdit(placeholderText="What it asks the learner to do, if anything")
        self.goal = Choice("Goal", ["None", *goals])
        self.preview = ProseLabel()
        self.fault = Label(style_class="bad", wraps=True)
        self.elsewhere = self.buttons.addButton("Add to another…", QDialogButtonBox.ButtonRole.ActionRole)
        self.elsewhere.setVisible(bool(lesson_name))
        self.elsewhere.clicked.connect(self._accept_for_another)
        form = QFormLayout()
        for title, editor, lines in (("Text", self.text, 6), ("Task", self.task, 3)):
            editor.setAccessibleName(title)
            editor.setTabChangesFocus(True)
            editor.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
            editor.textChanged.connect(self._check)
            form.addRow(title, editor)
        form.addRow("Goal", self.goal)
        parts = Label(ABOUT, "muted", wraps=True), form, self.preview, self.fault, None, self.buttons
        self.setLayout(column(*parts, spacing=10, margin=12))
        self.resize_in_characters(72, 28)
        self._check()

    @property
    def entry(self) -> dict[str, Any]:
        """The step's own keys in a lesson file."""
        return {
            "text": self.text.toPlainText(),
            "task": self.task.toPlainText(),
            "goal": self._goals[self.goal.currentIndex()],
        }

    def _check(self) -> None:
        words = self.text.toPlainText(), self.task.toPlainText()
        try:
            check_words(words)
            self.preview.setText("\n\n".join(words).strip())
            self.fault.setText("")
        except InputError as error:
            self.fault.setText(str(error)[:1].upper() + str(error)[1:])
        for each in (self.ok, self.elsewhere):
            each.setEnabled(bool(words[0].strip()) and not self.fault.text())

    def _accept_for_another(self) -> None:
        self.wants_another_lesson = True
        self.accept()
