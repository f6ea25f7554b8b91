"""Sequential minimal optimisation on a dense block, with the second-order choice of the pair."""

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled
from solver.qp.choosing import FALL, RISE, best_partner, highest, ways_of

# Relative to the size of K: a pair with less curvature than this takes a step as if it had this much.
LEAST_CURVATURE = 1e-15


@compiled
def run_smo(
    kernel: Floats,
    diagonal: Floats,
    residual: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    ways: Ints,
    least_curvature: float,
    tolerance: float,
    steps: int,
) -> tuple[int, int, float]:
    """Update `beta` and `residual` in place. Returns the last step: what rose, what fell, and its length unclipped.

    A step raises one variable and lowers another of its group. With no group it moves one alone, and the other
    is -1. Both are -1 when no violation above the tolerance is left. `ways` is (n,) of scratch.
    """
    for k in range(len(beta)):
        ways[k] = ways_of(beta[k], lower[k], upper[k], groups[k])
    rising, falling, unclipped = -1, -1, 0.0
    for _ in range(steps):
        rising, falling, best_gain = -1, -1, 0.0
        for search in range(group_count if group_count else 2):
            if group_count:
                top = highest(residual, 1.0, ways, RISE << 2 * search)
                if top < 0:
                    continue
                level, sign, own, coupling, wanted = residual[top], -1.0, diagonal[top], 2.0, FALL << 2 * search
            else:
                top, level, sign, own, coupling, wanted = -1, 0.0, 1.0 - 2 * search, 0.0, 0.0, RISE << search
            other, slope, curvature = best_partner(
                residual, level, sign, diagonal, own, kernel[top], coupling, ways, wanted, least_curvature, tolerance
            )
            if slope * slope / curvature > best_gain:
                rising, falling = (top, other) if sign < 0 else (other, top)
                best_gain, unclipped = slope * slope / curvature, slope / curvature
        if rising < 0 and falling < 0:
            break

        room_above = upper[rising] - beta[rising] if rising >= 0 else np.inf
        room_below = beta[falling] - lower[falling] if falling >= 0 else np.inf
        step = room_above if room_above < room_below else room_below
        step = unclipped if unclipped < step else step
        rise, fall = step * (rising >= 0), step * (falling >= 0)
        if rising >= 0:
            beta[rising] = upper[rising] if step == room_above else beta[rising] + step
            ways[rising] = ways_of(beta[rising], lower[rising], upper[rising], groups[rising])
        if falling >= 0:
            beta[falling] = lower[falling] if step == room_below else beta[falling] - step
            ways[falling] = ways_of(beta[falling], lower[falling], upper[falling], groups[falling])
        risen, fallen = kernel[rising], kernel[falling]
        for k in range(len(residual)):
            residual[k] -= rise * risen[k] - fall * fallen[k]
    return rising, falling, unclipped
