"""Lists of numbers in a stored file, as NumPy arrays."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.errors import InputError

# Beyond what training gives, and small enough to be squared.
MAX_NUMBER = 1e150
# The window's thread waits for the whole of a call into C, and does so hundreds of times in one painting.
NUMBERS_AT_ONCE = 300

Number = Annotated[float, msgspec.Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]


class Array:
    """A field of a schema that lists numbers, or rows of them. Its getters check the shape, which others set."""

    def __init__(self, items: object, may_have_gaps: bool = False) -> None:
        if not isinstance(items, list):
            raise InputError("must be a list")
        try:
            parts = [_numbers(piece, may_have_gaps) for piece in pieces(items)]
            self._values = np.concatenate(parts) if items else np.zeros(0, np.int64)
        except InputError:
            raise
        except ValueError, TypeError:
            raise InputError("has rows that differ in length") from None

    def __len__(self) -> int:
        return len(self._values)

    def floats(self, key: str, *shape: int) -> Floats:
        """The numbers, which must have that shape. -1 stands for any length."""
        values = self._values if len(self) else np.zeros((0, *shape[1:]))
        if values.ndim != len(shape) or any(want not in (-1, n) for want, n in zip(shape, values.shape, strict=True)):
            raise InputError(f'"{key}" has the wrong size.')
        return values.astype(np.float64)

    def integers(self, key: str, length: int, minimum: int, maximum: int) -> Ints:
        """The numbers, which must be that many, whole, and within the range."""
        self.floats(key, length)
        if self._values.dtype.kind != "i" or ((self._values < minimum) | (self._values > maximum)).any():
            raise InputError(f'"{key}" must be whole numbers from {minimum} to {maximum}.')
        return self._values.astype(np.int64)


class StoredRows:
    """A field of a schema that holds points: rows with null for a gap, or the sparse rows of `encode_rows`."""

    def __init__(self, content: object) -> None:
        self._is_sparse = isinstance(content, dict)
        if isinstance(content, dict):
            self._values = Array(content.get("values"))
            self._columns = Array(content.get("columns"))
            self._starts = Array(content.get("starts"))
        else:
            self._values = Array(content, may_have_gaps=True)

    def rows(self, key: str, width: int) -> Rows:
        """The points, which must have that many columns."""
        if not self._is_sparse:
            return self._values.floats(key, -1, width)
        from scipy.sparse import csr_array

        values = self._values.floats("values", -1)
        columns = self._columns.integers("columns", len(values), 0, width - 1)
        starts = self._starts.integers("starts", -1, 0, len(values))
        if len(starts) == 0 or starts[0] != 0 or starts[-1] != len(values) or (np.diff(starts) < 0).any():
            raise InputError('"starts" must ascend from 0 to the number of values.')
        rows: csr_array[np.float64] = csr_array((values, columns, starts), (len(starts) - 1, width))
        rows.sum_duplicates()
        return rows


def _numbers(items: list[Any], may_have_gaps: bool) -> np.ndarray:
    values = np.array(items)
    if may_have_gaps and values.dtype == object and (is_gap := np.equal(values, np.array(None))).any():
        return np.where(is_gap, np.nan, _numbers(np.where(is_gap, 0, values).tolist(), may_have_gaps=False))
    if values.dtype.kind not in "if" or not np.isfinite(values).all():
        raise InputError("holds something that is not a number")
    if np.abs(values).max(initial=0) > MAX_NUMBER:
        raise InputError(f"must stay within ±{MAX_NUMBER:g}")
    return values


def decode_array(field_type: type[Array | StoredRows], content: object) -> Array | StoredRows:
    """Make one of the two fields above, for msgspec."""
    return field_type(content)


def encode_rows(rows: Rows) -> object:
    if isinstance(rows, np.ndarray):
        return rows
    return {"starts": rows.indptr, "columns": rows.indices, "values": rows.data}


def pieces(rows: list[Any] | np.ndarray) -> Iterator[Any]:
    """The rows, a few hundred numbers at a time."""
    width = len(rows[0]) if len(rows) and isinstance(rows[0], list | np.ndarray) else 1
    step = 1 + NUMBERS_AT_ONCE // max(width, 1)
    return (rows[start : start + step] for start in range(0, len(rows), step))
