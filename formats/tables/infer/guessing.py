"""Which column is the label, when nobody says, and whether that is sure enough to go on without asking."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from formats.tables.column import Column
from formats.tables.infer.labels import count_classes, is_quantity
from formats.tables.infer.roles import (
    TINY_ROWS,
    Unused,
    guess_text,
    measures_time,
    name_words,
    numeric_columns,
    why_no_feature,
)
from formats.tables.table import Table
from solver.data.dataset import MAX_CLASSES

_LABEL_NAMES = ("label", "labels", "class", "classes", "target", "outcome", "diagnosis")
# These give way to the others.
_WEAK_LABEL_NAMES = ("species", "y")
_COORDINATE_NAME = re.compile(r"(?:x|feature) ?\d*")
_NEVER_A_LABEL = (Unused.ID, Unused.EMPTY, Unused.IGNORED, Unused.WEIGHTS, Unused.PART_OF_LABEL)
_ROWS_PER_CLASS = 10
_MAX_EXERCISE_ROWS = 30


class Guess(NamedTuple):
    """`why` ends the sentence “It was taken as the label because…”. With `candidates`, the user must be asked."""

    label: int
    why: str
    candidates: tuple[int, ...] = ()


def guess_label(table: Table, indices: Sequence[int]) -> Guess:
    """Guess the column of classes among `indices`."""
    indices = [index for index in indices if why_no_feature(table, index) not in _NEVER_A_LABEL] or indices
    if named := _named_labels(table, indices):
        return Guess(named[0], "its name says so", tuple(named) if len(named) > 1 else ())
    text = guess_text(table, indices)
    rest = [index for index in indices if index != text]
    if text is not None and len(rest) == 1 and not is_quantity(table.columns[rest[0]]):
        return Guess(rest[0], "the other column is the text")
    ends = _possible_ends(table, indices)
    similar = [index for index in indices if is_label_name(table.names[index]) and _could_be_label(table, index)]
    if len(ends) == 1 and not (similar or one_hot_group(table, ends[0]) or _may_be_measured(table.columns[ends[0]])):
        return Guess(ends[0], "no other column at an end of the table could be")
    if len(similar) == 1 and similar[0] in ends and not one_hot_group(table, similar[0]):
        return Guess(similar[0], "its name says so")
    others = [index for index in indices if _could_be_label(table, index)]
    group = [index for end in ends for index in one_hot_group(table, end)]
    candidates = tuple(dict.fromkeys([*similar, *ends, *group, *others]))
    if not candidates and len(table) > TINY_ROWS and not _has_too_many_values(table.columns[indices[-1]]):
        candidates = (indices[-1],)
    return Guess(candidates[0], "", candidates) if candidates else Guess(indices[-1], "it is the last column")


def _may_be_measured(column: Column) -> bool:
    """Whether its few numbers are as likely to be years, or rounded measurements, as classes."""
    return column.is_numeric and (measures_time(column) or (count_classes(column) > 2 and not column.holds_integers))


def _has_too_many_values(column: Column) -> bool:
    """Such a label is refused with its own message."""
    return is_quantity(column) or count_classes(column) > MAX_CLASSES


def _possible_ends(table: Table, indices: Sequence[int]) -> list[int]:
    """The last column and the first, as far as they could be classes. Names and texts count as no column."""
    inner = [index for index in indices if _could_be_label(table, index) or table.columns[index].is_numeric]
    ends = [index for index in dict.fromkeys(inner[-1:] + inner[:1]) if _could_be_label(table, index)]
    last = table.columns[indices[-1]]
    has_classes = 2 <= count_classes(last) <= min(MAX_CLASSES, last.filled_count / 2)
    if has_classes and 2 * last.filled_count < table.filled_count:
        # Few rows may have been labelled so far.
        codes = [end for end in ends if table.columns[end].holds_integers or not table.columns[end].is_numeric]
        return [indices[-1], *codes]
    if count_classes(last) == 1 and len(last) > 1 and not any(not table.columns[end].is_numeric for end in ends):
        # One class so far, unless the constant is only something like a year beside the real classes.
        return [indices[-1], *ends]
    return ends[:1] if len(ends) == 2 and _are_points_in_the_plane(table, inner) else ends


def _are_points_in_the_plane(table: Table, indices: Sequence[int]) -> bool:
    """Whether the table reads as one or two whole coordinates, and then the class."""
    first = table.columns[indices[0]]
    last = table.columns[indices[-1]]
    if len(indices) > 3 or not all(table.columns[index].is_numeric for index in indices[:-1]):
        return False
    is_plain_class = not last.is_numeric or bool(np.isin(last.present_numbers, (-1, 0, 1)).all())
    return is_plain_class and (count_classes(first) > 2 or len(table) <= _MAX_EXERCISE_ROWS)


def _could_be_label(table: Table, index: int) -> bool:
    column = table.columns[index]
    if column.is_named and _COORDINATE_NAME.fullmatch(name_words(column.name)):
        return False
    count = count_classes(column)
    if count < 2 or 2 * column.filled_count < table.filled_count:
        return False
    if column.is_numeric:
        return has_few_values(column)
    # In a tiny table no value need come twice, but words can only be the label.
    return not column.date_orders and count <= MAX_CLASSES and (len(table) <= TINY_ROWS or count <= 0.8 * len(table))


def one_hot_group(table: Table, index: int) -> tuple[int, ...]:
    """The adjacent columns of flags, this one among them, of which each row has exactly one on; or none."""
    if table.matrix or len(table) < _ROWS_PER_CLASS:
        return ()
    for first in range(index, max(index - MAX_CLASSES, -1), -1):
        if table.columns[first].flags is None:
            break
        total = np.zeros(len(table))
        for last in range(first, min(first + MAX_CLASSES, len(table.columns))):
            flags = table.columns[last].flags
            if flags is None or np.nanmax(total := total + flags, initial=0) > 1:
                break
            if last >= index and last > first and np.nanmin(total, initial=2) == 1:
                return tuple(range(first, last + 1))
    return ()


def guess_target(table: Table, indices: Sequence[int]) -> Guess:
    """Guess the column to regress on: one of numbers that is named like a label, or else the last."""
    indices = [index for index in indices if why_no_feature(table, index) not in _NEVER_A_LABEL] or indices
    numeric = numeric_columns(table, indices) or list(indices)
    quantities = [index for index in numeric if is_quantity(table.columns[index])]
    for columns in (quantities, numeric):
        if columns and columns[-1] == numeric[-1] and (named := named_label(table, columns)) is not None:
            return Guess(named, "its name says so")
    return Guess(numeric[-1], "it is the last column of numbers")


def evident_label(table: Table, indices: Sequence[int]) -> int | None:
    """The label of a table that needs none, or None. It takes good evidence, or a feature would be lost."""
    if len(indices) < 2 or not has_few_values(table.columns[label := guess_label(table, indices).label]):
        return None
    is_named = label == named_label(table, indices) and table.find("x") is None
    is_last = label == len(table.columns) - 1
    is_last_code = is_last and count_classes(table.columns[label]) * _ROWS_PER_CLASS <= len(table)
    is_last_word = is_last and not table.columns[label].is_numeric
    return label if is_named or is_label_name(table.names[label]) or is_last_code or is_last_word else None


def is_label_name(name: str) -> bool:
    """Whether the name ends in a word such as `class`."""
    return name_words(name).rpartition(" ")[2] in (*_LABEL_NAMES, "species")


def named_label(table: Table, indices: Sequence[int]) -> int | None:
    """The column whose name makes it the label, if any."""
    similar = (index for index in indices if table.has_names and is_label_name(table.names[index]))
    few = (index for index in similar if has_few_values(table.columns[index]))
    return next(iter(_named_labels(table, indices)), next(few, None))


def _named_labels(table: Table, indices: Sequence[int]) -> list[int]:
    """The columns with just such a name: those with few values, or else the first."""
    names = {index: name_words(table.names[index]) for index in indices if table.columns[index].is_named}
    if "x" in names.values():
        # Beside x, a y that more columns follow is a coordinate.
        names = {index: name for index, name in names.items() if name != "y" or index == indices[-1]}
    strong = [index for wanted in _LABEL_NAMES for index, name in names.items() if name == wanted]
    weak = [index for wanted in _WEAK_LABEL_NAMES for index, name in names.items() if name == wanted]
    if few := [index for index in strong if has_few_values(table.columns[index])]:
        return few
    few = [index for index in weak if has_few_values(table.columns[index])]
    if not few and any(is_label_name(table.names[index]) and has_few_values(table.columns[index]) for index in names):
        return []
    return (few or strong + weak)[:1]


def has_few_values(column: Column) -> bool:
    count = count_classes(column)
    rows = len(column)
    return 0 < count <= min(MAX_CLASSES, max(3, rows / 2), rows - 1) and not is_quantity(column)
