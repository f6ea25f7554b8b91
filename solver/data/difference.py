"""One dataset as its difference from another, which after an edit is a few rows."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from solver.arrays import Ints, Mask, stored_values
from solver.data.dataset import ROW_FIELDS, Dataset, find_ids
from solver.rows import stacked


class Splice(NamedTuple):
    """Turns one array into another: drop the rows `dropped`, and put `values` in so that they land at `inserted`."""

    dropped: Ints
    inserted: Ints
    values: Any

    def apply(self, base: Any) -> Any:
        kept = np.delete(np.arange(base.shape[0]), self.dropped)
        is_inserted = np.zeros(len(kept) + len(self.inserted), np.bool_)
        is_inserted[self.inserted] = True
        sources = np.empty(len(is_inserted), np.int64)
        sources[~is_inserted] = kept
        sources[is_inserted] = base.shape[0] + np.arange(len(self.inserted))
        return stacked([base, self.values])[sources]


@dataclass(frozen=True)
class Difference:
    """What a base dataset lacks to be the target.

    `header` is the target with no points. A field is in `splices` if some of its rows changed, in `whole` if its
    columns did, and in neither if the two datasets share it.
    """

    header: Dataset
    splices: dict[str, Splice]
    whole: dict[str, Any]

    @classmethod
    def between(cls, base: Dataset, target: Dataset) -> Self:
        base_rows, is_shared = find_ids(base.ids, target.ids)
        splices = {}
        whole = {}
        for name in ROW_FIELDS:
            if getattr(base, name) is getattr(target, name):
                continue
            old = _array(base, name)
            new = _array(target, name)
            if old is None or type(old) is not type(new) or old.shape[1:] != new.shape[1:]:
                whole[name] = new
                continue
            is_kept = is_shared.copy()
            is_kept[is_shared] = _equal_rows(_rows(old, base_rows[is_shared]), _rows(new, np.flatnonzero(is_shared)))
            dropped = np.delete(np.arange(len(base)), base_rows[is_kept])
            inserted = np.flatnonzero(~is_kept)
            splices[name] = Splice(dropped, inserted, new[inserted])
        return cls(target.subset(np.empty(0, np.int64)), splices, whole)

    def apply(self, base: Dataset) -> Dataset:
        fields = {name: getattr(base, name) for name in ROW_FIELDS} | self.whole
        fields |= {name: splice.apply(_array(base, name)) for name, splice in self.splices.items()}
        if isinstance(fields["texts"], np.ndarray):
            fields["texts"] = tuple(fields["texts"])
        return replace(self.header, **fields)

    @property
    def nbytes(self) -> int:
        arrays = [*self.whole.values(), *(array for splice in self.splices.values() for array in splice)]
        return sum(_nbytes(array) for array in arrays if array is not None)


def _array(dataset: Dataset, name: str) -> Any:
    values = getattr(dataset, name)
    return np.array(values, object) if isinstance(values, tuple) else values


def _rows(array: Any, rows: Ints) -> Any:
    """`rows` ascend, so as many as the array has are all of them, and need no copy."""
    return array if len(rows) == array.shape[0] else array[rows]


def _equal_rows(one: Any, other: Any) -> Mask:
    are_equal = np.ones(one.shape[0], np.bool_)
    differs = one != other
    if isinstance(one, np.ndarray) and one.dtype.kind == "f":
        differs &= ~(np.isnan(one) & np.isnan(other))
    are_equal[differs.nonzero()[0]] = False
    return are_equal


def _nbytes(array: Any) -> int:
    if not isinstance(array, np.ndarray):
        return int(stored_values(array).nbytes + array.indices.nbytes + array.indptr.nbytes)
    if array.dtype == object:
        return array.nbytes + sum(map(len, array))
    return array.nbytes
