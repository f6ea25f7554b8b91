"""exp(−γ‖x − z‖²) and exp(−γ‖x − z‖) in loops that the compiler can vectorise."""

import math
from collections.abc import Callable

import numpy as np

from solver.arrays import EPSILON, Floats, Rows
from solver.compiled import compiled, helper, plain, summing
from solver.rows import dense, products, squared_lengths

# Adding this rounds a float to a whole number, which its lowest bits then hold.
_ROUNDER = 1.5 * 2**52
# (2ˣ − 1) / x from −½ to ½, interpolated at Chebyshev's nodes. The highest power comes first.
_SERIES = (
    4.4549606010172113e-10,
    7.07258594927111e-09,
    1.0178062445829852e-07,
    1.321544258792168e-06,
    1.525273382983615e-05,
    0.0001540353044173605,
    0.0013333558146416936,
    0.009618129107606888,
    0.0555041086648216,
    0.24022650695910097,
    0.6931471805599453,
)
_MIN_EXPONENT = -1021.0
LOG2_E = math.log2(math.e)
# A squared distance below this share of the squared lengths has lost too many digits to cancellation.
CANCELLED = 1 / 8
# With this many columns or more, BLAS's products are quicker than differences.
MANY_COLUMNS = 8


def radial_filler(b: Rows, gamma: float, is_squared: bool) -> Callable[[Rows, Floats], None]:
    """A function that writes the kernel's values against `b`.

    Dense rows keep their digits whatever their offset. Sparse rows have no offset.
    """
    if not isinstance(b, np.ndarray):
        lengths = squared_lengths(b)

        def fill_sparse(a: Rows, values: Floats) -> None:
            sums = squared_lengths(a)[:, None] + lengths
            squares = sums - 2 * products(a, b, values)
            squares[squares <= 16 * EPSILON * sums] = 0
            np.exp(-gamma * (squares if is_squared else np.sqrt(squares)), out=values)

        return fill_sparse
    if b.size == 0:
        return lambda a, values: values.fill(1.0)
    if b.shape[1] < MANY_COLUMNS:
        columns = plain(b.T)
        return lambda a, values: _fill_from_differences(plain(dense(a)), columns, gamma, is_squared, values)
    rows = plain(b)
    centre = np.full(len(b), 1 / len(b)) @ b
    centred = rows - centre
    lengths = squared_lengths(centred)

    def fill_wide(a: Rows, values: Floats) -> None:
        points = plain(dense(a))
        moved = points - centre
        np.matmul(moved, centred.T, out=values)
        _fill_from_products(points, rows, squared_lengths(moved), lengths, gamma, is_squared, values)

    return fill_wide


@helper
def exp2(x: float) -> float:
    """2ˣ for x ≤ 0, to within one unit in the last place. Results below 1e-307 are 0."""
    rounded = x + _ROUNDER
    rest = x - (rounded - _ROUNDER)
    series = 0.0
    for coefficient in _SERIES:
        series = series * rest + coefficient
    bits = np.float64(series * rest + 1).view(np.int64) + (np.float64(rounded).view(np.int64) << 52)
    return np.int64(bits).view(np.float64) if x > _MIN_EXPONENT else 0.0


@helper
def _decay(squares: Floats, gamma: float, is_squared: bool) -> None:
    for j in range(0 if is_squared else len(squares)):
        squares[j] = math.sqrt(squares[j])
    for j in range(len(squares)):
        squares[j] = exp2(-gamma * LOG2_E * squares[j])


@compiled
def _fill_from_differences(points: Floats, columns: Floats, gamma: float, is_squared: bool, values: Floats) -> None:
    """`points` is (m, d), `columns` is (d, n), and `values` is (m, n)."""
    for i in range(len(points)):
        row = values[i]
        for k in range(0, len(columns), 2):
            # An odd last column is paired with itself, at no weight.
            other = k + (k + 1 < len(columns))
            x = points[i, k]
            y = points[i, other]
            xs = columns[k]
            ys = columns[other]
            weight = float(other - k)
            for j in range(len(row)):
                row[j] = (row[j] if k else 0.0) + (x - xs[j]) * (x - xs[j]) + weight * (y - ys[j]) * (y - ys[j])
        _decay(row, gamma, is_squared)


@compiled
def _fill_from_products(
    a: Floats, b: Floats, a_squares: Floats, b_squares: Floats, gamma: float, is_squared: bool, values: Floats
) -> None:
    """`values` comes in as the products of the rows, and `…_squares` are their squared lengths, about any origin.

    Close pairs are worked out again from their differences, unless γ is too small for the lost digits to show.
    """
    harmless = 4 / gamma if is_squared else 0.0
    for i in range(len(a)):
        row = values[i]
        own = a_squares[i]
        cancelled = 0
        for j in range(len(row)):
            square = own + b_squares[j] - 2 * row[j]
            has_cancelled = square <= CANCELLED * (own + b_squares[j] - harmless)
            row[j] = -1.0 if has_cancelled else abs(square)
            cancelled += has_cancelled
        j = 0
        for _ in range(cancelled):
            while row[j] >= 0:
                j += 1
            row[j] = _squared_distance(a[i], b[j])
        _decay(row, gamma, is_squared)


@summing
def _squared_distance(one: Floats, other: Floats) -> float:
    total = 0.0
    for k in range(len(one)):
        total += (one[k] - other[k]) * (one[k] - other[k])
    return total
