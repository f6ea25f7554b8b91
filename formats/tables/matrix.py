"""Features that a file stores as one matrix, dense or sparse, and maybe a million columns wide."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

import numpy as np

from formats.tables import limits
from formats.tables.column import Column
from solver.arrays import Floats, Ints, Rows

LABEL_NAME = "y"
_MAX_DENSE_WIDTH = 100
_MAX_SPARSE_DENSITY = 0.25


@dataclass(frozen=True, eq=False)
class Matrix(Sequence[Column]):
    """The columns of `x`, each made only when asked for, and then the `others`, among them the label.

    `first_index` is the file's number for the first column where it omits zeros, and so may omit whole columns.
    """

    x: Rows
    feature_names: tuple[str, ...]
    others: tuple[Column, ...]
    first_index: int | None = None

    @property
    def width(self) -> int:
        return len(self.feature_names)

    @property
    def omits_zeros(self) -> bool:
        return self.first_index is not None

    @property
    def indices(self) -> Ints:
        """The file's number for each column of `x`."""
        first = 1 if self.first_index is None else self.first_index
        return np.arange(first, first + self.width)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.feature_names + tuple(column.name for column in self.others)

    def __len__(self) -> int:
        return self.width + len(self.others)

    @overload
    def __getitem__(self, index: int) -> Column: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Column]: ...
    def __getitem__(self, index: int | slice) -> Column | Sequence[Column]:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        index = range(len(self))[index]
        if index >= self.width:
            return self.others[index - self.width]
        return Column(self.names[index], False, _dense(self.x[:, index : index + 1]).ravel())

    def take(self, wanted: Ints) -> Rows:
        """Those columns of `x`, with zeros for an index outside it. A sparse row that holds NaN still does."""
        if np.array_equal(wanted, np.arange(self.width)):
            return self.x
        is_inside = (wanted >= 0) & (wanted < self.width)
        if isinstance(self.x, np.ndarray) and is_inside.all():
            return self.x.take(wanted, axis=1)
        from scipy.sparse import coo_array

        new_indices = np.full(self.width, -1)
        new_indices[wanted[is_inside]] = np.flatnonzero(is_inside)
        entries = coo_array(self.x)
        columns = np.where(np.isnan(entries.data), 0, new_indices[entries.col])
        kept = columns >= 0
        return from_entries(
            entries.data[kept], entries.row[kept].astype(np.int64), columns[kept], (self.x.shape[0], len(wanted))
        )


def numbered_names(first: int, count: int) -> tuple[str, ...]:
    return tuple(f"x{index}" for index in range(first, first + count))


def from_entries(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Rows:
    """A matrix from its entries: sparse rows if they are wide and mostly zero, else dense ones."""
    limits.check_size(*shape, stored=len(values))
    size = shape[0] * shape[1]
    is_mostly_zero = shape[1] > _MAX_DENSE_WIDTH and np.count_nonzero(values) < _MAX_SPARSE_DENSITY * size
    if not is_mostly_zero and size <= limits.MAX_VALUES:
        x = np.zeros(shape)
        x[rows, columns] = values
        return x
    from scipy.sparse import csr_array

    sparse = csr_array((values, (rows, columns)), shape=shape)
    sparse.eliminate_zeros()
    return sparse


def blank_rows(x: Rows, rows: Ints) -> None:
    """Makes unreadable rows lack every feature, whichever are chosen. In sparse rows, used whole, one NaN does that."""
    if isinstance(x, np.ndarray):
        x[rows] = np.nan


def stored_like(x: Rows, other: Rows) -> Rows:
    """`x`, dense or sparse as the other is."""
    if isinstance(other, np.ndarray):
        limits.check_size(*x.shape)
        return _dense(x)
    from scipy.sparse import csr_array

    return csr_array(x)


def _dense(x: Rows) -> Floats:
    return x if isinstance(x, np.ndarray) else x.toarray()
