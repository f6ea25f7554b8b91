"""Newton steps on the free set, each cut short at the first bound, whose variable then leaves."""

import math

from solver.arrays import EPSILON, Floats, Ints
from solver.compiled import dot, helper, subtract_multiple
from solver.qp.cholesky import remove


@helper
def descend(
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    factor: Floats,
    free_set: Ints,
    old_size: int,
    size: int,
    solved: Floats,
    allowance: float,
) -> tuple[int, float]:
    """Move `beta` until a whole step fits, or the allowance of work is spent. Its members from `old_size` on are new.

    `solved` is as `grow` leaves it. The slope stays in the factor's own coordinates, so no residual has to be
    updated on the way. Returns the new size, or -1 if the factor has broken down, and the rest of the allowance.
    """
    slope = solved[0]
    direction = solved[-1]
    newest = old_size
    while size > 0:
        # Make the groups' normals orthogonal, and take them out of the slope.
        for group in range(group_count):
            normal = solved[1 + group, :size]
            squared = dot(normal, normal)
            for other in range(0, 1 + group_count - group if squared > 0 else 0, 2):
                subtract_multiple(solved[other, :size], dot(normal, solved[other]) / squared, normal)

        # Many a new member heads straight out of the box. The last few rows show that, at no cost.
        step = 1.0
        blocking = -1
        for k in range(size - 1, -1, -1):
            direction[k] = (slope[k] - dot(factor[k, k + 1 : size], direction[k + 1 :])) * (1 / factor[k, k])
            if k > newest and beta[free_set[k]] == (upper[free_set[k]] if direction[k] > 0 else lower[free_set[k]]):
                blocking = k
                break
        if blocking < 0:
            if not math.isfinite(direction[0]):
                return -1, allowance
            step, blocking = _step(direction, beta, lower, upper, groups, group_count, free_set, size)
            allowance -= size * size
            if blocking < 0:
                break
            for k in range(size):
                slope[k] *= 1 - step
        remove(factor, free_set, size, blocking, solved, 1 + group_count)
        size = size - 1
        newest = newest - (blocking < newest)
        if allowance < 0:
            break
    return size, allowance


@helper
def _step(
    direction: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    free_set: Ints,
    size: int,
) -> tuple[float, int]:
    """Move along the direction as far as the box allows. Returns the share moved, and who stopped it, or -1."""
    # The longest component of each group takes up the rounding, so that the sums do not drift.
    for group in range(group_count):
        longest = 0
        length = 0.0
        total = 0.0
        for k in range(size):
            move = direction[k] * (groups[free_set[k]] == group)
            total += move
            if abs(move) > length:
                longest = k
                length = abs(move)
        direction[longest] -= total

    step = 1.0
    blocking = -1
    for k in range(size):
        room = (upper[free_set[k]] if direction[k] > 0 else lower[free_set[k]]) - beta[free_set[k]]
        if abs(room) < step * abs(direction[k]):
            step = room / direction[k]
            blocking = k
    for k in range(size):
        member = free_set[k]
        move = step * direction[k]
        old = beta[member]
        bound = upper[member] if move > 0 else lower[member]
        arrives = abs(bound - old) - abs(move) <= 4 * EPSILON * (abs(old) + abs(move)) and move != 0
        beta[member] = bound if arrives else old + move
    return step, blocking
