"""Where the table stands among a file's first rows: below any title, and with or without a header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import multimode

from formats.tables.cells import is_gap, is_number, is_prose, is_word
from solver.errors import InputError

Row = list[str]

_NOT_A_NAME = re.compile(r"[(\[].*[)\]]|.*:|[-=_]+")
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|合计|总计):?", re.IGNORECASE)
_ROWS_TO_JUDGE_BY = 10
_COLUMNS_TO_JUDGE_BY = 200
_WORDS_IN_A_NAME = 2


@dataclass(frozen=True)
class Layout:
    """`start` is the first data row. `width` counts the columns, and `length` a usual row's cells, even empty ones."""

    header: Row | None
    start: int
    width: int
    length: int
    starts_with_prose: bool = False


def find_layout(rows: Sequence[Row], comment: Row | None = None) -> Layout:
    """Find the header and the first data row.

    `rows` are the first rows, with the empty ones. `comment` is the header if it fits and there is no other.
    """
    filled = [row for row in rows if any(row)]
    if not filled:
        raise InputError("The file is empty.")
    layout = _find_table(rows, filled, comment)
    return replace(layout, starts_with_prose=is_prose(row[0] for row in rows[layout.start :] if row))


def _find_table(rows: Sequence[Row], filled: Sequence[Row], comment: Row | None) -> Layout:
    sample = [row for row in filled if any(map(is_number, row)) and not _is_stray_cell(row)] or filled
    width = max(multimode(map(_span, sample[len(sample) // 3 :])))
    full = [row for row in filled if _span(row) >= width]
    length = max(multimode(map(len, full[len(full) // 2 :])))
    numeric = [index for index in range(min(width, _COLUMNS_TO_JUDGE_BY)) if _is_data([row[index] for row in full])]
    if not numeric:
        return _find_words(rows, full, width, length)

    def is_data(row: Row) -> bool:
        return _is_data([row[index] for index in numeric if index < len(row)])

    start = next((index for index, row in enumerate(rows) if _span(row) >= width and is_data(row)), len(rows))
    body = [row for row in rows[start:] if _span(row) >= width]
    heading = start if _is_numbered_header(body) else _find_header(rows[:start], body, width, length)
    if heading is not None:
        header = _aligned_header(rows[heading], body, width)
        return Layout(header, heading + 1, len(header), length)
    if not body:
        return Layout(None, 0, width, length)
    # A first row with gaps is still a row, and keeps its number.
    while start > 0 and (is_data(rows[start - 1]) or _shares_a_word(rows[start - 1], body)):
        start -= 1
    # With no header to show it, a last column that is mostly empty shows only in a few rows.
    width = max((_span(row) for row in body if len(row) == length), default=width)
    fits = comment is not None and _span(comment) == width and not is_data(comment)
    return Layout(comment[:width] if comment and fits else None, start, width, length)


def _find_words(rows: Sequence[Row], full: Sequence[Row], width: int, length: int) -> Layout:
    """With no numbers to go by, the first full row is a header if it is short or has none of the classes below it."""
    first, *body = full
    start = rows.index(first)
    are_names = all(len(cell.split()) <= _WORDS_IN_A_NAME and not cell.endswith((".", "!")) for cell in first)
    has_classes = len(body) >= _ROWS_TO_JUDGE_BY and any(
        4 * len(set(cells)) <= len(body) for cells in zip(*(row[:width] for row in body), strict=True)
    )
    is_only_value = width == 1 and not body
    if (are_names or has_classes) and not is_only_value and not _shares_a_word(first, body):
        return Layout(first[: _span(first)], start + 1, _span(first), length)
    return Layout(None, start, width, length)


def is_total(row: Row) -> bool:
    """Whether the row starts like the sums that a spreadsheet has below its table."""
    return _TOTAL.fullmatch(next(filter(None, row), "")) is not None


def _span(row: Row) -> int:
    return next((index + 1 for index in reversed(range(len(row))) if row[index]), 0)


def _is_stray_cell(row: Row) -> bool:
    return not row[0] and sum(map(bool, row)) == 1


def _is_data(cells: Sequence[str]) -> bool:
    numbers = sum(map(is_number, cells))
    return numbers > 0 and 2 * numbers >= sum(not is_gap(cell) for cell in cells)


def _shares_a_word(row: Row, body: Sequence[Row]) -> bool:
    """Whether a word of the row comes again in its column, as a class does and a name does not."""
    others = (other for other in body if other != row)  # Joined files repeat their header.
    return any(cell == below and is_word(cell) for other in others for cell, below in zip(row, other, strict=False))


def _find_header(above: Sequence[Row], body: Sequence[Row], width: int, length: int) -> int | None:
    """The last of the rows that fit the table and have most names: groups and units leave gaps."""
    ranks = []
    for index, row in enumerate(above):
        names = len({cell for cell in row if is_word(cell) and not _NOT_A_NAME.fullmatch(cell)})
        covers_table = 2 * sum(map(bool, row)) > width or (len(row) == width == 2 and not row[0])
        if names and covers_table and not _shares_a_word(row, body):
            ranks.append((len(row) <= length, names, index))
    return max(ranks)[-1] if ranks else None


def _is_numbered_header(body: Sequence[Row]) -> bool:
    """Whether the first row numbers the columns (0, 1, 2 from pandas, or years) and is unlike the rows below."""
    if len(body) <= _ROWS_TO_JUDGE_BY:
        return False
    first, *rest = body
    numbers = [cell for cell in first if is_number(cell)]
    if len(numbers) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in numbers):
        return False
    if any(int(after) - int(before) != 1 for before, after in pairwise(numbers)):
        return False
    for cell, below in zip(first, zip(*rest, strict=False), strict=False):
        is_new_class = cell not in below and 4 * len(set(below)) <= len(below)
        if is_new_class or (cell.isdecimal() and all("." in other for other in below)):
            return True
    return False


def _aligned_header(row: Row, body: Sequence[Row], width: int) -> Row:
    if len(row) >= width:
        return row[: max(width, _span(row))]
    row_names = [other[0] for other in body]
    are_names = all(map(str.isdecimal, row_names)) or not any(map(is_number, row_names))
    if len(row) == width - 1 and are_names and len(set(row_names)) == len(row_names):
        return ["", *row]  # R writes no heading over its row names.
    raise header_mismatch(row, width)


def header_mismatch(header: Row, width: int) -> InputError:
    return InputError(
        f"The header, which starts with “{header[0]}”, has {len(header)} names, but the rows have {width} values. "
        "Name every column, and put quotes round any name or value that holds the separator."
    )
