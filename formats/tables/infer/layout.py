"""Where the table stands among a file's first rows: below any title, and with or without a header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import multimode

import numpy as np

from core.text.numbers import POINT
from formats.tables.cells import cell_number, is_gap, is_number, is_prose, is_word
from solver.arrays import Floats
from solver.errors import InputError

Row = list[str]

_NOT_A_NAME = re.compile(r"[(\[].*[)\]]|.*:|[-=_]+")
_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|合计|总计|average|avg|mean|median|mittelwert|平均值?)"
    r"(?: \(.*\)| (?:of|for|all) .*)?[.:]?",
    re.IGNORECASE,
)
# Alone, one of these may be a name or a class.
_STATISTIC = re.compile(
    r"(?:min|max|minimum|maximum|count|n|sd|std|st\.? ?dev|variance|standard deviation|\d\d%)[.:]?", re.IGNORECASE
)
_STARTS_AS_NUMBER = re.compile(r"[-+−]?[.,]?\d")
_ROWS_TO_JUDGE_BY = 10
_COLUMNS_TO_JUDGE_BY = 200
_WORDS_IN_A_NAME = 2
_TEXT_NAMES = frozenset(("text", "message", "email", "sms", "review", "tweet", "comment", "sentence", "content"))
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_MAX_NUMBER_AS_NAME = 1e6
_MAX_STEP_RATIO = 10


@dataclass(frozen=True)
class Layout:
    """`start` is the first data row. `width` counts the columns, and `length` a usual row's cells, even empty ones."""

    header: Row | None
    start: int
    width: int
    length: int
    starts_with_prose: bool = False


def find_layout(rows: Sequence[Row], comment: Row | None = None, has_header: bool | None = None) -> Layout:
    """Find the header and the first data row.

    `rows` are the first rows, with the empty ones. `comment` is the header if it fits and there is no other.
    """
    filled = [row for row in rows if any(row)]
    if not filled:
        raise InputError("The file is empty.")
    layout = _find_table(rows, filled, comment)
    if has_header is not None and has_header != (layout.header is not None):
        layout = _overruled(rows, layout)
    return replace(layout, starts_with_prose=is_prose(row[0] for row in rows[layout.start :] if row))


def _overruled(rows: Sequence[Row], layout: Layout) -> Layout:
    """The layout with its header as the first row of data, or that row as its header."""
    if layout.header is None:
        start = next(index for index in range(layout.start, len(rows)) if any(rows[index]))
        return replace(layout, header=(rows[start] + [""] * layout.width)[: layout.width], start=start + 1)
    was_a_row = layout.start > 0 and any(rows[layout.start - 1])
    return replace(layout, header=None, start=layout.start - 1 if was_a_row else layout.start)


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
    heading = _find_header(rows[:start], body, numeric, width, length)
    if heading is None and _is_numbered_header(body):
        heading = start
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
    if (are_names or has_classes) and not is_only_value and not _is_like_the_rest(first, body):
        return Layout(first[: _span(first)], start + 1, _span(first), length)
    return Layout(None, start, width, length)


def count_summary_rows(rows: Sequence[Row]) -> int:
    """How many of the last rows are a spreadsheet's sums and averages. A word that starts other rows too is a class."""
    openings = [next(filter(None, row), "") for row in rows]
    count = 0
    while count < len(rows) - 1 and any(each.fullmatch(openings[-1 - count]) for each in (_SUMMARY, _STATISTIC)):
        count += 1
    while count and openings.count(openings[-count]) > 1:
        count -= 1
    return count if any(map(_SUMMARY.fullmatch, openings[len(rows) - count :])) else 0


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


def _is_name(cell: str) -> bool:
    return is_word(cell) and not _STARTS_AS_NUMBER.match(cell)


def _is_like_the_rest(row: Row, body: Sequence[Row]) -> bool:
    """Whether far more of the row's words come again in their columns than are new to a column of few values."""
    columns = [set(cells) for cells in zip(*(other for other in body if other != row), strict=False)]
    shared = sum(cell in below and is_word(cell) for cell, below in zip(row, columns, strict=False))
    new = sum(cell not in below and 4 * len(below) <= len(body) for cell, below in zip(row, columns, strict=False))
    names_a_text = any(cell.lower() in _TEXT_NAMES for cell in row)
    return row in body[:1] or (shared > 2 * new and not names_a_text)


def _find_header(
    above: Sequence[Row], body: Sequence[Row], numeric: Sequence[int], width: int, length: int
) -> int | None:
    """The last of the rows that fit the table and have most names: groups and units leave gaps."""
    ranks = []
    for index, row in enumerate(above):
        names = len({cell for cell in row if is_word(cell) and not _NOT_A_NAME.fullmatch(cell)})
        covers_table = 2 * sum(map(bool, row)) > width or (len(row) == width == 2 and not row[0])
        # A column's name can be one of its values too, but no row of data has words over all the numbers.
        over_numbers = [row[column] for column in numeric if column < len(row)]
        names_numbers = sum(map(_is_name, over_numbers)) > len(numeric) / 2
        is_data = _is_data(over_numbers) or _shares_a_word(row, body)
        if names and covers_table and (names_numbers or not is_data):
            ranks.append((len(row) <= length, names, index))
    return max(ranks)[-1] if ranks else None


def _is_numbered_header(body: Sequence[Row]) -> bool:
    """Whether the first row is rising numbers, such as years or wavelengths, and is unlike the rest."""
    if len(body) < 2:
        return False
    first, *rest = body
    columns = list(zip(first[:_COLUMNS_TO_JUDGE_BY], zip(*rest, strict=False), strict=False))
    numbered = [(cell, below) for cell, below in columns if is_number(cell)]
    numbers = np.array([cell_number(cell, POINT) for cell, _ in numbered])
    are_years = len(set(numbers)) == len(numbers) > 1 and all(_YEAR.fullmatch(cell) for cell, _ in numbered)
    if not (are_years or _is_scale(numbers)):
        return False
    are_outside = all(_is_outside(number, below) for number, (_, below) in zip(numbers, numbered, strict=True))
    if len(rest) < _ROWS_TO_JUDGE_BY:
        return are_years and not any(_YEAR.fullmatch(cell) for _, below in numbered for cell in below)
    names = [(cell, below) for cell, below in columns if _is_name(cell)]
    has_name = any(
        _is_data(below) or (cell not in below and 4 * len(set(below)) <= len(below)) for cell, below in names
    )
    if len(numbers) < 3 and not are_years:
        return are_outside and (has_name or numbers.tolist() == [0, 1])
    is_whole_over_decimals = any(cell.isdecimal() and all("." in other for other in below) for cell, below in numbered)
    # pandas numbers the columns that have no names, and so the label's too.
    has_new_class = any(cell not in below and 4 * len(set(below)) <= len(below) for cell, below in numbered)
    is_counting = bool((np.diff(numbers) == 1).all())
    return has_name or are_outside or ((is_counting or are_years) and (is_whole_over_decimals or has_new_class))


def _is_scale(numbers: Floats) -> bool:
    """Whether the numbers go one way, in steps or ratios of about one size."""
    if not 0 < np.abs(numbers).max(initial=0) < _MAX_NUMBER_AS_NAME:
        return False
    axes = [numbers, np.log(numbers)] if (numbers > 0).all() else [numbers]
    all_steps = [np.diff(axis) * np.sign(axis[-1] - axis[0]) for axis in axes]
    return len(numbers) == 1 or any(0 < steps.max() <= _MAX_STEP_RATIO * steps.min() for steps in all_steps)


def _is_outside(number: float, cells: Sequence[str]) -> bool:
    """Whether the number lies further from the cells' values than they do from each other."""
    values = [cell_number(cell, POINT) for cell in cells if is_number(cell)]
    return bool(values) and min(abs(number - value) for value in values) > max(values) - min(values)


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
