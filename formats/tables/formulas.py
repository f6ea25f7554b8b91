"""Keeping text from being run as a formula by a spreadsheet: an apostrophe goes in front, and comes off again.

A spreadsheet that splits on another separator than the file's ignores the quotes round a text, and starts
a cell in the middle of it. So each such place is guarded as the start is.
"""

import re

_SIGN = "[-=+@－＝＋＠]"
# Text that has apostrophes there already gets one more, so that taking one off is always right.
_FORMULA = rf"""(?=(?:['"]|[^\S\t\r\n])*+{_SIGN})"""
_INNER_FORMULA = rf"(?<=[,;\t\r\n]){_FORMULA}"
_CELL_START = rf"(?:^{_FORMULA}|^(?='*[\t\r\n])|{_INNER_FORMULA})"

_CELL_STARTS = re.compile(_CELL_START)
_GUARDS = re.compile(f"{_CELL_START}'")
_UNGUARDED_INSIDE = re.compile(f"{_INNER_FORMULA}(?!')")
_GUARD_AT_START = re.compile(rf"^'(?='*(?:[\t\r\n]|\s*{_SIGN}))")
_NUMBER = re.compile(r"[-+][0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?")


def guarded(text: str) -> str:
    return text if _NUMBER.fullmatch(text) else _CELL_STARTS.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARDS.sub("", cell)


def is_unguarded_inside(cell: str) -> bool:
    """Whether a formula could start within the cell.

    Version 0.1.0 guarded only the start of a text, and such a cell gives its files away.
    """
    return _UNGUARDED_INSIDE.search(cell) is not None


def unguarded_at_start(cell: str) -> str:
    return _GUARD_AT_START.sub("", cell)
