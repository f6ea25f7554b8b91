"""Refuses too large a table before it is copied. The limits are the program's, so the worker is asked."""

import math
from typing import Any

from svmlab._data import is_sparse
from svmlab._messages import CheckSize
from svmlab._process import ask_worker

# Up to this many values, copying them takes less time than starting the worker.
_SMALL = 1_000_000


def check_size(x: Any) -> None:
    shape: tuple[int, ...] = getattr(x, "shape", ())
    if math.prod(shape) > _SMALL:
        ask_worker(CheckSize(shape[0], math.prod(shape[1:]), x.nnz if is_sparse(x) else None))
