"""MAT files: the features as `X` and the labels as `y`, or else the one matrix that has a vector to go with it."""

import io
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from formats.tables import limits
from formats.tables.cells import as_cells, number_text, usable_numbers
from formats.tables.column import Column
from formats.tables.matrix import LABEL_NAME, Matrix, from_entries, numbered_names
from formats.tables.table import Table, list_names
from solver.arrays import Rows
from solver.errors import InputError

_HEADER_BYTES = 128
_TAG_BYTES = 8
_ARRAY = 14
_COMPRESSED = 15
_DATA_TYPES = frozenset((*range(1, 8), 9, *range(12, 19)))
_PIECE_BYTES = 16_384
_REAL_KINDS = "biuf"
_TRIAL = """
import io, sys, scipy.io
try:
    variables = scipy.io.matlab.varmats_from_mat(io.BytesIO(sys.stdin.buffer.read()))
except Exception:
    variables = []
for _, file in variables:
    try:
        scipy.io.loadmat(file, spmatrix=False)
    except Exception:
        pass
"""


def read_matlab(data: bytes) -> Table:
    try:
        _check_structure(data)
        x, y, notes = _load(data)
        labels = () if y is None else (_labels(y),)
        # Some toolboxes keep a point in each column.
        features = _features(x.T if labels and x.shape[0] != len(labels[0]) == x.shape[-1] else x)
    except InputError:
        raise
    except Exception:  # SciPy reports damage with a dozen kinds of exception.
        raise InputError("The MAT file is damaged or incomplete.") from None
    count, width = features.shape
    if labels and len(labels[0]) != count:
        raise InputError(f"X has {count:,} rows, but y has {len(labels[0]):,} labels.")
    return Table(Matrix(features, numbered_names(1, width), labels), False, width if labels else None, notes=notes)


def _check_structure(data: bytes) -> None:
    """The file does not state its unpacked size, so each variable is unpacked in pieces, which are not kept."""
    order = "<" if data[_HEADER_BYTES - 2 : _HEADER_BYTES] == b"IM" else ">"
    total = len(data)
    for packed in _compressed_elements(memoryview(data)[_HEADER_BYTES:], order):
        stream = zlib.decompressobj()
        total -= len(packed)
        for start in range(0, len(packed), _PIECE_BYTES):
            total += len(stream.decompress(packed[start : start + _PIECE_BYTES]))
            limits.check_unpacked_bytes(total)
    # Damage can crash SciPy outright. A compressed file has checksums; any other is first tried in another process.
    if struct.unpack_from(f"{order}I", data, _HEADER_BYTES)[0] != _COMPRESSED:
        subprocess.run([sys.executable, "-P", "-c", _TRIAL], input=data, capture_output=True, check=True)


def _compressed_elements(data: memoryview, order: str) -> Iterator[memoryview]:
    """On the way, this checks the tags of the other elements, since SciPy crashes on an unknown type."""
    while data:
        data_type, size = struct.unpack_from(f"{order}II", data)
        if data_type > 0xFFFF:  # A small element lies within its tag.
            data_type = data_type & 0xFFFF
            size = 0
        content = data[_TAG_BYTES : _TAG_BYTES + size]
        if data_type not in _DATA_TYPES or len(content) < size:
            raise ValueError
        if data_type == _COMPRESSED:
            yield content
        elif data_type == _ARRAY:
            yield from _compressed_elements(content, order)
        padding = 0 if data_type == _COMPRESSED else -size % _TAG_BYTES
        data = data[_TAG_BYTES + size + padding :]


def _load(data: bytes) -> tuple[Any, Any, tuple[str, ...]]:
    """The features, the labels or None, and a note if they were guessed."""
    from scipy.io import loadmat
    from scipy.io.matlab import varmats_from_mat

    # One at a time, since SciPy cannot list a file that has one of MATLAB's objects, such as a string, in it.
    source: Any = io.BytesIO(data)
    variables: list[tuple[str, Any]] = list(varmats_from_mat(source))
    files = {name: file for name, file in variables if name.isidentifier() and name != "None"}

    def load(name: str) -> Any:
        return loadmat(files[name], spmatrix=False)[name]

    x_name, y_name = (next((name for name in names if name in files), "") for names in ("Xx", "yY"))
    if x_name and y_name:
        return load(x_name), load(y_name), ()
    values = {name: load(name) for name in files}
    matrices = [x_name] if x_name else [name for name, value in values.items() if _is_matrix(value)]
    vectors = {name: value.size for name, value in values.items() if _is_vector(value)}
    pairs = [(x, y) for x in matrices for y, length in vectors.items() if x != y and length in values[x].shape]
    pairs = [(x, y) for x, y in pairs if vectors[y] == values[x].shape[0]] or pairs
    if len(pairs) == 1:
        ((x_name, y_name),) = pairs
        return values[x_name], values[y_name], (f"Took “{x_name}” as the features and “{y_name}” as the labels.",)
    if len(matrices) == 1 and not pairs:
        return values[matrices[0]], None, ()
    raise InputError(
        "A MAT file needs the features as X and the labels as y, or else just one matrix with a vector of its length. "
        f"This one has {list_names(list(files)) or 'no such variables'}."
    )


def _is_matrix(value: Any) -> bool:
    return bool(value.ndim == 2 and min(value.shape) > 1 and value.dtype.kind in _REAL_KINDS)


def _is_vector(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.size == max(value.shape) > 1 and value.dtype.kind in "biufUO"


def _features(x: Any) -> Rows:
    if x.ndim != 2 or x.dtype.kind not in _REAL_KINDS or 0 in x.shape:
        raise InputError("X must be a matrix of real numbers, with a row for each point.")
    if isinstance(x, np.ndarray):
        limits.check_size(*x.shape)
        return usable_numbers(np.ascontiguousarray(x, np.float64))
    x.check_format()
    if (np.diff(x.indptr) < 0).any():  # SciPy does not check this where the last entry is 0, and then crashes.
        raise ValueError
    entries = x.tocoo()
    return from_entries(usable_numbers(entries.data.astype(np.float64)), entries.row, entries.col, x.shape)


def _labels(y: Any) -> Column:
    if sum(length > 1 for length in y.shape) > 1 or 0 in y.shape:
        raise InputError(f"y is {' × '.join(map(str, y.shape))}, but must be one row or one column of labels.")
    limits.check_size(max(y.shape), 1)
    values = (y if isinstance(y, np.ndarray) else y.toarray()).ravel()
    if values.dtype.kind in _REAL_KINDS:
        return Column(LABEL_NAME, False, values.astype(np.float64))
    if values.dtype.kind not in "UO":
        raise InputError("y must hold real numbers or text. Convert it with double(y) or cellstr(y).")
    return Column(LABEL_NAME, False, as_cells([_label_text(np.ravel(value).tolist()) for value in values]))


def _label_text(contents: list[str | float]) -> str:
    """An element of a cell array is an array again."""
    if len(contents) != 1:
        return ""
    return contents[0].strip() if isinstance(contents[0], str) else number_text(float(contents[0]))
