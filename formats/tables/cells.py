"""What the text of a cell means: a number, a gap or a word."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from core.text.numbers import COMMA, POINT, other_mark, read_number, read_with_mark
from solver.arrays import Floats
from solver.data.dataset import MAX_COORDINATE

Cells = np.ndarray[tuple[int, ...], np.dtypes.StringDType]

SPREADSHEET_ERROR = r"#(?:N/A|NV|[A-Z/0]+[!?])"
# Long columns are handled in pieces, so that no call keeps the window's thread waiting.
PIECE = 20_000

GAP_WORDS = ("", "?", ".", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "<null>")
_GAP = re.compile("|".join([*map(re.escape, GAP_WORDS), SPREADSHEET_ERROR]), re.IGNORECASE)
_USUAL_GAPS = frozenset(("", "NA", "?"))
_CURRENCY = re.compile(r"^([-−(]?)[$€£¥₹] ?|\s?[$€£¥₹](?=\)?$)")
_ACCOUNTING_NEGATIVE = re.compile(r"\(([\d.,' ]+)\)|([\d.,' ]+)-")
# A quick way out for columns of names, dates and times.
_NEVER_IN_A_NUMBER = re.compile(r"[^\W\deE]|\d[-:]\d")
# Chinese and Japanese have no spaces, and about two characters a word.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?<![^\s\"])[^\W\d_]+")
_WORDS_IN_PROSE = 2.5
_CHARACTERS_TO_COUNT = 500
_WITH_UNIT = re.compile(
    r"([-+−]?[\d.,' ]*\d)\s?((?:sq\.? |fl\.? |cu\.? )?[^\W\d_][^\W_]*(?:/[^\W_]+)?\.?|°[CF]?|[\"′″])"
)
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:19|20)\d\d"
_SHORT_DATE = re.compile(rf"(?:{_DAY}|{_YEAR})/{_MONTH}|{_MONTH}/(?:{_DAY}|{_YEAR})")


def pieces(cells: Cells) -> Iterator[list[str]]:
    for start in range(0, len(cells), PIECE):
        yield cells[start : start + PIECE].tolist()


def as_cells(texts: Sequence[str]) -> Cells:
    cells = np.empty(len(texts), np.dtypes.StringDType())
    cells[:] = texts
    return cells


def cells_with_marks(cells: Cells) -> Iterator[str]:
    for piece in pieces(cells):
        text = "".join(piece)
        if POINT in text or COMMA in text:
            yield from (cell for cell in piece if POINT in cell or COMMA in cell)


def number_text(value: float) -> str:
    return repr(value).removesuffix(".0")


def usable_numbers(values: Floats) -> Floats:
    """The values, with NaN for those too large to use."""
    return np.where(np.abs(values) <= MAX_COORDINATE, values, np.nan)


def mean_words(cells: Iterable[str]) -> float:
    """How many words a filled cell has on average."""
    counts = [len(_WORD.findall(cell[:_CHARACTERS_TO_COUNT])) for cell in cells if cell]
    return sum(counts) / max(1, len(counts))


def is_prose(cells: Iterable[str]) -> bool:
    return mean_words(cells) >= _WORDS_IN_PROSE


def is_gap(cell: str) -> bool:
    return _GAP.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    return not math.isnan(cell_number(cell, POINT))


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def split_unit(cell: str) -> tuple[str, str]:
    """`37.8 mm` as its number and its unit. Any other cell comes back whole, with no unit."""
    match = _WITH_UNIT.fullmatch(cell)
    if match is None or is_number(cell):
        return cell, ""
    # “1 year” and “2 years” have one unit, but m and ms do not.
    return match[1], match[2].removesuffix("s") if len(match[2]) > 3 else match[2]


def could_be_date(cell: str) -> bool:
    return _SHORT_DATE.fullmatch(cell) is not None


def bare_number(cell: str) -> str:
    """The cell without the currency sign, per cent sign or accounting minus that a spreadsheet shows."""
    return with_leading_minus(_CURRENCY.sub(r"\1", cell).removesuffix("%"))


def with_leading_minus(cell: str) -> str:
    """The cell with its minus in front. Accountants write -1 as `(1)` or `1-`."""
    negative = _ACCOUNTING_NEGATIVE.fullmatch(cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


def cell_number(cell: str, mark: str) -> float:
    """The cell's value, or NaN."""
    if _float_agrees(cell, mark):
        with suppress(ValueError):
            return float(cell.replace(mark, POINT))
    if _NEVER_IN_A_NUMBER.search(cell):
        return math.nan
    return read_number(bare_number(cell), mark) / (100 if cell.endswith("%") else 1)


def cell_numbers(cells: list[str], mark: str) -> Floats:
    """`cell_number` of each cell, and much quicker where all are plain numbers."""
    if _float_agrees("".join(cells), mark):
        plain = cells if mark == POINT else [cell.replace(mark, POINT) for cell in cells]
        with suppress(ValueError):
            return np.array(["nan" if cell in _USUAL_GAPS else cell for cell in plain], np.float64)
    values = {cell: cell_number(cell, mark) for cell in set(cells)}
    return np.array([values[cell] for cell in cells], np.float64)


def proven_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first number that can be read in only one way, such as `0,5` or `1,234.5`."""
    for cell in cells:
        marks = [mark for mark in (POINT, COMMA) if not math.isnan(read_with_mark(bare_number(cell), mark))]
        if len(marks) == 1:
            return marks[0]
    return None


def _float_agrees(text: str, mark: str) -> bool:
    """Whether Python's `float`, if it takes the text at all, reads it as the full parser does."""
    return other_mark(mark) not in text and "_" not in text
