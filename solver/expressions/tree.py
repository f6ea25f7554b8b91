"""An arithmetic expression as a tree, and its value."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats

FUNCTIONS: dict[str, np.ufunc] = {
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "ln": np.log,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
}
OPERATORS: dict[str, np.ufunc] = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}


@dataclass(frozen=True)
class Number:
    value: float


@dataclass(frozen=True)
class Variable:
    """`column` counts from 0. A bare x has no number, and stands for the only column."""

    column: int
    is_bare: bool = False


@dataclass(frozen=True)
class Negation:
    operand: Expression


@dataclass(frozen=True)
class Call:
    function: str
    operand: Expression


@dataclass(frozen=True)
class Operation:
    operator: str
    left: Expression
    right: Expression


Expression = Number | Variable | Negation | Call | Operation


def variables_in(expression: Expression) -> set[Variable]:
    match expression:
        case Number():
            return set()
        case Variable():
            return {expression}
        case Negation(operand) | Call(_, operand):
            return variables_in(operand)
        case Operation(_, left, right):
            return variables_in(left) | variables_in(right)


def evaluate(expression: Expression, columns: Mapping[int, Floats]) -> Floats:
    """The value for each row of the columns. Where there is none it is NaN or infinite, with no warning."""
    with np.errstate(all="ignore"):
        return np.asarray(_value(expression, columns))


def _value(expression: Expression, columns: Mapping[int, Floats]) -> Floats | float:
    match expression:
        case Number(value):
            return value
        case Variable(column):
            return columns[column]
        case Negation(operand):
            return -_value(operand, columns)
        case Call(function, operand):
            return np.asarray(FUNCTIONS[function](_value(operand, columns)))
        case Operation(operator, left, right):
            return np.asarray(OPERATORS[operator](_value(left, columns), _value(right, columns)))


def factored(expression: Expression) -> tuple[float, Expression | None]:
    """A constant factor and what it multiplies: √2 and x₁x₂ for √2·x₁·x₂. A constant multiplies None."""
    if not variables_in(expression):
        return float(evaluate(expression, {})), None
    match expression:
        case Negation(operand):
            factor, rest = factored(operand)
            return -factor, rest
        case Operation("*", left, right):
            left_factor, left_rest = factored(left)
            right_factor, right_rest = factored(right)
            rest = Operation("*", left_rest, right_rest) if left_rest and right_rest else left_rest or right_rest
            return left_factor * right_factor, rest
        case Operation("/", left, right) if not variables_in(right):
            return factored(Operation("*", left, Operation("/", Number(1.0), right)))
    return 1.0, expression
