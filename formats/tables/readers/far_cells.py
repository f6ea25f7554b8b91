"""Closes up the empty stretches of a sheet, since its reader stores the whole rectangle round the cells.

The length of a long run of empty rows or columns means nothing to a table.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from string import ascii_uppercase

# Up to this many cells, the rectangle costs nothing that would be noticed.
_SMALL_AREA = 1_000_000
_MAX_GAP = 20
_PIECE_BYTES = 500_000

_CELL = re.compile(rb'(<(?:\w+:)?c\s(?:[^<>]*?\s)??r=")([A-Z]{1,3})([0-9]{1,9})(?="[^<>]*+(?<!/)>)')
_UNPLACED_CELL = re.compile(rb'<(?:\w+:)?c(?=[\s>])(?![^<>]*\sr=")')
_REPEATED_EMPTY_ROW = re.compile(
    rb'table:number-rows-repeated="[0-9]{3,}"(?=[^<>]*>(?:\s*<table:table-cell(?![^<>]*value)[^<>]*/>)*\s*</table:table-row>)'
)


def closed_up(archive: zipfile.ZipFile) -> bytes | None:
    """The xlsx or ods workbook with its far cells brought near, or None if it has none."""
    changed: dict[str, bytes] = {}
    for name in archive.namelist():
        if name == "content.xml":
            content, count = _REPEATED_EMPTY_ROW.subn(b"", archive.read(name))
            changed |= {name: content} if count else {}
        elif re.search(r"worksheets/[^/]+\.xml$", name) and (sheet := _closed_up_sheet(archive.read(name))):
            changed[name] = sheet
    if not changed:
        return None
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, changed.get(name) or archive.read(name))
    return file.getvalue()


def _closed_up_sheet(sheet: bytes) -> bytes | None:
    letters = set[bytes]()
    digits = set[bytes]()
    for piece in _pieces(sheet):
        if cells := _CELL.findall(piece):
            _, piece_letters, piece_digits = zip(*cells, strict=True)
            letters.update(piece_letters)
            digits.update(piece_digits)
    columns = {each: _column_number(each) for each in letters}
    rows = set(map(int, digits))
    area = max(columns.values(), default=0) * max(rows, default=0)
    if area <= max(_SMALL_AREA, 2 * len(columns) * len(rows)):
        return None
    # A cell that states no place follows the one before it, into what would look like a gap.
    if any(map(_UNPLACED_CELL.search, _pieces(sheet))):
        return None
    names = [bytes(name) for length in (1, 2, 3) for name in product(ascii_uppercase.encode(), repeat=length)]
    new_columns = _brought_near(columns.values())
    new_rows = _brought_near(rows)

    def moved(cell: re.Match[bytes]) -> bytes:
        return b"%b%b%d" % (cell[1], names[new_columns[columns[cell[2]]] - 1], new_rows[int(cell[3])])

    return b"".join(_CELL.sub(moved, piece) for piece in _pieces(sheet))


def _pieces(sheet: bytes) -> Iterator[bytes]:
    """Whole tags, and few enough that no search keeps the window's thread waiting."""
    start = 0
    while start < len(sheet):
        stop = sheet.find(b">", start + _PIECE_BYTES) + 1 or len(sheet)
        yield sheet[start:stop]
        start = stop


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _brought_near(numbers: Iterable[int]) -> dict[int, int]:
    near = {}
    last = 0
    index = 0
    for number in sorted(numbers):
        index += min(number - last, _MAX_GAP + 1)
        near[number] = index
        last = number
    return near
