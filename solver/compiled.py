"""How inner loops are compiled, and the few loops that the others are built from."""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba import njit
from numba.core import caching, event, serialize

from solver.arrays import Floats, Ints

# Every option for Numba is in this file, and so is every use of its private parts.
_OPTIONS: dict[str, Any] = {
    # The window's thread runs while a loop does.
    "nogil": True,
    # A division by zero gives inf or NaN, so no check stands in the way of vectorising.
    "error_model": "numpy",
    # Private. No C code calls a loop, and the wrapper for that takes time to compile.
    "no_cfunc_wrapper": True,
    # Private. No loop allocates, and without Numba's reference counts a slice costs nothing.
    "_nrt": False,
    # Only fused multiply-adds. The other liberties would break the tests for inf, and the order of sums.
    "fastmath": {"contract"},
}


class _Compiling(event.Listener):
    """Numba compiles a loop at its first use ever, and a helper within that."""

    depth = 0

    def on_start(self, _: object) -> None:
        self.depth += 1

    def on_end(self, _: object) -> None:
        self.depth -= 1


_compiling = _Compiling()
event.register("numba:compile", _compiling)  # type: ignore[no-untyped-call]


def is_compiling() -> bool:
    return _compiling.depth > 0


class _CheckedFiles:
    """A file for each signature of a loop, led by a checksum. Numba's have none, so damaged code would be run."""

    def __init__(self, stem: Path, source_stamp: object) -> None:
        self._stem = stem
        self._version = repr((numba.__version__, source_stamp)).encode()

    def load(self, key: object) -> object | None:
        """None for a file that is missing, damaged or stale. Numba then compiles the loop, and saves over it."""
        try:
            with self._path(key).open("rb") as file:
                checksum = file.read(hashlib.sha256().digest_size)
                payload = file.read()
        except OSError:
            return None
        if checksum != self._checksum(key, payload):
            return None
        code: object = pickle.loads(payload)
        return code

    def save(self, key: object, code: object) -> None:
        payload = serialize.dumps(code)  # type: ignore[no-untyped-call]
        self._path(key).write_bytes(self._checksum(key, payload) + payload)

    def _path(self, key: object) -> Path:
        return Path(f"{self._stem}.{zlib.crc32(repr(key).encode()):08x}.nbc")

    def _checksum(self, key: object, payload: bytes) -> bytes:
        return hashlib.sha256(self._version + repr(key).encode() + payload).digest()


class _Cache(caching.FunctionCache):
    """Numba's cache, in which a damaged file or a failed write costs only a compilation."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        stem = Path(self.cache_path, self._impl.filename_base)
        self._cache_file: Any = _CheckedFiles(stem, self._impl.locator.get_source_stamp())

    def load_overload(self, sig: object, target_context: object) -> object:
        # Numba's first loads all that it needs to compile, which is half of a launch. These loops call none of it.
        return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a loop that Python calls, and cache it on disk."""
    # Numba's cache watches only the function's own file, so those of its helpers go into the name it is kept under.
    sources = sorted(_files_behind(function, {__file__}))
    function.__qualname__ += f"_{zlib.crc32(b''.join(Path(name).read_bytes() for name in sources)):x}"
    loop = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written to, so every launch compiles
        # Numba has no public way to give a loop another cache.
        loop._cache = _Cache(function)
    return cast(Function, loop)


def _files_behind(function: Callable[..., Any], found: set[str]) -> set[str]:
    for value in function.__globals__.values():
        if hasattr(value, "py_func") and (name := value.py_func.__code__.co_filename) not in found:
            found.add(name)
            _files_behind(value.py_func, found)
    return found


def helper[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    """Compile a loop that only compiled code calls."""
    # A private option. Without a Python wrapper it compiles in half the time.
    options = _OPTIONS | {"no_cpython_wrapper": True} | options
    return cast(Function, njit(**options)(function))


def summing[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a helper that may add its terms in any order."""
    return helper(function, fastmath={"reassoc", "contract"})


@summing
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for k in range(len(left)):
        total += left[k] * right[k]
    return total


@helper
def subtract_multiple(target: Floats, factor: float, source: Floats) -> None:
    for k in range(len(target)):
        target[k] -= factor * source[k]


@helper
def subtract_rows(target: Floats, weights: Floats, matrix: Floats, rows: Ints, column: int | np.int64) -> None:
    """target −= Σₖ weights[k] · matrix[rows[k], column:]. Four rows at a time save most of the writes."""
    whole = len(rows) - len(rows) % 4
    for k in range(0, whole, 4):
        a = matrix[rows[k], column:]
        b = matrix[rows[k + 1], column:]
        c = matrix[rows[k + 2], column:]
        d = matrix[rows[k + 3], column:]
        wa = weights[k]
        wb = weights[k + 1]
        wc = weights[k + 2]
        wd = weights[k + 3]
        for j in range(len(target)):
            target[j] -= wa * a[j] + wb * b[j] + wc * c[j] + wd * d[j]
    for k in range(whole, len(rows)):
        subtract_multiple(target, weights[k], matrix[rows[k], column:])


def plain(array: Floats) -> Floats:
    """Writable and in row order. Numba compiles a loop anew for an array of any other kind."""
    return array if array.flags.carray else array.copy()
