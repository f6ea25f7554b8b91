"""Labels such as `Iris setosa` in a file that spaces divide, where no header says how many columns there are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from statistics import mode

from formats.tables.cells import is_number, is_word
from formats.tables.infer.guessing import has_few_values
from formats.tables.infer.layout import Row
from formats.tables.readers.rows import FIRST_ROWS
from formats.tables.table import Table
from solver.data.dataset import MAX_CLASSES
from solver.errors import InputError


def with_labels_joined(rows: Iterator[Row], comment: Row) -> Iterator[Row]:
    """The rows, with the words at their start or end as one cell where these are clearly one label."""
    first_rows = list(islice(rows, FIRST_ROWS))
    rows = chain(first_rows, rows)
    data = [row for row in first_rows if any(map(is_number, row))]
    if not data:
        return rows
    length = mode(map(len, data))
    above = [comment, *first_rows[: first_rows.index(data[0])]]
    if any(len(row) == length for row in above):
        return rows
    if _are_labels([_leading_words(row) for row in data]):
        rows = (_join(row, 0, len(_leading_words(row))) for row in rows)
    if _are_labels([_leading_words(row[::-1]) for row in data]):
        rows = (_join(row, len(row) - len(_leading_words(row[::-1])), len(row)) for row in rows)
    return rows


def refuse_split_label(table: Table, label: int) -> None:
    """Refuse a label that spaces may have split.

    `big cat` may be one label or two columns, and the classes depend on which.
    """
    if table.has_names or table.plain_text is None or table.columns[label].is_numeric:
        return
    own = table.columns[label].texts(0, len(table))
    for index in (label - 1, label + 1):
        if 0 <= index < len(table.columns) and not (other := table.columns[index]).is_numeric:
            pairs = set(zip(own, other.texts(0, len(table)), strict=True))
            if len(pairs) > len(set(own)) and has_few_values(other):
                first, second = sorted((label, index))
                words = " ".join(table.preview(1, second + 1)[0][first:])
                raise InputError(
                    f"In columns {first + 1} and {second + 1}, “{words}” could be one label or two values. Put quotes "
                    "round a label with spaces, or choose the label's column (on the command line, with --label)."
                )


def _leading_words(row: Row) -> tuple[str, ...]:
    return tuple(takewhile(is_word, row))


def _are_labels(runs: Sequence[tuple[str, ...]]) -> bool:
    """Columns would give every row as many words. If they do, joining is safe where one word tells the others."""
    length, count = Counter(map(len, runs)).most_common(1)[0]
    distinct = set(runs)
    if length == 0 or max(map(len, runs)) < 2 or len(distinct) > MAX_CLASSES:
        return False
    if count < 0.9 * len(runs):
        return True
    usual = [run for run in distinct if len(run) == length]
    is_told = length == 1 or any(len(set(words)) == len(usual) for words in zip(*usual, strict=True))
    return is_told and len(usual) <= max(3, len(runs) / 2)


def _join(row: Row, start: int, stop: int) -> Row:
    is_all_words = stop - start == len(row)
    return row if stop - start < 2 or is_all_words else [*row[:start], " ".join(row[start:stop]), *row[stop:]]
