"""The primal active-set method on a dense block.

It solves the equality-constrained QP on the free set by Newton steps, and then lets the worst violators enter. A step
is cut short at the first bound that it meets (the ratio test), and that variable leaves. A change of the free set is a
pivot. A variable outside the free set stays where it is, at a bound or between them.
"""

import math

import numpy as np

from solver.arrays import EPSILON, Floats, Ints
from solver.compiled import compiled, dot, helper, subtract_multiple, subtract_rows
from solver.qp.cholesky import RIDGE, grow, remove
from solver.qp.choosing import ANY_FALL, ANY_RISE, directions_of, highest

REFINEMENTS = 4
# One call returns after this many descents or multiplications, whichever comes first.
DESCENTS_PER_CALL = 256
WORK_PER_CALL = 5e7
MAX_ENTERING = 64
# Those that enter along with the worst violator have at least this share of its violation.
COMPARABLE = 0.1
SCRATCH_ROWS = MAX_ENTERING + 7


@compiled
def run_pivots(
    k_block: Floats,
    residual: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    directions: Ints,
    tolerance: float,
    shift: float,
    scale: float,
    factor: Floats,
    free_set: Ints,
    size: int,
    scratch: Floats,
    changed: Ints,
) -> tuple[int, bool]:
    """Update `beta`, `residual` and the factor in place. Returns the new size, and whether the block is solved.

    `scratch` is (SCRATCH_ROWS, n); `directions` and `changed` are (n,) of scratch.
    """
    excess = scratch[0]
    unexplained = scratch[1]
    moves = scratch[2]
    forward_solves = scratch[3:]
    refinements = 0
    allowance = WORK_PER_CALL
    stuck = -1
    for _ in range(DESCENTS_PER_CALL):
        for k in range(len(beta)):
            directions[k] = directions_of(beta[k], lower[k], upper[k], groups[k]) * (k != stuck)
        spread = _measure_excess(residual, groups, group_count, directions, free_set, size, excess, unexplained)
        is_refined = spread <= tolerance / 4 or refinements >= REFINEMENTS
        threshold = tolerance if is_refined else tolerance + 16 * spread
        total = _choose(k_block, excess, unexplained, directions, threshold, free_set, size)
        if total == size and is_refined:
            return size, True

        old_size = size
        moving, pivot = grow(
            k_block, excess, groups, shift, scale, factor, free_set, size, total, forward_solves, 1 + group_count
        )
        for k in range(moving):
            changed[k] = free_set[k]
            moves[k] = beta[free_set[k]]
        size, allowance = _descend(
            beta, lower, upper, groups, group_count, factor, free_set, old_size, moving, forward_solves, allowance
        )
        for k in range(moving):
            moves[k] = beta[changed[k]] - moves[k]
        subtract_rows(residual, moves, k_block, changed[:moving], np.int64(0))

        refinements = refinements + 1 if old_size == moving == size else 0
        # One that has bounced straight back sits out the next choice.
        stuck = changed[old_size] if moving > old_size and moves[old_size] == 0 else -1
        # A negative pivot was replaced by the ridge; now that a variable has left, find the true one.
        if pivot < -RIDGE and 0 < size < moving and free_set[size - 1] == changed[moving - 1]:
            size = size - 1
            refinements = REFINEMENTS
        allowance -= moving * (moving * (1 + (total - old_size) / 8) + len(beta))
        if size < 0 or allowance < 0:
            break
    return size * (size > 0), False


@helper
def _measure_excess(
    residual: Floats,
    groups: Ints,
    group_count: int,
    directions: Ints,
    free_set: Ints,
    size: int,
    excess: Floats,
    copy: Floats,
) -> float:
    """Set how far each residual is above its group's multiplier, and bar the free set from entering.

    The multiplier is the free set's mean residual, or 0 with none. Returns how far the free set strays from it.
    """
    first = second = spread = 0.0
    for group in range(group_count):
        count = 0
        total = 0.0
        base = 0.0
        for k in range(size):
            if groups[free_set[k]] == group:
                base = base if count else residual[free_set[k]]
                count = count + 1
                total = total + (residual[free_set[k]] - base)
        second = base + total / count if count else 0.0
        first = first if group else second
    for k in range(len(residual)):
        excess[k] = copy[k] = residual[k] - (second if groups[k] else first)
    for k in range(size):
        directions[free_set[k]] = 0
        spread = abs(excess[free_set[k]]) if abs(excess[free_set[k]]) > spread else spread
    return spread


@helper
def _choose(
    k_block: Floats, excess: Floats, unexplained: Floats, directions: Ints, threshold: float, free_set: Ints, size: int
) -> int:
    """List the worst violators above `threshold` after the free set, and return where the list ends."""
    total = size
    # Each entering variable costs size² / 2 multiplications, though in a pass that they share.
    while (
        total - size <= size // 8 and total - size < MAX_ENTERING and (total - size) * size * size < 5 * WORK_PER_CALL
    ):
        worst = -1
        violation = threshold
        for sign, wanted in ((1.0, ANY_RISE), (-1.0, ANY_FALL)):
            found = highest(unexplained, sign, directions, wanted)
            if found >= 0 and sign * unexplained[found] > violation:
                worst = found
                violation = sign * unexplained[found]
        if worst < 0 or (unexplained[worst] > 0) != (excess[worst] > 0):
            break
        threshold += COMPARABLE * violation * (total == size)
        free_set[total] = worst
        directions[worst] = 0
        total += 1
        # Violators that stand together mend the same fault, so discount those like this one.
        subtract_multiple(unexplained, unexplained[worst] / k_block[worst, worst], k_block[worst])
    return total


@helper
def _descend(
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    factor: Floats,
    free_set: Ints,
    old_size: int,
    size: int,
    forward_solves: Floats,
    allowance: float,
) -> tuple[int, float]:
    """Move `beta` until a whole step fits, or the allowance of work is spent. `free_set[old_size:]` is new.

    `forward_solves` is as `grow` leaves it. The slope stays in the factor's own coordinates, so no residual has to be
    updated on the way. Returns the new size, or -1 if the factor has broken down, and the rest of the allowance.
    """
    slope = forward_solves[0]
    direction = forward_solves[-1]
    newest = old_size
    while size > 0:
        # Make the groups' normals orthogonal, and take them out of the slope.
        for group in range(group_count):
            normal = forward_solves[1 + group, :size]
            squared = dot(normal, normal)
            for other in range(0, 1 + group_count - group if squared > 0 else 0, 2):
                subtract_multiple(forward_solves[other, :size], dot(normal, forward_solves[other]) / squared, normal)

        # Many a new variable heads straight out of the box. The last few rows show that, at no cost.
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
        remove(factor, free_set, size, blocking, forward_solves, 1 + group_count)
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
        variable = free_set[k]
        move = step * direction[k]
        old = beta[variable]
        bound = upper[variable] if move > 0 else lower[variable]
        arrives = abs(bound - old) - abs(move) <= 4 * EPSILON * (abs(old) + abs(move)) and move != 0
        beta[variable] = bound if arrives else old + move
    return step, blocking
