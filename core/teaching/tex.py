"""Numbers, vectors and sums as TeX."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from core.text.document import Formula
from solver.analysis.by_hand.working import Number

# A fraction with a longer numerator or denominator is no help to a reader, and is rounded.
MAX_TERM = 99_999
DIGITS = 4
MAX_RADICAND = 10**6


class Term(NamedTuple):
    """`symbol` is what the factor multiplies, or "" for a constant. `ids` are the points that it is about."""

    factor: Number
    symbol: str = ""
    ids: tuple[int, ...] = ()


def is_short(value: Number) -> bool:
    """Whether `number` writes it in full."""
    return isinstance(value, Fraction | int) and max(abs(value.numerator), value.denominator) <= MAX_TERM


def number(value: Number) -> str:
    """A fraction, or a decimal where that is as exact and plainer, or where the fraction is long."""
    if isinstance(value, Fraction | int) and is_short(value):
        if value.denominator == 1:
            return str(value.numerator)
        if value.denominator > 20 and 10**DIGITS % value.denominator == 0:
            return f"{float(value):.{DIGITS}f}".rstrip("0")
        return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    text = f"{float(value) + 0.0:.0f}" if 10**DIGITS <= abs(float(value)) < 1e6 else f"{float(value) + 0.0:.{DIGITS}g}"
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\cdot 10^{\1\2}", text)


def equals(value: Number) -> str:
    """“= value”, or “≈ value” if it is rounded."""
    return (
        f"= {number(value)}"
        if is_short(value) or float(f"{float(value):.{DIGITS}g}") == value
        else rf"\approx {number(value)}"
    )


def vector(values: Iterable[Number]) -> str:
    inside = ", ".join(map(number, values))
    return rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})"


def terms_of(terms: Iterable[Term]) -> list[Formula]:
    """A sum, with a formula for each term that is not 0."""
    formulas: list[Formula] = []
    for factor, symbol, ids in terms:
        if factor == 0:
            continue
        size = number(-factor if factor < 0 else factor)
        product = symbol if symbol and size == "1" else f"{size} {symbol}".strip()
        minus, plus = ("{}- ", "{}+ ") if formulas else ("-", "")
        formulas.append(Formula((minus if factor < 0 else plus) + product, ids))
    return formulas or [Formula("0")]


def sum_of(terms: Iterable[Term]) -> str:
    """A sum in one piece."""
    return " ".join(formula.tex.removeprefix("{}") for formula in terms_of(terms))


def square_root(square: Number) -> str:
    """“= its root”, simplified if it is a fraction, with the decimal value if it is irrational."""
    approximately = equals(math.sqrt(square))
    if not isinstance(square, Fraction) or (radicand := square.numerator * square.denominator) > MAX_RADICAND:
        return approximately
    root = max(k for k in range(1, math.isqrt(radicand) + 1) if radicand % k**2 == 0)
    factor = Fraction(root, square.denominator)
    if radicand == root**2:
        return equals(factor)
    radical = rf"\sqrt{{{radicand // root**2}}}"
    return f"= {sum_of([Term(factor, radical)])} {approximately}"
