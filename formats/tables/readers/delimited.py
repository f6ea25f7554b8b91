"""Delimited text: commas, semicolons, tabs, pipes or aligned spaces."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise, takewhile
from statistics import mode

from core.text.notation import counted, listed
from core.text.numbers import POINT
from formats.tables import limits
from formats.tables.cells import SPREADSHEET_ERROR, is_number, is_prose
from formats.tables.infer.layout import Row, find_layout, header_mismatch
from formats.tables.readers.dialect import SPACE, TAB, Dialect, find_dialect, tab_dialect
from formats.tables.readers.rows import FIRST_ROWS, PADDING, table_cells
from formats.tables.readers.spaced import with_labels_joined
from formats.tables.table import Table
from formats.tables.text import Text
from solver.errors import InputError

_COMMENT = re.compile(rf"\s*(?:(?!{SPREADSHEET_ERROR})#+|%+(?=\s)|//|```.*|\"?sep=.\"?\s*$)")
# A sentence may well start with a hashtag.
_COMMENT_IN_PROSE = re.compile(rf"(?!#\w){_COMMENT.pattern}")
_SEPARATORS = re.compile(r"[\t,;|]")
_NO_COMMENT = re.compile(r"(?!)")


def read_delimited(text: Text, is_pasted: bool = False, has_header: bool | None = None) -> Table:
    first_lines = list(islice(text.filled_lines(), FIRST_ROWS))
    comment = _comment_pattern(first_lines)

    def data_lines() -> Iterator[str]:
        return (line for line in text.filled_lines() if not comment.match(line))

    sample = list(islice(data_lines(), FIRST_ROWS))
    dialect = tab_dialect(sample) if is_pasted and any(TAB in line for line in sample) else find_dialect(sample)
    top_comments = [comment.sub("", line, count=1) for line in takewhile(comment.match, first_lines)]
    last_comment = _strip(next(dialect.split(top_comments[-1:]), []))
    comment_lines: list[int] = []
    rows = _split_rows(text.lines(), dialect, comment, comment_lines)
    if dialect.delimiter == SPACE:
        rows = with_labels_joined(rows, last_comment)
    first_rows = list(islice(rows, FIRST_ROWS))
    layout = find_layout(first_rows, last_comment, has_header)
    if dialect.delimiter == SPACE and layout.header and layout.length < layout.width:
        raise header_mismatch(layout.header, layout.length)

    # Counting lines is far quicker than splitting them, and bounds the number of rows.
    line_count = sum(1 for _ in islice(data_lines(), limits.MAX_ROWS + 2 * FIRST_ROWS))
    if not any("\n" in cell for row in first_rows for cell in row):
        limits.check_size(line_count - FIRST_ROWS, layout.width)
    body = table_cells(chain(first_rows, rows), layout, line_count, dialect.delimiter)
    # Semicolons come from countries where 1.234 may well be a thousand and more.
    table = Table.from_cells(body.cells, layout.header, usual_mark=None if dialect.delimiter == ";" else POINT)
    is_plain = dialect.is_one_column or dialect.delimiter == SPACE
    notes = (*text.notes, *body.notes, *_comment_notes(comment_lines))
    return replace(table, empty_rows=body.empty_rows, plain_text=text if is_plain else None, notes=notes)


def _comment_pattern(first_lines: list[str]) -> re.Pattern[str]:
    # Where every row starts with #, that is part of a value, as in a colour.
    if len(first_lines) > 2 and all(re.match(r"#\w", line) for line in first_lines[1:]):
        return _NO_COMMENT
    openings = [_SEPARATORS.split(line, maxsplit=1)[0] for line in first_lines if not _COMMENT.match(line)]
    return _COMMENT_IN_PROSE if is_prose(openings) or _has_values_with_hashes(first_lines, openings) else _COMMENT


def _has_values_with_hashes(lines: list[str], openings: list[str]) -> bool:
    """Whether some lines start with a value such as #ff0000: in a column of words, and no row that is commented out."""
    plain = [line for line in lines if not _COMMENT.match(line)]
    if not plain or 2 * sum(is_number(cell.strip()) for cell in openings[1:]) > len(openings[1:]):
        return False
    separators = mode(len(_SEPARATORS.findall(line)) for line in plain)
    rows = [line for line in lines[1:] if re.match(r"#\w", line) and 0 < len(_SEPARATORS.findall(line)) == separators]
    return any(_SEPARATORS.split(line[1:], maxsplit=1)[0] not in openings for line in rows)


def _comment_notes(lines: list[int]) -> list[str]:
    return [f"Took {counted(len(lines), 'line')} of the file for comments: {listed(lines)}."] if lines else []


def _split_rows(
    lines: Iterable[str], dialect: Dialect, comment: re.Pattern[str], comment_lines: list[int]
) -> Iterator[Row]:
    """`comment_lines` gets the numbers of the comments that stand among the rows."""
    row_lines: list[str] = []
    row_start = 0

    def uncommented() -> Iterator[str]:
        nonlocal row_start
        has_begun = False
        # The empty last line shows up a quote that opens on the line before it.
        for number, (line, next_line) in enumerate(pairwise(chain(lines, ["", ""])), 1):
            if not row_lines:
                if comment.match(line):
                    if has_begun and not line.startswith("```"):
                        comment_lines.append(number)
                    continue
                has_begun = has_begun or not line.isspace()
                row_start = number
                if '"' in line:
                    line = dialect.with_stray_quotes_escaped(line, next_line)
            row_lines.append(line)
            yield line

    try:
        for row in dialect.split(uncommented()):
            if len(row_lines) > 1:
                # A stray quote would swallow the rows below it without a word.
                list(dialect.split(row_lines, strict=True))
            row_lines.clear()
            yield _strip(row)
    except csv.Error:
        raise InputError(f"Line {row_start} has a quote that is not closed, or a value that is far too long.") from None


def _strip(row: Row) -> Row:
    return [cell.strip(PADDING) for cell in row]
