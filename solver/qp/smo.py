"""Sequential minimal optimisation (SMO) on a dense block.

Each step minimises the objective exactly over two variables. They are chosen by the second-order rule of Fan et al.
(JMLR 6, 2005), as in LIBSVM: the worst violator, and the partner that gains most with it.
"""

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled
from solver.qp.choosing import FALL, RISE, best_partner, directions_of, highest

# Relative to the size of K: a pair with less curvature than this takes a step as if it had this much.
MIN_CURVATURE = 1e-15


@compiled
def run_smo(
    k_block: Floats,
    diagonal: Floats,
    residual: Floats,
    beta: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    group_count: int,
    directions: Ints,
    min_curvature: float,
    tolerance: float,
    steps: int,
) -> tuple[int, int, float]:
    """Update `beta` and `residual` in place. Returns the last step: what rose, what fell, and its length unclipped.

    A step raises one variable and lowers another of its group. With no group it moves one alone, and the other
    is -1. Both are -1 when no violation above the tolerance is left. `directions` is (n,) of scratch.
    """
    for k in range(len(beta)):
        directions[k] = directions_of(beta[k], lower[k], upper[k], groups[k])
    rising = -1
    falling = -1
    unclipped = 0.0
    for _ in range(steps):
        rising = -1
        falling = -1
        best_gain = 0.0
        for search in range(group_count if group_count else 2):
            if group_count:
                top = highest(residual, 1.0, directions, RISE << 2 * search)
                if top < 0:
                    continue
                multiplier = residual[top]
                sign = -1.0
                own = diagonal[top]
                coupling = 2.0
                wanted = FALL << 2 * search
            else:
                top = -1
                multiplier = 0.0
                sign = 1.0 - 2 * search
                own = 0.0
                coupling = 0.0
                wanted = RISE << search
            other, slope, curvature = best_partner(
                residual,
                multiplier,
                sign,
                diagonal,
                own,
                k_block[top],
                coupling,
                directions,
                wanted,
                min_curvature,
                tolerance,
            )
            if slope * slope / curvature > best_gain:
                rising, falling = (top, other) if sign < 0 else (other, top)
                best_gain = slope * slope / curvature
                unclipped = slope / curvature
        if rising < 0 and falling < 0:
            break

        room_above = upper[rising] - beta[rising] if rising >= 0 else np.inf
        room_below = beta[falling] - lower[falling] if falling >= 0 else np.inf
        step = room_above if room_above < room_below else room_below
        step = unclipped if unclipped < step else step
        rise = step * (rising >= 0)
        fall = step * (falling >= 0)
        if rising >= 0:
            beta[rising] = upper[rising] if step == room_above else beta[rising] + step
            directions[rising] = directions_of(beta[rising], lower[rising], upper[rising], groups[rising])
        if falling >= 0:
            beta[falling] = lower[falling] if step == room_below else beta[falling] - step
            directions[falling] = directions_of(beta[falling], lower[falling], upper[falling], groups[falling])
        risen = k_block[rising]
        fallen = k_block[falling]
        for k in range(len(residual)):
            residual[k] -= rise * risen[k] - fall * fallen[k]
    return rising, falling, unclipped
