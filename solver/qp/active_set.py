"""The active-set method on a dense block: solve for the free set exactly, then let the worst violators in.

A variable that is no member stays where it is, at a bound or between them.
"""

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled, helper, subtract_multiple, subtract_rows
from solver.qp.cholesky import RIDGE, grow
from solver.qp.choosing import ANY_FALL, ANY_RISE, directions_of, highest
from solver.qp.descent import descend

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
    kernel: Floats,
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
    solved = scratch[3:]
    refinements = 0
    allowance = WORK_PER_CALL
    stuck = -1
    for _ in range(DESCENTS_PER_CALL):
        for k in range(len(beta)):
            directions[k] = directions_of(beta[k], lower[k], upper[k], groups[k]) * (k != stuck)
        spread = _measure_excess(residual, groups, group_count, directions, free_set, size, excess, unexplained)
        is_refined = spread <= tolerance / 4 or refinements >= REFINEMENTS
        least = tolerance if is_refined else tolerance + 16 * spread
        total = _choose(kernel, excess, unexplained, directions, least, free_set, size)
        if total == size and is_refined:
            return size, True

        old_size = size
        moving, pivot = grow(
            kernel, excess, groups, shift, scale, factor, free_set, size, total, solved, 1 + group_count
        )
        for k in range(moving):
            changed[k] = free_set[k]
            moves[k] = beta[free_set[k]]
        size, allowance = descend(
            beta, lower, upper, groups, group_count, factor, free_set, old_size, moving, solved, allowance
        )
        for k in range(moving):
            moves[k] = beta[changed[k]] - moves[k]
        subtract_rows(residual, moves, kernel, changed[:moving], np.int64(0))

        refinements = refinements + 1 if old_size == moving == size else 0
        # One that has bounced straight back sits out the next choice.
        stuck = changed[old_size] if moving > old_size and moves[old_size] == 0 else -1
        # A negative pivot was replaced by the ridge; now that a member has left, find the true one.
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
    """Set how far each residual is above its group's level, and bar the free set from entering.

    The level is the free set's mean; with none, any level will do. Returns how far a member is from it.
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
    kernel: Floats, excess: Floats, unexplained: Floats, directions: Ints, least: float, free_set: Ints, size: int
) -> int:
    """List the worst violators above `least` after the free set, and return where the list ends."""
    total = size
    # Each entering variable costs size² / 2 multiplications, though in a pass that they share.
    while (
        total - size <= size // 8 and total - size < MAX_ENTERING and (total - size) * size * size < 5 * WORK_PER_CALL
    ):
        worst = -1
        violation = least
        for sign, wanted in ((1.0, ANY_RISE), (-1.0, ANY_FALL)):
            found = highest(unexplained, sign, directions, wanted)
            if found >= 0 and sign * unexplained[found] > violation:
                worst = found
                violation = sign * unexplained[found]
        if worst < 0 or (unexplained[worst] > 0) != (excess[worst] > 0):
            break
        least += COMPARABLE * violation * (total == size)
        free_set[total] = worst
        directions[worst] = 0
        total += 1
        # Violators that stand together mend the same fault, so discount those like this one.
        subtract_multiple(unexplained, unexplained[worst] / kernel[worst, worst], kernel[worst])
    return total
