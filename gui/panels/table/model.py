"""The points as table rows, with a blank one at the end to type a new point into."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from core.text.captions import value_text
from core.text.notation import class_title, exact_fraction, typed
from core.text.numbers import is_formula, parse_number
from formats.tables.dates import YEAR_FIRST, read_dates
from gui.panels.table.columns import ALL_POINTS, Column, columns_for, filters_for
from gui.state.editing import Editor
from gui.state.interaction import NOTHING, Interaction
from gui.state.live import LiveSolution
from gui.state.readout import Readout
from gui.widgets.basic import tooltip
from solver.arrays import Ints
from solver.data.dataset import MAX_COORDINATE, find_ids
from solver.data.features import PLAIN, FeatureType
from solver.errors import InputError
from solver.preprocessing.pipeline import GAP_NAME

Index = QModelIndex | QPersistentModelIndex
ROLES = Qt.ItemDataRole
FILLED_TIP = "A gap, filled with the training rows' median"
# It stands for the blank row, as no point has it.
DRAFT_ID = 0
READABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class PointsModel(QAbstractTableModel):
    """`rows` are the dataset's, in the order shown. `draft` holds what has been typed into the blank row.

    `placed` carries the ids of points whose coordinates were typed. A fraction or a root stays in its cell as it was
    typed, while the cell has that value.
    """

    refused = Signal(str)
    placed = Signal(object)

    def __init__(self, parent: QObject, live: LiveSolution, interaction: Interaction, editor: Editor) -> None:
        super().__init__(parent)
        self._live = live
        self._interaction = interaction
        self._editor = editor
        self.readout = live.readout
        self.columns: list[Column] = []
        self.rows: Ints = np.empty(0, np.int64)
        self.draft: dict[str, float] = {}
        self.wrong_when_left_out = NOTHING
        self.filter = ALL_POINTS
        self.sorted_by = "id"
        self.is_descending = False
        self.with_further = False
        self._formulas: dict[tuple[int, str, float | None], str] = {}
        self._has_blank_row = False
        self._columns_key: object = None

    @property
    def ids(self) -> Ints:
        return self.readout.project.dataset.ids[self.rows]

    def list_afresh(self) -> None:
        """Reset the filter and the order for another project, whose points a filter left on would hide."""
        self.filter = ALL_POINTS
        self.sorted_by = "id"
        self.is_descending = False
        self._columns_key = None
        self._formulas = {}

    def refresh(self, keep_order: bool) -> None:
        """Follow the newest readout.

        With `keep_order`, no row moves: new points go last, and a sort or a filter waits.
        """
        old_ids = self.ids
        readout = self._live.readout
        project = readout.project
        dataset = readout.project.dataset
        key = (
            dataset.column_names,
            project.svm_type.task,
            dataset.classes,
            dataset.feature_types,
            dataset.name_title,
            dataset.weight_title,
            project.pair is None,
            self.with_further,
            dataset.held_out.any(),
            len(str(dataset.last_id + 100)),
        )
        if key != self._columns_key:
            self.beginResetModel()
            self._columns_key = key
            self.readout = readout
            self.draft = {}
            self.columns = columns_for(project, self.with_further)
            self._has_blank_row = sum(each.feature is not None for each in self.columns) == len(dataset.column_names)
            self.rows = self._arranged(readout)
            self.endResetModel()
            return
        if keep_order:
            rows, found = find_ids(dataset.ids, old_ids)
            rows = np.concatenate([rows[found], np.flatnonzero(dataset.ids > self.readout.project.dataset.last_id)])
        else:
            rows = self._arranged(readout)
        # Cells are read on demand, so only the count needs announcing; that keeps the scroll position and editors.
        before = len(self.rows)
        after = len(rows)
        if after > before:
            self.beginInsertRows(QModelIndex(), before, after - 1)
        elif after < before:
            self.beginRemoveRows(QModelIndex(), after, before - 1)
        self.readout = readout
        self.rows = rows
        if after > before:
            self.endInsertRows()
        elif after < before:
            self.endRemoveRows()

    def text(self, table_row: int, column: Column) -> str:
        if formula := self._formula(table_row, column):
            return formula.replace("-", "−")
        if table_row < len(self.rows):
            return column.text(self.readout, int(self.rows[table_row]))
        if column.name == "class" and self.draft:
            return class_title(self.readout.project.dataset.classes, self._draft_label())
        if column.name in self.draft:
            return self._in_full(column, self.draft[column.name])
        return "new" if column.name == "id" else ""

    def choices(self, column: Column) -> tuple[str, ...]:
        """The classes or the categories that a column's cells are chosen from; none if they are typed."""
        return self.readout.project.dataset.classes if column.name == "class" else self._type_of(column).categories

    def is_gap(self, table_row: int, column: Column) -> bool:
        if column.feature is None or table_row >= len(self.rows) or not self.readout.project.dataset.fills_gaps:
            return False
        return math.isnan(self._value(table_row, column))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows) + self._has_blank_row

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        column = self.columns[index.column()]
        return (
            READABLE | Qt.ItemFlag.ItemIsEditable if column.feature is not None or column.name == "class" else READABLE
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = ROLES.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == ROLES.DisplayRole:
            title = column.title if column.is_number else f" {column.title}"
            arrow = "▾" if self.is_descending else "▴"
            return f"{title} {arrow}" if column.name == self.sorted_by != "id" else title
        if role == ROLES.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignVCenter | (
                Qt.AlignmentFlag.AlignRight if column.is_number else Qt.AlignmentFlag.AlignLeft
            )
        return tooltip(column.tip) if role == ROLES.ToolTipRole else None

    def data(self, index: Index, role: int = ROLES.DisplayRole) -> Any:
        if role not in (ROLES.DisplayRole, ROLES.EditRole, ROLES.ToolTipRole):
            return None
        table_row = index.row()
        column = self.columns[index.column()]
        is_point = table_row < len(self.rows)
        if role == ROLES.ToolTipRole and self.is_gap(table_row, column):
            return tooltip("A gap in the file" if self.text(table_row, column) == GAP_NAME else FILLED_TIP)
        if role == ROLES.EditRole and self.choices(column):
            if is_point:
                return -1 if self.is_gap(table_row, column) else int(self._value(table_row, column))
            return self._draft_label() if column.name == "class" else int(self.draft.get(column.name, 0))
        if role == ROLES.EditRole and (formula := self._formula(table_row, column)):
            return formula
        if role != ROLES.DisplayRole and is_point and column.is_number:
            value = self._value(table_row, column)
            return "" if np.isnan(value) else self._in_full(column, value)
        return tooltip(self.text(table_row, column)) if role == ROLES.ToolTipRole else self.text(table_row, column)

    def setData(self, index: Index, value: Any, role: int = ROLES.EditRole) -> bool:
        table_row = index.row()
        column = self.columns[index.column()]
        if value in ("", -1):
            return False
        try:
            number = self._parsed(column, value)
            if not abs(number) <= MAX_COORDINATE:
                raise InputError(f"A coordinate must be between −{MAX_COORDINATE:g} and {MAX_COORDINATE:g}.")
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self._keep_formula(table_row, column, number, value)
        if table_row >= len(self.rows):
            self._type_into_blank_row(column, number)
            return True
        rows = self._live.readout.project.dataset.rows_of(self.ids[[table_row]])
        if column.feature is None:
            self._editor.relabel(rows, int(number))
        elif len(rows):
            self._editor.type_coordinate(int(rows[0]), column.feature, number)
            self.placed.emit(self.ids[[table_row]])
        return True

    def _type_of(self, column: Column) -> FeatureType:
        return PLAIN if column.feature is None else self.readout.project.dataset.type_of(column.feature)

    def _value(self, table_row: int, column: Column) -> float:
        return float(column.sort_keys(self.readout)[self.rows[table_row]])

    def _in_full(self, column: Column, value: float) -> str:
        own = self._type_of(column)
        if own.is_category or own.is_date:
            return value_text(value, own, 0)
        return typed(value) if column.feature is None else exact_fraction(value) or typed(value)

    def _id_at(self, table_row: int) -> int:
        return int(self.readout.project.dataset.ids[self.rows[table_row]]) if table_row < len(self.rows) else DRAFT_ID

    def _formula(self, table_row: int, column: Column) -> str:
        if not self._formulas or column.feature is None:
            return ""
        value = self._value(table_row, column) if table_row < len(self.rows) else self.draft.get(column.name)
        return self._formulas.get((self._id_at(table_row), column.name, value), "")

    def _keep_formula(self, table_row: int, column: Column, number: float, text: Any) -> None:
        if not (self.choices(column) or self._type_of(column).is_date):
            self._formulas[self._id_at(table_row), column.name, number] = text.strip() if is_formula(text) else ""

    def _parsed(self, column: Column, value: Any) -> float:
        if self.choices(column):
            return int(value)
        if not self._type_of(column).is_date:
            return parse_number(value)
        (year,) = read_dates([value.strip()], YEAR_FIRST).tolist()
        if math.isnan(year):
            raise InputError(f"“{value}” is not a date. Write it like 2024-03-01.")
        return float(year)

    def _type_into_blank_row(self, column: Column, number: float) -> None:
        self.draft[column.name] = number
        coordinates = [
            self.draft.get(f"x{table_row}") for table_row in range(len(self.readout.project.dataset.column_names))
        ]
        if None not in coordinates:
            label = self._draft_label()
            cells = self.draft.items()
            self.draft = {}
            ids = self._editor.add(np.array([coordinates], np.float64), label)
            for point_id in ids.tolist():
                for name, value in cells:
                    self._formulas[point_id, name, value] = self._formulas.pop((DRAFT_ID, name, value), "")
            self.placed.emit(ids)

    def _draft_label(self) -> int:
        return int(self.draft.get("class", self._interaction.classes[0]))

    def _arranged(self, readout: Readout) -> Ints:
        filters = filters_for(readout.project, self.wrong_when_left_out)
        rows = np.flatnonzero(filters.get(self.filter, filters[ALL_POINTS]).keeps(readout))
        column = next((each for each in self.columns if each.name == self.sorted_by), self.columns[0])
        keys = column.sort_keys(readout)[rows]
        # The chosen pair's points come before the rest.
        return rows[np.lexsort((-keys if self.is_descending else keys, ~readout.in_pair[rows]))]
