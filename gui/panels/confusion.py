"""The confusion matrix. A click on a cell selects its points."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from core.text.notation import class_title, counted, shortened, told_apart
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.state.readout import UNKNOWN
from gui.theme import qcolor
from gui.widgets.basic import Label, Segments, tooltip
from gui.widgets.layouts import column
from solver.arrays import Mask
from solver.data.splits import confusion

MAX_TITLE_LENGTH = 14


class ConfusionPanel(QWidget):
    def __init__(self, interaction: Interaction, live: LiveSolution) -> None:
        super().__init__()
        self._interaction = interaction
        self._live = live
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
        self.matrix.horizontalHeader().setMinimumSectionSize(44)
        self.matrix.cellClicked.connect(self._select)
        self.matrix.cellActivated.connect(self._select)
        self.setLayout(column(self.which, self.summary, self.matrix))
        live.numbers_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _counted_points(self) -> Mask:
        readout = self._live.readout
        held_out = readout.project.dataset.held_out
        wants_held_out = bool(held_out.any()) and self.which.buttons[0].isChecked()
        return np.asarray((held_out == wants_held_out) & (readout.predictions != UNKNOWN))

    def _refresh(self) -> None:
        if not (self.isVisible() and self._live.readout.project.svm_type.has_classes):
            return
        readout = self._live.readout
        theme = self._live.theme
        rows = self._counted_points()
        dataset = readout.project.dataset
        counts = confusion(dataset.labels[rows], readout.predictions[rows], len(dataset.classes))
        self.setEnabled(not readout.is_stale)
        self.which.setVisible(bool(dataset.held_out.any()))
        score = f"{counts.trace() / counts.sum():.1%} of {counted(counts.sum(), 'point')} right. " if rows.any() else ""
        self.summary.setText(f"{score}True class down, predicted across.")

        titles = [class_title(dataset.classes, label) for label in range(len(counts))]
        short = told_apart(titles, lambda title: shortened(title, MAX_TITLE_LENGTH))
        self.matrix.setRowCount(len(counts))
        self.matrix.setColumnCount(len(counts))
        self.matrix.setHorizontalHeaderLabels(short)
        self.matrix.setVerticalHeaderLabels(short)
        for (true, predicted), count in np.ndenumerate(counts):
            item = QTableWidgetItem(f"{count:,}")
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setToolTip(tooltip(f"{titles[true]}, predicted as {titles[predicted]}. Click to select these points."))
            share = (count / counts[true].sum()) ** 0.5 if count else 0.0
            item.setBackground(qcolor(theme.good if true == predicted else theme.bad, 0.3 * share))
            self.matrix.setItem(true, predicted, item)

    def _select(self, true: int, predicted: int) -> None:
        readout = self._live.readout
        dataset = self._live.readout.project.dataset
        self._interaction.select(
            dataset.ids[self._counted_points() & (dataset.labels == true) & (readout.predictions == predicted)]
        )
