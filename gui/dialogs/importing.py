"""Previews a table and a plot of it, and lets the user change the guesses."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import (
    QFormLayout,
    QWidget,
)

from core.project import Project
from core.text.notation import one_line, shortened
from formats.source import ImportProposal, Outcome, Source
from formats.tables import Columns, ReadOptions
from formats.tables.infer.guessing import one_hot_group
from gui.dialogs.base import Dialog
from gui.dialogs.column_list import ColumnList
from gui.dialogs.preview import Preview, unsolved_preview
from gui.dialogs.table_view import TableView
from gui.plot.canvas.frames import Frame
from gui.state.worker import Job, JobQueue
from gui.theme import Theme
from gui.widgets.basic import Choice, Label, button, set_style_class, without_mnemonics
from gui.widgets.layouts import boxed, column, row
from gui.widgets.note_list import NoteList
from gui.widgets.tick_list import TickList
from solver.errors import InputError
from solver.monitor import Monitor
from solver.preprocessing.scaling import SCALINGS
from solver.svm.types import TASKS

SCALING_CHOICES = {"auto": "Automatic", **SCALINGS}
GAP_CHOICES = {None: "Automatic", True: "Fill", False: "Skip their rows"}
QUESTION = "Which column is the label, to be predicted from the others?"
MAX_CANDIDATES = 5
MAX_CANDIDATE_LENGTH = 18
NOTE_LINES = 5


class ImportDialog(Dialog):
    """`outcome` is what the present choices give, once they are worked out."""

    def __init__(
        self, parent: QWidget, name: str, proposal: ImportProposal, theme: Theme, scaling: str = "auto"
    ) -> None:
        super().__init__(parent, f"Import {name}", "Import")
        self.outcome: Outcome | None = None
        self._theme = theme
        self.queue = JobQueue(self)
        self.finished.connect(self.queue.close)
        self.table = TableView(theme)
        self.task = Choice("Task", [svm_type.title for svm_type in TASKS.values()])
        self.label = Choice("Label")
        self.inputs = Choice("Learn from")
        self.gaps = Choice("Gaps", list(GAP_CHOICES.values()))
        self.weights = Choice("Row weights")
        self.scaling = Choice("Scaling", list(SCALING_CHOICES.values()))
        self.classes = TickList()
        self.columns = ColumnList(theme)
        self.preview = Preview(theme)
        self.summary = Label(wraps=True)
        self.notes = NoteList(NOTE_LINES)
        self.candidates = [button("", action=partial(self._answer, rank)) for rank in range(MAX_CANDIDATES)]
        self._question = boxed(row(Label(QUESTION, "note"), *self.candidates, None))
        self._warning = Label(style_class="note", wraps=True)
        self._form = QFormLayout()
        self.label.setPlaceholderText("Choose…")
        self.classes.setAccessibleName("Classes")
        self.scaling.setCurrentIndex(list(SCALING_CHOICES).index(scaling))
        self._lay_out()
        self.table.options_chosen.connect(self._read_again)
        self.task.activated.connect(self._change_task)
        self.label.activated.connect(self._change_label)
        self.weights.activated.connect(self._change_weights)
        for choice in (self.inputs, self.gaps, self.scaling):
            choice.activated.connect(self._work_out)
        self.columns.edited.connect(self._work_out)
        self.classes.itemChanged.connect(self._work_out)
        self._show_proposal(proposal)
        (self.label if proposal.source.columns.candidates else self.task).setFocus()

    def warn(self, text: str) -> None:
        self._warning.setText(text)
        self._warning.setVisible(bool(text))

    def _lay_out(self) -> None:
        for control in (self.task, self.label, self.inputs, self.gaps, self.weights, self.scaling, self.classes):
            control.setFixedWidth(24 * self.fontMetrics().horizontalAdvance("0"))
            self._form.addRow(control.accessibleName(), control)
        self._warning.hide()
        self.summary.reserve_lines(2)
        self.notes.setFixedHeight(NOTE_LINES * self.fontMetrics().lineSpacing() + 2)
        middle = row(self._form, self.columns, self.preview, spacing=12)
        middle.setStretch(2, 1)
        bottom = row(self.summary, self.buttons, spacing=12)
        bottom.setStretch(0, 1)
        layout = column(self.table, self._question, middle, self.notes, self._warning, bottom, spacing=8, margin=12)
        layout.setStretchFactor(middle, 1)
        self.setLayout(layout)
        self.resize_in_characters(160, 44)

    def _show_proposal(self, proposal: ImportProposal) -> None:
        self._proposal = proposal
        source = proposal.source
        columns = source.columns
        names = [one_line(name) for name in source.table.names[: len(proposal.offers)]]
        self.table.show_source(source)
        self.task.setCurrentIndex(list(TASKS).index(columns.svm_type.task))
        self.label.offer(names, -1 if columns.candidates or columns.label is None else columns.label)
        inputs = ["The ticked columns", *(f"The words of {names[index]}" for index in proposal.texts)]
        self.inputs.offer(inputs, 0 if columns.text is None else 1 + proposal.texts.index(columns.text))
        self.gaps.setCurrentIndex(list(GAP_CHOICES).index(columns.fills_gaps))
        self.weights.offer(["None", *names], 0 if columns.weights is None or not names else 1 + columns.weights)
        self.columns.offer(names, proposal.offers, columns.is_category)
        self.columns.tick(dict.fromkeys(columns.features[: len(names)], True))
        # In the table's order, so that none looks recommended.
        self._candidates = sorted(columns.candidates[:MAX_CANDIDATES])
        for rank, each in enumerate(self.candidates):
            each.setVisible(rank < len(self._candidates))
            if rank < len(self._candidates):
                each.setText(without_mnemonics(shortened(names[self._candidates[rank]], MAX_CANDIDATE_LENGTH)))
        self._label = columns.label
        if columns.candidates:
            self._move_label(None)
        self.classes.offer({})
        self._wanted_classes = source.classes
        self._work_out()

    def _read_again(self, options: ReadOptions) -> None:
        reading = self._proposal.source.reading._replace(options=options)
        self._wait()
        self.queue.submit(Job(lambda _: ImportProposal.read(reading), self._show_proposal, self._show_problem))

    def _change_task(self, index: int) -> None:
        """The columns are guessed anew, since each task looks for another kind of label."""
        svm_type = list(TASKS.values())[index]
        proposal = replace(self._proposal, source=self._chosen_source())
        self._wait()
        self.queue.submit(Job(lambda _: proposal.for_type(svm_type), self._show_proposal, self._show_problem))

    def _answer(self, rank: int) -> None:
        self.label.setCurrentIndex(self._candidates[rank])
        self._change_label(self.label.currentIndex())

    def _change_label(self, label: int) -> None:
        self._move_label(label)
        self.classes.offer({})
        self._wanted_classes = None
        self._work_out()

    def _move_label(self, label: int | None) -> None:
        """The column that was the label becomes a feature, if it can be one."""
        table = self._proposal.source.table
        for index, is_freed in ((self._label, True), (label, False)):
            if index is not None:
                group = one_hot_group(table, index) or (index,)
                self.columns.tick({each: is_freed and not self._proposal.offers[each].unused for each in group})
        self._label = label

    def _change_weights(self, choice: int) -> None:
        self.columns.tick({choice - 1: False} if choice else {})
        self._work_out()

    def _chosen_source(self) -> Source:
        source = self._proposal.source
        classes = self._wanted_classes
        if self.classes.count():
            ticked = self.classes.ticked
            classes = None if len(ticked) == self.classes.count() else frozenset(ticked)
        return replace(source, classes=classes, columns=source.columns if source.table.is_sparse else self._chosen())

    def _chosen(self) -> Columns:
        guessed = self._proposal.source.columns
        svm_type = guessed.svm_type
        text = self._proposal.texts[self.inputs.currentIndex() - 1] if self.inputs.currentIndex() > 0 else None
        features = tuple(self.columns.ticked) if text is None else ()
        label = None if self._label in (*features, text) and not svm_type.needs_label else self._label
        has_weights = self.weights.currentIndex() > 0 and "c" in svm_type.parameters
        return Columns(
            label,
            features,
            text,
            svm_type,
            weights=self.weights.currentIndex() - 1 if has_weights else None,
            is_category=dict(self.columns.is_category),
            fills_gaps=list(GAP_CHOICES)[self.gaps.currentIndex()],
            guess=guessed.guess if label == guessed.label and not guessed.candidates else None,
        )

    def _work_out(self) -> None:
        source = self._chosen_source()
        scaling = list(SCALING_CHOICES)[self.scaling.currentIndex()]
        self._show_choices(source)
        self._wait()
        self.queue.submit(Job(partial(_preview, source, scaling, self._theme), self._show_outcome, self._show_problem))

    def _show_choices(self, source: Source) -> None:
        columns = source.columns
        svm_type = columns.svm_type
        can_choose = not source.table.is_sparse
        takes_features = can_choose and columns.text is None
        self._form.setRowVisible(self.label, can_choose and svm_type.needs_label)
        self._form.setRowVisible(self.inputs, bool(self._proposal.texts))
        self._form.setRowVisible(self.gaps, takes_features and self._proposal.has_gaps)
        self._form.setRowVisible(self.weights, len(self._proposal.offers) > 2 and "c" in svm_type.parameters)
        self._form.setRowVisible(self.scaling, columns.text is None)
        self._form.setRowVisible(self.classes, svm_type.has_classes)
        self._question.setVisible(svm_type.needs_label and columns.label is None)
        self.columns.setVisible(can_choose)
        roles = {columns.text: "text", columns.weights: "row weights"}
        if svm_type.needs_label:
            roles[columns.label] = "target" if svm_type.has_targets else "label"
        self.columns.show_roles({index: role for index, role in roles.items() if index is not None}, takes_features)
        self.table.tint(columns)

    def _wait(self) -> None:
        self.outcome = None
        self.ok.setEnabled(False)

    def _show_outcome(self, result: tuple[Outcome, Project, Frame | None]) -> None:
        if self.queue.running:
            return
        self.outcome, shown, frame = result
        wanted = self.outcome.source.classes
        if self.classes.values != list(self.outcome.all_classes):
            self.classes.offer(
                {name: (one_line(name), wanted is None or name in wanted) for name in self.outcome.all_classes}
            )
        self.preview.show_project(shown, frame)
        self.summary.setText(self.outcome.summary)
        set_style_class(self.summary, "strong")
        self.notes.show_notes(self.outcome.notes)
        self.ok.setEnabled(True)
        self.ok.setDefault(True)

    def _show_problem(self, error: InputError) -> None:
        if not self.queue.running:
            self.preview.show_project(Project())
            self.notes.show_notes(())
            self.summary.setText(str(error))
            set_style_class(self.summary, "bad" if self._question.isHidden() else "muted")


def _preview(source: Source, scaling: str, theme: Theme, monitor: Monitor) -> tuple[Outcome, Project, Frame | None]:
    outcome = Outcome.of(source, scaling)
    return outcome, *unsolved_preview(outcome.project, theme, monitor)
