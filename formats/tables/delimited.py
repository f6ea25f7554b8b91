"""Delimited text: commas, semicolons, tabs, pipes or aligned spaces."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

import numpy as np

from formats.numbers import POINT
from formats.tables.cells import PIECE, SPREADSHEET_ERROR, Cells, is_word
from formats.tables.dialect import SPACE, Dialect, find_dialect
from formats.tables.layout import Layout, Row, find_layout, header_mismatch, is_total
from formats.tables.table import MAX_ROWS, Table, check_size
from solver.errors import InputError

_FIRST_ROWS = 200
_COMMENT = re.compile(rf"\s*(?:(?!{SPREADSHEET_ERROR})#+|%+(?=\s)|//|```.*|\"?sep=.\"?\s*$)")
_NO_COMMENT = re.compile(r"(?!)")
_PADDING = " \t\r\n\0\x1a\u00a0\u200b\u3000\ufeff"


def read_delimited(data: bytes) -> Table:
    encoding = _find_encoding(data)

    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")

    def filled_lines() -> Iterator[str]:
        return (line for line in lines() if not line.isspace())

    first_lines = list(islice(filled_lines(), _FIRST_ROWS))
    # Where every row starts with #, that is part of a value, as in a colour.
    is_all_marked = len(first_lines) > 2 and all(re.match(r"#\w", line) for line in first_lines[1:])
    comment = _NO_COMMENT if is_all_marked else _COMMENT

    def data_lines() -> Iterator[str]:
        return (line for line in filled_lines() if not comment.match(line))

    dialect = find_dialect(list(islice(data_lines(), _FIRST_ROWS)))
    rows = _split_rows(lines(), dialect, comment)
    first_rows = list(islice(rows, _FIRST_ROWS))
    top_comments = [comment.sub("", line, count=1) for line in takewhile(comment.match, first_lines)]
    layout = find_layout(first_rows, _strip(next(dialect.split(top_comments[-1:]), [])))
    if dialect.delimiter == SPACE and layout.header and layout.length < layout.width:
        raise header_mismatch(layout.header, layout.length)

    # Counting lines is far quicker than splitting them, and bounds the number of rows.
    line_count = sum(1 for _ in islice(data_lines(), MAX_ROWS + 2 * _FIRST_ROWS))
    check_size(line_count - _FIRST_ROWS, layout.width)
    data_rows = filter(any, chain(first_rows[layout.start :], rows))
    cells = _collect((_fit(row, layout, dialect) for row in data_rows), line_count, layout.width)
    # Semicolons come from countries where 1.234 may well be a thousand and more.
    return Table.from_cells(cells, layout.header, usual_mark=None if dialect.delimiter == ";" else POINT)


def _find_encoding(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError("The file does not hold text. Save the table as CSV.")
    return encoding


def _split_rows(lines: Iterable[str], dialect: Dialect, comment: re.Pattern[str]) -> Iterator[Row]:
    row_lines: list[str] = []
    row_start = 0

    def uncommented() -> Iterator[str]:
        nonlocal row_start
        # The empty last line shows up a quote that opens on the line before it.
        for number, line in enumerate(chain(lines, ["\n"]), 1):
            if not row_lines:
                if comment.match(line):
                    continue
                row_start = number
            row_lines.append(line)
            yield line

    try:
        for row in dialect.split(uncommented()):
            if len(row_lines) > 1:
                # A stray quote would swallow the rows below it without a word.
                list(dialect.split(row_lines, strict=True))
            row_lines.clear()
            yield _strip(row)
    except csv.Error:
        raise InputError(f"Line {row_start} has a quote that is not closed, or a value that is far too long.") from None


def _strip(row: Row) -> Row:
    return [cell.strip(_PADDING) for cell in row]


def _fit(row: Row, layout: Layout, dialect: Dialect) -> Row:
    """The row at the table's width. It comes back empty, to be skipped, if its values may be in the wrong columns."""
    width = layout.width
    if width > 1 and not any(row[1:]) and is_word(row[0]):
        return [""] * width  # Footnotes must not make the first column one of words.
    if len(row) == width:
        return row
    if len(row) < width:
        return [""] * width if dialect.delimiter == SPACE else row + [""] * (width - len(row))
    if len(row) <= layout.length or not any(row[width:]):
        return row[:width]
    values = [cell for cell in row if cell]
    is_aligned_with_tabs = dialect.delimiter == "\t" and len(values) == width
    return values if is_aligned_with_tabs else [""] * width


def _collect(rows: Iterator[Row], most_rows: int, width: int) -> Cells:
    cells = np.empty((most_rows, width), np.dtypes.StringDType())
    count = 0
    while block := list(islice(rows, 1 + PIECE // width)):
        check_size(count + len(block), width)
        cells[count : count + len(block)] = block
        count += len(block)
    if count == 0:
        raise InputError("The file has a header but no rows of data.")
    last = cells[count - 1]
    if is_total(last.tolist()) and not any(map(is_total, cells[: min(count - 1, _FIRST_ROWS)].tolist())):
        last[:] = ""
    return cells[:count]
