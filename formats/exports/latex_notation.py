"""Names and numbers as LaTeX sets them."""

import math
import re
import unicodedata
from fractions import Fraction
from string import Template

import numpy as np

from core.about import RESOURCES
from core.text.notation import as_fraction, typed
from solver.arrays import EPSILON, Floats

DIGITS = 4

_SHORT_NUMBER = 7
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        "−": "$-$",
    }
)
_LIGATURE = re.compile(r"([-,])(?=\1)")


def escaped(text: str) -> str:
    """The text on one line, and with no character that LaTeX would obey or join to the next."""
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return _LIGATURE.sub(r"\1{}", unicodedata.normalize("NFC", text).translate(_ESCAPES))


def name_text(name: str) -> str:
    """A name as LaTeX. x1, y and numbers are set as mathematics."""
    if re.fullmatch(r"x[0-9]+", name):
        return f"$x_{{{name[1:]}}}$"
    return f"${name}$" if re.fullmatch(r"[xy]|[+−-]?[0-9.]+", name) and name.isascii() else escaped(name)


def result_texts(values: Floats, precision: float) -> list[str]:
    """Fractions where the solver's precision vouches for them."""
    texts = {value: _number(value, as_fraction(value, precision), DIGITS) for value in set(values.tolist())}
    return [texts[value] for value in values.tolist()]


def coordinate_texts(values: Floats) -> list[str]:
    """A column of coordinates as LaTeX.

    A short number stays as it was typed. A long one keeps the digits that tell the column's values apart.
    """
    present = values[~np.isnan(values)]
    size, spread = (np.abs(present).max(), np.ptp(present)) if len(present) else (0, 0)
    digits = min(17, DIGITS + max(0, math.ceil(math.log10(size / spread)))) if spread else 15

    def text(value: float) -> str:
        if len(short := typed(value)) <= _SHORT_NUMBER or short.lstrip("-").isdecimal():
            return _with_power(short)
        return _number(value, as_fraction(value, EPSILON), digits)

    texts = {value: text(value) for value in set(present.tolist())}
    return [texts.get(value, "") for value in values.tolist()]


def _number(value: float, fraction: Fraction | None, digits: int) -> str:
    if fraction is None:
        return _with_power(f"{value + 0.0:.{digits}g}")
    if fraction.denominator == 1:
        return f"${fraction}$"
    sign = "-" if fraction < 0 else ""
    return rf"${sign}\frac{{{abs(fraction.numerator)}}}{{{fraction.denominator}}}$"


def _with_power(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if exponent else f"${text}$"


def latex_file(template_name: str, **parts: str) -> str:
    """A template with its parts filled in, and a fallback for each character that pdfLaTeX may lack."""
    template = Template((RESOURCES / "templates" / template_name).read_text("utf-8"))
    unusual = sorted(character for character in set("".join(parts.values())) if not character.isascii())
    fallbacks = "".join(f"  \\fallback{{{character}}}{{{ord(character):04X}}}\n" for character in unusual)
    return template.substitute(parts, fallbacks=fallbacks)
