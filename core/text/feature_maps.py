"""A typed feature map as people read it: x₁(2 − x₁) for x1*(2-x1)."""

import math
from collections.abc import Callable

from core.text.notation import decimal, feature_title, power
from solver.expressions.tree import Call, Expression, Negation, Number, Operation, Variable
from solver.kernels.custom import Custom

# How tightly each kind of expression holds together.
SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(5)

Namer = Callable[[int], str]


def map_text(kernel: Custom, name_of: Namer = lambda column: feature_title(f"x{column + 1}")) -> str:
    """All the coordinates, in brackets. `name_of` names an input by its index."""
    return f"({', '.join(written(coordinate, name_of) for coordinate in kernel.coordinates)})"


def written(expression: Expression, name_of: Namer, at_least: int = SUM) -> str:
    """The expression, in brackets unless it holds together that tightly."""
    text, tightness = _written(expression, name_of)
    return text if tightness >= at_least else f"({text})"


def as_factor(expression: Expression, name_of: Namer) -> str:
    """The expression as it can follow a number."""
    text = written(expression, name_of, PRODUCT)
    return f"({text})" if text[:1].isdigit() else text


def _written(expression: Expression, name_of: Namer) -> tuple[str, int]:
    match expression:
        case Number(value):
            return "π" if value == math.pi else decimal(value, 15), ATOM
        case Variable(column):
            return name_of(column), ATOM
        case Negation(operand):
            return f"−{written(operand, name_of, QUOTIENT)}", SUM
        case Call("sqrt", operand):
            return f"√{written(operand, name_of, ATOM)}", POWER
        case Call(function, operand):
            return f"{function}({written(operand, name_of)})", ATOM
        case Operation("^", base, Number(value)) if value > 1 and value.is_integer() and value < 100:
            return power(written(base, name_of, ATOM), int(value)), POWER
        case Operation("^", base, exponent):
            return f"{written(base, name_of, ATOM)}^{written(exponent, name_of, ATOM)}", POWER
        case Operation("/", left, right):
            return f"{written(left, name_of, PRODUCT)}/{written(right, name_of, POWER)}", QUOTIENT
        case Operation("*", left, right):
            second = written(right, name_of, PRODUCT)
            between = "" if second.startswith("(") else " · " if second[:1].isdigit() else " "
            return f"{written(left, name_of, PRODUCT)}{between}{second}", PRODUCT
        case Operation(operator, left, right):
            sign = operator.replace("-", "−")
            return f"{written(left, name_of)} {sign} {written(right, name_of, QUOTIENT)}", SUM
    raise AssertionError(expression)
