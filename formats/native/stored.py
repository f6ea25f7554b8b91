"""Versioned JSON files, read as plain data with every value checked."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from core.text.notation import one_line, shortened
from solver.arrays import Floats, Ints, Rows
from solver.errors import InputError
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary

Value = TypeVar("Value")

MAX_BYTES = 2_000_000_000
# Beyond what training gives, and small enough to be squared.
LARGEST_NUMBER = 1e150
LONGEST_REASON = 600
# The window's thread waits for the whole of a call into C, and does so hundreds of times in one painting.
NUMBERS_AT_ONCE = 300

_SURROGATE = re.compile("[\ud800-\udfff]")


class Record:
    """A JSON object whose getters refuse a missing or ill-typed value, by name."""

    def __init__(self, values: object, name: str = "the file") -> None:
        if not isinstance(values, dict):
            raise InputError(f"{name} must be an object.")
        _check_characters(values)
        self.values: dict[str, Any] = values

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def get(self, key: str, kind: type[Value]) -> Value:
        value = self.values.get(key)
        if type(value) is not kind:
            raise InputError(f'"{key}" is missing, or is not of the type {kind.__name__}.')
        _check_characters([value] if isinstance(value, str) else [])
        return value

    def number(self, key: str) -> float:
        value = self.values.get(key)
        if type(value) not in (int, float) or not math.isfinite(self.values[key]):
            raise InputError(f'"{key}" is missing, or is not a number.')
        _check_size(key, abs(self.values[key]))
        return float(self.values[key])

    def record(self, key: str) -> "Record":
        return Record(self.values.get(key), f'"{key}"')

    def records(self, key: str) -> list["Record"]:
        return [Record(item, f'Each of "{key}"') for item in self.get(key, list)]

    def names(self, key: str) -> tuple[str, ...]:
        names = self.get(key, list)
        if not all(isinstance(name, str) for name in names):
            raise InputError(f'"{key}" must list text.')
        _check_characters(names)
        return tuple(names)

    def numbers(self, key: str, *shape: int) -> Floats:
        """-1 in the shape stands for any length."""
        return self._array(key, "if", shape).astype(np.float64)

    def integers(self, key: str, length: int, least: int, most: int) -> Ints:
        array = self._array(key, "i", (length,)).astype(np.int64)
        if ((array < least) | (array > most)).any():
            raise InputError(f'"{key}" must be whole numbers from {least} to {most}.')
        return array

    def rows(self, key: str, columns: int) -> Rows:
        """A list of rows, or the compressed sparse rows that `encode_rows` writes."""
        if not isinstance(self.values.get(key), dict):
            return self.numbers(key, -1, columns)
        from scipy.sparse import csr_array

        sparse = self.record(key)
        values = sparse.numbers("values", -1)
        places = sparse.integers("columns", len(values), 0, columns - 1)
        starts = sparse.integers("starts", -1, 0, len(values))
        if len(starts) == 0 or starts[0] != 0 or starts[-1] != len(values) or (np.diff(starts) < 0).any():
            raise InputError('"starts" must ascend from 0 to the number of values.')
        rows: csr_array[np.float64] = csr_array((values, places, starts), (len(starts) - 1, columns))
        rows.sum_duplicates()
        return rows

    def _array(self, key: str, kinds: str, shape: tuple[int, ...]) -> np.ndarray:
        items = self.get(key, list)
        try:
            pieces = [np.array(piece) for piece in _pieces(items)]
            array = np.concatenate(pieces) if items else np.zeros((0, *shape[1:]), np.int64)
        except (ValueError, TypeError):
            raise InputError(f'The rows of "{key}" differ in length.') from None
        has_shape = array.ndim == len(shape) and all(
            want in (-1, n) for want, n in zip(shape, array.shape, strict=True)
        )
        if not has_shape or array.dtype.kind not in kinds or not np.isfinite(array).all():
            raise InputError(f'"{key}" has the wrong size, or holds something that is not a number.')
        _check_size(key, np.abs(array).max(initial=0))
        return array


def encode(kind: str, version: int, content: dict[str, Any]) -> bytes:
    """One top-level key a line."""
    entries = {"format": f"svmlab-{kind}", "version": version, **content}
    lines = (f' "{key}": {_json(value)}' for key, value in entries.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _json(value: object) -> str:
    """As `json.dumps` writes it, but an array in pieces."""
    if isinstance(value, np.ndarray):
        return "[" + ", ".join(json.dumps(piece.tolist(), allow_nan=False)[1:-1] for piece in _pieces(value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(key)}: {_json(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_json, value)) + "]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _pieces(rows: list[Any] | np.ndarray) -> Iterator[Any]:
    width = len(rows[0]) if len(rows) and isinstance(rows[0], list | np.ndarray) else 1
    step = 1 + NUMBERS_AT_ONCE // max(width, 1)
    return (rows[start : start + step] for start in range(0, len(rows), step))


def _check_size(key: str, size: float) -> None:
    if size > LARGEST_NUMBER:
        raise InputError(f'"{key}" must stay within ±{LARGEST_NUMBER:g}.')


def _check_characters(texts: Iterable[str]) -> None:
    """JSON can spell half a character, which no file could then be written with."""
    if any(not text.isascii() and _SURROGATE.search(text) for text in texts):
        raise InputError("a name or a text holds a damaged character.")


def read(path: Path, kind: str, newest_version: int, decode: Callable[[Record], Value]) -> Value:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES // 10**9} GB.")
        # A call into Python for each number lets the window's thread in.
        record = Record(json.loads(path.read_bytes(), parse_float=lambda text: float(text)))
        if record.values.get("format") != f"svmlab-{kind}":
            raise InputError(f'its "format" is not "svmlab-{kind}".')
        if (version := record.get("version", int)) > newest_version:
            raise InputError(f"it has format version {version}, from a newer SVM Lab. Update the program to open it.")
        return decode(record)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"Cannot open {path.name} as an SVM Lab {kind}: {_brief(error)}") from error
    except (ValueError, RecursionError, OverflowError) as error:
        raise InputError(f"Cannot open {path.name} as an SVM Lab {kind}: it is damaged ({error}).") from error


def _brief(error: InputError) -> str:
    """It may quote the file, at any length."""
    return one_line(shortened(str(error), LONGEST_REASON))


def decode_kind(record: Record) -> dict[str, Any]:
    """The fields of Settings that choose the kind of SVM. Version 1 knew only C-SVC, and has none."""
    if not record.has("kind"):
        return {}
    return {"kind_name": record.get("kind", str), "nu": record.number("nu"), "epsilon": record.number("epsilon")}


def encode_scaling(scaling: Scaling) -> dict[str, Any]:
    return {"kind": scaling.kind, "offsets": scaling.offsets, "widths": scaling.widths}


def decode_scaling(record: Record, features: int) -> Scaling:
    kind = record.get("kind", str)
    offsets, widths = (record.numbers(key, 0 if kind == "none" else features) for key in ("offsets", "widths"))
    return Scaling(kind, tuple(offsets.tolist()), tuple(widths.tolist()))


def encode_rows(rows: Rows) -> object:
    if isinstance(rows, np.ndarray):
        return rows
    return {"starts": rows.indptr, "columns": rows.indices, "values": rows.data}


def encode_vocabulary(vocabulary: Vocabulary | None) -> dict[str, Any] | None:
    return None if vocabulary is None else {"words": vocabulary.words, "idf": vocabulary.idf}


def decode_vocabulary(parent: Record) -> Vocabulary | None:
    if not parent.has("vocabulary"):
        return None
    record = parent.record("vocabulary")
    words = record.names("words")
    idf = record.numbers("idf", len(words))
    if not words or not 0 < idf.min() <= idf.max() < 1000:
        raise InputError('"vocabulary" needs words, each with a positive "idf".')
    return Vocabulary(words, idf)
