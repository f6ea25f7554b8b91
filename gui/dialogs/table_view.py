"""The top of the import dialog: a table's first rows, and the choices of how it is read."""

import codecs
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QTableWidget, QTableWidgetItem, QWidget

from core.text.notation import one_line
from formats.source import Source
from formats.tables import Columns, ReadOptions
from gui.theme import Theme, qcolor
from gui.widgets.basic import Choice, Label
from gui.widgets.layouts import boxed, column, row

PREVIEW_ROWS = 50
PREVIEW_COLUMNS = 60
MAX_CELL_LENGTH = 60
# By the names that `codecs` gives them.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


class TableView(QWidget):
    """`options_chosen` carries the ReadOptions to read the table again with."""

    options_chosen = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._options = ReadOptions()
        self._sheets: tuple[str, ...] = ()
        self._encodings: list[str] = []
        self.sheet = Choice("Sheet", characters=18)
        self.header = QCheckBox("The first row is a header")
        self.encoding = Choice("Encoding", characters=18)
        self._sheet_part = boxed(row(Label("Sheet"), self.sheet))
        self._encoding_part = boxed(row(Label("Encoding"), self.encoding))
        self.cells = QTableWidget()
        self.cells.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.cells.setTabKeyNavigation(False)
        self.cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.cells.setAccessibleName("The first rows")
        self.cells.setFixedHeight(5 * self.fontMetrics().height() + 50)
        self.setLayout(column(row(self._sheet_part, self.header, self._encoding_part, None, spacing=18), self.cells))
        self.sheet.activated.connect(lambda index: self._choose(sheet=self._sheets[index], has_header=None))
        self.header.clicked.connect(lambda is_on: self._choose(has_header=is_on))
        self.encoding.activated.connect(lambda index: self._choose(encoding=self._encodings[index]))

    def show_source(self, source: Source) -> None:
        table = source.table
        self._options = source.reading.options._replace(sheet=table.sheet)
        self._sheets = table.sheets
        self.sheet.offer(table.sheets, table.sheets.index(table.sheet) if table.sheet else 0)
        self._sheet_part.setVisible(len(table.sheets) > 1)
        self.header.setChecked(table.has_names)
        self.header.setVisible(table.may_have_header)
        self._encoding_part.setVisible(bool(table.encoding))
        if table.encoding:
            own = codecs.lookup(table.encoding).name.removesuffix("-sig")
            self._encodings = list(dict.fromkeys([*ENCODINGS, own]))
            self.encoding.offer([ENCODINGS.get(name, name) for name in self._encodings], self._encodings.index(own))
        cells = table.preview(PREVIEW_ROWS, PREVIEW_COLUMNS)
        self.cells.setRowCount(len(cells))
        self.cells.setColumnCount(len(cells[0]))
        self.cells.setHorizontalHeaderLabels([one_line(name) for name in table.names[:PREVIEW_COLUMNS]])
        for index, line in enumerate(cells):
            for column_index, text in enumerate(line):
                self.cells.setItem(index, column_index, QTableWidgetItem(one_line(text[:MAX_CELL_LENGTH])))
        self.cells.resizeColumnsToContents()

    def tint(self, columns: Columns) -> None:
        """Mark the label, and dim the columns that are not used."""
        used = {columns.label, columns.text, columns.weights, *columns.features[:PREVIEW_COLUMNS]}
        for column_index in range(self.cells.columnCount()):
            colour = qcolor(self._theme.text if column_index in used else self._theme.faint)
            ground = qcolor(self._theme.highlight if column_index == columns.label else self._theme.surface)
            for index in range(self.cells.rowCount()):
                if item := self.cells.item(index, column_index):
                    item.setForeground(colour)
                    item.setBackground(ground)

    def _choose(self, **options: Any) -> None:
        self.options_chosen.emit(self._options._replace(**options))
