"""Fills the gaps in columns of numbers with the training rows' medians."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from solver.arrays import Floats, Rows
from solver.rows import dense


@dataclass(frozen=True)
class GapFilling:
    """`medians` has one for each column, and None for a category, whose gaps get an indicator.

    With no medians at all, gaps cannot be filled.
    """

    medians: tuple[float | None, ...] = ()

    @classmethod
    def fitted(cls, x: Floats, is_category: Sequence[bool]) -> Self:
        return cls(tuple(None if skips else _median(column) for column, skips in zip(x.T, is_category, strict=True)))

    def of_columns(self, columns: Sequence[int]) -> Self:
        return type(self)(tuple(self.medians[k] for k in columns)) if self.medians else self

    def apply(self, x: Rows) -> Rows:
        if not self.medians:
            return x
        is_gap = np.isnan(x := dense(x))
        return np.where(is_gap, np.array(self.medians, np.float64), x) if is_gap.any() else x


def _median(column: Floats) -> float:
    present = column[~np.isnan(column)]
    return float(np.median(present)) if len(present) else 0.0
