"""The few operations in which dense and sparse rows differ."""

from collections.abc import Sequence

import numpy as np

from solver.arrays import Floats, Ints, Mask, Rows, SparseRows, count_of
from solver.errors import InputError

MAX_DENSE_VALUES = 50_000_000


def products(a: Rows, b: Rows, out: Floats) -> Floats:
    """a bᵀ, written into `out`."""
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.matmul(a, b.T, out=out)
    result = a @ b.T
    out[:] = result if isinstance(result, np.ndarray) else result.toarray()
    return out


def picked(x: Rows, rows: Ints) -> Rows:
    """x[rows], which for short dense rows is several times slower than this."""
    return x.take(rows, axis=0) if isinstance(x, np.ndarray) and x.flags.c_contiguous else x[rows]


def squared_lengths(a: Rows) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", a, a) if isinstance(a, np.ndarray) else a.multiply(a).sum(axis=1))


def duplicate_rows(x: Floats) -> tuple[Ints, Mask]:
    """Rows that may have an equal one, with equal ones together; and which of them is the first of its kind."""
    sums = (x + 0.0).T.copy().view(np.uint64).sum(axis=0)
    order = sums.argsort()
    is_shared = np.zeros(len(x) + 1, np.bool_)
    is_shared[1:-1] = sums[order[1:]] == sums[order[:-1]]
    if not count_of(is_shared):
        return order[:0], is_shared[:0]
    order = order[is_shared[1:] | is_shared[:-1]]
    order = order[np.lexsort(x[order].T)]
    return order, np.concatenate([[True], (x[order[1:]] != x[order[:-1]]).any(axis=1)])


def column_variances(x: Rows) -> Floats:
    """Population variances: exactly 0 for a constant dense column, where rounding the mean would leave a trace."""
    if x.shape[0] == 0:
        return np.zeros(x.shape[1])
    if isinstance(x, np.ndarray):
        return np.asarray((x - x[:1]).var(axis=0))
    return np.asarray(np.maximum(x.multiply(x).mean(axis=0) - x.mean(axis=0) ** 2, 0))


def shifted(x: Rows, origin: Floats) -> Rows:
    """x − origin. Sparse rows always have their origin at zero."""
    return x - origin if count_of(origin) and isinstance(x, np.ndarray) else x


def dense(x: Rows) -> Floats:
    if isinstance(x, np.ndarray):
        return x
    if x.shape[0] * x.shape[1] > MAX_DENSE_VALUES:
        raise InputError(f"This would fill in the zeros of sparse data, to over {MAX_DENSE_VALUES:,} values.")
    return x.toarray()


def with_entries(x: SparseRows, values: Floats) -> SparseRows:
    """The same pattern of entries, with other values."""
    return type(x)((values, x.indices, x.indptr), shape=x.shape)


def like(x: Rows, example: Rows) -> Rows:
    """The same rows, stored in the way that the example is."""
    if isinstance(example, np.ndarray):
        return dense(x)
    return type(example)(x)


def stacked(parts: Sequence[Rows]) -> Rows:
    if isinstance(parts[0], np.ndarray):
        return np.concatenate([dense(part) for part in parts])
    from scipy.sparse import vstack

    return type(parts[0])(vstack([type(parts[0])(part) for part in parts], format="csr"))


def row_hashes_of(x: Rows) -> Floats:
    """Short dense rows that are equal where the given ones are."""
    if isinstance(x, np.ndarray):
        return x
    return np.asarray(x @ np.random.default_rng(0).uniform(1, 2, (x.shape[1], 2)))


def complete_rows(x: Rows) -> Mask:
    """The rows that hold no NaN."""
    return ~np.isnan(np.asarray(x.sum(axis=1), np.float64))
