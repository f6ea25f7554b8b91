"""An upper Cholesky factor R of the free set's block, kept up to date as variables enter and leave.

RᵀR = K + shift·[same group] + ridge. The shift changes no step that keeps the groups' sums. With the
ridge, a singular direction becomes a very long step, which ends at a bound.
"""

import math

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled, dot, helper, subtract_multiple, subtract_rows
from solver.monitor import Monitor

RIDGE = 1e-13
# A variable whose pivot is relatively smaller than this depends on the variables before it.
INDEPENDENT = 1e-9
PANEL = 32


@helper
def grow(
    k_block: Floats,
    excess: Floats,
    groups: Ints,
    shift: float,
    scale: float,
    factor: Floats,
    free_set: Ints,
    size: int,
    total: int,
    forward_solves: Floats,
    carried: int,
) -> tuple[int, float]:
    """Append `free_set[size:total]`: the first in any case, and the others if they are independent.

    The same pass over R leaves R⁻ᵀ times the free set's excess, and times each group's normal, in the first
    `carried` rows of `forward_solves`. Returns the new size, and the last column's relative pivot before the ridge.
    """
    count = carried + total - size
    for which in range(count):
        for k in range(total):
            if which < carried:
                forward_solves[which, k] = 1.0 * (groups[free_set[k]] == which - 1) if which else excess[free_set[k]]
            else:
                variable = free_set[size + which - carried]
                forward_solves[which, k] = k_block[variable, free_set[k]] + shift * (
                    groups[free_set[k]] == groups[variable]
                )
    for k in range(size):
        row = factor[k, k + 1 : size]
        inverse = 1 / factor[k, k]
        for which in range(count):
            forward_solves[which, k] *= inverse
            subtract_multiple(forward_solves[which, k + 1 : size], forward_solves[which, k], row)

    first = size
    last_pivot = 1.0
    for index in range(first, total):
        column = forward_solves[carried + index - first, :size]
        variable = free_set[index]
        own_scale = abs(k_block[variable, variable]) + scale
        pivot = (k_block[variable, variable] + shift - dot(column, column)) / own_scale
        if last_pivot <= INDEPENDENT or (pivot <= INDEPENDENT and index > first):
            continue
        for k in range(size):
            factor[k, size] = column[k]
        factor[size, size] = math.sqrt((pivot * (pivot > 0) + RIDGE) * own_scale)
        for which in range(count):
            if which < carried or which > carried + index - first:
                forward_solves[which, size] = (
                    forward_solves[which, index] - dot(column, forward_solves[which])
                ) / factor[size, size]
        free_set[size] = variable
        last_pivot = pivot
        size += 1
    return size, last_pivot


@helper
def remove(factor: Floats, free_set: Ints, size: int, index: int, forward_solves: Floats, count: int) -> None:
    """Drop one column, and restore the triangle with Givens rotations.

    The first `count` rows of `forward_solves` are R⁻ᵀ times something, and turn with it so that they stay so.
    """
    for row in range(index):
        tail = factor[row, index:size]
        for k in range(len(tail) - 1):
            tail[k] = tail[k + 1]
    for row in range(index, size - 1):
        free_set[row] = free_set[row + 1]
        above = factor[row, row:size]
        below = factor[row + 1, row + 1 : size]
        length = math.sqrt(above[1] * above[1] + below[0] * below[0])
        cosine = above[1] / length
        sine = below[0] / length
        for k in range(len(below)):
            a = above[k + 1]
            b = below[k]
            above[k] = cosine * a + sine * b
            below[k] = cosine * b - sine * a
        for which in range(count):
            a = forward_solves[which, row]
            b = forward_solves[which, row + 1]
            forward_solves[which, row] = cosine * a + sine * b
            forward_solves[which, row + 1] = cosine * b - sine * a


def extend(
    k_block: Floats,
    groups: Ints,
    shift: float,
    scale: float,
    factor: Floats,
    free_set: Ints,
    size: int,
    candidates: Ints,
    monitor: Monitor,
) -> int:
    """Append those candidates that are independent of the variables before them. Returns the new size.

    This goes by panels of rows, so that BLAS does most of the work.
    """
    total = size + len(candidates)
    free_set[size:total] = candidates
    indices = np.arange(total)
    weights = np.empty(PANEL)
    for start in range(0, total, PANEL):
        monitor.check()
        stop = min(start + PANEL, total)
        first = max(start, size)
        np.matmul(factor[:start, start:stop].T, factor[:start, first:total], out=factor[start:stop, first:total])
        _finish_panel(k_block, groups, shift, scale, factor, free_set[:total], size, indices[start:stop], weights)
    kept = factor.diagonal()[:total].nonzero()[0]
    if len(kept) < total:
        free_set[: len(kept)] = free_set[kept]
        for start in range(0, len(kept), PANEL):
            monitor.check()
            rows = kept[start : start + PANEL]
            first = max(start, size)
            factor[start : start + len(rows), first : len(kept)] = factor[rows, :total].take(kept[first:], axis=1)
    return len(kept)


@compiled
def _finish_panel(
    k_block: Floats,
    groups: Ints,
    shift: float,
    scale: float,
    factor: Floats,
    free_set: Ints,
    size: int,
    panel: Ints,
    weights: Floats,
) -> None:
    """The panel's new entries come in as the share of the rows above it. A dependent variable gets a row of zeros."""
    for done in range(len(panel)):
        index = panel[done]
        variable = free_set[index]
        first = index if index > size else size
        row = factor[index, first : len(free_set)]
        columns = free_set[first:]
        values = k_block[variable]
        for k in range(len(row)):
            row[k] = values[columns[k]] + shift * (groups[columns[k]] == groups[variable]) - row[k]
        for k in range(done):
            weights[k] = factor[panel[k], index]
        subtract_rows(row, weights, factor, panel[:done], first)
        if index >= size:
            own_scale = abs(values[variable]) + scale
            is_independent = row[0] > INDEPENDENT * own_scale
            row[0] += RIDGE * own_scale
            inverse = 1 / math.sqrt(row[0]) if is_independent else 0.0
        else:
            inverse = 1 / factor[index, index]
        for k in range(len(row)):
            row[k] *= inverse
