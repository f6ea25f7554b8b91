"""Which column is the label, which are row ids and which is free text, when nobody says."""

import re
from collections.abc import Sequence

import numpy as np

from formats.tables.cells import is_prose, mean_words
from formats.tables.column import Column
from formats.tables.infer.labels import count_classes, is_quantity
from formats.tables.table import Table, fold
from solver.data.dataset import MAX_CLASSES

TINY_ROWS = 4

_LABEL_NAMES = ("label", "labels", "class", "classes", "target", "species", "y")
_ID_NAME = re.compile(
    r"(?:.* )?id|id .*|index|idx|#|no|nr|row ?(?:names?|number|no)?|unnamed 0|(?:serial|sr|s) no|编号|序号"
)
_ROWS_TO_JUDGE_IDS = 10
_ROWS_TO_JUDGE_TEXT = 200
_ROWS_PER_CLASS = 10


def guess_label(table: Table, indices: Sequence[int]) -> int:
    """Guess the label: one named like it; else the last, if it has few values; else the first with few."""
    columns = {index: table.columns[index] for index in indices}
    named = named_label(table, indices)
    if named is not None:
        return named
    text = guess_text(table, indices)
    rest = [index for index in indices if index != text]
    if text is not None and len(rest) == 1 and not is_quantity(columns[rest[0]]):
        return rest[0]
    last = next((index for index in reversed(indices) if count_classes(columns[index])), indices[-1])
    if has_few_values(columns[last]) and count_classes(columns[last]) > 1:
        return last
    varied = [index for index in indices if 1 < count_classes(columns[index]) <= MAX_CLASSES]
    few = [index for index in varied if has_few_values(columns[index])]
    words = [index for index in varied if not columns[index].is_numeric]
    if has_few_values(columns[last]) and columns[last].is_numeric:
        # One class so far, unless the constant is only something like a year beside the real classes.
        return next((index for index in few if index in words), last)
    # In a tiny table no value need come twice, but words can only be the label.
    likely = [
        index for index in reversed(words) if len(table) <= TINY_ROWS or count_classes(columns[index]) < len(table)
    ]
    return next(iter(few + likely), last)


def guess_target(table: Table, indices: Sequence[int]) -> int:
    """Guess one of `indices` to regress on: a column of numbers that is named like a label, or else the last."""
    numeric = numeric_columns(table, indices) or list(indices)
    quantities = [index for index in numeric if is_quantity(table.columns[index])]
    named = (named_label(table, each) for each in (quantities, numeric) if each and each[-1] == numeric[-1])
    return next((index for index in named if index is not None), numeric[-1])


def evident_label(table: Table, indices: Sequence[int]) -> int | None:
    """The label of a table that needs none, or None.

    Where none is needed, a column is taken for a label only on good evidence, or a feature would be lost.
    """
    if len(indices) < 2 or not has_few_values(table.columns[label := guess_label(table, indices)]):
        return None
    is_named = label == named_label(table, indices) and table.find("x") is None
    is_last_code = label == indices[-1] and count_classes(table.columns[label]) * _ROWS_PER_CLASS <= len(table)
    return label if is_named or is_label_name(table.names[label]) or is_last_code else None


def guess_text(table: Table, indices: Sequence[int]) -> int | None:
    """The one of `indices` with the longest texts, if they are sentences rather than names."""
    samples = {index: first_texts(table.columns[index]) for index in indices}
    prose = [index for index in indices if is_prose(samples[index])]
    return max(prose, key=lambda index: mean_words(samples[index]), default=None)


def first_texts(column: Column) -> list[str]:
    return [] if column.is_numeric else column.texts(0, _ROWS_TO_JUDGE_TEXT)


def is_label_name(name: str) -> bool:
    return _words(name).rpartition(" ")[2] in _LABEL_NAMES[:-1]


def named_label(table: Table, indices: Sequence[int]) -> int | None:
    names = {index: _words(table.names[index]) for index in indices if table.columns[index].is_named}
    if "x" in names.values():
        # Beside x, a y that more columns follow is a coordinate.
        names = {index: name for index, name in names.items() if name != "y" or index == indices[-1]}
    exact = [index for wanted in _LABEL_NAMES for index, name in names.items() if name == wanted]
    similar = [index for index in names if is_label_name(table.names[index])]
    return next((index for index in exact + similar if has_few_values(table.columns[index])), next(iter(exact), None))


def has_few_values(column: Column) -> bool:
    count = count_classes(column)
    rows = len(column)
    return 0 < count <= min(MAX_CLASSES, max(3, rows / 2), rows - 1) and not is_quantity(column)


def numeric_columns(table: Table, indices: Sequence[int]) -> list[int]:
    known = table.matrix.width if table.matrix else 0
    return [index for index in indices if index < known or table.columns[index].is_numeric]


def without_row_ids(table: Table, indices: Sequence[int]) -> list[int]:
    return [index for index in indices if table.matrix or not _is_row_id(table, index)]


def _is_row_id(table: Table, index: int) -> bool:
    column = table.columns[index]
    says_so = bool(_ID_NAME.fullmatch(_words(column.name))) if column.is_named else table.has_names
    leads_long_table = index == 0 and len(table) >= _ROWS_TO_JUDGE_IDS
    if not (says_so or leads_long_table) or not column.holds_integers:
        return False
    values = column.present_numbers
    if count_classes(column) < len(values):
        return False
    steps = np.diff(np.flatnonzero(~np.isnan(column.numbers)))
    is_consecutive = bool(((np.diff(values) >= 1) & (np.diff(values) <= steps)).all())
    return says_so or not column.is_named or is_consecutive


def _words(name: str) -> str:
    """`PassengerId` and `passenger_id` are both `passenger id`."""
    return " ".join(re.findall(r"[^\W_]+|#", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))
