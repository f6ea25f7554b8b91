"""One column of a table, and the numbers in it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple, Self, cast

import numpy as np

from core.text.numbers import POINT, describe_ambiguity, is_ambiguous
from formats.tables.cells import (
    PIECE,
    Cells,
    as_cells,
    bare_number,
    cell_numbers,
    cells_with_marks,
    could_be_date,
    is_gap,
    is_number,
    number_text,
    pieces,
    proven_mark,
    split_unit,
    usable_numbers,
)
from formats.tables.dates import date_orders
from solver.arrays import Floats, Ints
from solver.errors import InputError

_CELLS_TO_JUDGE_UNIT = 200
# How many different words a column of numbers may have: a few, or this share of its numbers.
_MAX_REMARKS = 5
_MAX_TYPO_SHARE = 0.05
_MAX_CODES = 10
_ROWS_PER_CODE = 3
_TRUTH_VALUES = {"false": 0.0, "true": 1.0}


class Declared(Enum):
    """What a file's format says that a column is."""

    NOTHING = auto()
    CATEGORY = auto()
    NAMES = auto()
    WEIGHTS = auto()
    IGNORED = auto()
    PART_OF_LABEL = auto()


class Words(NamedTuple):
    """A column's different `spellings`, how often each comes, and each row's index into them. `filled` has no gaps."""

    spellings: list[str]
    counts: Ints
    codes: Ints
    filled: list[str]


@dataclass(frozen=True, eq=False)
class Column:
    """`is_named` is false when the name was made up. `mark` is the decimal mark, or None if nothing settles it.

    `content` is text, or numbers where the file stores them as such. `is_verbatim` is true where SVM Lab wrote
    the cells, so that none is a misspelling and only an empty one is a gap. Nor is one of `declared_values` either.
    """

    name: str
    is_named: bool
    content: Cells | Floats
    mark: str | None = POINT
    is_verbatim: bool = False
    declared: Declared = Declared.NOTHING
    declared_values: frozenset[str] = frozenset()
    declared_date_order: str = ""

    def __len__(self) -> int:
        return len(self.content)

    @cached_property
    def cells(self) -> Cells:
        if not self._is_stored_as_numbers:
            return cast(Cells, self.content)
        parts = [as_cells(self.texts(start, start + PIECE)) for start in range(0, len(self), PIECE)]
        return cast(Cells, np.concatenate(parts))

    def is_gap(self, cell: str) -> bool:
        return not cell if self.is_verbatim else is_gap(cell) and cell not in self.declared_values

    def knowing(self, names: Iterable[str]) -> Self:
        """The column with those of a model's classes or categories that look like a gap, such as NA, as values."""
        like_gaps = {name for name in names if self.is_gap(name)}
        return replace(self, declared_values=self.declared_values | like_gaps) if like_gaps else self

    def as_nominal(self, values: tuple[str, ...] = ()) -> Self:
        """The column as one that its file declares to hold categories. 0 and 1 are an indicator as they stand."""
        is_binary = set(values or self.words.filled) <= {"0", "1"}
        declared = Declared.NOTHING if is_binary else Declared.CATEGORY
        return replace(self, declared=declared, declared_values=frozenset(values) - {"?", ""})

    @cached_property
    def words(self) -> Words:
        known: dict[str, int] = {}
        parts = [np.array([known.setdefault(cell, len(known)) for cell in piece]) for piece in pieces(self.cells)]
        codes = np.concatenate(parts).astype(np.int64)
        return Words(list(known), np.bincount(codes), codes, [cell for cell in known if not self.is_gap(cell)])

    @cached_property
    def filled_count(self) -> int:
        """How many cells are no gap."""
        return len(self.present_numbers) + self._other_words.total()

    @cached_property
    def _other_words(self) -> Counter[str]:
        """The cells that are neither numbers nor gaps."""
        if self._is_stored_as_numbers or len(self.present_numbers) == len(self):
            return Counter()
        others = Counter(chain.from_iterable(pieces(self.cells[np.isnan(self.numbers)])))
        return Counter({cell: count for cell, count in others.items() if not self.is_gap(cell)})

    def first_row_of(self, cell: str) -> int:
        """The number, from 1, of the first row with that text."""
        return int(np.argmax(self.cells == cell)) + 1

    @cached_property
    def unit(self) -> str:
        """What follows the number in nearly every cell, if anything does."""
        if self._is_stored_as_numbers:
            return ""
        first = [cell for cell in self.texts(0, _CELLS_TO_JUDGE_UNIT) if not is_gap(cell)]
        units = Counter(split_unit(cell)[1] for cell in first if not is_number(cell))
        unit, count = units.most_common(1)[0] if units else ("", 0)
        return unit if 2 * count > len(first) and count >= 0.9 * units.total() else ""

    @cached_property
    def _without_unit(self) -> Column:
        bare = [
            number if unit == self.unit else "?" if unit else number
            for number, unit in map(split_unit, self.words.spellings)
        ]
        cells = as_cells(bare)[self.words.codes]
        mark = proven_mark(islice(cells_with_marks(cells), _CELLS_TO_JUDGE_UNIT)) or self.mark
        return replace(self, content=cells, mark=mark)

    @cached_property
    def date_orders(self) -> tuple[str, ...]:
        """The orders of day, month and year in which it reads as dates."""
        if self.is_numeric or self.declared is Declared.CATEGORY:
            return ()
        orders = date_orders(self.words.filled)
        return (self.declared_date_order,) if self.declared_date_order in orders else orders

    def texts(self, start: int, stop: int) -> list[str]:
        part: list[Any] = self.content[start:stop].tolist()
        return list(map(number_text, part)) if self._is_stored_as_numbers else part

    @cached_property
    def numbers(self) -> Floats:
        """One value a row: NaN for a gap, a word or a number too large to use."""
        if self._is_stored_as_numbers:
            return usable_numbers(cast(Floats, self.content))
        if self.unit:
            return self._without_unit.numbers
        return usable_numbers(np.concatenate([cell_numbers(piece, self.mark or POINT) for piece in pieces(self.cells)]))

    @property
    def _is_stored_as_numbers(self) -> bool:
        return self.content.dtype.kind == "f"

    @cached_property
    def present_numbers(self) -> Floats:
        present = ~np.isnan(self.numbers)
        return self.numbers if present.all() else self.numbers[present]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether any words in it are typos or remarks, which cost a cell and not the column.

        They are not in a column of tickets, nor in one of codes such as 1, 2 and 3+.
        """
        count = len(self.present_numbers)
        if count == 0 or not (words := self._other_words):
            return count > 0
        if words.total() > count or len(words) > max(_MAX_REMARKS, _MAX_TYPO_SHARE * count):
            return False
        codes = len(np.unique(self.present_numbers))
        return max(words.values()) == 1 or codes > min(_MAX_CODES, count / _ROWS_PER_CODE)

    @cached_property
    def flags(self) -> Floats | None:
        """1, 0 or NaN for each row, if the column is of 0 and 1 or of true and false, and has both."""
        if self.is_numeric:
            values = self.numbers
        elif {cell.lower() for cell in self.words.filled[:10]} == set(_TRUTH_VALUES):
            values = np.array([_TRUTH_VALUES.get(cell.lower(), np.nan) for cell in self.words.spellings])[
                self.words.codes
            ]
        else:
            return None
        present = values[~np.isnan(values)]
        is_binary = 2 * len(present) > len(self) and ((present == 0) | (present == 1)).all()
        return values if is_binary and present.min() < present.max() else None

    @property
    def is_ticked(self) -> bool:
        """Whether it has one word, such as x, in some rows and nothing in the others."""
        return not self.is_numeric and len(self.words.filled) == 1 and "" in self.words.spellings

    @property
    def holds_free_text(self) -> bool:
        """Whether nothing shows it to be numbers, dates or categories."""
        return not (self.is_numeric or self.date_orders or self.declared is Declared.CATEGORY)

    @property
    def holds_integers(self) -> bool:
        return self.is_numeric and bool((self.present_numbers % 1 == 0).all())

    def checked_numbers(self) -> Floats:
        """`numbers`, unless the column can be read in two ways."""
        if self._is_stored_as_numbers:
            return self.numbers
        if self.unit:
            return self._without_unit.checked_numbers()
        filled = (cell for cell in chain.from_iterable(pieces(self.cells)) if not is_gap(cell))
        first = next(filled, "")
        if could_be_date(first) and all(map(could_be_date, filled)):
            raise self._ambiguity(first, "could be a fraction or a date. Write decimals, or leave the column out")
        if self.mark is None:
            for cell in cells_with_marks(self.cells):
                if is_ambiguous(number := bare_number(cell)):
                    advice = "Save the file with no thousands separators, or with another number of decimals"
                    raise self._ambiguity(cell, f"{describe_ambiguity(number)}. {advice}")
        return self.numbers

    def _ambiguity(self, cell: str, cause: str) -> InputError:
        return InputError(f"In row {self.first_row_of(cell)} of column “{self.name}”, “{cell}” {cause}.")
