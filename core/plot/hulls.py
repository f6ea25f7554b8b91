"""The classes' convex hulls on the plot, and the points of them that decide a hard margin."""

import numpy as np

from solver.arrays import Floats
from solver.svm.fit import SubproblemSolution


def convex_hull(points: Floats) -> Floats:
    """The corners in order; just the two ends when the points are on a line."""
    from scipy.spatial import ConvexHull, QhullError

    spans = np.ptp(points, axis=0)
    try:
        return points[ConvexHull((points - points[0]) / np.where(spans > 0, spans, 1)).vertices]
    except QhullError:
        along = points[:, spans.argmax()]
        return points[[along.argmin(), along.argmax()]]


def deciding_points(solved: SubproblemSolution, positions: Floats) -> Floats | None:
    """The hulls' nearest points as (2, 2), which coincide when the hulls meet. `positions` follows `solved`.

    It holds for a hard margin with an intercept, where the positions are linear in feature space.
    """
    weights = solved.fit.alpha if solved.fit else solved.witness
    if weights is None:
        return None
    sides = (weights * (solved.subproblem.signs == sign) for sign in (-1, 1))
    return np.array([positions[0] + side @ (positions - positions[0]) / side.sum() for side in sides])
