"""From the cells of a label column to classes."""

import math
from collections import Counter
from collections.abc import Collection
from unicodedata import normalize

import numpy as np

from core.text.numbers import POINT, read_number
from formats.tables.cells import is_number, pieces, with_leading_minus
from formats.tables.column import Column
from formats.tables.table import fold
from solver.arrays import Ints, Mask
from solver.data.dataset import MAX_CLASSES, sorted_classes
from solver.errors import InputError

NO_CLASS = -1

_MAX_EXACT_INTEGER = 2**53
_MAX_SPELLINGS = 20 * MAX_CLASSES
_ROWS_TO_JUDGE_INTEGERS = 10
_ADVICE = "Choose another column as the label (on the command line, with --label)."


def class_name(text: str, mark: str = POINT) -> str:
    """The canonical name of a label: `+1`, `1` and `1.000` are `1`, and a word loses only needless spaces."""
    value = _class_number(text, mark)
    if math.isnan(value):
        return " ".join(normalize("NFC", text).split())
    return str(int(value)) if value.is_integer() else repr(value)


def class_key(name: str) -> str:
    """A key that is equal for the names of one class."""
    return fold(name).removesuffix(".")


def count_classes(column: Column) -> int:
    """How many classes the column would give. Any number above the limit stands for too many."""
    if column.is_numeric:
        return len(np.unique(column.present_numbers))
    return len({class_key(cell) for cell in _count_spellings(column, np.ones(len(column), np.bool_))})


def is_quantity(column: Column) -> bool:
    """Whether the column holds numbers that seldom repeat."""
    if not column.is_numeric:
        return False
    values = column.present_numbers
    count = count_classes(column)
    could_be_codes = len(values) <= _ROWS_TO_JUDGE_INTEGERS and column.holds_integers
    return count > MAX_CLASSES or (count > max(2, 0.6 * len(values)) and not could_be_codes)


def refuse_quantity(column: Column) -> None:
    if is_quantity(column):
        raise InputError(
            f"The column “{column.name}” has {count_classes(column):,} different numbers, so it looks like a quantity "
            f"to regress on rather than classes. {_ADVICE} Or choose the task regression (--task regress), "
            "or for points with no label novelty detection (--task novelty)."
        )


def read_classes(column: Column, usable: Mask, known: Collection[str] = ()) -> tuple[tuple[str, ...], Ints]:
    """The sorted classes of the usable rows, and each row's index among them, or NO_CLASS.

    A class takes its spelling from `known`, or else the one that the column uses most.
    """
    counts = _count_spellings(column, usable)
    names = _verbatim_names(counts, known) if column.is_verbatim else _tidied_names(column, counts, known)
    classes = sorted_classes(set(names.values()))
    if len(classes) > MAX_CLASSES or len(counts) > _MAX_SPELLINGS:
        raise InputError(
            f"The column “{column.name}” has more than {MAX_CLASSES} different values, "
            f"and the limit is {MAX_CLASSES} classes. {_ADVICE}"
        )
    codes = {cell: classes.index(name) for cell, name in names.items()}
    labels = np.concatenate([[codes.get(cell, NO_CLASS) for cell in piece] for piece in pieces(column.cells)])
    return classes, np.where(usable, labels, NO_CLASS).astype(np.int64)


def _tidied_names(column: Column, counts: Counter[str], known: Collection[str]) -> dict[str, str]:
    spell = with_leading_minus if all(map(is_number, counts)) else str
    names = {cell: class_name(spell(cell), column.mark or POINT) for cell, _ in counts.most_common()}
    numeric = {name for name in names.values() if _is_numeric_class(name)}
    if column.is_numeric and len(numeric) > 1:
        # A word that comes once among numbered classes is a typo.
        names = {cell: name for cell, name in names.items() if name in numeric or counts[cell] > 1}
    spellings: dict[str, str] = {}
    for name in (*known, *names.values()):
        spellings.setdefault(class_key(name), name)
    return {cell: spellings[class_key(name)] for cell, name in names.items()}


def _verbatim_names(cells: Collection[str], known: Collection[str]) -> dict[str, str]:
    spellings = {class_key(name): name for name in known}
    return {cell: cell if cell in known else spellings.get(class_key(cell), cell) for cell in cells}


def rows_of_other_classes(column: Column, classes: Collection[str]) -> Mask:
    """The rows whose label is there, but is none of the classes."""
    wanted = {class_key(class_name(name)): name for name in classes}
    if not wanted:
        raise InputError("Choose at least one class.")
    found = set[str]()
    others: list[bool] = []
    for piece in pieces(column.cells):
        keys = {cell: _possible_keys(cell, column.mark or POINT) for cell in set(piece) if not column.is_gap(cell)}
        found.update(*keys.values())
        unwanted = {cell for cell in keys if keys[cell].isdisjoint(wanted)}
        others.extend(cell in unwanted for cell in piece)
    if missing := [name for key, name in wanted.items() if key not in found]:
        raise InputError(f"The column “{column.name}” has no class “{missing[0]}”.")
    return np.array(others)


def _possible_keys(cell: str, mark: str) -> set[str]:
    """`(1)` is the class −1 among numbers, and itself among words."""
    return {class_key(class_name(text, mark)) for text in (cell, with_leading_minus(cell))}


def _count_spellings(column: Column, rows: Mask) -> Counter[str]:
    counts = Counter[str]()
    start = 0
    for piece in pieces(column.cells):
        counts.update(
            cell for cell, is_wanted in zip(piece, rows[start : start + len(piece)], strict=True) if is_wanted
        )
        start += len(piece)
        if len(counts) > _MAX_SPELLINGS:
            break
    return Counter({cell: count for cell, count in counts.items() if not column.is_gap(cell)})


def _class_number(text: str, mark: str) -> float:
    """NaN unless the label is a number that can be written again without loss."""
    value = read_number(text, mark)
    return value if "/" not in text and abs(value) < _MAX_EXACT_INTEGER else math.nan


def _is_numeric_class(name: str) -> bool:
    return not math.isnan(_class_number(name, POINT))
