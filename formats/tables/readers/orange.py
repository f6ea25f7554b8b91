"""Orange's tables, which have three header rows: the names, the types, and flags such as `class` and `meta`."""

import csv
import re
from dataclasses import replace
from itertools import islice

from formats.tables import limits
from formats.tables.column import Column, Declared
from formats.tables.readers.rows import PADDING, collect
from formats.tables.table import Table, unique_names
from formats.tables.text import Text
from solver.errors import InputError

_TYPES = re.compile(r"[cdst]|continuous|discrete|string|text|time|numeric")
_FLAGS = re.compile(r"(?:(?:[cmiw]|class|meta|ignore|weight|\S+=\S*)(?: +|$))*")
_FLAGGED_NAME = re.compile(r"(?=\w)([cmiw]?)([CDST]?)#(.+)")
_DISCRETE = re.compile(r"d|discrete|\S+ .+")


def orange_delimiter(start: str) -> str | None:
    """The delimiter, if the text starts with Orange's header."""
    lines = start.splitlines()[:3]
    for delimiter in "\t,":
        rows = [line.split(delimiter) for line in lines]
        if len(rows) < 3 or len(rows[0]) < 2 or len(rows[1]) != len(rows[0]):
            continue
        types = [cell.strip() for cell in rows[1]]
        flags = [cell.strip() for cell in rows[2]]
        are_types = all(not cell or " " in cell or _TYPES.fullmatch(cell) for cell in types)
        # Single letters could be data, but then no cell would be empty.
        is_told = not all(flags) or any(len(cell) > 1 for cell in flags)
        if are_types and any(map(_TYPES.fullmatch, types)) and all(map(_FLAGS.fullmatch, flags)) and is_told:
            return delimiter
    return None


def read_orange(text: Text, delimiter: str) -> Table:
    rows = ([cell.strip(PADDING) for cell in row] for row in csv.reader(text.lines(newline=""), delimiter=delimiter))
    try:
        names, types, flags = islice(rows, 3)
        width = len(names)
        # A row with too many values has some in the wrong columns, so it is left empty and skipped.
        fitted = (((row if not any(row[width:]) else []) + [""] * width)[:width] for row in rows if any(row))
        cells = collect(fitted, min(sum(1 for _ in text.lines()), limits.MAX_VALUES // width), width)
    except (csv.Error, ValueError) as error:
        raise (
            error if isinstance(error, InputError) else InputError("The file has a quote that is not closed.")
        ) from None
    table = Table.from_cells(cells, names)
    return _with_roles(
        table, (types + [""] * width)[:width], [set(cell.split()) for cell in (flags + [""] * width)[:width]]
    )


def with_orange_flags(table: Table) -> Table:
    """The table with the roles that names such as `cD#kind` and `mS#name` give. Any other table stays."""
    matches = [_FLAGGED_NAME.fullmatch(name) for name in table.names]
    if 2 * sum(map(bool, matches)) < len(matches) and not any(match and match[1] == "c" for match in matches):
        return table
    parts = [match.groups() if match else ("", "", name) for match, name in zip(matches, table.names, strict=True)]
    flags, types, names = zip(*parts, strict=True)
    columns = tuple(replace(column, name=name) for column, name in zip(table.columns, unique_names(names), strict=True))
    return _with_roles(replace(table, columns=columns), [each.lower() for each in types], [{each} for each in flags])


def _with_roles(table: Table, types: list[str], marks: list[set[str]]) -> Table:
    labels = [index for index, own in enumerate(marks) if own & {"c", "class"}]
    if len(labels) > 1:
        raise InputError(f"The file marks {len(labels)} columns as the class. Mark the others as meta.")
    columns = tuple(map(_declared, table.columns, types, marks, strict=True))
    return replace(table, columns=columns, declared_label=next(iter(labels), None))


def _declared(column: Column, declared_type: str, marks: set[str]) -> Column:
    if marks & {"w", "weight"}:
        return replace(column, declared=Declared.WEIGHTS)
    if marks & {"m", "meta"} and declared_type in ("s", "string"):
        return replace(column, declared=Declared.NAMES)
    if marks & {"m", "meta", "i", "ignore"}:
        return replace(column, declared=Declared.IGNORED)
    return column.as_nominal() if _DISCRETE.fullmatch(declared_type) else column
