"""Previews a table and a plot of it, and lets the user change the guesses."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import (
    QAbstractItemView,
    QFormLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.project import Project
from core.text.notation import one_line
from formats.source import ImportProposal, Outcome, Source
from formats.tables import Columns, read_table
from gui.dialogs.base import Dialog
from gui.dialogs.preview import Preview, unsolved_preview
from gui.plot.canvas.frames import Frame
from gui.state.worker import Job, JobQueue
from gui.theme import Theme, qcolor
from gui.widgets.basic import Choice, Label, set_style_class
from gui.widgets.layouts import column, row
from gui.widgets.tick_list import TickList
from solver.errors import InputError
from solver.monitor import Monitor
from solver.preprocessing.scaling import SCALINGS
from solver.svm.types import TASKS

PREVIEW_ROWS = 50
PREVIEW_COLUMNS = 60
SCALING_CHOICES = {"auto": "Automatic", **SCALINGS}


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
        self.sheet = Choice("Sheet")
        self.label = Choice("Label")
        self.inputs = Choice("Learn from")
        self.task = Choice("Task", [svm_type.title for svm_type in TASKS.values()])
        self.scaling = Choice("Scaling", list(SCALING_CHOICES.values()))
        self.scaling.setCurrentIndex(list(SCALING_CHOICES).index(scaling))
        self.features = TickList()
        self.classes = TickList()
        self.cells = QTableWidget()
        self.preview = Preview(theme)
        self.summary = Label(wraps=True)
        self.cells.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.cells.setTabKeyNavigation(False)
        self.cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.cells.setAccessibleName("The first rows")
        self.cells.setMaximumHeight(8 * self.fontMetrics().height() + 50)
        self.summary.reserve_lines(3)

        self._form = QFormLayout()
        controls = self.sheet, self.task, self.label, self.inputs, self.features, self.classes, self.scaling
        for title, control in zip(
            ("Sheet", "Task", "Label", "Learn from", "Features", "Classes", "Scaling"), controls, strict=True
        ):
            control.setFixedWidth(28 * self.fontMetrics().horizontalAdvance("0"))
            control.setAccessibleName(title)
            self._form.addRow(title, control)
        middle = row(self._form, self.preview, spacing=12)
        middle.setStretch(1, 1)
        bottom = row(self.summary, self.buttons, spacing=12)
        bottom.setStretch(0, 1)
        self._warning = Label(style_class="note", wraps=True)
        self._warning.hide()
        layout = column(self.cells, middle, self._warning, bottom, spacing=10, margin=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.resize_in_characters(112, 42)

        self.sheet.activated.connect(self._read_sheet)
        self.label.activated.connect(self._change_label)
        self.task.activated.connect(self._change_task)
        for signal in (
            self.inputs.activated,
            self.scaling.activated,
            self.features.itemChanged,
            self.classes.itemChanged,
        ):
            signal.connect(self._work_out)
        self._show_proposal(proposal)

    def warn(self, text: str) -> None:
        self._warning.setText(text)
        self._warning.setVisible(bool(text))

    def _show_proposal(self, proposal: ImportProposal) -> None:
        self._proposal = proposal
        source = proposal.source
        table = proposal.source.table
        if table.is_sparse:
            self._names = [one_line(name) for name in table.names[:PREVIEW_COLUMNS]]
        else:
            self._names = [one_line(name) for name in table.names]
            self.label.offer(
                self._names, len(self._names) - 1 if source.columns.label is None else source.columns.label
            )
        self.task.setCurrentIndex(list(TASKS).index(source.columns.svm_type.task))
        self.sheet.offer(table.sheets, table.sheets.index(table.sheet) if table.sheet else 0)
        inputs = ["Numbers", *(f"The words of {self._names[index]}" for index in proposal.texts)]
        self.inputs.offer(inputs, 0 if source.columns.text is None else 1 + proposal.texts.index(source.columns.text))
        chosen = set(source.columns.features)
        self.features.offer({index: (self._names[index], index in chosen) for index in proposal.numbers})
        self.classes.offer({})
        self._wanted_classes = source.classes
        self._form.setRowVisible(self.sheet, len(table.sheets) > 1)
        self._form.setRowVisible(self.inputs, bool(proposal.texts))

        cells = table.preview(PREVIEW_ROWS, PREVIEW_COLUMNS)
        self.cells.setRowCount(len(cells))
        self.cells.setColumnCount(len(cells[0]))
        self.cells.setHorizontalHeaderLabels(self._names[:PREVIEW_COLUMNS])
        for index, line in enumerate(cells):
            for column_index, text in enumerate(line):
                self.cells.setItem(index, column_index, QTableWidgetItem(one_line(text[:60])))
        self.cells.resizeColumnsToContents()
        self._work_out()

    def _read_sheet(self, index: int) -> None:
        path = self._proposal.source.path
        sheet = self._proposal.source.table.sheets[index]
        assert path is not None
        self._wait()
        self.queue.submit(
            Job(lambda _: ImportProposal.of(read_table(path, sheet), path), self._show_proposal, self._show_problem)
        )

    def _change_task(self, index: int) -> None:
        """The columns are guessed anew, since each task looks for another kind of label."""
        svm_type = list(TASKS.values())[index]
        self._wait()
        self.queue.submit(Job(lambda _: self._proposal.for_type(svm_type), self._show_proposal, self._show_problem))

    def _change_label(self, label: int) -> None:
        ticked = set(self.features.ticked)
        self.features.offer(
            {index: (self._names[index], index in ticked - {label}) for index in self._proposal.numbers}
        )
        self.classes.offer({})
        self._wanted_classes = None
        self._work_out()

    def _chosen_source(self) -> Source:
        source = self._proposal.source
        classes = self._wanted_classes
        if self.classes.count():
            ticked = self.classes.ticked
            classes = None if len(ticked) == self.classes.count() else frozenset(ticked)
        svm_type = source.columns.svm_type
        if source.table.is_sparse:
            return replace(source, classes=classes)
        text = self._proposal.texts[self.inputs.currentIndex() - 1] if self.inputs.currentIndex() > 0 else None
        features = tuple(self.features.ticked) if text is None else ()
        label = self.label.currentIndex() if svm_type.needs_label else source.columns.label
        label = None if label in (*features, text) and not svm_type.needs_label else label
        return replace(source, columns=Columns(label, features, text, svm_type), classes=classes)

    def _work_out(self) -> None:
        source = self._chosen_source()
        scaling = list(SCALING_CHOICES)[self.scaling.currentIndex()]
        self._form.setRowVisible(self.features, source.columns.text is None and not source.table.is_sparse)
        self._form.setRowVisible(self.label, source.columns.svm_type.needs_label and not source.table.is_sparse)
        self._form.setRowVisible(self.classes, source.columns.svm_type.has_classes)
        self._form.setRowVisible(self.scaling, source.columns.text is None)
        self._tint_cells(source.columns)
        self._wait()
        self.queue.submit(Job(partial(_preview, source, scaling, self._theme), self._show_outcome, self._show_problem))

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
        scaling = SCALINGS[self.outcome.project.settings.scaling.method].lower()
        self.summary.setText(
            self.outcome.summary + (f" Scaling: {scaling}." if self.outcome.source.columns.text is None else "")
        )
        set_style_class(self.summary, "")
        self.ok.setEnabled(True)
        self.ok.setDefault(True)

    def _show_problem(self, error: InputError) -> None:
        if not self.queue.running:
            self.preview.show_project(Project())
            self.summary.setText(str(error))
            set_style_class(self.summary, "bad")

    def _tint_cells(self, columns: Columns) -> None:
        used = {columns.label, columns.text, *columns.features[:10_000]}
        for column_index in range(self.cells.columnCount()):
            colour = qcolor(
                self._theme.text if column_index in used or self._proposal.source.table.is_sparse else self._theme.faint
            )
            ground = qcolor(self._theme.highlight if column_index == columns.label else self._theme.surface)
            for index in range(self.cells.rowCount()):
                if item := self.cells.item(index, column_index):
                    item.setForeground(colour)
                    item.setBackground(ground)


def _preview(source: Source, scaling: str, theme: Theme, monitor: Monitor) -> tuple[Outcome, Project, Frame | None]:
    outcome = Outcome.of(source, scaling)
    return outcome, *unsolved_preview(outcome.project, theme, monitor)
