"""Which characters separate and quote the cells of delimited text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mode

from core.text.numbers import COMMA
from formats.tables.cells import is_number, is_prose

SPACE = " "
TAB = "\t"

_DELIMITERS = "\t;|,"
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')
_SINGLE_QUOTED = re.compile(r"(?:^|[\t,;|]) *'[^']*' *(?:$|[\t,;|])")
# In a sentence, a space follows a comma, unless it is within a number.
_SEPARATOR = re.compile(r"[\t|]|[,;](?! |(?<=\d,)\d{3}\b)")
# The detector's time grows with the sample, and it holds the interpreter meanwhile.
_SAMPLE_CHARACTERS = 8000
_WORDS_TO_JUDGE_BY = 50


@dataclass(frozen=True)
class Dialect:
    """`tabs_in_prose` counts a row's tabs in a file of sentences, whose quotes need not pair up."""

    delimiter: str
    quote: str = '"'
    tabs_in_prose: int | None = None
    is_one_column: bool = False

    def split(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        if self.delimiter == SPACE:
            lines = (SPACE.join(line.split()) for line in lines)
        return csv.reader(lines, delimiter=self.delimiter, quotechar=self.quote, skipinitialspace=True, strict=strict)

    def with_stray_quotes_escaped(self, line: str, next_line: str) -> str:
        """The line, with quotes that open no cell made harmless.

        A quote cannot open a cell of several lines if its line and the next are both whole rows.
        """
        if not line.count(TAB) == self.tabs_in_prose == (next_line or line).count(TAB):
            return line
        cells = line.rstrip("\n").split(TAB)
        return (
            TAB.join(cell if _QUOTED.fullmatch(cell) else '"{}"'.format(cell.replace('"', '""')) for cell in cells)
            + "\n"
        )


def tab_dialect(lines: Sequence[str]) -> Dialect:
    tabs = mode(line.count(TAB) for line in lines if TAB in line)
    columns = zip(*(line.split(TAB) for line in lines if line.count(TAB) == tabs), strict=True)
    return Dialect(TAB, tabs_in_prose=tabs if any(map(is_prose, columns)) else None)


def find_dialect(lines: Sequence[str]) -> Dialect:
    """Find the delimiter and the quote. `lines` are the file's first ones, without comments and empty lines."""
    if sum(TAB in line for line in lines) > 0.8 * len(lines) and (tabbed := tab_dialect(lines)).tabs_in_prose:
        return tabbed
    unquoted = _QUOTED.sub("quoted", "".join(lines)).rstrip("\n").split("\n")
    if _is_one_text_a_line(unquoted):
        is_quoted_by_a_program = not any('"' in line for line in unquoted)
        return Dialect(TAB, tabs_in_prose=None if is_quoted_by_a_program else 0, is_one_column=True)
    # Titles and footnotes say nothing about the table, so only the later lines with numbers nominate a delimiter.
    body = [line for line in unquoted if re.search(r"\d", line)] or unquoted
    body = body[len(body) // 2 :]
    candidates = [mark for mark in _DELIMITERS if 2 * sum(mark in line for line in body) >= len(body)]
    if not candidates:
        is_one_column = all(len(line.split()) <= 1 for line in body)
        return Dialect(COMMA, is_one_column=True) if is_one_column else Dialect(SPACE)
    if candidates == [COMMA] and all(map(_is_spaced_with_decimal_commas, body)):
        return Dialect(SPACE)
    if candidates == [COMMA] and _is_one_column_with_decimal_commas(unquoted):
        return Dialect(";")
    if len(candidates) == 1 and not any(_SINGLE_QUOTED.search(line) for line in body):
        return Dialect(candidates[0])

    import clevercsv

    line_length = max(map(len, lines))
    sample = "".join(lines[: 2 + _SAMPLE_CHARACTERS // line_length])[: 2 * _SAMPLE_CHARACTERS]
    found = clevercsv.Detector().detect(sample.replace("\0", ""), delimiters=candidates)
    if found is None or found.delimiter not in candidates:
        return Dialect(candidates[0])
    return Dialect(found.delimiter, "'" if found.quotechar == "'" else '"')


def _is_one_text_a_line(lines: Sequence[str]) -> bool:
    """Whether the lines are mostly words, with no more in common than sentences have."""
    if re.fullmatch(r"\w*(?:[,;|\t]\w+)+", lines[0]):
        return False  # A header.
    words = [[word.strip(",;") for word in line.split()[:_WORDS_TO_JUDGE_BY]] for line in lines if line]
    if not any(len(line) > 1 for line in words) or 2 * sum(bool(_SEPARATOR.search(line)) for line in lines) >= len(
        lines
    ):
        return False
    if all(re.search("[,;]", line) for line in lines):
        pieces = [re.split("[,;]", line) for line in lines]
        if any(len({row[end] for row in pieces}) <= 0.6 * len(lines) for end in (0, -1)):
            return False  # Classes stand before or after the commas.
    numbers = [sum(map(is_number, line)) for line in words]
    shapes = Counter((len(line), count) for line, count in zip(words, numbers, strict=True) if count)
    is_regular = 2 * max(shapes.values(), default=0) > len(words)
    return not is_regular and 4 * sum(numbers) < sum(map(len, words))


def _is_one_column_with_decimal_commas(lines: Sequence[str]) -> bool:
    heading, *values = lines
    return heading.strip().isidentifier() and all(map(is_number, values))


def _is_spaced_with_decimal_commas(line: str) -> bool:
    """The detector takes `1,5 2,5` for three cells."""
    words = line.split()
    return len(words) > 1 and all(is_number(word) and word == word.strip(COMMA) for word in words if COMMA in word)
