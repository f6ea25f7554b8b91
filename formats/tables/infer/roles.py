"""What a column is good for when nobody says: a feature, the rows' names or weights, or nothing."""

import re
from collections.abc import Sequence
from enum import Enum

import numpy as np

from formats.tables.cells import is_number, is_prose, mean_words, split_unit
from formats.tables.column import Column, Declared
from formats.tables.features import gap_code
from formats.tables.infer.labels import count_classes
from formats.tables.table import Table, fold
from solver.data.features import MAX_CATEGORIES

TINY_ROWS = 4

_ID_NAME = re.compile(
    r"(?:.* )?(?:id|uuid)|id ?\d+|id .*|(?:user|patient|customer|client|subject|sample|student|person)id"
    r"|#|row ?(?:names?|number|no)|unnamed 0|(?:serial|sr|s) no|编号|序号"
)
# These can name a measurement too, so their values must all differ.
_COUNTER_NAME = re.compile(r"index|idx|row|(?:.* )?(?:no|nr)")
_TIME_NAME = re.compile(r"(?:.* )?(?:years?|yr|age|month|week|day|hour|time|jahr|alter)(?: .*)?|t|年份?|年龄")
_WEIGHT_NAME = re.compile(r"(?:sample|sampling|row|instance|case|observation) ?weights?")
_ROWS_TO_JUDGE_IDS = 10
_ROWS_TO_JUDGE_TEXT = 200
# With more different words than this share of its cells, a column names its rows rather than groups them.
_MAX_DISTINCT_SHARE = 0.6
# How much of a column must be filled. A gap among words is a category, and no value is invented for it.
_MIN_NUMBERS_SHARE = 1 / 2
_MIN_WORDS_SHARE = 1 / 3


class Unused(Enum):
    """Why a column is no feature."""

    NOT_CHOSEN = "not chosen"
    ID = "an id"
    NAMES = "nearly all different words"
    TOO_MANY = f"over {MAX_CATEGORIES:,} different words"
    MIXED_UNITS = "numbers with mixed units"
    AMBIGUOUS_DATES = "dates that could have the day or the month first"
    CONSTANT = "the same word in every row"
    MOSTLY_GAPS = "mostly gaps"
    EMPTY = "empty"
    IGNORED = "the file marks it so"
    WEIGHTS = "row weights"
    IDLE_WEIGHTS = "row weights, which are not applied"
    PART_OF_LABEL = "part of a one-hot label"


def why_no_feature(table: Table, index: int) -> Unused | None:
    """Why a column is left out unless it is asked for; None if it makes a feature."""
    if table.matrix and index < table.matrix.width:
        return None
    column = table.columns[index]
    if column.declared in (Declared.IGNORED, Declared.PART_OF_LABEL):
        return Unused.IGNORED if column.declared is Declared.IGNORED else Unused.PART_OF_LABEL
    if holds_weights(column):
        return Unused.WEIGHTS
    if column.filled_count == 0:
        return Unused.EMPTY
    if is_row_id(table, index):
        return Unused.ID
    if column.is_ticked and column.filled_count < table.filled_count:
        return None
    code = gap_code(column) if column.is_numeric else None
    filled = column.filled_count - (0 if code is None else np.count_nonzero(column.present_numbers == code))
    if filled < table.filled_count * (_MIN_NUMBERS_SHARE if column.is_numeric else _MIN_WORDS_SHARE):
        return Unused.MOSTLY_GAPS
    return None if column.is_numeric else _why_words_are_no_feature(column)


def _why_words_are_no_feature(column: Column) -> Unused | None:
    if column.date_orders:
        return Unused.AMBIGUOUS_DATES if len(column.date_orders) > 1 else None
    words = column.words.filled
    if len(words) == 1:
        return Unused.CONSTANT
    if len(words) > max(2, _MAX_DISTINCT_SHARE * column.filled_count) and column.declared is not Declared.CATEGORY:
        sample = words[:_ROWS_TO_JUDGE_TEXT]
        are_numbers = all(is_number(split_unit(word)[0]) for word in sample)
        return Unused.MIXED_UNITS if are_numbers else Unused.NAMES
    return Unused.TOO_MANY if len(words) > MAX_CATEGORIES else None


def holds_weights(column: Column) -> bool:
    is_named_so = column.is_named and bool(_WEIGHT_NAME.fullmatch(name_words(column.name)))
    return column.declared is Declared.WEIGHTS or (is_named_so and column.is_numeric)


def guess_name_column(table: Table, indices: Sequence[int]) -> int | None:
    """The one of those unused columns that names the rows best: words that say so, other words, or an id."""
    if table.matrix:
        return None
    declared = [index for index in indices if table.columns[index].declared is Declared.NAMES]
    ids = [index for index in indices if why_no_feature(table, index) is Unused.ID]
    words = [index for index in indices if why_no_feature(table, index) is Unused.NAMES]
    named = [index for index in words if "name" in name_words(table.names[index]).split()]
    leading = [index for index in words if index == 0]
    return next(iter(declared + named + leading + ids), None)


def guess_text(table: Table, indices: Sequence[int]) -> int | None:
    """The one of `indices` with the longest texts, if they are sentences rather than names."""
    samples = {index: first_texts(table.columns[index]) for index in indices}
    prose = [index for index in indices if is_prose(samples[index])]
    return max(prose, key=lambda index: mean_words(samples[index]), default=None)


def first_texts(column: Column) -> list[str]:
    return [] if column.is_numeric else column.texts(0, _ROWS_TO_JUDGE_TEXT)


def numeric_columns(table: Table, indices: Sequence[int]) -> list[int]:
    known = table.matrix.width if table.matrix else 0
    return [index for index in indices if index < known or table.columns[index].is_numeric]


def without_row_ids(table: Table, indices: Sequence[int]) -> list[int]:
    return [index for index in indices if table.matrix or not is_row_id(table, index)]


def measures_time(column: Column) -> bool:
    """Whether its name is one such as `year` or `age`."""
    return column.is_named and bool(_TIME_NAME.fullmatch(name_words(column.name)))


def is_row_id(table: Table, index: int) -> bool:
    column = table.columns[index]
    name = name_words(column.name) if column.is_named else ""
    if column.declared is Declared.NAMES:
        return True
    if _ID_NAME.fullmatch(name):
        is_yes_or_no = count_classes(column) == 2 < column.filled_count and name != "id"
        return not is_yes_or_no and (column.holds_integers or not column.is_numeric)
    is_telling = index == 0 or len(table) >= _ROWS_TO_JUDGE_IDS
    says_so = is_telling and bool(_COUNTER_NAME.fullmatch(name)) if column.is_named else table.has_names
    is_measurement = measures_time(column) or name in ("x", "x1", "x 1")
    leads_long_table = index == 0 and len(table) >= _ROWS_TO_JUDGE_IDS and not is_measurement
    if not (says_so or leads_long_table) or not column.holds_integers:
        return False
    values = column.present_numbers
    if count_classes(column) < len(values):
        return False
    steps = np.diff(np.flatnonzero(~np.isnan(column.numbers)))
    is_consecutive = bool(((np.diff(values) >= 1) & (np.diff(values) <= steps)).all())
    return says_so or not column.is_named or is_consecutive


def name_words(name: str) -> str:
    """A column's name as plain words: `PassengerId` and `passenger_id` are both `passenger id`."""
    return " ".join(re.findall(r"[^\W_]+|#", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))
