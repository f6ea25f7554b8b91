"""From the cells of a column to classes or categories: which spellings are one, and which are not."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from core.text.notation import listed
from core.text.numbers import POINT, read_number
from formats.tables.cells import is_number, with_leading_minus
from formats.tables.column import Column
from formats.tables.table import fold
from solver.arrays import Ints, Mask
from solver.data.dataset import MAX_CLASSES, sorted_classes
from solver.errors import InputError

NO_CLASS = -1

_MAX_EXACT_INTEGER = 2**53
_MAX_SPELLINGS = 20 * MAX_CLASSES
_ROWS_TO_JUDGE_INTEGERS = 10
_MAX_CODE_LENGTH = 2
# Among codes such as A and a, a spelling is a slip if it comes once, or less than this share as often as the other.
_MAX_SLIP_SHARE = 0.02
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
    words = column.words.filled
    return len(words) if len(words) > _MAX_SPELLINGS else len(set(tidy_names(column).values()))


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


class Classes(NamedTuple):
    """The sorted names, and each row's index among them or NO_CLASS."""

    names: tuple[str, ...]
    labels: Ints
    notes: list[str]


def read_classes(column: Column, usable: Mask, known: Collection[str] = ()) -> Classes:
    """The classes of the usable rows. A class takes its spelling from `known`, or else its commonest."""
    column = column.knowing(known)
    words = column.words
    is_used = np.bincount(words.codes[usable], minlength=len(words.spellings)) > 0
    used = {cell for cell in compress(words.spellings, is_used) if not column.is_gap(cell)}
    names = {cell: name for cell, name in _class_names(column, known).items() if cell in used}
    classes = sorted_classes(names.values())
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"The column “{column.name}” has more than {MAX_CLASSES} different values, "
            f"and the limit is {MAX_CLASSES} classes. {_ADVICE}"
        )
    codes = np.array([classes.index(names[cell]) if cell in names else NO_CLASS for cell in words.spellings])
    return Classes(classes, np.where(usable, codes[words.codes], NO_CLASS).astype(np.int64), merged_note(column, names))


def _class_names(column: Column, known: Collection[str]) -> dict[str, str]:
    names = tidy_names(column, known)
    numeric = {name for name in set(names.values()) if _is_numeric_class(name)}
    if column.is_verbatim or not column.is_numeric or len(numeric) < 2:
        return names
    # A word that comes once among numbered classes is a typo.
    counts = _counts(column)
    return {cell: name for cell, name in names.items() if name in numeric or counts[cell] > 1}


def tidy_names(column: Column, known: Collection[str] = ()) -> dict[str, str]:
    """The class or category that each spelling in the column stands for. `known` ones keep their spelling."""
    counts = _counts(column)
    if column.is_verbatim:
        written = {cell: cell for cell in counts}
    else:
        spell = with_leading_minus if all(map(is_number, counts)) else str
        written = {cell: class_name(spell(cell), column.mark or POINT) for cell in counts}
    sizes = Counter[str]()
    for cell, name in written.items():
        sizes[name] += counts[cell]
    exact = {*known, *column.declared_values}
    usual = {class_key(name): name for name in reversed(list(known))}
    tells_case = _tells_case([*sizes, *known])
    merged = {}
    for name, size in sizes.most_common():
        other = usual.get(class_key(name))
        if other is None and not column.is_verbatim:
            usual[class_key(name)] = name
        is_own = other is None or name in exact
        if other is not None and tells_case and other != name.removesuffix("."):
            is_own = is_own or (other in sizes and not _is_slip(size, sizes[other]))
        merged[name] = name if is_own or other is None else other
    return {cell: merged[name] for cell, name in written.items()}


def _counts(column: Column) -> dict[str, int]:
    counts = dict(zip(column.words.spellings, column.words.counts.tolist(), strict=True))
    return {cell: counts[cell] for cell in column.words.filled}


def _tells_case(names: Sequence[str]) -> bool:
    """Whether these are codes, such as letters or genotypes, in which the letter case can be the meaning."""
    if all(len(name) <= _MAX_CODE_LENGTH for name in names):
        return True
    keys = Counter(map(class_key, set(names)))
    variants = (name for name in names if keys[class_key(name)] > 1)
    return any(name not in (name.lower(), name.upper(), name.title(), name.capitalize()) for name in variants)


def _is_slip(count: int, usual_count: int) -> bool:
    return 3 * count <= usual_count and (count == 1 or count < _MAX_SLIP_SHARE * usual_count)


def merged_note(column: Column, names: Mapping[str, str]) -> list[str]:
    """A sentence on the words that were read as others, if any were."""
    merged = [
        f"“{cell}” as “{name}”" for cell, name in names.items() if class_name(cell) != name and not is_number(cell)
    ]
    return [f"In “{column.name}”, read {listed(merged, 20)}."] if merged else []


def rows_of_other_classes(column: Column, classes: Collection[str]) -> Mask:
    """The rows whose label is there, but is none of the classes."""
    if not classes:
        raise InputError("Choose at least one class.")
    names = tidy_names(column)
    present = set(names.values())
    by_key = {class_key(name): name for name in present}
    wanted = {name: name if name in present else by_key.get(class_key(class_name(name))) for name in classes}
    if missing := [name for name, found in wanted.items() if found is None]:
        raise InputError(f"The column “{column.name}” has no class “{missing[0]}”.")
    kept = set(wanted.values())
    return np.array([cell in names and names[cell] not in kept for cell in column.words.spellings])[column.words.codes]


def _class_number(text: str, mark: str) -> float:
    """NaN unless the label is a number that can be written again without loss."""
    value = read_number(text, mark)
    return value if "/" not in text and abs(value) < _MAX_EXACT_INTEGER else math.nan


def _is_numeric_class(name: str) -> bool:
    return not math.isnan(_class_number(name, POINT))
