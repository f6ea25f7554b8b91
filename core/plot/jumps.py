"""Finds where a function jumps, as 1/x does at 0. A line drawn across a jump would show values that it never takes."""

from collections.abc import Callable

import numpy as np

from solver.arrays import Floats, Mask

HALVINGS = 12
# A continuous function changes by far less than this share over what is left of a segment.
KEPT_SHARE = 0.25
# Relative to the values, a smaller change may be rounding.
ROUNDING = 1e-9

# From (m, d) points to (m,) or (m, k) values.
Function = Callable[[Floats], Floats]


def jumps_between(function: Function, starts: Floats, ends: Floats, tie: float = 0.0) -> Mask:
    """Which segments hold a jump of more than `tie`. Each is halved again and again, towards the larger change."""
    if len(starts) == 0:
        return np.zeros(0, np.bool_)

    def values(points: Floats) -> Floats:
        return function(points).reshape(len(points), -1)

    at_starts = values(starts)
    at_ends = values(ends)
    least = tie + ROUNDING * np.abs(at_starts).max(axis=1)
    changes = []
    for _ in range(HALVINGS):
        middles = (starts + ends) / 2
        at_middles = values(middles)
        first = np.abs(at_middles - at_starts).max(axis=1)
        second = np.abs(at_ends - at_middles).max(axis=1)
        changes.append(np.maximum(first, second))
        in_first = (first > second)[:, None]
        starts = np.where(in_first, starts, middles)
        at_starts = np.where(in_first, at_starts, at_middles)
        ends = np.where(in_first, middles, ends)
        at_ends = np.where(in_first, at_middles, at_ends)
    # Written so that a place with no value counts as a jump.
    return np.asarray(~(changes[-1] <= KEPT_SHARE * changes[0] + least))


def along_lines(function: Function, lines: Floats, tie: float = 0.0) -> Floats:
    """The function at each vertex of (lines, vertices, d), with NaN for a gap after each jump."""
    count, vertices, width = lines.shape
    values = function(lines.reshape(-1, width))
    values = values.reshape(count, vertices, *values.shape[1:])
    is_jump = jumps_between(function, lines[:, :-1].reshape(-1, width), lines[:, 1:].reshape(-1, width), tie)
    values[:, 1:][is_jump.reshape(count, -1)] = np.nan
    return values
