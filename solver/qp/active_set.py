"""The active-set method on a dense block: solve for the members exactly, then let the worst violator in.

A variable that is no member stays where it is, at a bound or between them.
"""

import numpy as np

from solver.arrays import EPSILON, Floats, Ints, Mask
from solver.compiled import compiled, dot, helper, subtract_multiple
from solver.qp.cholesky import RIDGE, append, remove, solve_backward, solve_forward

REFINEMENTS = 4
# One call returns after this many pivots or multiplications, whichever comes first.
PIVOTS_PER_CALL = 256
WORK_PER_CALL = 2e7


@compiled
def run_pivots(
    kernel: Floats,
    residual: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    tolerance: float,
    shift: float,
    scale: float,
    factor: Floats,
    members: Ints,
    size: int,
    scratch: Floats,
    barred: Mask,
) -> tuple[int, bool]:
    """Update `beta`, `residual` and the factor in place. Returns the new size, and whether the block is solved.

    `scratch` is (5, n), and `barred` (n,) is true for the members.
    """
    count = len(beta)
    direction, levels, counts = scratch[0], scratch[3], scratch[4]
    refinements, work, stuck = 0, 0.0, -1
    for _ in range(PIVOTS_PER_CALL):
        if work > WORK_PER_CALL:
            break
        work += (size + 1) * (2 * size + count)

        spread = _measure_levels(residual, groups, group_count, members, size, levels, counts)
        bends_down = False
        if spread <= tolerance / 4 or refinements >= REFINEMENTS:
            entering = _worst_violator(residual, beta, lower, upper, groups, levels, counts, barred, tolerance, stuck)
            if entering < 0:
                return size, True
            members[size], barred[entering] = entering, True
            bends_down = append(kernel, groups, shift, scale, factor, members, size, direction) < -RIDGE
            size, refinements = size + 1, 0
            if counts[groups[entering]] == 0:
                continue

        for k in range(size):
            direction[k] = residual[members[k]] - levels[groups[members[k]]]
        _solve_keeping_sums(groups, group_count, factor, members, size, scratch)
        if not np.isfinite(dot(direction[:size], direction[:size])):
            return 0, False

        step = 1.0
        for k in range(size):
            if direction[k] != 0:
                bound = upper[members[k]] if direction[k] > 0 else lower[members[k]]
                step = min(step, (bound - beta[members[k]]) / direction[k])

        refinements += 1
        stuck, last = -1, members[size - 1]
        for k in range(size - 1, -1, -1):
            variable, move = members[k], step * direction[k]
            old = beta[variable]
            bound = upper[variable] if direction[k] > 0 else lower[variable]
            arrives = direction[k] != 0 and abs(bound - old) - abs(move) <= 4 * EPSILON * (abs(old) + abs(move))
            beta[variable] = bound if arrives else old + move
            subtract_multiple(residual, beta[variable] - old, kernel[variable])
            if arrives:
                remove(factor, members, size, k)
                size, refinements, barred[variable] = size - 1, 0, False
                if step == 0:
                    stuck = variable
        # A negative pivot was replaced by the ridge; now that a member has left, find the true one.
        if bends_down and size > 0 and members[size - 1] == last:
            size, barred[last], refinements = size - 1, False, REFINEMENTS
    return size, False


@helper
def _measure_levels(
    residual: Floats, groups: Ints, group_count: int, members: Ints, size: int, levels: Floats, counts: Floats
) -> float:
    """Set each group's mean residual and number of members. Returns how far a member is from its level."""
    levels[0], levels[1], counts[0], counts[1] = 0.0, 0.0, 0.0 if group_count else 1.0, 0.0
    if group_count:
        for k in range(size):
            group = groups[members[k]]
            counts[group] += 1
            levels[group] += (residual[members[k]] - levels[group]) / counts[group]
    spread = 0.0
    for k in range(size):
        spread = max(spread, abs(residual[members[k]] - levels[groups[members[k]]]))
    return spread


@helper
def _worst_violator(
    residual: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    levels: Floats,
    counts: Floats,
    barred: Mask,
    tolerance: float,
    stuck: int,
) -> int:
    """-1 if there is none. A group with no member has no level yet, and first gets its keenest riser."""
    worst, worst_violation = -1, tolerance
    seed, seed_residual = -1, -np.inf
    for k in range(len(beta)):
        if counts[groups[k]] == 0:
            if beta[k] < upper[k] and residual[k] > seed_residual:
                seed, seed_residual = k, residual[k]
            continue
        excess = residual[k] - levels[groups[k]]
        if abs(excess) > worst_violation and not barred[k] and k != stuck:  # noqa: SIM102
            if beta[k] < upper[k] if excess > 0 else beta[k] > lower[k]:
                worst, worst_violation = k, abs(excess)
    return seed if seed >= 0 else worst


@helper
def _solve_keeping_sums(
    groups: Ints, group_count: int, factor: Floats, members: Ints, size: int, scratch: Floats
) -> None:
    """Turn the members' residuals in `scratch[0]` into the Newton step that keeps each group's sum."""
    direction = scratch[0, :size]
    solve_forward(factor, size, direction)
    for group in range(group_count):
        normal = scratch[1 + group, :size]
        for k in range(size):
            normal[k] = groups[members[k]] == group
        solve_forward(factor, size, normal)
        if group == 1:
            _project_out(normal, scratch[1, :size])
        _project_out(direction, normal)
    solve_backward(factor, size, direction)
    # The longest component takes up the rounding, so that the sums do not drift.
    for group in range(group_count):
        longest, total = -1, 0.0
        for k in range(size):
            if groups[members[k]] == group:
                total += direction[k]
                if longest < 0 or abs(direction[k]) > abs(direction[longest]):
                    longest = k
        if longest >= 0:
            direction[longest] -= total


@helper
def _project_out(vector: Floats, normal: Floats) -> None:
    squared = dot(normal, normal)
    if squared > 0:
        subtract_multiple(vector, dot(vector, normal) / squared, normal)
