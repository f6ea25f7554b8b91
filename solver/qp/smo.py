"""Sequential minimal optimisation on a dense block, with the second-order choice of the pair."""

import numpy as np

from solver.arrays import Floats, Ints
from solver.compiled import compiled, subtract_multiple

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
    least_curvature: float,
    tolerance: float,
    steps: int,
) -> tuple[int, int, float]:
    """Update `beta` and `residual` in place. Returns the last step: what rose, what fell, and its length unclipped.

    A step raises one variable and lowers another of its group. With no group it moves one alone, and the other
    is -1. Both are -1 when no violation above the tolerance is left.
    """
    count = len(beta)
    rising, falling, unclipped = -1, -1, 0.0
    for _ in range(steps):
        rising, falling, best_gain = -1, -1, 0.0
        for group in range(group_count):
            top, top_residual = -1, -np.inf
            for k in range(count):
                if residual[k] > top_residual and beta[k] < upper[k] and groups[k] == group:
                    top, top_residual = k, residual[k]
            if top < 0:
                continue
            row = kernel[top]
            for k in range(count):
                slope = top_residual - residual[k]
                curvature = max(diagonal[top] + diagonal[k] - 2 * row[k], least_curvature)
                if slope * slope > best_gain * curvature and slope > tolerance:  # noqa: SIM102
                    if beta[k] > lower[k] and groups[k] == group:
                        rising, falling, best_gain, unclipped = top, k, slope * slope / curvature, slope / curvature
        if group_count == 0:
            for k in range(count):
                slope, curvature = abs(residual[k]), max(diagonal[k], least_curvature)
                has_room = beta[k] < upper[k] if residual[k] > 0 else beta[k] > lower[k]
                if slope * slope > best_gain * curvature and slope > tolerance and has_room:
                    rising, falling = (k, -1) if residual[k] > 0 else (-1, k)
                    best_gain, unclipped = slope * slope / curvature, slope / curvature
        if rising < 0 and falling < 0:
            break

        room_above = upper[rising] - beta[rising] if rising >= 0 else np.inf
        room_below = beta[falling] - lower[falling] if falling >= 0 else np.inf
        step = min(unclipped, room_above, room_below)
        if rising >= 0:
            beta[rising] = upper[rising] if step == room_above else beta[rising] + step
            subtract_multiple(residual, step, kernel[rising])
        if falling >= 0:
            beta[falling] = lower[falling] if step == room_below else beta[falling] - step
            subtract_multiple(residual, -step, kernel[falling])
    return rising, falling, unclipped
