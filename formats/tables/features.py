"""From chosen columns to a matrix of features: numbers, categories and dates, with NaN for each gap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.text.notation import counted, decimal
from formats.tables.column import Column, Declared
from formats.tables.dates import read_dates
from formats.tables.infer.labels import merged_note, tidy_names
from formats.tables.table import Table, list_names
from solver.arrays import Floats, Rows
from solver.data.dataset import sorted_classes
from solver.data.features import MAX_CATEGORIES, PLAIN, FeatureType
from solver.errors import InputError

# Numbers that files use for a gap.
_GAP_CODES = frozenset(
    sign * code
    for sign in (-1, 1)
    for code in (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999, 9999999)
)
# A code lies further from the other values than this many times their range.
_CODE_DISTANCE = 3
_MIN_OTHER_VALUES = 5
_FAR_DISTANCE = 5
_ROWS_TO_JUDGE_RANGE = 20
_MAX_FAR_NOTES = 10


class Features(NamedTuple):
    """`types` has one for each column of `x`, or none if all are plain numbers."""

    x: Rows
    types: Sequence[FeatureType] = ()
    notes: Sequence[str] = ()


def infer_type(column: Column, is_category: bool | None = None) -> FeatureType:
    """How to read a column of training data.

    `is_category` is the user's choice, and false takes numbers as they are.
    """
    if is_category is None and column.is_numeric and column.declared is not Declared.CATEGORY:
        return FeatureType(unit=column.unit, gap_code=gap_code(column))
    if is_category is False:
        return FeatureType(unit=column.unit)
    if is_category is None and column.date_orders:
        if len(column.date_orders) > 1:
            raise InputError(
                f"The dates in “{column.name}”, such as “{column.words.filled[0]}”, could have the day or the month "
                "first. Write them like 2024-03-01."
            )
        return FeatureType(date_format=column.date_orders[0])
    if not column.words.filled:
        return PLAIN
    categories = sorted_classes(tidy_names(column).values()) if len(column.words.filled) <= 2 * MAX_CATEGORIES else ()
    if not 0 < len(categories) <= MAX_CATEGORIES:
        raise InputError(
            f"The column “{column.name}” has over {MAX_CATEGORIES:,} different values, which is the limit for "
            "categories. Leave it out, or learn from its words (on the command line, with --text)."
        )
    return FeatureType(categories)


def gap_code(column: Column) -> float | None:
    """The number, such as −999, that stands far outside the rest of the column; None if there is none."""
    values = column.present_numbers
    if column.is_verbatim or len(values) <= _MIN_OTHER_VALUES:
        return None
    lowest = float(values.min())
    codes = set(_GAP_CODES.intersection((lowest, float(values.max()))))
    if lowest < 0 and lowest.is_integer() and np.count_nonzero(values == lowest) > 2:
        codes.add(lowest)
    for code in sorted(codes):
        rest = values[values != code]
        if len(rest) < _MIN_OTHER_VALUES or np.ptp(rest) == 0:
            continue
        is_far = np.abs(rest - code).min() > _CODE_DISTANCE * np.ptp(rest)
        is_lone_negative = code < 0 <= rest.min()
        if code not in _GAP_CODES:
            is_code = is_lone_negative and is_far
        elif code < 0:
            is_code = is_lone_negative or is_far
        else:
            # A count can well be 999 once, and prices often end in nines.
            is_code = is_far and len(values) - len(rest) > 1 and not _end_alike(rest, code)
        if is_code:
            return float(code)
    return None


def _end_alike(values: Floats, number: float) -> bool:
    modulus = 10 if float(number).is_integer() else 1
    return bool(np.isclose(values % modulus, number % modulus).mean() > 1 / 2)


def far_value_notes(x: Rows, known: Rows, features: Sequence[str], types: Sequence[FeatureType]) -> list[str]:
    """A sentence for each column with a value far outside those of the `known` rows, as a code or another unit is."""
    if not isinstance(x, np.ndarray) or not isinstance(known, np.ndarray) or len(known) == 0:
        return []
    low = np.fmin.reduce(known)
    high = np.fmax.reduce(known)
    is_far = (np.maximum(low - x, x - high) > _FAR_DISTANCE * (high - low)) & (high > low)
    if len(known) < _ROWS_TO_JUDGE_RANGE:
        is_far &= np.isin(x, list(_GAP_CODES))
    notes = []
    for column in np.flatnonzero(is_far.any(axis=0))[:_MAX_FAR_NOTES].tolist():
        rows = np.flatnonzero(is_far[:, column])
        if not (types[column].is_category or types[column].is_date):
            notes.append(
                f"“{features[column]}” is far outside the training values in {counted(len(rows), 'row')}, such as "
                f"{decimal(float(x[rows[0], column]), 7)} in row {rows[0] + 1}. If it means a gap, empty the cell."
            )
    return notes


def read_features(table: Table, indices: Sequence[int], types: Sequence[FeatureType] = ()) -> Features:
    """Those columns, read as those types. A category that a type lacks is added to it."""
    if table.matrix and max(indices) < table.matrix.width and all(each == PLAIN for each in types):
        return Features(table.matrix.take(np.array(indices, np.int64)))
    x = np.empty((len(table), len(indices)))
    found = list(types or [PLAIN] * len(indices))
    notes: list[str] = []
    for feature, index in enumerate(indices):
        column = table.columns[index]
        if found[feature].is_category:
            x[:, feature], found[feature] = _read_categories(column, found[feature], notes)
        elif found[feature].is_date:
            order = column.date_orders[0] if len(column.date_orders) == 1 else found[feature].date_format
            x[:, feature] = read_dates(column.words.spellings, order)[column.words.codes]
            notes += _unreadable_notes(column, x[:, feature], "date")
        else:
            x[:, feature] = read_numbers(column, found[feature], "a feature", notes)
    return Features(x, found, notes)


def _read_categories(column: Column, known: FeatureType, notes: list[str]) -> tuple[Floats, FeatureType]:
    column = column.knowing(known.categories)
    names = tidy_names(column, known.categories)
    extended = known.with_categories(sorted_classes(names.values()))
    codes = {name: float(code) for code, name in enumerate(extended.categories)}
    notes += merged_note(column, names)
    if unseen := extended.categories[len(known.categories) :]:
        notes.append(f"The model has not seen {list_names(unseen)} in “{column.name}”, so no indicator is on for it.")
    by_spelling = np.array([codes[names[cell]] if cell in names else np.nan for cell in column.words.spellings])
    return by_spelling[column.words.codes], extended


def read_numbers(column: Column, feature_type: FeatureType, role: str, notes: list[str]) -> Floats:
    """A column of numbers, with what there is to say of it added to `notes`. `role` is for a refusal."""
    if len(column.present_numbers) == 0 and column.filled_count:
        cell = column.words.filled[0]
        raise InputError(
            f"The column “{column.name}” holds no numbers (row {column.first_row_of(cell)} has “{cell:.40}”), "
            f"so it cannot be {role}."
        )
    if column.unit and feature_type.unit and column.unit != feature_type.unit:
        raise InputError(f"The column “{column.name}” is in {column.unit}, but the model's is in {feature_type.unit}.")
    values = column.checked_numbers()
    notes += _unreadable_notes(column, values, "number")
    if feature_type.gap_code is not None and (is_code := values == feature_type.gap_code).any():
        notes.append(
            f"Took {decimal(feature_type.gap_code, 7)} in “{column.name}” for a gap, in "
            f"{counted(int(is_code.sum()), 'row')}, since it lies far outside the other values."
        )
        return np.where(is_code, np.nan, values)
    return values


def _unreadable_notes(column: Column, values: Floats, what: str) -> list[str]:
    count = column.filled_count - int(np.count_nonzero(~np.isnan(values)))
    if count <= 0:
        return []
    cells = (column.texts(row, row + 1)[0] for row in np.flatnonzero(np.isnan(values)).tolist())
    cell = next(cell for cell in cells if not column.is_gap(cell))
    others = f", nor {'is' if count == 2 else 'are'} {counted(count - 1, 'other cell')}" if count > 1 else ""
    return [f"In “{column.name}”, “{cell:.40}” (row {column.first_row_of(cell)}) is not a usable {what}{others}."]


def type_notes(names: Sequence[str], types: Sequence[FeatureType]) -> list[str]:
    """What was guessed about the columns that are not plain numbers."""
    named = list(zip(names, types, strict=False))
    categories = [f"“{name}” ({len(each.categories):,})" for name, each in named if each.is_category]
    dates = [f"“{name}”" for name, each in named if each.is_date]
    units = [f"{each.unit} from “{name}”" for name, each in named if each.unit]
    notes = []
    if categories:
        notes.append(f"Read as categories, with an indicator for each: {', '.join(categories)}.")
    if dates:
        notes.append(f"Read as dates, and counted in years: {', '.join(dates)}.")
    if units:
        notes.append(f"Dropped the unit {', '.join(units)}.")
    return notes
