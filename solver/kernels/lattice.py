"""Sums of many Gaussians in the plane, exact to rounding, in a time that does not grow with their number.

exp(−γ(x − z)²) = √(4γ/π) ∫ exp(−2γ(x − t)²) exp(−2γ(z − t)²) dt, and on a lattice of spacing 1/(4√γ) the
trapezoid rule gives this integral to 1e-17. So each vector spreads its coefficient over the nodes near it,
and each point gathers from the nodes near it.
"""

import math

import numpy as np

from solver.arrays import Floats
from solver.compiled import compiled, helper, plain, summing
from solver.kernels.radial import LOG2_E, exp2
from solver.monitor import Monitor

# The rows of nodes that a point reaches; any further one has a weight below 1e-16. The columns fill whole registers.
ROWS = 36
COLUMNS = 40
ROWS_AT_ONCE = 12
# What a point and a node cost, counted in kernel values.
POINT_COST = 350
NODE_COST = 4
MAX_NODES = 4_000_000
POINTS_PER_CALL = 32_768


def lattice_sums(
    gamma: float, points: Floats, vectors: Floats, coefficients: Floats, monitor: Monitor
) -> Floats | None:
    """Σⱼ coefficientsⱼ exp(−γ‖point − vectorsⱼ‖²) at each point, or None where working it out directly is quicker."""
    saving = len(points) * len(vectors) - POINT_COST * (len(points) + len(vectors))
    if points.shape[1] > 2 or saving <= 0:
        return None
    # With a short spacing, every node's coordinate is exact, and an offset in the data costs no digits.
    fraction, exponent = math.frexp(0.25 / math.sqrt(gamma))
    spacing = math.ldexp(math.floor(64 * fraction), exponent - 6)
    points, vectors = (plain(x) if x.shape[1] == 2 else np.pad(x, ((0, 0), (0, 1))) for x in (points, vectors))
    axes = np.ascontiguousarray(np.concatenate([points, vectors]).T)
    corner = np.floor(axes.min(axis=1) / spacing)
    far_corner = np.floor(axes.max(axis=1) / spacing)
    sides = far_corner - corner + COLUMNS
    if np.abs(corner).max() > 2**45 or sides.prod() > min(MAX_NODES, saving / NODE_COST):
        return None

    sums = np.empty(len(points))
    weights = (np.empty(ROWS), np.empty(COLUMNS))
    lattice = np.zeros(sides.astype(np.int64)), corner, spacing, gamma, *weights
    for x, values, spreads in ((vectors, plain(coefficients), True), (points, sums, False)):
        for start in range(0, len(x), POINTS_PER_CALL):
            monitor.check()
            _exchange(x[start : start + POINTS_PER_CALL], values[start : start + POINTS_PER_CALL], spreads, *lattice)
    return sums * (4 * gamma * spacing**2 / math.pi)


@compiled
def _exchange(
    x: Floats,
    values: Floats,
    spreads: bool,
    nodes: Floats,
    corner: Floats,
    spacing: float,
    gamma: float,
    row_weights: Floats,
    column_weights: Floats,
) -> None:
    """Spread `values` over the nodes, or gather them from the nodes. An unsigned index lets a loop vectorise."""
    for i in range(len(x)):
        top = int(_weigh(x[i, 0], spacing, gamma, row_weights) - corner[0])
        left = int(_weigh(x[i, 1], spacing, gamma, column_weights) - corner[1])
        if spreads:
            for k in range(len(row_weights)):
                weight = values[i] * row_weights[k]
                for j in range(len(column_weights)):
                    nodes[np.uint64(top + k), np.uint64(left + j)] += weight * column_weights[j]
        else:
            values[i] = _gathered(nodes[top:], left, row_weights, column_weights)


@summing
def _gathered(nodes: Floats, left: int, row_weights: Floats, column_weights: Floats) -> float:
    total = 0.0
    for first in range(0, len(row_weights), ROWS_AT_ONCE):
        rows = nodes[first:]
        weights = row_weights[first:]
        for j in range(len(column_weights)):
            column = 0.0
            for k in range(ROWS_AT_ONCE):
                column += weights[k] * rows[k, np.uint64(left + j)]
            total += column * column_weights[j]
    return total


@helper
def _weigh(coordinate: float, spacing: float, gamma: float, weights: Floats) -> float:
    """Set the weights of the nodes around the coordinate. Returns the number of the one just below it."""
    below = np.floor(coordinate / spacing)
    offset = coordinate - below * spacing
    for k in range(len(weights)):
        distance = offset - (k - (ROWS // 2 - 1)) * spacing
        weights[k] = exp2(-2 * gamma * LOG2_E * (distance * distance))
    return below  # type: ignore[no-any-return]
