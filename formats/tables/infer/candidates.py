"""What else could be chosen from a table, and why it was not."""

import re

from formats.tables.cells import is_gap, is_word, mean_words
from formats.tables.infer.choosing import Columns
from formats.tables.infer.guessing import first_texts, numeric_columns, without_row_ids
from formats.tables.table import Table, list_names

_DATE_OR_TIME = re.compile(r"\d+([-/.])\d+\1\d+|\d+:\d\d")
_STARTS_AS_NUMBER = re.compile(r"[-+−<>~≈]? ?[.,]?\d")


def feature_candidates(table: Table) -> tuple[int, ...]:
    """The columns of numbers, row ids and a numeric label included. A sparse table gives just its features."""
    if table.matrix and table.is_sparse:
        return tuple(range(table.matrix.width))
    return tuple(numeric_columns(table, range(len(table.columns))))


def text_candidates(table: Table) -> tuple[int, ...]:
    """The columns of words, as opposed to numbers, dates and gaps."""
    if table.is_sparse:
        return ()
    return tuple(index for index in _separate_indices(table) if mean_words(_words(table, index)) >= 0.5)


def left_out_note(table: Table, columns: Columns) -> str:
    """One sentence on the columns that are not used and why, or "" if there are none."""
    used = {columns.label, *columns.inputs}
    groups: dict[str, list[str]] = {}
    for index in range(len(table.columns)):
        if index not in used and (reason := _reason(table, index)):
            groups.setdefault(reason, []).append(table.names[index])
    parts = [f"{list_names(names)} ({reason})" for reason, names in groups.items()]
    return f"Not used: {'; '.join(parts)}." if parts else ""


def _separate_indices(table: Table) -> range:
    return range(table.matrix.width if table.matrix else 0, len(table.columns))


def _words(table: Table, index: int) -> list[str]:
    return list(filter(is_word, first_texts(table.columns[index])))


def _reason(table: Table, index: int) -> str:
    if numeric_columns(table, [index]):
        return "not chosen" if without_row_ids(table, [index]) else "row id"
    column = table.columns[index]
    words = _words(table, index)
    if not words and all(map(is_gap, column.texts(0, len(column)))):
        return "empty" if column.is_named else ""
    if 2 * sum(bool(_DATE_OR_TIME.match(word)) for word in words) > len(words):
        return "dates or times"
    spoiled = list(filter(_STARTS_AS_NUMBER.match, words))
    if 2 * len(spoiled) > len(words):
        return f"numbers with units or typos, such as “{' '.join(spoiled[0].split()):.20}”"
    return "words"
