"""Which characters separate and quote the cells of delimited text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from formats.numbers import COMMA
from formats.tables.cells import is_number

SPACE = " "

_DELIMITERS = "\t;|,"
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')
# The detector's time grows with the sample, and it holds the interpreter meanwhile.
_SAMPLE_CHARACTERS = 8000


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quote: str = '"'

    def split(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        if self.delimiter == SPACE:
            lines = (SPACE.join(line.split()) for line in lines)
        return csv.reader(lines, delimiter=self.delimiter, quotechar=self.quote, skipinitialspace=True, strict=strict)


def find_dialect(lines: Sequence[str]) -> Dialect:
    """`lines` are the file's first ones, without comments and empty lines."""
    unquoted = _QUOTED.sub("quoted", "".join(lines)).rstrip("\n").split("\n")
    # Titles and footnotes say nothing about the table, so only the later lines with numbers nominate a delimiter.
    body = [line for line in unquoted if re.search(r"\d", line)] or unquoted
    body = body[len(body) // 2 :]
    candidates = [mark for mark in _DELIMITERS if 2 * sum(mark in line for line in body) >= len(body)]
    if not candidates:
        is_one_column = all(len(line.split()) <= 1 for line in body)
        return Dialect(COMMA if is_one_column else SPACE)
    if candidates == [COMMA] and all(map(_is_spaced_with_decimal_commas, body)):
        return Dialect(SPACE)
    if candidates == [COMMA] and _is_one_column_with_decimal_commas(unquoted):
        return Dialect(";")
    if len(candidates) == 1 and not any("'" in line for line in body):
        return Dialect(candidates[0])

    import clevercsv

    line_length = max(map(len, lines))
    sample = "".join(lines[: 2 + _SAMPLE_CHARACTERS // line_length])[: 2 * _SAMPLE_CHARACTERS]
    found = clevercsv.Detector().detect(sample, delimiters=candidates)
    if found is None or found.delimiter not in candidates:
        return Dialect(candidates[0])
    return Dialect(found.delimiter, "'" if found.quotechar == "'" else '"')


def _is_one_column_with_decimal_commas(lines: Sequence[str]) -> bool:
    heading, *values = lines
    return heading.strip().isidentifier() and all(map(is_number, values))


def _is_spaced_with_decimal_commas(line: str) -> bool:
    """The detector takes `1,5 2,5` for three cells."""
    words = line.split()
    return len(words) > 1 and all(is_number(word) and word == word.strip(COMMA) for word in words if COMMA in word)
