"""Numbers as people write them: in a field, on the command line or in a cell."""

import math
import re
from collections.abc import Sequence

from solver.errors import InputError
from solver.expressions.parsing import is_bracketed, parse_list
from solver.expressions.tree import evaluate, variables_in

POINT = "."
COMMA = ","

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Not NFKC, which would turn 10² into 102.
_PLAIN_CHARACTERS = _FULL_WIDTH | str.maketrans("−–‒⁄’\u00a0\u202f\u2009", "---/'   ")
_INFINITY = re.compile(r"([+-]?)(?:inf|infinity|∞)", re.IGNORECASE)
# With only these, 2024-03-01 and 1/2/3 are likelier to be slips than arithmetic.
_NO_ARITHMETIC = re.compile(r"[\d\s.,'/+-]*")
_WITH_COMMA = re.compile(r"[\d.]*,[\d.,]*")


def _decimal_pattern(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?P<thousands>[{thousands} '])\d{{3}}(?:(?P=thousands)\d{{3}})*)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?")


_DECIMAL = {POINT: _decimal_pattern(POINT, COMMA), COMMA: _decimal_pattern(COMMA, POINT)}


def parse_number(text: str) -> float:
    """Read one typed number, such as `1e-3`, `0,5`, `1/4`, `1/√2` or `inf`. Callers check that it is finite."""
    text = text.strip()
    _refuse_ambiguity(text)
    value = read_number(text)
    if math.isnan(value):
        value = _read_arithmetic(text)
    if math.isnan(value):
        cause = f"“{text}” is not a number." if text else "A number is needed."
        raise InputError(f"{cause} Write one like 0.5, 1e-3, 1/4 or 1/√2.")
    return value


def parse_numbers(text: str, count: int | None = None) -> tuple[float, ...]:
    """Read numbers with spaces or semicolons between.

    A comma separates them too: in brackets, before a space, beside decimal points, or if that gives `count` of them.
    """
    text = text.strip()
    bare = text
    while is_bracketed(bare):
        bare = bare[1:-1]
    parts, finer = (list(filter(None, re.split(separator, bare))) for separator in (r",?[\s;]+", r"[\s;,]+"))
    has_marks_of_its_own = POINT in text and any(
        math.isnan(read_number(part)) and math.isnan(_read_arithmetic(part)) for part in parts
    )
    is_list = (bare != text and ";" not in text) or has_marks_of_its_own or len(finer) == count
    return tuple(map(parse_number, finer if is_list else parts))


def spells(text: str, numbers: Sequence[float]) -> bool:
    """Whether a typed text still stands for exactly those numbers."""
    try:
        return parse_numbers(text, len(numbers)) == tuple(numbers)
    except InputError:
        return False


def is_formula(text: str) -> bool:
    """Whether a typed number is a fraction or other arithmetic, which its decimal could not replace."""
    return "/" in text.translate(_PLAIN_CHARACTERS) or math.isnan(read_number(text))


def read_number(text: str, mark: str = POINT) -> float:
    """The value of the text, or NaN. `mark` is the decimal mark to prefer where both make sense."""
    value = read_with_mark(text, mark)
    return read_with_mark(text, other_mark(mark)) if math.isnan(value) else value


def read_with_mark(text: str, mark: str) -> float:
    """The value of the text if `mark` is its decimal mark, or NaN."""
    text = text.translate(_PLAIN_CHARACTERS).strip()
    if infinity := _INFINITY.fullmatch(text):
        return float(f"{infinity[1]}inf")
    numerator, slash, denominator = text.partition("/")
    value = _read_decimal(numerator.strip(), mark)
    return value / (_read_decimal(denominator.strip(), mark) or math.nan) if slash else value


def other_mark(mark: str) -> str:
    return COMMA if mark == POINT else POINT


def is_ambiguous(text: str) -> bool:
    """Whether the value depends on the decimal mark, as that of `1,234` does."""
    return abs(read_with_mark(text, POINT) - read_with_mark(text, COMMA)) > 0


def describe_ambiguity(text: str) -> str:
    small, large = sorted((read_with_mark(text, mark) for mark in (POINT, COMMA)), key=abs)
    return f"could mean {small:.15g} or {large:.15g}"


def _refuse_ambiguity(text: str) -> None:
    if COMMA in text and is_ambiguous(text):
        raise InputError(f"“{text}” {describe_ambiguity(text)}. Write it as one of those.")


def _read_arithmetic(text: str) -> float:
    """The finite value of a text such as `2√3`, or NaN. Its numbers may have decimal commas."""

    def with_point(number: re.Match[str]) -> str:
        _refuse_ambiguity(number[0])
        return repr(read_number(number[0]))

    text = text.translate(_PLAIN_CHARACTERS)
    if _NO_ARITHMETIC.fullmatch(text):
        return math.nan
    text = _WITH_COMMA.sub(with_point, text)
    try:
        (expression,) = parse_list(text)
    except InputError:
        return math.nan
    value = math.nan if variables_in(expression) else float(evaluate(expression, {}))
    return value if math.isfinite(value) else math.nan


def _read_decimal(text: str, mark: str) -> float:
    match = _DECIMAL[mark].fullmatch(text)
    return float(text.replace(match["thousands"] or "", "").replace(mark, POINT)) if match else math.nan
