"""From rows of cells, out of text or a sheet, to the block of cells of a table."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.text.notation import counted, listed
from formats.tables.cells import PIECE, Cells, is_word
from formats.tables.infer.layout import Layout, Row, count_summary_rows
from formats.tables.limits import MAX_ROWS, check_size
from formats.tables.readers.dialect import SPACE, TAB
from solver.errors import InputError

FIRST_ROWS = 200
PADDING = " \t\r\n\0\x1a\u00a0\u200b\u3000\ufeff"
_SUBTOTALS = ("Subtotal", "subtotal", "SUBTOTAL", "Sub-total", "Sub total")


class Body(NamedTuple):
    """`empty_rows` and `notes` are the Table's."""

    cells: Cells
    empty_rows: tuple[int, ...]
    notes: tuple[str, ...]


def table_cells(rows: Iterable[Row], layout: Layout, max_rows: int, delimiter: str | None = None) -> Body:
    """The table's cells. `rows` start where those of the layout do. A sheet has no delimiter."""
    empty_rows: list[int] = []
    rows = iter(rows)
    above = [row for row in islice(rows, layout.start) if any(row)]
    titles = above if layout.header is None else above[:-1]

    def data_rows() -> Iterator[Row]:
        count = 0
        for row in rows:
            if any(row):
                count += 1
                yield _fit(row, layout, delimiter)
            elif len(row) >= layout.width and len(empty_rows) < MAX_ROWS:
                empty_rows.append(count)

    cells = collect(data_rows(), max_rows, layout.width)
    notes = []
    if titles:
        opening = next(filter(None, titles[0]))
        notes.append(f"Passed over {counted(len(titles), 'line')} above the table, from “{opening:.40}”.")
    last_rows = [row[:FIRST_ROWS] for row in cells[-FIRST_ROWS:].tolist()]
    summaries = list(range(len(cells) - count_summary_rows(last_rows), len(cells)))
    summaries = sorted(
        {*summaries, *np.flatnonzero(np.any([cells[:, 0] == word for word in _SUBTOTALS], axis=0)).tolist()}
    )
    if summaries:
        named = [f"{row + 1} (“{next(filter(None, cells[row].tolist()))}”)" for row in summaries]
        notes.append(f"Took these rows for sums or averages of the others: {listed(named)}.")
        cells[summaries] = ""
    return Body(cells, tuple(index for index in empty_rows if index < len(cells)), tuple(notes))


def collect(rows: Iterator[Row], max_rows: int, width: int) -> Cells:
    cells = np.empty((max_rows, width), np.dtypes.StringDType())
    count = 0
    while block := list(islice(rows, 1 + PIECE // width)):
        check_size(count + len(block), width)
        cells[count : count + len(block)] = block
        count += len(block)
    if count == 0:
        raise InputError("The file has a header but no rows of data.")
    return cells[:count]


def _fit(row: Row, layout: Layout, delimiter: str | None) -> Row:
    """The row at the table's width. It comes back empty, to be skipped, if its values may be in the wrong columns."""
    width = layout.width
    if width > 1 and not any(row[1:]) and is_word(row[0]) and not layout.starts_with_prose:
        return [""] * width  # Footnotes must not make the first column one of words.
    if len(row) == width:
        return row
    if len(row) < width:
        return [""] * width if delimiter == SPACE else row + [""] * (width - len(row))
    if len(row) <= layout.length or not any(row[width:]):
        return row[:width]
    values = [cell for cell in row if cell]
    is_aligned_with_tabs = delimiter == TAB and len(values) == width
    return values if is_aligned_with_tabs else [""] * width
