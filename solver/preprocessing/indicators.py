"""One-hot encoding: each category that the training rows have becomes a column of 0 and 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.data.features import FeatureType
from solver.rows import dense

# The code of the indicator that marks a gap.
GAP = -1
# With more values than this in all, the zeros are not stored.
MAX_DENSE_VALUES = 25_000_000


@dataclass(frozen=True)
class Indicators:
    """`codes` has, for each column, the categories that get an indicator, or None for a column of numbers.

    It is empty if no column is a category. Any other category is all zeros.
    """

    codes: tuple[tuple[int, ...] | None, ...] = ()

    @classmethod
    def fitted(cls, x: Floats, is_category: Sequence[bool]) -> Self:
        if not any(is_category):
            return cls()
        return cls(tuple(_present(column) if own else None for column, own in zip(x.T, is_category, strict=True)))

    def of_columns(self, columns: Sequence[int]) -> Self:
        codes = tuple(self.codes[k] for k in columns) if self.codes else ()
        return type(self)(codes if any(own is not None for own in codes) else ())

    @cached_property
    def widths(self) -> Ints:
        """How many columns each one becomes."""
        return np.array([1 if own is None else len(own) for own in self.codes], np.int64)

    def first_input(self, column: int) -> int:
        """Where a column, or its first indicator, stands afterwards."""
        return int(self.widths[:column].sum()) if self.codes else column

    def is_indicator(self, position: int) -> bool:
        """Whether the input at that position is a category's."""
        return (
            bool(self.codes) and self.codes[int(np.searchsorted(self.widths.cumsum(), position, "right"))] is not None
        )

    def categories(self, types: Sequence[FeatureType]) -> list[list[str | None] | None]:
        """`codes` by their names, with None for the gap."""
        return [
            None if own is None else [None if code == GAP else each.categories[code] for code in own]
            for own, each in zip(self.codes, types, strict=False)
        ]

    def apply(self, x: Rows) -> Rows:
        if not self.codes:
            return x
        values = dense(x).copy()
        columns = np.empty(values.shape, np.int32)
        for column, own in enumerate(self.codes):
            columns[:, column] = self.first_input(column)
            if own is not None:
                positions = _positions(own, values[:, column])
                columns[:, column] += np.maximum(positions, 0).astype(np.int32)
                values[:, column] = positions >= 0
        shape = len(values), int(self.widths.sum())
        if shape[0] * shape[1] <= MAX_DENSE_VALUES:
            encoded = np.zeros(shape)
            np.put_along_axis(encoded, columns, values, axis=1)
            return encoded
        from scipy.sparse import csr_array

        starts = np.arange(0, values.size + 1, values.shape[1], dtype=np.int32)
        return csr_array((values.ravel(), columns.ravel(), starts), shape)

    def undo(self, encoded: Rows) -> Rows:
        """The rows with their categories' codes again. All zeros become the code after the last."""
        if not self.codes:
            return encoded
        x = np.empty((encoded.shape[0], len(self.codes)))
        for column, own in enumerate(self.codes):
            first = self.first_input(column)
            block = dense(encoded[:, first : first + int(self.widths[column])])
            if own is None:
                x[:, column] = block[:, 0]
            else:
                codes = np.where(block.any(axis=1), np.array(own)[block.argmax(axis=1)], max(own) + 1)
                x[:, column] = np.where(codes == GAP, np.nan, codes)
        return x


def _codes(column: Floats) -> Ints:
    return np.where(np.isnan(column), GAP, column).astype(np.int64)


def _present(column: Floats) -> tuple[int, ...]:
    """The codes in order, with the gap last. With no rows there is still one."""
    return tuple(sorted(np.unique(_codes(column)).tolist(), key=lambda code: code == GAP)) or (0,)


def _positions(own: tuple[int, ...], column: Floats) -> Ints:
    """Each row's index into `own`, or −1."""
    codes = _codes(column)
    # GAP indexes the last entry, which no category reaches.
    positions = np.full(max(*own, int(codes.max(initial=0))) + 2, -1)
    positions[list(own)] = np.arange(len(own))
    return positions[codes]
