"""ARFF files. SciPy's reader is no use here: it fails on strings, accents, sparse rows, KEEL's lines and any typo."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from core.text.numbers import POINT
from formats.tables import limits
from formats.tables.cells import as_cells, cell_numbers, usable_numbers
from formats.tables.column import Column, Declared
from formats.tables.infer.layout import Row
from formats.tables.matrix import Matrix, blank_rows, from_entries
from formats.tables.readers.arff_header import Attribute, comma_values, read_header, spaced_values
from formats.tables.readers.rows import FIRST_ROWS, PADDING, collect
from formats.tables.table import Table, unique_names
from formats.tables.text import Text

_WEIGHT = re.compile(r",\s*\{\s*([-+\d.eE]+)\s*\}$")
_SPARSE_ROWS_AT_ONCE = 500


def read_arff(text: Text) -> Table:
    lines = _contents(text)
    attributes, label = read_header(lines)
    first_lines = list(islice(lines, FIRST_ROWS))
    weights: dict[int, str] = {}
    lines = _without_weights(chain(first_lines, lines), weights)
    if any(line.startswith("{") for line in first_lines):
        return _with_weights(_sparse_table(lines, attributes, label), weights)
    nominal = [(index, attribute) for index, attribute in enumerate(attributes) if attribute.values]
    rows = (_checked(_dense_row(line, len(attributes)), nominal) for line in lines)
    max_rows = min(sum(1 for _ in _contents(text)) - len(attributes), limits.MAX_VALUES // len(attributes))
    table = Table.from_cells(collect(rows, max_rows, len(attributes)), [attribute.name for attribute in attributes])
    columns = tuple(map(_declared, table.columns, attributes, strict=True))
    return _with_weights(replace(table, columns=columns, declared_label=label, notes=text.notes), weights)


def _declared(column: Column, attribute: Attribute) -> Column:
    return (
        column.as_nominal(attribute.values)
        if attribute.values
        else replace(column, declared_date_order=attribute.date_order)
    )


def _without_weights(lines: Iterator[str], weights: dict[int, str]) -> Iterator[str]:
    """`weights` gets the weight that ends a line, by its row."""
    for row, line in enumerate(lines):
        if line.endswith("}") and (weight := _WEIGHT.search(line)):
            weights[row] = weight[1]
            line = line[: weight.start()]
        yield line


def _with_weights(table: Table, weights: dict[int, str]) -> Table:
    """With a last column of weights, if any row has one."""
    if not weights:
        return table
    *_, name = unique_names([*table.names, "instance weight"])
    cells = as_cells([weights.get(row, "1") for row in range(len(table))])
    column = Column(name, True, cells, declared=Declared.WEIGHTS)
    if table.matrix:
        return replace(table, columns=replace(table.matrix, others=(*table.matrix.others, column)))
    return replace(table, columns=(*table.columns, column))


def _contents(text: Text) -> Iterator[str]:
    return (content for line in text.lines() if (content := line.strip(PADDING)) and content[0] != "%")


def _dense_row(line: str, width: int) -> Row:
    """Empty cells, to be skipped, if the line has another number of values."""
    row = comma_values(line)
    if len(row) != width and (len(row) == 1 or not row[-1]):
        row = spaced_values(line)
    return row if len(row) == width else [""] * width


def _checked(row: Row, nominal: Sequence[tuple[int, Attribute]]) -> Row:
    for index, attribute in nominal:
        row[index] = attribute.checked(row[index])
    return row


def _sparse_row(line: str, width: int) -> dict[int, str] | None:
    """The values by their attributes' indices, or None for a line with a fault."""
    if not line.startswith("{"):
        return dict(enumerate(_dense_row(line, width)))
    words = spaced_values(line)
    if "}" not in line or len(words) % 2 or not all(word.isdecimal() and len(word) < 10 for word in words[::2]):
        return None
    row = dict(zip(map(int, words[::2]), words[1::2], strict=True))
    return row if 2 * len(row) == len(words) and max(row, default=0) < width else None


def _sparse_table(lines: Iterator[str], attributes: Sequence[Attribute], label: int | None) -> Table:
    """The attributes whose omitted value is the number 0 come first, as a matrix."""
    others: dict[int, list[str]] = {
        index: [] for index, attribute in enumerate(attributes) if not attribute.fits_a_matrix
    }
    if label is None:
        label = next((index for index in others if attributes[index].values), len(attributes) - 1)
    others[label] = []
    features = [index for index in range(len(attributes)) if index not in others]
    new_indices = np.zeros(len(attributes), np.int64)
    new_indices[features] = np.arange(len(features))

    entries = []
    faulty: list[int] = []
    while block := [_sparse_row(line, len(attributes)) for line in islice(lines, _SPARSE_ROWS_AT_ONCE)]:
        first_row = len(others[label])
        limits.check_size(first_row + len(block), len(others))
        for index, cells in others.items():
            omitted = attributes[index].omitted_value
            checked = attributes[index].checked
            cells += ["" if row is None else checked(row.pop(index, omitted)) for row in block]
        faulty += [number for number, row in enumerate(block, first_row) if row is None]
        rows = [dict.fromkeys(features[:1], "") if row is None else row for row in block]
        values = usable_numbers(cell_numbers([value for row in rows for value in row.values()], POINT))
        numbers = first_row + np.repeat(np.arange(len(rows)), list(map(len, rows)))
        entries.append((values, numbers, new_indices[list(chain.from_iterable(rows))]))

    values, numbers, indices = (np.concatenate(arrays) for arrays in zip(*entries, strict=True))
    x = from_entries(values, numbers, indices, (len(others[label]), len(features)))
    blank_rows(x, np.array(faulty, np.int64))
    names = list(unique_names([attribute.name for attribute in attributes]))
    columns = tuple(
        _declared(Column(names[index], True, as_cells(cells)), attributes[index]) for index, cells in others.items()
    )
    matrix = Matrix(x, tuple(names[index] for index in features), columns)
    return Table(matrix, has_names=True, declared_label=len(features) + list(others).index(label))
