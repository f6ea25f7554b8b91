"""The active-set method on a dense block: solve for the members exactly, then let the worst violators in.

A variable that is no member stays where it is, at a bound or between them.
"""

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled, helper, subtract_multiple, subtract_rows
from solver.qp.cholesky import RIDGE, grow
from solver.qp.choosing import ANY_FALL, ANY_RISE, highest, ways_of
from solver.qp.descent import descend

REFINEMENTS = 4
# One call returns after this many descents or multiplications, whichever comes first.
DESCENTS_PER_CALL = 256
WORK_PER_CALL = 5e7
MOST_ENTERING = 64
# Those that enter along with the worst violator have at least this share of its violation.
COMPARABLE = 0.1
SCRATCH_ROWS = MOST_ENTERING + 7


@compiled
def run_pivots(
    kernel: Floats,
    residual: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    ways: Ints,
    tolerance: float,
    shift: float,
    scale: float,
    factor: Floats,
    members: Ints,
    size: int,
    scratch: Floats,
    movers: Ints,
) -> tuple[int, bool]:
    """Update `beta`, `residual` and the factor in place. Returns the new size, and whether the block is solved.

    `scratch` is (SCRATCH_ROWS, n); `ways` and `movers` are (n,) of scratch.
    """
    excess, unexplained, moves, solved = scratch[0], scratch[1], scratch[2], scratch[3:]
    refinements, allowance, stuck = 0, WORK_PER_CALL, -1
    for _ in range(DESCENTS_PER_CALL):
        for k in range(len(beta)):
            ways[k] = ways_of(beta[k], lower[k], upper[k], groups[k]) * (k != stuck)
        spread = _measure_excess(residual, groups, group_count, ways, members, size, excess, unexplained)
        is_refined = spread <= tolerance / 4 or refinements >= REFINEMENTS
        least = tolerance if is_refined else tolerance + 16 * spread
        total = _choose(kernel, excess, unexplained, ways, least, members, size)
        if total == size and is_refined:
            return size, True

        old_size = size
        moving, pivot = grow(
            kernel, excess, groups, shift, scale, factor, members, size, total, solved, 1 + group_count
        )
        for k in range(moving):
            movers[k], moves[k] = members[k], beta[members[k]]
        size, allowance = descend(
            beta, lower, upper, groups, group_count, factor, members, old_size, moving, solved, allowance
        )
        for k in range(moving):
            moves[k] = beta[movers[k]] - moves[k]
        subtract_rows(residual, moves, kernel, movers[:moving], np.int64(0))

        refinements = refinements + 1 if old_size == moving == size else 0
        # One that has bounced straight back sits out the next choice.
        stuck = movers[old_size] if moving > old_size and moves[old_size] == 0 else -1
        # A negative pivot was replaced by the ridge; now that a member has left, find the true one.
        if pivot < -RIDGE and 0 < size < moving and members[size - 1] == movers[moving - 1]:
            size, refinements = size - 1, REFINEMENTS
        allowance -= moving * (moving * (1 + (total - old_size) / 8) + len(beta))
        if size < 0 or allowance < 0:
            break
    return size * (size > 0), False


@helper
def _measure_excess(
    residual: Floats, groups: Ints, group_count: int, ways: Ints, members: Ints, size: int, excess: Floats, copy: Floats
) -> float:
    """Set how far each residual is above its group's level, and bar the members from entering.

    The level is the members' mean; with none, any level will do. Returns how far a member is from it.
    """
    first = second = spread = 0.0
    for group in range(group_count):
        count, total, base = 0, 0.0, 0.0
        for k in range(size):
            if groups[members[k]] == group:
                base = base if count else residual[members[k]]
                count, total = count + 1, total + (residual[members[k]] - base)
        second = base + total / count if count else 0.0
        first = first if group else second
    for k in range(len(residual)):
        excess[k] = copy[k] = residual[k] - (second if groups[k] else first)
    for k in range(size):
        ways[members[k]] = 0
        spread = abs(excess[members[k]]) if abs(excess[members[k]]) > spread else spread
    return spread


@helper
def _choose(
    kernel: Floats, excess: Floats, unexplained: Floats, ways: Ints, least: float, members: Ints, size: int
) -> int:
    """List the worst violators above `least` after the members, and return where the list ends."""
    total = size
    # Each entering variable costs size² / 2 multiplications, though in a pass that they share.
    while (
        total - size <= size // 8 and total - size < MOST_ENTERING and (total - size) * size * size < 5 * WORK_PER_CALL
    ):
        worst, violation = -1, least
        for sign, wanted in ((1.0, ANY_RISE), (-1.0, ANY_FALL)):
            found = highest(unexplained, sign, ways, wanted)
            if found >= 0 and sign * unexplained[found] > violation:
                worst, violation = found, sign * unexplained[found]
        if worst < 0 or (unexplained[worst] > 0) != (excess[worst] > 0):
            break
        least += COMPARABLE * violation * (total == size)
        members[total], ways[worst] = worst, 0
        total += 1
        # Violators that stand together mend the same fault, so discount those like this one.
        subtract_multiple(unexplained, unexplained[worst] / kernel[worst, worst], kernel[worst])
    return total
