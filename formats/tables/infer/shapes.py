"""Tables that are not simply a row for each point: a one-hot label, a sum, samples in columns, or a kernel matrix."""

import re
from dataclasses import replace
from itertools import chain

import numpy as np

from formats.tables.cells import as_cells, is_number, is_word
from formats.tables.column import Column, Declared
from formats.tables.infer.guessing import is_label_name, one_hot_group
from formats.tables.table import Table, list_names
from solver.arrays import Floats, Rows
from solver.errors import InputError

PRECOMPUTED = "a precomputed kernel or distance matrix, and SVM Lab needs the features that it was made from."

_PREFIXED = re.compile(r"(.+?)[-_.:= ]+(.+)")
_MIN_SAMPLES = 4
_MIN_SUMMED_ROWS = 8
_MIN_MATRIX_SIDE = 6
_SAMPLES_TO_JUDGE_BY = 200


def with_one_hot_label_joined(table: Table) -> Table:
    """The table with a last column `class` of `cat` and `dog`, if it has the columns `class_cat` and `class_dog`."""
    if table.matrix or table.declared_label is not None:
        return table
    parts = [_PREFIXED.fullmatch(name) for name in table.names]
    indices = tuple(index for index, part in enumerate(parts) if part and is_label_name(part[1]))
    matches = [part for index in indices if (part := parts[index])]
    prefixes = {match[1] for match in matches}
    if len(prefixes) != 1 or table.find(matches[0][1]) is not None or one_hot_group(table, indices[0]) != indices:
        return table
    values = np.column_stack([flags for index in indices if (flags := table.columns[index].flags) is not None])
    classes = as_cells([*(match[2] for match in matches), ""])
    cells = classes[np.where(values.sum(axis=1) == 1, values.argmax(axis=1), -1)]
    columns = list(table.columns)
    for index in indices:
        columns[index] = replace(columns[index], declared=Declared.PART_OF_LABEL)
    columns.append(Column(matches[0][1], True, cells))
    note = f"Joined {list_names([table.names[index] for index in indices])} into the label “{matches[0][1]}”."
    return replace(table, columns=tuple(columns), declared_label=len(columns) - 1, notes=(*table.notes, note))


def without_sum_row(table: Table) -> Table:
    """The table with its last row emptied, if that has no word to say so but holds the sums of the others."""
    last = len(table) - 1
    if table.matrix or table.held_out is not None or last < _MIN_SUMMED_ROWS:
        return table
    numeric = (column for column in table.columns if is_number(column.texts(last, last + 1)[0]))
    first = next(numeric, None)
    if first is None or not all(_ends_in_its_sum(column.numbers) for column in chain([first], numeric)):
        return table
    columns = tuple(replace(column, content=as_cells([*column.texts(0, last), ""])) for column in table.columns)
    return replace(table, columns=columns, notes=(*table.notes, f"Took row {last + 1} for the sum of the others."))


def _ends_in_its_sum(values: Floats) -> bool:
    largest = np.nanmax(np.abs(values[:-1]), initial=0)
    return bool(abs(values[-1]) > 2 * largest and np.isclose(values[-1], np.nansum(values[:-1]), rtol=1e-3))


def refuse_samples_in_columns(table: Table) -> None:
    """Refuse a table whose first column names the features, and which has the classes in a row."""
    if table.matrix or len(table.columns) <= _MIN_SAMPLES or table.columns[0].is_numeric:
        return
    first = table.columns[0]
    others = table.columns[1:_SAMPLES_TO_JUDGE_BY]
    if len(first.words.filled) < first.filled_count or not all(column.is_numeric for column in others):
        return
    # Names that repeat were numbered, to tell them apart.
    rows = [(table.names[0], [re.sub(r" \(\d+\)$", "", column.name) for column in others])] if table.has_names else []
    ends = {*range(min(3, len(table))), len(table) - 1}
    rows += [(first.texts(row, row + 1)[0], [column.texts(row, row + 1)[0] for column in others]) for row in ends]
    for name, cells in rows:
        are_classes = all(map(is_word, cells)) or (is_label_name(name) and all(map(is_number, cells)))
        if are_classes and 2 <= len(set(cells)) <= len(cells) / 2:
            raise InputError(
                f"The table seems to have its samples in columns, with their classes in the row “{name:.40}”. "
                "Transpose it, so that each sample is a row."
            )


def refuse_kernel_matrix(x: Rows) -> None:
    """Refuse features that are square and symmetric, with more than a diagonal."""
    if not isinstance(x, np.ndarray) or not _MIN_MATRIX_SIDE <= x.shape[0] == x.shape[1]:
        return
    if np.count_nonzero(x) > x.size / 2 and np.allclose(x, x.T, rtol=1e-5, atol=0):
        raise InputError(f"The features are a square, symmetric table. That looks like {PRECOMPUTED}")
