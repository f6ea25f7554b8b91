"""Finding a model's features in a LIBSVM or MAT file, whose columns have numbers and no names."""

from collections.abc import Sequence

import numpy as np

from formats.tables.matrix import LABEL_NAME, Matrix
from solver.arrays import Ints, Rows
from solver.errors import InputError

_MAX_INDEX_DIGITS = 9


def indexed_rows(matrix: Matrix, features: Sequence[str], has_names: bool, label_name: str) -> Rows:
    """The model's features from the file: by index for a model from such a file, else by position.

    A column that LIBSVM text never mentions is zero.
    """
    count = len(features)
    indices = own_indices(features, has_names, label_name)
    if indices is not None and (columns := columns_of_indices(matrix, indices)) is not None:
        return matrix.take(columns)
    if matrix.width == count or (matrix.omits_zeros and matrix.width < count):
        return matrix.take(np.arange(count))
    raise _mismatch(matrix, count)


def own_indices(features: Sequence[str], has_names: bool, label_name: str) -> Ints | None:
    """The indices that features are named after, if they come from such a file."""
    numbers = [name[1:] for name in features]
    if has_names or label_name != LABEL_NAME:
        return None
    if not all(number.isdecimal() and len(number) <= _MAX_INDEX_DIGITS for number in numbers):
        return None
    return np.fromiter(map(int, numbers), np.int64, len(numbers))


def columns_of_indices(matrix: Matrix, indices: Ints) -> Ints | None:
    """Where those indices stand in the file, maybe outside it. None if a MAT file is to be matched by position."""
    has_same_width = matrix.width == len(indices)
    if not matrix.omits_zeros and has_same_width and 0 in indices:
        return None
    first = int(matrix.indices[0])
    columns = indices - first
    if columns.min() >= 0 and columns.max() < matrix.width:
        return columns
    if not matrix.omits_zeros:
        raise _mismatch(matrix, len(indices))
    if has_same_width and isinstance(matrix.x, np.ndarray):
        raise InputError(
            f"The file numbers its features from {first}, but the model's start at {indices[0]}. "
            "Write both files with the same numbering."
        )
    return columns


def _mismatch(matrix: Matrix, count: int) -> InputError:
    return InputError(f"The file has {matrix.width:,} features, which do not match the model's {count:,}.")
