"""From a path or pasted text to a Table. The content tells the format, since extensions such as .dat say nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from formats.tables import limits
from formats.tables.infer.shapes import with_one_hot_label_joined, without_sum_row
from formats.tables.readers.arff import read_arff
from formats.tables.readers.delimited import read_delimited
from formats.tables.readers.libsvm import is_libsvm, read_libsvm
from formats.tables.readers.matlab import read_matlab
from formats.tables.readers.orange import orange_delimiter, read_orange, with_orange_flags
from formats.tables.readers.saved_points import read_saved_points, without_results
from formats.tables.readers.workbook import read_workbook
from formats.tables.table import Table
from formats.tables.text import Text
from solver.errors import InputError

_SIGNATURE_CHARACTERS = 65_536
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MATLAB = b"MATLAB 5.0 MAT-file"
_AFTER_COMMENTS = r"(?:[\s\ufeff]|[%#].*+)*+"
_SAVE_AS_V7 = "Save it in the older format: save('data.mat', 'X', 'y', '-v7')."
_SAVE_AS_CSV = "which SVM Lab does not read. Save the table as CSV."

# These would otherwise be misread as delimited text.
_BINARY_REFUSALS = {
    rb"MATLAB 7\.3|\x89HDF": f"The file is in HDF5, as MATLAB 7.3 writes it. {_SAVE_AS_V7}",
    rb"# Created by Octave": f"The file is in Octave's text format. {_SAVE_AS_V7}",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ": "The file is compressed. Unpack it first.",
    rb"\x80[\x02-\x05]|\([dl]p[01]\n|c\w+[\w.]*\n\w+\np[01]\n": f"The file is a Python pickle, {_SAVE_AS_CSV}",
    rb"\x93NUMPY": f"The file is a NumPy array, {_SAVE_AS_CSV}",
    rb"PAR1\x15|ARROW1\0": f"The file is in Parquet or Arrow, {_SAVE_AS_CSV}",
    rb"SQLite format 3\0": f"The file is an SQLite database, {_SAVE_AS_CSV}",
}
_TEXT_REFUSALS = {
    r"\s*svm_type \w+\s+kernel_type ": "The file is a LIBSVM model, and not a table.",
    _AFTER_COMMENTS + r'\{\s*["}]|\s*\[\s*[\[{]': f"The file is JSON, {_SAVE_AS_CSV}",
    _AFTER_COMMENTS + r"(?i:<[?!]|<html|<table|\{\\rtf)": f"The file is HTML, XML or rich text, {_SAVE_AS_CSV}",
}


class ReadOptions(NamedTuple):
    """What overrules a guess. `sheet` is a name or a number from 1, and `encoding` any that Python knows."""

    sheet: str | None = None
    has_header: bool | None = None
    encoding: str | None = None


GUESSED = ReadOptions()


@dataclass(frozen=True)
class Content:
    """What a reader is given. Pasted text is in UTF-8, and a file is decoded when its `text` is first asked for."""

    data: bytes
    options: ReadOptions
    is_pasted: bool = False

    @cached_property
    def text(self) -> Text:
        return Text(self.data, "utf-8") if self.is_pasted else Text.from_bytes(self.data, self.options.encoding)

    @cached_property
    def start(self) -> str:
        return self.text.lines().read(_SIGNATURE_CHARACTERS)


def _workbook(content: Content) -> Table | None:
    if not content.is_pasted and content.data.startswith(_WORKBOOK):
        return without_results(read_workbook(content.data, content.options.sheet, content.options.has_header))
    if content.options.sheet is not None:
        raise InputError("The file is not a workbook, so it has no sheet to choose.")
    return None


def _matlab(content: Content) -> Table | None:
    is_matlab = not content.is_pasted and content.data.startswith(_MATLAB)
    return read_matlab(content.data) if is_matlab else None


def _refuse_other_binary(content: Content) -> None:
    for signature, refusal in _BINARY_REFUSALS.items():
        if not content.is_pasted and re.match(signature, content.data):
            raise InputError(refusal)


def _saved_points(content: Content) -> Table | None:
    return read_saved_points(content.text)


def _refuse_other_text(content: Content) -> None:
    for signature, refusal in _TEXT_REFUSALS.items():
        if re.match(signature, content.start):
            raise InputError(refusal)


def _arff(content: Content) -> Table | None:
    is_arff = re.match(_AFTER_COMMENTS + r"(?i:@relation|@attribute)\s", content.start)
    return read_arff(content.text) if is_arff else None


def _orange(content: Content) -> Table | None:
    delimiter = orange_delimiter(content.start) if content.options.has_header is None else None
    return read_orange(content.text, delimiter) if delimiter else None


def _libsvm(content: Content) -> Table | None:
    return read_libsvm(content.text) if is_libsvm(content.start) else None


# Each is asked in turn, and gives None for another's format. What none takes is delimited text.
READERS: list[Callable[[Content], Table | None]] = [
    _workbook,
    _matlab,
    _refuse_other_binary,
    _saved_points,
    _refuse_other_text,
    _arff,
    _orange,
    _libsvm,
]


def read_table(path: Path, options: ReadOptions = GUESSED) -> Table:
    """Read a data file of any format."""
    try:
        return _read(Content(read_bytes(path), options))
    except InputError as error:
        raise InputError(f"Cannot read “{path}”. {error}") from None


def read_pasted(text: str, options: ReadOptions = GUESSED) -> Table:
    """Read cells copied from a spreadsheet, or the content of any text file that `read_table` reads."""
    if not text.strip():
        raise InputError("There is nothing to paste. Copy some cells first.")
    try:
        data = text.encode(errors="replace")
        limits.check_bytes(len(data), "It")
        return _read(Content(data, options, is_pasted=True))
    except InputError as error:
        raise InputError(f"Cannot read the pasted text. {error}") from None


def _read(content: Content) -> Table:
    tables = (reader(content) for reader in READERS)
    table = next((table for table in tables if table is not None), None)
    if table is None:
        table = without_results(read_delimited(content.text, content.is_pasted, content.options.has_header))
        table = replace(with_orange_flags(table), may_have_header=True)
    if not (content.is_pasted or content.data.isascii() or content.data.startswith((*_WORKBOOK, _MATLAB))):
        table = replace(table, encoding=content.text.encoding)
    return with_one_hot_label_joined(without_sum_row(table) if table.may_have_header else table)


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("It is a folder, not a file.")
        with path.open("rb") as file:
            limits.check_bytes(path.stat().st_size)
            # A pipe has no size to ask for, so the read is bounded too.
            data = file.read(limits.max_bytes() + 1)
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
    limits.check_bytes(len(data))
    if not data:
        raise InputError("The file is empty.")
    return data
