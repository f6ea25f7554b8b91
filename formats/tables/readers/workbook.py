"""Workbooks: xlsx, xlsb, xls and ods."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from core.text.numbers import COMMA, POINT, is_ambiguous
from formats.tables import limits
from formats.tables.cells import bare_number, cells_with_marks, number_text
from formats.tables.column import Column
from formats.tables.infer.choosing import choose_columns
from formats.tables.infer.guessing import has_few_values
from formats.tables.infer.layout import Row, find_layout
from formats.tables.readers.far_cells import closed_up
from formats.tables.readers.rows import FIRST_ROWS, PADDING, table_cells
from formats.tables.table import Table, find_number, fold, list_names
from solver.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_PASSWORD = "The workbook has a password. Save a copy without one."
# The stream that holds an encrypted xlsx.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_FAR_CELL = "Delete any cell that lies far from the table, or copy the table to a new workbook."


def read_workbook(data: bytes, sheet: str | None, has_header: bool | None) -> Table:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if not data.startswith(b"PK") and _ENCRYPTED in data:
        raise InputError(_PASSWORD)
    with _explained():
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                limits.check_unpacked_bytes(sum(member.file_size for member in archive.infolist()))
                if archive.testzip() is not None:
                    raise zipfile.BadZipFile
                data = closed_up(archive) or data
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    names = tuple(about.name for about in sheets)
    if sheet is not None:
        return replace(_read_sheet(book, _find_sheet(names, sheet), has_header), sheets=names)
    visible = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
    return replace(_first_usable(book, visible or list(names), has_header), sheets=names)


@contextmanager
def _explained() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except InputError, KeyboardInterrupt, SystemExit:
        raise
    except PasswordError:
        raise InputError(_PASSWORD) from None
    except BaseException as error:  # A panic in the library's Rust code is not an Exception.
        if "limit exceeded" in str(error):
            raise InputError(f"The cells span too large an area. {_FAR_CELL}") from None
        raise InputError(
            "The file is not a workbook, is damaged, or has a cell very far from the others. "
            "Unpack an archive, or save the table again as xlsx or CSV."
        ) from None


def _find_sheet(names: tuple[str, ...], wanted: str) -> str:
    index = next((index for index, name in enumerate(names) if fold(name) == fold(wanted)), None)
    index = find_number(wanted, len(names)) if index is None else index
    if index is None:
        raise InputError(f"There is no sheet “{wanted}”. The sheets are {list_names(names)}.")
    return names[index]


def _first_usable(book: CalamineWorkbook, names: list[str], has_header: bool | None) -> Table:
    """The first sheet with classes and something to learn them from; else the one with most rows."""
    largest: Table | None = None
    errors = []
    for name in names:
        try:
            table = _read_sheet(book, name, has_header)
            largest = table if largest is None or len(table) > len(largest) else largest
            if len(names) == 1 or has_few_values(table.columns[choose_columns(table).label or 0]):
                return table
        except _EmptySheetError:
            continue
        except InputError as error:
            errors.append(error)
    if largest is None:
        raise errors[0] if errors else InputError("The workbook is empty.")
    return largest


class _EmptySheetError(InputError):
    pass


def _read_sheet(book: CalamineWorkbook, name: str, has_header: bool | None) -> Table:
    try:
        with _explained():
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height == 0:
            raise _EmptySheetError("It is empty.")
        if sheet.height * sheet.width > limits.MAX_VALUES:
            raise InputError(
                f"It spans {sheet.height:,} rows and {sheet.width:,} columns, "
                f"over the limit of {limits.MAX_VALUES:,} values. {_FAR_CELL}"
            )
        gaps: list[int] = []
        rows = _filled_rows(sheet, gaps)
        first_rows = list(islice(rows, FIRST_ROWS))
        layout = find_layout(first_rows, has_header=has_header)
        cells, _, notes = table_cells(chain(first_rows, rows), layout, sheet.height)
        empty_rows = tuple(gap - layout.start for gap in gaps if 0 <= gap - layout.start < len(cells))
        table = replace(Table.from_cells(cells, layout.header), empty_rows=empty_rows, notes=notes)
    except InputError as error:
        raise type(error)(f"Sheet “{name}”: {error}") from None
    columns = tuple(_with_safe_mark(column, sheet, index) for index, column in enumerate(table.columns))
    return replace(table, columns=columns, sheet=name, may_have_header=True)


def _filled_rows(sheet: CalamineSheet, gaps: list[int]) -> Iterator[Row]:
    """For each empty row, `gaps` gets the number of filled ones before it."""
    with _explained():
        for index, row in enumerate(sheet.iter_rows()):
            if row.count("") == len(row):
                gaps.append(index - len(gaps))
            else:
                yield [number_text(cell) if type(cell) is float else _cell_text(cell) for cell in row]


def _cell_text(cell: object) -> str:
    """A date is written in ISO 8601, and a truth value as the spreadsheet shows it."""
    return str(cell).upper() if isinstance(cell, bool) else str(cell).strip(PADDING)


def _with_safe_mark(column: Column, sheet: CalamineSheet, index: int) -> Column:
    """True numbers are written with a point, whatever mark the numbers typed as text beside them have."""
    with_commas = [cell for cell in cells_with_marks(column.cells) if COMMA in cell]
    if (column.mark == POINT and not with_commas) or not column.is_numeric:
        return column
    if not any(isinstance(cell := row[index], float) and not cell.is_integer() for row in sheet.iter_rows() if row):
        return column
    return replace(column, mark=None if any(is_ambiguous(bare_number(cell)) for cell in with_commas) else POINT)
