"""How inner loops are compiled, and the two loops that the others are built from."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

from solver.arrays import Floats

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a loop that Python calls."""
    return cast(Function, njit(cache=True, **_OPTIONS)(function))


def helper(function: Function, **options: Any) -> Function:
    """For a loop that only compiled code calls. Without a Python wrapper it compiles in half the time."""
    return cast(Function, njit(**_OPTIONS | options | {"no_cpython_wrapper": True})(function))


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
