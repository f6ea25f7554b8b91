"""From text to expressions. From the loosest to the tightest:

list     sum, sum, …  with or without brackets round it
sum      product + product − …
product  signed * signed / …  or side by side, as in 2x1
signed   −signed, or power
power    atom ^ signed, atom², √signed, or atom
atom     number, π, x1, function(sum), or (sum)
"""

import math
import re
from itertools import accumulate
from typing import NamedTuple, NoReturn

from solver.errors import InputError
from solver.expressions.tree import FUNCTIONS, Call, Expression, Negation, Number, Operation, Variable

# These also bound the recursion, in parsing and in evaluating.
MAX_LENGTH = 300
MAX_DEPTH = 20

# One character for one, so that places in the text stay as they are.
_PLAIN = str.maketrans("−–×·⋅÷⁄₀₁₂₃₄₅₆₇₈₉", "--***//0123456789")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?)"
    rf"|(?P<function>{'|'.join(FUNCTIONS)})"
    r"|(?P<pi>pi|π)"
    r"|(?P<variable>x(?:_?[0-9]+)?)"
    r"|(?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    r"|(?P<sign>\*\*|[-+*/^√(),])"
    r"|(?P<unknown>[a-z_]+|\S)",
    re.IGNORECASE | re.ASCII,
)
# What can follow a factor with no sign between. A number cannot: “x1 2” is a slip.
_FACTOR_STARTS = ("variable", "function", "pi", "√", "(")
_ALLOWED = f"Use numbers, x1, x2, …, + − * / ^ √, brackets, pi, and {', '.join(FUNCTIONS)}."


class _Token(NamedTuple):
    """A sign is its own `kind`. `place` counts characters from 1."""

    kind: str
    text: str
    place: int


def parse_list(text: str) -> tuple[Expression, ...]:
    """The expressions between the commas. An InputError names the place of a mistake."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"It is longer than {MAX_LENGTH} characters.")
    return _Parser(_tokens(text)).whole()


def is_bracketed(text: str) -> bool:
    """Whether one pair of brackets holds all of it, as in (1, 2) but not in (1)/(2)."""
    depths = list(accumulate((character in "([") - (character in ")]") for character in text))
    return len(depths) > 1 and depths[-1] == 0 and min(depths[:-1]) > 0


def _tokens(text: str) -> list[_Token]:
    plain = re.sub(r"\s", " ", text).translate(_PLAIN)
    tokens = []
    for match in _TOKEN.finditer(plain):
        kind = match[0].replace("**", "^") if match.lastgroup == "sign" else str(match.lastgroup)
        token = _Token(kind, match[0], match.start() + 1)
        if kind == "unknown":
            _refuse(token, f"is not known. {_ALLOWED}")
        if token.text == "0" and re.match(",[0-9]", plain[match.end() :]):
            _refuse(token, "has a decimal comma. Write 0.5, as commas separate the coordinates.")
        tokens.append(token)
    if is_bracketed(plain.strip()):
        tokens = tokens[1:-1]
    return [*tokens, _Token("end", "", len(text) + 1)]


def _refuse(token: _Token, complaint: str) -> NoReturn:
    shown = token.text if token.text.isprintable() else ascii(token.text)[1:-1]
    raise InputError(f"“{shown}” at character {token.place} {complaint}")


class _Parser:
    def __init__(self, tokens: list[_Token]) -> None:
        self._tokens = tokens[::-1]
        self._depth = 0

    def whole(self) -> tuple[Expression, ...]:
        expressions = [self._sum()]
        while self._take(","):
            expressions.append(self._sum())
        if self._next.kind != "end":
            self._refuse_next()
        return tuple(expressions)

    @property
    def _next(self) -> _Token:
        return self._tokens[-1]

    def _take(self, *kinds: str) -> _Token | None:
        return self._tokens.pop() if self._next.kind in kinds else None

    def _sum(self) -> Expression:
        expression = self._product()
        while sign := self._take("+", "-"):
            expression = Operation(sign.kind, expression, self._product())
        return expression

    def _product(self) -> Expression:
        expression = self._signed()
        operator = "*"
        while self._next.kind in ("*", "/", *_FACTOR_STARTS):
            sign = self._take("*", "/")
            if sign is None and operator == "/":
                _refuse(self._next, "could be above or below the line. Add brackets, as in (1/2)x1 or 1/(2x1).")
            operator = sign.kind if sign else "*"
            expression = Operation(operator, expression, self._signed())
        return expression

    def _signed(self) -> Expression:
        """Every way of nesting passes through here."""
        self._depth += 1
        if self._depth > MAX_DEPTH and self._next.kind != "end":
            _refuse(self._next, f"is nested more than {MAX_DEPTH} deep.")
        if sign := self._take("+", "-"):
            expression = Negation(self._signed()) if sign.kind == "-" else self._signed()
        else:
            expression = self._power()
        self._depth -= 1
        return expression

    def _power(self) -> Expression:
        if self._take("√"):
            return Call("sqrt", self._signed())
        base = self._atom()
        if raised := self._take("raised"):
            exponent = float(raised.text.translate(_RAISED))
            return Operation("^", base, Number(exponent) if exponent >= 0 else Negation(Number(-exponent)))
        return Operation("^", base, self._signed()) if self._take("^") else base

    def _atom(self) -> Expression:
        if token := self._take("number"):
            if math.isinf(float(token.text)):
                _refuse(token, "is too large.")
            return Number(float(token.text))
        if self._take("pi"):
            return Number(math.pi)
        if token := self._take("variable"):
            number = token.text[1:].lstrip("_")
            if number and int(number) == 0:
                _refuse(token, "is no feature: they count from x1.")
            return Variable(int(number) - 1) if number else Variable(0, is_bare=True)
        if token := self._take("function"):
            if self._next.kind != "(":
                _refuse(token, f"needs brackets, as in {token.text}(x1).")
            return Call(token.text.lower(), self._atom())
        if opening := self._take("("):
            expression = self._sum()
            if self._next.kind in ("end", ","):
                _refuse(opening, "is not closed.")
            if not self._take(")"):
                self._refuse_next()
            return expression
        if self._next.kind == "end":
            raise InputError("A number or a feature is missing at the end.")
        _refuse(self._next, "needs a number or a feature before it.")

    def _refuse_next(self) -> NoReturn:
        _refuse(self._next, "closes no bracket." if self._next.kind == ")" else "needs a sign, such as *, before it.")
