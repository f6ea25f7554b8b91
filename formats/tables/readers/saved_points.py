"""The point tables that SVM Lab exports: the inputs, the label, then its own columns from `svm:row, svm:set` on.

Nothing in one needs guessing, so its names and texts come back exactly as they were.
"""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from core.text.numbers import COMMA, POINT
from formats.tables import limits
from formats.tables.cells import as_cells, pieces
from formats.tables.column import Column, Declared
from formats.tables.formulas import is_unguarded_inside, unguarded, unguarded_at_start
from formats.tables.readers.rows import collect
from formats.tables.table import Table
from formats.tables.text import Text
from solver.errors import InputError

PREFIX = "svm:"
ROW = f"{PREFIX}row"
SET = f"{PREFIX}set"
NAME = f"{PREFIX}name"
WEIGHT = f"{PREFIX}weight"
# With a feature's name after it, this heads an empty column. It marks categories that could pass for something else.
CATEGORY = f"{PREFIX}category "
TRAINING = "training"
HELD_OUT = "held out"

# A spreadsheet may have saved the file again with another separator.
_SIGNATURE = re.compile(rf'{ROW}"?([,;\t])"?{SET}\b')
_HEADER_CHARACTERS = 65_536


def read_saved_points(text: Text) -> Table | None:
    """Read a point table that SVM Lab exported. None if the text does not start with the header of such a table."""
    lines = text.lines()
    signature = _SIGNATURE.search(lines.read(_HEADER_CHARACTERS) + lines.readline())
    if signature is None:
        return None
    separator = signature[1]
    rows = csv.reader(text.lines(newline=""), delimiter=separator, strict=True)
    try:
        header = next(rows)
        if (end := _end_of_data(header)) is None:
            return None
        indices = [index for index, name in enumerate(header) if index <= end + 1 or not _is_result(name)]
        filled = (row for row in rows if any(map(str.strip, row)))
        # A row with too many values has some in the wrong columns, so it is left empty and skipped.
        fitted = ((row if len(row) <= len(header) else []) + [""] * len(header) for row in filled)
        max_rows = min(sum(1 for _ in text.lines()), limits.MAX_VALUES // len(indices))
        cells = collect(([row[index] for index in indices] for row in fitted), max_rows, len(indices))
    except csv.Error:
        raise InputError(f"Line {rows.line_num} has a stray quote, or a value that is far too long.") from None
    headings = [header[index] for index in indices]
    table = Table.from_cells(cells, headings, usual_mark=None if separator == ";" else POINT)
    columns = [replace(column, mark=POINT) if separator == COMMA else column for column in table.columns]
    if all(headings) and len(set(headings)) == len(headings):
        columns = [replace(column, name=name) for column, name in zip(columns, headings, strict=True)]
    return _without_results(replace(table, columns=tuple(columns)), end)


def without_results(table: Table) -> Table:
    """Drop the results from a point table that came in a workbook, or with a title. Any other table stays."""
    end = None if table.matrix else _end_of_data(table.names)
    return table if end is None else _without_results(table, end)


def _is_result(name: str) -> bool:
    return name.startswith(PREFIX) and name not in (NAME, WEIGHT) and not name.startswith(CATEGORY)


def _end_of_data(names: Sequence[str]) -> int | None:
    """The last match counts, since a feature may have any name."""
    return max((index for index, pair in enumerate(pairwise(names)) if pair == (ROW, SET) and index > 1), default=None)


def _without_results(table: Table, end: int) -> Table:
    added = [column for column in table.columns[end + 2 :] if not column.name.startswith(PREFIX)]
    held_out = table.columns[end + 1].cells == HELD_OUT
    unguard = unguarded_at_start if _guards_only_starts(table, end) else unguarded
    own = {unguard(column.name): column for column in table.columns[end + 2 :]}
    columns = [_as_written(column, unguard) for column in table.columns[:end]]
    columns = [replace(each, declared=Declared.CATEGORY) if CATEGORY + each.name in own else each for each in columns]
    columns += added
    for name, declared in ((NAME, Declared.NAMES), (WEIGHT, Declared.WEIGHTS)):
        if name in own:
            columns.append(replace(_as_written(own[name], unguard), declared=declared))
    return replace(table, columns=tuple(columns), declared_label=end - 1, held_out=held_out, plain_text=None)


def _guards_only_starts(table: Table, end: int) -> bool:
    """Text stands in the headings, in the label, and in the first column if that is the only input."""
    columns = table.columns[:end] if end == 2 else [table.columns[end - 1]]
    cells = (cell for column in columns for piece in pieces(column.cells) for cell in set(piece))
    return any(map(is_unguarded_inside, chain(table.names[:end], cells)))


def _as_written(column: Column, unguard: Callable[[str], str]) -> Column:
    cells = column.cells
    if (np.strings.find(cells, "'") >= 0).any():
        cells = as_cells([unguard(cell) for piece in pieces(cells) for cell in piece])
    return replace(column, name=unguard(column.name), content=cells, is_verbatim=True)
