"""A data file as columns of cells, before any is chosen as a label or a feature."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self
from unicodedata import normalize

import numpy as np

from core.text.notation import listed, shortened
from core.text.numbers import COMMA, POINT
from formats.tables.cells import Cells, cells_with_marks, proven_mark
from formats.tables.column import Column
from formats.tables.matrix import Matrix
from formats.tables.text import Text
from solver.arrays import Mask
from solver.errors import InputError

_CELLS_TO_PROVE_MARK = 2000
_NAMES_IN_MESSAGE = 20
_MAX_NAME_LENGTH = 80


@dataclass(frozen=True, eq=False)
class Table:
    """At least one column and one data row. `has_names` is false for a file with no header.

    `declared_label` is the label's index, where the format says which it is. `sheet` is the one of a workbook's
    `sheets` that was read. `plain_text` is the file itself where at most spaces divide it, as they also do a sentence.
    `empty_rows` has, for each row of nothing but empty cells, how many data rows come before it.
    `held_out` marks rows, and only in a point table that SVM Lab exported. `notes` say what was guessed in reading.
    `may_have_header` is true where the format leaves that open. `encoding` is empty where none could change the text.
    """

    columns: Sequence[Column]
    has_names: bool
    declared_label: int | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    plain_text: Text | None = None
    held_out: Mask | None = None
    empty_rows: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    may_have_header: bool = False
    encoding: str = ""

    @classmethod
    def from_cells(cls, cells: Cells, header: Sequence[str] | None, usual_mark: str | None = POINT) -> Self:
        """A table from text.

        `cells` is (rows, columns). `usual_mark` is the decimal mark to assume where no number proves one.
        """
        headings = header or [""] * cells.shape[1]
        own_marks = [proven_mark(islice(cells_with_marks(column), _CELLS_TO_PROVE_MARK)) for column in cells.T]
        proven = {mark for mark in own_marks if mark}
        shared_mark = next(iter(proven)) if len(proven) == 1 else None
        columns = []
        for name, heading, column, own_mark in zip(unique_names(headings), headings, cells.T, own_marks, strict=True):
            mark = own_mark or shared_mark
            if mark is None and not any(COMMA in cell for cell in cells_with_marks(column)):
                mark = usual_mark
            columns.append(Column(name, bool(heading), column, mark))
        return cls(tuple(columns), header is not None)

    def __len__(self) -> int:
        return self.matrix.x.shape[0] if self.matrix else len(self.columns[0])

    @property
    def matrix(self) -> Matrix | None:
        return self.columns if isinstance(self.columns, Matrix) else None

    @property
    def is_sparse(self) -> bool:
        """Whether its Dataset has sparse rows. The label and the features are then fixed."""
        return self.matrix is not None and not isinstance(self.matrix.x, np.ndarray)

    @property
    def declared_inputs(self) -> tuple[int, ...]:
        """The features or the text of a point table that SVM Lab exported; none for any other table."""
        return () if self.held_out is None else tuple(range(self.declared_label or 0))

    @cached_property
    def filled_count(self) -> int:
        """How many cells the fullest column has, which leaves out footnotes and the like."""
        return len(self) if self.matrix else max(column.filled_count for column in self.columns)

    def preview(self, rows: int, columns: int) -> list[list[str]]:
        """The text of the top left cells, row by row."""
        texts = [column.texts(0, rows) for column in islice(self.columns, columns)]
        return [list(row) for row in zip(*texts, strict=True)]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.matrix.names if self.matrix else tuple(column.name for column in self.columns)

    def find(self, name: str) -> int | None:
        """The column of that name, in its exact spelling or else in any letter case."""
        return self._indices.get(name, self._indices.get(fold(name)))

    def missing_column(self, name: str) -> InputError:
        return InputError(f"There is no column “{name}”. The columns are {list_names(self.names)}.")

    @cached_property
    def _indices(self) -> dict[str, int]:
        exact = {name: index for index, name in enumerate(self.names)}
        return {fold(name): index for name, index in reversed(exact.items())} | exact


def fold(text: str) -> str:
    """What is left to compare when letter case, spacing and Unicode spelling do not count."""
    return " ".join(normalize("NFKC", text).casefold().split())


def find_number(text: str, count: int) -> int | None:
    """The index, from 0, of one of `count` things that is given by its number from 1."""
    text = text.strip()
    return int(text) - 1 if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= count else None


def list_names(names: Sequence[str], maximum: int = _NAMES_IN_MESSAGE) -> str:
    return listed([f"“{shortened(name, _MAX_NAME_LENGTH)}”" for name in names], maximum)


def unique_names(headings: Sequence[str]) -> Iterator[str]:
    prefix = "column " if any(headings) else "x"
    uses = Counter[str]()
    for index, heading in enumerate(headings):
        name = " ".join(normalize("NFC", heading).split()) or f"{prefix}{index + 1}"
        while uses[name]:
            uses[name] += 1
            name = f"{name} ({uses[name]})"
        uses[name] += 1
        yield name
