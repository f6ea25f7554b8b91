"""An upper Cholesky factor R of the active members' block, kept up to date as they come and go.

RᵀR = K + shift·[same group] + ridge. The shift changes no step that keeps the groups' sums. With the
ridge, a singular direction becomes a very long step, which ends at a bound.
"""

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled, dot, helper, subtract_multiple

RIDGE = 1e-13
# A variable whose pivot is relatively smaller than this depends on the members before it.
INDEPENDENT = 1e-9


@helper
def solve_forward(factor: Floats, size: int, vector: Floats) -> None:
    """vector ← R⁻ᵀ vector."""
    for k in range(size):
        vector[k] /= factor[k, k]
        subtract_multiple(vector[k + 1 : size], vector[k], factor[k, k + 1 : size])


@helper
def solve_backward(factor: Floats, size: int, vector: Floats) -> None:
    """vector ← R⁻¹ vector."""
    for k in range(size - 1, -1, -1):
        vector[k] = (vector[k] - dot(factor[k, k + 1 : size], vector[k + 1 : size])) / factor[k, k]


@helper
def append(
    kernel: Floats, groups: Ints, shift: float, scale: float, factor: Floats, members: Ints, size: int, column: Floats
) -> float:
    """Add the column of `members[size]`, with `column` as scratch. Returns its relative pivot, before the ridge."""
    entering = members[size]
    for k in range(size):
        column[k] = kernel[entering, members[k]] + (shift if groups[members[k]] == groups[entering] else 0.0)
    solve_forward(factor, size, column)
    for k in range(size):
        factor[k, size] = column[k]
    own_scale = abs(kernel[entering, entering]) + scale
    pivot = kernel[entering, entering] + shift - dot(column[:size], column[:size])
    factor[size, size] = np.sqrt(max(pivot, 0.0) + RIDGE * own_scale)
    return float(pivot / own_scale)


@helper
def remove(factor: Floats, members: Ints, size: int, place: int) -> None:
    """Drop one column, and restore the triangle with Givens rotations."""
    for k in range(place, size - 1):
        members[k] = members[k + 1]
    for row in range(size):
        tail = factor[row, max(place, row - 1) : size]
        for k in range(len(tail) - 1):
            tail[k] = tail[k + 1]
    for row in range(place, size - 1):
        above, below = factor[row, row : size - 1], factor[row + 1, row : size - 1]
        length = np.hypot(above[0], below[0])
        cosine, sine = above[0] / length, below[0] / length
        for k in range(len(above)):
            above[k], below[k] = cosine * above[k] + sine * below[k], cosine * below[k] - sine * above[k]


@compiled
def admit(
    kernel: Floats,
    groups: Ints,
    shift: float,
    scale: float,
    factor: Floats,
    members: Ints,
    size: int,
    candidates: Ints,
    scratch: Floats,
) -> int:
    """Append those candidates that are independent of the members. Returns the new size."""
    for k in range(len(candidates)):
        members[size] = candidates[k]
        if append(kernel, groups, shift, scale, factor, members, size, scratch) > INDEPENDENT:
            size += 1
    return size
