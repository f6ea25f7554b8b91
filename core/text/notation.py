"""Numbers and names as people read them."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import takewhile

import numpy as np

MAX_DENOMINATOR = 200
MAX_NUMERATOR = 9999
MAX_SHORT_DECIMAL = 8
# Past this error, too many fractions would match by chance.
MAX_MATCH_ERROR = 1e-9

_DENOMINATORS = np.arange(1.0, MAX_DENOMINATOR + 1)
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def decimal(value: float, digits: int = 4) -> str:
    """A number as text, to so many significant digits, but with whole numbers up to a million in full."""
    text = f"{value:.0f}" if 10**digits - 0.5 <= abs(value) < 1e6 else f"{value + 0.0:.{digits}g}"
    text = text.replace("e+", "e").replace("e0", "e").replace("e-0", "e-")
    return text.replace("-", "−").replace("inf", "∞")


def tick_text(value: float, digits: int = 6) -> str:
    """A number as an axis shows it. Salaries read 20,000, and years 2008."""
    rounded = float(f"{value:.{digits}g}")
    if 1e4 <= abs(rounded) < 1e9:
        return f"{rounded:,.0f}".replace("-", "−")
    return decimal(rounded, max(digits, 4))


def typed(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def as_fraction(value: float, precision: float) -> Fraction | None:
    """The simple fraction that the value equals, to a solver precision."""
    if precision > MAX_MATCH_ERROR or not (value == 0 or 0.5 / MAX_DENOMINATOR <= abs(value) <= MAX_NUMERATOR):
        return None
    multiples = value * _DENOMINATORS
    matches = np.abs(multiples - np.rint(multiples)) <= max(precision, 1e-12) * np.abs(multiples)
    if not matches[smallest := int(matches.argmax())]:
        return None
    fraction = Fraction(round(multiples[smallest]), smallest + 1)
    # 0.35 and 85.4 read better than 7/20 and 427/5.
    is_short_decimal = (
        fraction.denominator >= 20 or (abs(value) > 20 and fraction.denominator > 1)
    ) and 1000 % fraction.denominator == 0
    return fraction if not is_short_decimal and abs(fraction.numerator) <= MAX_NUMERATOR else None


def exact(value: float, precision: float, digits: int = 4) -> str:
    """A simple fraction where one matches, else a decimal."""
    fraction = as_fraction(value, precision)
    return decimal(value, digits) if fraction is None else str(fraction).replace("-", "−")


def exact_fraction(value: float) -> str:
    """The fraction that gives this very float, where its decimal would be long: 1/3, but "" for 0.5 or 0.3333."""
    fraction = as_fraction(value, 0) if len(typed(value)) > MAX_SHORT_DECIMAL else None
    return str(fraction) if fraction is not None and float(fraction) == value else ""


def multiple(number: str, name: str) -> str:
    """A number times a name. A fraction gets brackets, as 1/2 x could be 1/(2x)."""
    if not name:
        return number
    if number == "1":
        return name
    return f"({number}){name}" if "/" in number else f"{number} {name}"


def signed_sum(terms: Sequence[tuple[float, str]], precision: float) -> str:
    """Factors and what they multiply. It has fractions only if all its factors are, and breaks only before a sign."""
    precision = precision if all(as_fraction(factor, precision) is not None for factor, _ in terms) else 1.0
    text = ""
    for factor, name in terms:
        size = exact(abs(factor), precision)
        minus, plus = (" − ", " + ") if text else ("−", "")
        sign = minus if factor < 0 else plus
        text += sign[:1] + (sign[1:] + multiple(size, name)).replace(" ", "\N{NO-BREAK SPACE}")
    return text or "0"


def power(name: str, exponent: int) -> str:
    return name + (str(exponent).translate(_SUPERSCRIPTS) if exponent > 1 else "")


def power_of_two(value: float) -> str:
    """A number written like 2⁻⁵, where it is one."""
    mantissa, exponent = math.frexp(value)
    return "2" + str(exponent - 1).translate(_SUPERSCRIPTS) if mantissa == 0.5 else decimal(value, 3)


def subscripted(symbol: str, number: int) -> str:
    return symbol + str(number).translate(_SUBSCRIPTS)


def feature_title(name: str) -> str:
    """A column's name as it is shown. x1 is set as x₁."""
    return name.translate(_SUBSCRIPTS) if re.fullmatch(r"x\d+", name) else one_line(name)


def class_title(classes: Sequence[str], index: int) -> str:
    """The classes -1 and 1 are set as −1 and +1."""
    if set(classes) == {"-1", "1"}:
        return "+1" if classes[index] == "1" else "−1"
    return one_line(classes[index])


def shortened(text: str, longest: int) -> str:
    """The text cut to that length. Names that begin alike mostly differ at the end, so the middle goes."""
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[longest // 2 + 1 - longest :]}"


def told_apart(names: Sequence[str], shorten: Callable[[str], str]) -> list[str]:
    """Each name shortened. Different names that would then read the same show the part in which they differ."""
    short = list(map(shorten, names))
    alike = defaultdict(set)
    for name, text in zip(names, short, strict=True):
        alike[text].add(name)
    differing: dict[str, str] = {}
    for group in alike.values():
        if len(group) > 1:
            differing |= _differing_parts(list(group), shorten)
    return [differing.get(name, text) for name, text in zip(names, short, strict=True)]


def _differing_parts(names: list[str], shorten: Callable[[str], str]) -> dict[str, str]:
    """Without the words that all begin and end with; or the letters, if whole words leave them alike."""
    start = _shared_start(names)
    end = _shared_start([name[len(start) :][::-1] for name in names])[::-1]
    whole_words = re.sub(r"[^\W_]+$", "", start), re.sub(r"^[^\W_]+", "", end)
    for head, tail in (whole_words, (start, end)):
        parts = {name: shorten(_cut(name, head, tail)) for name in names}
        if len(set(parts.values())) == len(names):
            break
    return parts


def _shared_start(names: list[str]) -> str:
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in shared)


def _cut(name: str, head: str, tail: str) -> str:
    middle = name.removeprefix(head).removesuffix(tail)
    return f"{'…' if head else ''}{middle}{'…' if tail else ''}"


def one_line(text: str) -> str:
    """The text on one line, without control characters, which no font draws and XML forbids."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.replace("\t", " ").splitlines()))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def listed(items: Sequence[object], maximum: int = 10) -> str:
    return ", ".join(map(str, items[:maximum])) + (
        f" and {len(items) - maximum:,} more" if len(items) > maximum else ""
    )
