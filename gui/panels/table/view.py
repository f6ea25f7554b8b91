"""The point table, linked both ways to the canvas through the shared selection."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, QTimer
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QHeaderView, QTableView, QWidget

from gui.panels.table.delegate import PADDING, PointDelegate
from gui.panels.table.model import PointsModel
from gui.state.document import Document
from gui.state.editing import Editor
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution

# Qt's selection slows down with the number of separate runs of rows; past this many, the table shows the first.
MAX_RUNS = 500
MAX_TITLE_WIDTH = 64
ELISION = Qt.TextElideMode.ElideMiddle


class PointTable(QTableView):
    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution) -> None:
        super().__init__()
        self._document = document
        self._interaction = interaction
        self._is_syncing = self._is_typing_new = False
        self._selection_shown: object = None
        self.points = PointsModel(self, live, interaction, Editor(document, interaction))
        self.setModel(self.points)
        self.setItemDelegate(PointDelegate(self, self.points, live, interaction))
        self.setAccessibleName("Points")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(ELISION)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.points.modelReset.connect(self._size_columns)
        self.selectionModel().selectionChanged.connect(self._share_selection)
        self.entered.connect(self._hover)
        self.clicked.connect(self._begin_new_point)
        live.numbers_changed.connect(self.refresh)
        document.changed.connect(self._follow_columns)
        interaction.selection_changed.connect(self._follow_selection)
        interaction.hover_changed.connect(self.viewport().update)
        self.refresh()

    def refresh(self) -> None:
        is_busy = self._document.in_gesture or self.state() == QAbstractItemView.State.EditingState
        self._is_syncing = True
        self.points.refresh(keep_order=is_busy)
        self._is_syncing = False
        self._show_selection()
        self.viewport().update()

    def filter_by(self, name: str) -> None:
        self.points.filter = name
        self.refresh()

    def show_further_columns(self, is_on: bool) -> None:
        self.points.with_further = is_on
        self.refresh()
        names = [column.name for column in self.points.columns]
        furthest = self._document.project.wording.quantities[-1]
        last = names.index(furthest.field) if furthest.field in names else 0
        self.doItemsLayout()
        self.scrollTo(self.points.index(max(0, self.rowAt(0)), last))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Finish an edit.

        Tab goes on to the next cell that can be typed in, and from a finished point to a new blank row.
        """
        hints = QAbstractItemDelegate.EndEditHint
        current = self.currentIndex()
        table_row = current.row()
        step = {hints.EditNextItem: 1, hints.EditPreviousItem: -1}.get(hint, 0)
        was_blank = table_row == len(self.points.rows)
        super().closeEditor(editor, hints.NoHint)
        self._is_syncing = True
        self.points.refresh(keep_order=True)
        self._is_syncing = False
        # Enter goes on too, while a new point is being typed.
        self._is_typing_new = hint != hints.RevertModelCache and (
            was_blank or (self._is_typing_new and table_row == len(self.points.rows) - 1)
        )
        goes_on = step or (self._is_typing_new and hint == hints.SubmitModelCache)
        if goes_on and current.flags() & Qt.ItemFlag.ItemIsEditable:
            editable = [
                k
                for k in range(len(self.points.columns))
                if self.points.flags(current.siblingAtColumn(k)) & Qt.ItemFlag.ItemIsEditable
            ]
            rows_on, position = divmod(editable.index(current.column()) + (step or 1), len(editable))
            following = self.points.index(
                min(max(table_row + rows_on, 0), self.points.rowCount() - 1), editable[position]
            )
            self.setCurrentIndex(following)
            self.edit(following)
        else:
            QTimer.singleShot(0, self, self.refresh)

    def leaveEvent(self, event: QEvent) -> None:
        self._interaction.point_at(None)

    def _follow_columns(self) -> None:
        """At once, or keys that are already queued would be typed into columns that are gone."""
        shown = self.points.readout.project
        now = self._document.project
        if (
            len({(each.dataset.column_names, each.dataset.classes, each.svm_type.task) for each in (shown, now)}) > 1
            or shown.dataset.feature_types != now.dataset.feature_types
        ):
            self.refresh()

    def _sort_by(self, section: int) -> None:
        model = self.points
        column = self.points.columns[section]
        # The largest α and ξ are the interesting ones.
        model.is_descending = not model.is_descending if model.sorted_by == column.name else column.from_solution
        model.sorted_by = column.name
        model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(model.columns) - 1)
        self.refresh()

    def _size_columns(self) -> None:
        self._selection_shown = None
        measure = self.fontMetrics().horizontalAdvance
        cut = [self.fontMetrics().elidedText(column.title, ELISION, MAX_TITLE_WIDTH) for column in self.points.columns]
        for table_row, column in enumerate(self.points.columns):
            title = measure(f" {column.title}" + (" ▾" if len(column.title) < 4 else ""))
            # The first coordinates give way to the results, while their headings can still be told apart.
            if column.feature is not None and table_row <= 2 and cut.count(cut[table_row]) == 1:
                title = min(title, MAX_TITLE_WIDTH)
            self.setColumnWidth(
                table_row,
                max(min(title, 2 * MAX_TITLE_WIDTH), measure(column.sample) + PADDING * (not column.is_number))
                + 2 * PADDING
                + 1,
            )

    def _begin_new_point(self, index: QModelIndex) -> None:
        if index.row() == len(self.points.rows) and not self.points.flags(index) & Qt.ItemFlag.ItemIsEditable:
            first = next(
                table_row for table_row, column in enumerate(self.points.columns) if column.feature is not None
            )
            self.setCurrentIndex(index.siblingAtColumn(first))
            self.edit(self.currentIndex())

    def _hover(self, index: QModelIndex) -> None:
        self._interaction.point_at(int(self.points.ids[index.row()]) if index.row() < len(self.points.rows) else None)

    def _share_selection(self) -> None:
        self._selection_shown = None
        if not self._is_syncing:
            ids = self.points.ids
            selection = self.selectionModel().selection()
            spans = map(selection.at, range(selection.count()))
            self._is_syncing = True
            self._interaction.select(
                np.concatenate([ids[:0], *(ids[span.top() : span.bottom() + 1] for span in spans)])
            )
            self._is_syncing = False

    def _follow_selection(self) -> None:
        if not self._is_syncing and len(table_rows := self._show_selection()) == 1:
            self.scrollTo(self.points.index(int(table_rows[0]), max(0, self.columnAt(self.viewport().width() // 2))))

    def _show_selection(self) -> np.ndarray:
        """Returns the selected indices."""
        is_selected = np.isin(self.points.ids, self._interaction.selection)
        runs = np.flatnonzero(np.diff(is_selected, prepend=False, append=False)).reshape(-1, 2)[:MAX_RUNS]
        if self._selection_shown == (shown := (runs.tobytes(), self.points.rowCount())):
            return np.flatnonzero(is_selected)
        selection = QItemSelection()
        for first, end in runs.tolist():
            selection.select(self.points.index(first, 0), self.points.index(end - 1, len(self.points.columns) - 1))
        if selection != self.selectionModel().selection():
            self._is_syncing = True
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._is_syncing = False
        self._selection_shown = shown
        return np.flatnonzero(is_selected)
