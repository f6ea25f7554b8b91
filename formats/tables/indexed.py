"""Finding a model's features in a LIBSVM or MAT file, whose columns have numbers and no names."""

from collections.abc import Sequence

import numpy as np

from formats.tables.matrix import LABEL_NAME, Matrix
from solver.arrays import Rows
from solver.errors import InputError


def indexed_rows(matrix: Matrix, features: Sequence[str], has_names: bool, label_name: str) -> Rows:
    """By index for a model from such a file, else by position. A column that LIBSVM text never mentions is zero."""
    count = len(features)
    is_indexed = not has_names and label_name == LABEL_NAME and all(name[1:].isdecimal() for name in features)
    omits_zeros = matrix.first_index is not None
    if is_indexed and (omits_zeros or matrix.width != count or "x0" not in features):
        first = 1 if matrix.first_index is None else matrix.first_index
        places = np.fromiter((int(name[1:]) - first for name in features), np.int64, count)
        if places.min() >= 0 and places.max() < matrix.width:
            return matrix.take(places)
        if omits_zeros and matrix.width == count and isinstance(matrix.x, np.ndarray):
            raise InputError(
                f"The file numbers its features from {first}, but the model's start at {features[0][1:]}. "
                "Write both files with the same numbering."
            )
        if omits_zeros:
            return matrix.take(places)
    elif matrix.width == count or (omits_zeros and matrix.width < count):
        return matrix.take(np.arange(count))
    raise InputError(f"The file has {matrix.width:,} features, which do not match the model's {count:,}.")
