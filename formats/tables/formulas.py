"""Keeping text from being run as a formula by a spreadsheet: an apostrophe goes in front, and comes off again."""

import re

# Text that has apostrophes there already gets one more, so that taking one off is always right.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")
_NUMBER = re.compile(r"[-+][0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
