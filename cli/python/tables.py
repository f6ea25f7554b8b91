"""From the caller's columns to a Table, as a reader makes one of a file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from formats.tables import Table, limits
from formats.tables.cells import Cells, usable_numbers
from formats.tables.column import Column, Declared
from formats.tables.matrix import Matrix, from_entries, numbered_names
from formats.tables.table import unique_names
from solver.arrays import Rows
from solver.errors import InputError
from svmlab._messages import Data, Series


def table_of(data: Data, as_matrix: bool = False) -> Table:
    """The features, the label and the weights, in that order. A matrix is taken whole, with no guess at its columns."""
    width = data.shape[1]
    is_sparse = not isinstance(data.x, list | np.ndarray)
    limits.check_size(*data.shape, stored=data.x.nnz if is_sparse else None)
    extra = [series for series in (data.label, data.weights) if series]
    names = tuple(unique_names([*(data.names or numbered_names(1, width)), *(series.name for series in extra)]))
    others = [_label(names[width], data.label)] if data.label else []
    if data.weights:
        others.append(_column(names[-1], data.weights))
    columns: Sequence[Column]
    if not isinstance(data.x, list):
        columns = Matrix(_rows(data.x), names[:width], tuple(others))
    elif as_matrix:
        numbers = [_numbers(_column(name, series)) for name, series in zip(names, data.x, strict=False)]
        columns = Matrix(np.column_stack(numbers), names[:width], tuple(others))
    else:
        columns = (*map(_column, names[:width], data.x, strict=True), *others)
    return Table(columns, data.names is not None, width if data.label else None)


def _rows(x: Any) -> Rows:
    if isinstance(x, np.ndarray):
        return usable_numbers(np.ascontiguousarray(x, np.float64))
    entries = x.astype(np.float64)
    entries.sum_duplicates()
    return from_entries(usable_numbers(entries.data), entries.row, entries.col, entries.shape)


def _numbers(column: Column) -> np.ndarray:
    if not column.is_numeric:
        raise InputError(f"The column “{column.name}” holds no numbers, so the model cannot have been fitted on it.")
    return column.numbers


def _column(name: str, series: Series) -> Column:
    if series.values.dtype.kind == "f":
        column = Column(name, True, series.values)
    else:
        cells = cast(Cells, np.strings.strip(series.values))
        column = Table.from_cells(cells[:, None], [name]).columns[0]
    return replace(column, declared=Declared.CATEGORY) if series.is_category else column


def _label(name: str, series: Series) -> Column:
    """Words are taken as they are, so that each class is one of the caller's values."""
    return Column(name, True, series.values, is_verbatim=series.values.dtype.kind != "f")
