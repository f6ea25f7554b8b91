"""From a path to a Table, through the reader for the file's format."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from formats.tables.delimited import read_delimited
from formats.tables.table import Table
from solver.errors import InputError

MAX_MEGABYTES = 200
_SIGNATURE_BYTES = 65_536
_TEXT_START = rb"(?:\xef\xbb\xbf)?(?:\s|[%#][^\r\n]*+)*+"


@dataclass(frozen=True)
class Format:
    """`signature` is a pattern for the file's first bytes, since extensions such as .dat and .txt say nothing."""

    description: str
    signature: bytes
    read: Callable[[bytes], Table] | None = None


# The first that matches is used. One with no reader is listed so that it is not misread as delimited text.
FORMATS = (
    Format("a workbook or a zip archive", rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    Format("a MATLAB file", rb"MATLAB \d\.\d MAT-file"),
    Format("an ARFF file", _TEXT_START + rb"(?i:@relation)\s"),
    Format("in LIBSVM's sparse format", _TEXT_START + rb"(?:[-+.,\de]++\s++)+(?:\d+:[-+.\deE]+[ \t]*)++(?:[\r\n#]|$)"),
    Format("JSON", _TEXT_START + rb'\{\s*["}]|\s*\[\s*[\[{]'),
    Format("HTML, XML or rich text", _TEXT_START + rb"(?i:<[?!]|<html|<table|\{\\rtf)"),
    Format("delimited text", rb"", read_delimited),
)


def read_table(path: Path) -> Table:
    try:
        data = _read_bytes(path)
        found = next(kind for kind in FORMATS if re.match(kind.signature, data[:_SIGNATURE_BYTES]))
        if found.read is None:
            raise InputError(f"The file is {found.description}, which SVM Lab does not read. Save the table as CSV.")
        return found.read(data)
    except InputError as error:
        raise InputError(f"Cannot read “{path}”. {error}") from None


def _read_bytes(path: Path) -> bytes:
    limit = MAX_MEGABYTES * 1_000_000
    try:
        if path.is_dir():
            raise InputError("It is a folder, not a file.")
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the read is bounded too.
            if path.stat().st_size > limit or len(data := file.read(limit + 1)) > limit:
                raise InputError(f"The file is larger than {MAX_MEGABYTES} MB, which is the limit.")
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
    if not data:
        raise InputError("The file is empty.")
    return data
