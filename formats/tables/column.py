"""One column of a table, and the numbers in it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, cast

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
    number_text,
    pieces,
    usable_numbers,
)
from solver.arrays import Floats
from solver.errors import InputError


@dataclass(frozen=True, eq=False)
class Column:
    """`is_named` is false when the name was made up. `mark` is the decimal mark, or None if nothing settles it.

    `content` is text, or numbers where the file stores them as such. `is_verbatim` is true where SVM Lab wrote
    the cells, so that none is a misspelling and only an empty one is a gap.
    """

    name: str
    is_named: bool
    content: Cells | Floats
    mark: str | None = POINT
    is_verbatim: bool = False

    def __len__(self) -> int:
        return len(self.content)

    @cached_property
    def cells(self) -> Cells:
        if not self._is_stored_as_numbers:
            return cast(Cells, self.content)
        parts = [as_cells(self.texts(start, start + PIECE)) for start in range(0, len(self), PIECE)]
        return cast(Cells, np.concatenate(parts))

    def is_gap(self, cell: str) -> bool:
        return not cell if self.is_verbatim else is_gap(cell)

    def texts(self, start: int, stop: int) -> list[str]:
        part: list[Any] = self.content[start:stop].tolist()
        return list(map(number_text, part)) if self._is_stored_as_numbers else part

    @cached_property
    def numbers(self) -> Floats:
        """One value a row: NaN for a gap, a word or a number too large to use."""
        if self._is_stored_as_numbers:
            return usable_numbers(cast(Floats, self.content))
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
        """Whether it holds at least as many numbers as words, so that a typo costs a row and not the column."""
        count = len(self.present_numbers)
        if count == 0 or 2 * count >= len(self):
            return count > 0
        others = chain.from_iterable(pieces(self.cells[np.isnan(self.numbers)]))
        return count >= sum(not self.is_gap(cell) for cell in others)

    @property
    def holds_integers(self) -> bool:
        return self.is_numeric and bool((self.present_numbers % 1 == 0).all())

    def checked_numbers(self) -> Floats:
        """`numbers`, unless the column can be read in two ways."""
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
        row = int(np.argmax(self.cells == cell)) + 1
        return InputError(f"In row {row} of column “{self.name}”, “{cell}” {cause}.")
