"""A data file as columns of cells, before any is chosen as a label or a feature."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Self
from unicodedata import normalize

import numpy as np

from formats.numbers import COMMA, POINT, describe_ambiguity, is_ambiguous
from formats.tables.cells import Cells, bare_number, cell_numbers, could_be_date, is_gap, pieces, proven_mark
from solver.arrays import Floats
from solver.dataset import MAX_COORDINATE
from solver.errors import InputError

MAX_ROWS = 1_000_000
MAX_VALUES = 50_000_000
_CELLS_TO_PROVE_MARK = 2000
_NAMES_IN_MESSAGE = 20


@dataclass(frozen=True, eq=False)
class Column:
    """`is_named` is false when the name was made up. `mark` is the decimal mark, or None if nothing settles it."""

    name: str
    is_named: bool
    cells: Cells
    mark: str | None

    @cached_property
    def numbers(self) -> Floats:
        """One value a row: NaN for a gap, a word or a number too large to use."""
        values = np.concatenate([cell_numbers(piece, self.mark or POINT) for piece in pieces(self.cells)])
        return np.where(np.abs(values) <= MAX_COORDINATE, values, np.nan)

    @cached_property
    def present_numbers(self) -> Floats:
        present = ~np.isnan(self.numbers)
        return self.numbers if present.all() else self.numbers[present]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds at least as many numbers as words, so that a typo costs a row and not the column."""
        count = len(self.present_numbers)
        if count == 0 or 2 * count >= len(self.cells):
            return count > 0
        others = chain.from_iterable(pieces(self.cells[np.isnan(self.numbers)]))
        return count >= sum(not is_gap(cell) for cell in others)

    @property
    def holds_integers(self) -> bool:
        return self.is_numeric and bool((self.present_numbers % 1 == 0).all())

    def checked_numbers(self) -> Floats:
        """`numbers`, unless the column can be read in two ways."""
        filled = (cell for cell in chain.from_iterable(pieces(self.cells)) if not is_gap(cell))
        first = next(filled, "")
        if could_be_date(first) and all(map(could_be_date, filled)):
            raise self._doubt(first, "could be a fraction or a date. Write decimals, or leave the column out")
        if self.mark is None:
            for cell in _cells_with_marks(self.cells):
                if is_ambiguous(number := bare_number(cell)):
                    advice = "Save the file with no thousands separators, or with another number of decimals"
                    raise self._doubt(cell, f"{describe_ambiguity(number)}. {advice}")
        return self.numbers

    def _doubt(self, cell: str, cause: str) -> InputError:
        row = int(np.argmax(self.cells == cell)) + 1
        return InputError(f"In row {row} of column “{self.name}”, “{cell}” {cause}.")


@dataclass(frozen=True, eq=False)
class Table:
    """At least one column and one data row. `has_names` is false for a file with no header."""

    columns: tuple[Column, ...]
    has_names: bool

    @classmethod
    def from_cells(cls, cells: Cells, header: Sequence[str] | None, usual_mark: str | None = POINT) -> Self:
        """`cells` is (rows, columns). `usual_mark` is the decimal mark to assume where no number proves one."""
        headings = header or [""] * cells.shape[1]
        own_marks = [proven_mark(islice(_cells_with_marks(column), _CELLS_TO_PROVE_MARK)) for column in cells.T]
        proven = {mark for mark in own_marks if mark}
        shared_mark = next(iter(proven)) if len(proven) == 1 else None
        columns = []
        for name, heading, column, own_mark in zip(_unique_names(headings), headings, cells.T, own_marks, strict=True):
            mark = own_mark or shared_mark
            if mark is None and not any(COMMA in cell for cell in _cells_with_marks(column)):
                mark = usual_mark
            columns.append(Column(name, bool(heading), column, mark))
        return cls(tuple(columns), header is not None)

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def find(self, name: str) -> int | None:
        """The column of that name, in its exact spelling or else in any letter case."""
        return self._places.get(name, self._places.get(fold(name)))

    def missing_column(self, name: str) -> InputError:
        return InputError(f"There is no column “{name}”. The columns are {list_names(self.names)}.")

    @cached_property
    def _places(self) -> dict[str, int]:
        exact = {name: place for place, name in enumerate(self.names)}
        return {fold(name): place for name, place in reversed(exact.items())} | exact


def fold(text: str) -> str:
    """What is left to compare when letter case, spacing and Unicode spelling do not count."""
    return " ".join(normalize("NFKC", text).casefold().split())


def list_names(names: Sequence[str]) -> str:
    rest = len(names) - _NAMES_IN_MESSAGE
    return ", ".join(f"“{name}”" for name in names[:_NAMES_IN_MESSAGE]) + (f" and {rest:,} more" if rest > 0 else "")


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of them.")
    if rows * columns > MAX_VALUES:
        raise InputError(f"The table has more than {MAX_VALUES:,} values, which is the limit. Use a part of it.")


def _cells_with_marks(cells: Cells) -> Iterator[str]:
    for piece in pieces(cells):
        text = "".join(piece)
        if POINT in text or COMMA in text:
            yield from (cell for cell in piece if POINT in cell or COMMA in cell)


def _unique_names(headings: Sequence[str]) -> Iterator[str]:
    prefix = "column " if any(headings) else "x"
    uses = Counter[str]()
    for place, heading in enumerate(headings):
        name = " ".join(normalize("NFC", heading).split()) or f"{prefix}{place + 1}"
        while uses[name]:
            uses[name] += 1
            name = f"{name} ({uses[name]})"
        uses[name] += 1
        yield name
