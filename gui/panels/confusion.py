"""The confusion matrix, with each class's scores. A click on a cell selects its points, and shows its two classes."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from core.text.notation import counted, shortened, told_apart
from core.text.scores import percent
from gui.state.document import Document
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.state.readout import UNKNOWN
from gui.theme import qcolor
from gui.widgets.basic import Label, Segments, tooltip
from gui.widgets.layouts import column
from solver.arrays import Mask
from solver.svm.scores import Confusion

MAX_TITLE_LENGTH = 12
MAX_HEADING_LENGTH = 6
# With more classes the scores stand before the matrix, where they are in sight.
FEW_CLASSES = 3
CLASS_SCORES = {
    "precision": "Of the points predicted as {}, the share that are",
    "recall": "Of the points of {}, the share that the model finds",
    "F1": "The harmonic mean of the precision and the recall of {}",
}


class ConfusionPanel(QWidget):
    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution) -> None:
        super().__init__()
        self._document = document
        self._interaction = interaction
        self._live = live
        self._first_count = 0
        self.which = Segments({"Held out": "The points never trained on", "Training": "The points trained on"})
        self.which.show_choice(0)
        self.which.chosen.connect(self._refresh)
        self.summary = Label(style_class="muted", wraps=True)
        self.matrix = QTableWidget()
        self.matrix.setAccessibleName("Confusion matrix")
        self.matrix.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.matrix.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.matrix.setTabKeyNavigation(False)
        self.matrix.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.matrix.horizontalHeader().setMinimumSectionSize(36)
        self.matrix.cellClicked.connect(self._select)
        self.matrix.cellActivated.connect(self._select)
        self.setLayout(column(self.which, self.summary, self.matrix))
        live.numbers_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @property
    def _counts_held_out(self) -> bool:
        return bool(self._live.readout.project.dataset.held_out.any()) and self.which.buttons[0].isChecked()

    def _counted_points(self) -> Mask:
        readout = self._live.readout
        is_in_part = readout.project.dataset.held_out == self._counts_held_out
        return np.asarray(is_in_part & (readout.predictions != UNKNOWN))

    def _refresh(self) -> None:
        if not (self.isVisible() and self._live.readout.project.svm_type.has_classes):
            return
        readout = self._live.readout
        rows = self._counted_points()
        dataset = readout.project.dataset
        confusion = Confusion.of(dataset.labels[rows], readout.predictions[rows], len(dataset.classes))
        self.setEnabled(not readout.is_stale)
        if len(self._interaction.selection) == 0:
            self.matrix.clearSelection()
        self.which.setVisible(bool(dataset.held_out.any()))
        self.summary.setText(f"{self._score_sentence()}True class down, predicted across.")
        titles = readout.project.mark_titles
        short = told_apart(titles, lambda title: shortened(title, MAX_TITLE_LENGTH))
        self.matrix.setRowCount(len(titles))
        self.matrix.setColumnCount(len(titles) + len(CLASS_SCORES))
        headings = told_apart(titles, lambda title: shortened(title, MAX_HEADING_LENGTH)) if len(titles) > 2 else short
        self._first_count = len(CLASS_SCORES) if len(titles) > FEW_CLASSES else 0
        self.matrix.setHorizontalHeaderLabels(
            [*CLASS_SCORES, *headings] if self._first_count else [*headings, *CLASS_SCORES]
        )
        self.matrix.setVerticalHeaderLabels(short)
        self._fill(confusion, titles)

    def _score_sentence(self) -> str:
        readout = self._live.readout
        solution = readout.solution
        held_out = self._counts_held_out
        if solution is None or not (scores := solution.scores(held_out)):
            return ""
        noun = "support vector" if readout.project.is_opened_model(solution) else "training point"
        points = counted(int(solution.rows_used(held_out).sum()), "held-out point" if held_out else noun)
        return f"On {points}: {readout.project.wording.score_sentence(scores)}. "

    def _fill(self, confusion: Confusion, titles: tuple[str, ...]) -> None:
        theme = self._live.theme
        sizes = confusion.sizes
        for (true, predicted), count in np.ndenumerate(confusion.counts):
            tip = f"{titles[true]}, predicted as {titles[predicted]}. Click to select these points."
            share = float(count / sizes[true]) ** 0.5 if count else 0.0
            item = self._set_cell(true, self._first_count + predicted, f"{count:,}", tip)
            item.setBackground(qcolor(theme.good if true == predicted else theme.bad, 0.3 * share))
        by_class = confusion.precision, confusion.recall, confusion.f1
        for column_index, (tip, shares) in enumerate(
            zip(CLASS_SCORES.values(), by_class, strict=True), 0 if self._first_count else len(titles)
        ):
            for label, share in enumerate(shares.tolist()):
                self._set_cell(label, column_index, percent(share), tip.format(titles[label]))

    def _set_cell(self, row: int, column_index: int, text: str, tip: str) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        item.setToolTip(tooltip(tip))
        self.matrix.setItem(row, column_index, item)
        return item

    def _select(self, true: int, column_index: int) -> None:
        predicted = column_index - self._first_count
        readout = self._live.readout
        project = readout.project
        dataset = project.dataset
        if not 0 <= predicted < len(dataset.classes):
            return
        self._interaction.select(
            dataset.ids[self._counted_points() & (dataset.labels == true) & (readout.predictions == predicted)]
        )
        if project.has_many_machines and true == predicted:
            self._document.set_view(pair=None)
        elif project.has_many_machines:
            self._document.set_view(pair=(true, predicted), margin_view=project.view.margin_view or project.shows_slice)
