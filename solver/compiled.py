"""How inner loops are compiled, and the two loops that the others are built from."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

from solver.arrays import Floats

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a loop that Python calls."""
    # Numba's cache watches only the function's own file, so those of its helpers go into the name it is kept under.
    helpers = (value.py_func for value in function.__globals__.values() if hasattr(value, "py_func"))
    sources = sorted({__file__, *(each.__code__.co_filename for each in helpers)})
    function.__qualname__ += f"_{zlib.crc32(b''.join(Path(name).read_bytes() for name in sources)):x}"
    return cast(Function, njit(cache=True, **_OPTIONS)(function))


def helper(function: Function, **options: Any) -> Function:
    """For a loop that only compiled code calls. Without a Python wrapper it compiles in half the time."""
    options |= {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))


def _vectorised(function: Function) -> Function:
    return helper(function, fastmath={"reassoc", "contract"})


@_vectorised
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for k in range(len(left)):
        total += left[k] * right[k]
    return total


@_vectorised
def subtract_multiple(target: Floats, factor: float, source: Floats) -> None:
    for k in range(len(target)):
        target[k] -= factor * source[k]
