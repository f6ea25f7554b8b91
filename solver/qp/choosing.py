"""Finds the best variable to move, in loops that the compiler can vectorise.

It cannot vectorise a search for the index of a maximum, but it can the maximum of integers. So each
score becomes an integer of the same order, with the index in its lowest 16 bits.
"""

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import helper

# The directions in which a variable has room to move, as bits: these two for group 0, and the next two for group 1.
RISE = 1
FALL = 2
ANY_RISE = RISE | RISE << 2
ANY_FALL = FALL | FALL << 2

_INDEX_BITS = 0xFFFF
_MAGNITUDE = 2**63 - 1
_NOBODY = -_MAGNITUDE


@helper
def directions_of(value: float, lower: float, upper: float, group: int) -> int:
    return (RISE * (value < upper) + FALL * (value > lower)) << 2 * group


@helper
def _rank(score: float, index: int) -> int:
    """Of scores that agree to 11 digits, the first ranks highest."""
    bits = np.float64(score).view(np.int64)
    return ((bits ^ (bits >> 63 & _MAGNITUDE)) | _INDEX_BITS) - index  # type: ignore[return-value]


@helper
def highest(values: Floats, sign: float, directions: Ints, wanted: int) -> int:
    """The index of the highest sign · value among the variables with a wanted direction, or -1."""
    best = _NOBODY
    for k in range(len(directions)):
        rank = _rank(sign * values[k], k)
        rank = rank if directions[k] & wanted else _NOBODY
        best = rank if rank > best else best
    return -1 if best == _NOBODY else ~best & _INDEX_BITS


@helper
def best_partner(
    residual: Floats,
    multiplier: float,
    sign: float,
    diagonal: Floats,
    own: float,
    row: Floats,
    coupling: float,
    directions: Ints,
    wanted: int,
    min_curvature: float,
    tolerance: float,
) -> tuple[int, float, float]:
    """The index (or -1), slope and curvature of the step that gains most.

    The slope is sign · (residual − multiplier), and the curvature is diagonal + own − coupling · row.
    """
    best = _NOBODY
    for k in range(len(directions)):
        slope = sign * (residual[k] - multiplier)
        curvature = diagonal[k] + own - coupling * row[k]
        rank = _rank(slope * slope / (curvature if curvature > min_curvature else min_curvature), k)
        rank = rank if (directions[k] & wanted != 0) & (slope > tolerance) else _NOBODY
        best = rank if rank > best else best
    if best == _NOBODY:
        return -1, 0.0, 1.0
    k = ~best & _INDEX_BITS
    curvature = diagonal[k] + own - coupling * row[k]
    return k, sign * (residual[k] - multiplier), curvature if curvature > min_curvature else min_curvature
