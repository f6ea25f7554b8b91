"""Names for the array types in use."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
# Points, one a row. SciPy's sparse module is slow to import, so it is loaded only for sparse data.
type SparseRows = csr_array[np.float64]
type Rows = Floats | SparseRows

EPSILON = float(np.finfo(np.float64).eps)


def count_of(values: Mask | Floats) -> int:
    """How many are true, or not zero."""
    return int(np.count_nonzero(values))


def largest(values: Floats, otherwise: float = 0.0) -> float:
    """The largest value, or `otherwise` if there are none.

    On a short array this takes a quarter of the time of `max`.
    """
    return float(values[values.argmax()]) if len(values) else otherwise


def rows_where(mask: Mask) -> Ints:
    return mask.nonzero()[0]


def stored_values(rows: Rows) -> Floats:
    return rows if isinstance(rows, np.ndarray) else rows.data
