"""LIBSVM's sparse text: a label, then `index:value` for each feature that is not zero."""

import math
import re
from collections.abc import Iterable, Iterator

import numpy as np

from core.text.numbers import POINT
from formats.tables import limits
from formats.tables.cells import as_cells, cell_numbers, usable_numbers
from formats.tables.column import Column
from formats.tables.infer.shapes import PRECOMPUTED
from formats.tables.matrix import LABEL_NAME, Matrix, blank_rows, from_entries, numbered_names
from formats.tables.readers.rows import PADDING
from formats.tables.table import Table
from formats.tables.text import Text
from solver.arrays import Floats, Ints
from solver.errors import InputError

_LABEL = r"[-+]?[\d.][\d.,]*+(?:[eE][-+]?\d+)?|[^\W\d][\w.-]*+"
_LINE = re.compile(rf"(?:({_LABEL})(?:\s++|$))?(?:qid:\S++\s*+)?((?:[0-9]++:[^\s:]++\s*+)*+)")
_SEVERAL_LABELS = re.compile(r"\d+(?:,\d+)+")
_BLOCK_CHARACTERS = 300_000


def is_libsvm(start: str) -> bool:
    """Whether more of the first lines have indexed values than are something else. The last may be cut short."""
    matches = [_LINE.fullmatch(line) for line in _contents(re.sub(r"\s\d+:?\Z", "", start).splitlines())]
    return sum(bool(match and match[2]) for match in matches) > matches.count(None)


def read_libsvm(text: Text) -> Table:
    labels: list[str] = []
    entries = []
    stored = 0
    lines = text.lines()
    while block := lines.readlines(_BLOCK_CHARACTERS):
        parts = [match.groups("") if (match := _LINE.fullmatch(line)) else None for line in _contents(block)]
        entries.append(read_entries([part[1] if part else None for part in parts], len(labels)))
        labels += [part[0] if part else "" for part in parts]
        stored += len(entries[-1][0])
        limits.check_size(len(labels), 0, stored)
    if several := next(filter(_SEVERAL_LABELS.fullmatch, labels), None):
        raise InputError(f"Row {labels.index(several) + 1} has several labels, “{several}”. Give each row one.")

    values, rows, indices = (np.concatenate(arrays) for arrays in zip(*entries, strict=True))
    is_faulty = np.isnan(values)
    # A line that is skipped has no say in the numbering.
    first = int(indices.min(initial=1, where=~is_faulty))
    indices[is_faulty] = first
    width = int(indices.max(initial=1)) + 1 - first
    x = from_entries(values, rows, indices - first, (len(labels), width))
    # Such a file numbers its rows under the index 0, and has a column for each.
    if first == 0 and width == len(labels) + 1 > 2 and np.array_equal(values[indices == 0], np.arange(1, width)):
        raise InputError(f"It holds {PRECOMPUTED}")
    blank_rows(x, rows[is_faulty])
    label = Column(LABEL_NAME, False, as_cells(labels))
    return Table(Matrix(x, numbered_names(first, width), (label,), first), has_names=False, declared_label=width)


def _contents(lines: Iterable[str]) -> Iterator[str]:
    return filter(None, (line.partition("#")[0].strip(PADDING) for line in lines))


def read_entries(lines: list[str | None], first_row: int) -> tuple[Floats, Ints, Ints]:
    """The values, rows and indices of the lines' pairs. A line that is None or has a fault gives only NaN."""
    pairs = ["1:nan" if line is None else line for line in lines]
    words = " ".join(pairs).replace(":", " ").split()
    indices = np.array(words[::2], np.float64)
    values = usable_numbers(cell_numbers(words[1::2], POINT))
    rows = first_row + np.repeat(np.arange(len(pairs)), [line.count(":") for line in pairs])
    if indices.max(initial=0) > limits.MAX_COLUMNS:
        index = int(indices.argmax())
        raise InputError(
            f"Row {rows[index] + 1} has the index {words[2 * index]:.30}, and the limit is {limits.MAX_COLUMNS:,}."
        )
    keys = np.sort(rows * (limits.MAX_COLUMNS + 1) + indices.astype(np.int64))
    with_repeats = keys[1:][np.diff(keys) == 0] // (limits.MAX_COLUMNS + 1)
    values[np.isin(rows, np.concatenate([with_repeats, rows[np.isnan(values)]]))] = math.nan
    return values, rows, indices.astype(np.int64)
