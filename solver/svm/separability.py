"""Proves that no hard margin exists, by finding a point in both classes' convex hulls.

The hulls' nearest points are found in a whitened feature space, where rounding hides least.
"""

from dataclasses import replace

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.kernels.functions import Kernel, Linear
from solver.kernels.gram import Gram
from solver.monitor import Monitor
from solver.qp.solve import solve
from solver.rows import dense
from solver.svm.fit import Subproblem
from solver.svm.problems import nearest_hull_points

MAX_FEATURES = 1000
MAX_VALUES = 20_000_000


def coincidence(subproblem: Subproblem) -> Floats | None:
    """Hull weights for one place that has both labels, which no kernel separates."""
    order = np.lexsort(subproblem.row_hashes.T)
    x = subproblem.row_hashes[order]
    signs = subproblem.signs[order]
    clashes = np.flatnonzero((x[1:] == x[:-1]).all(axis=1) & (signs[1:] != signs[:-1]))
    if len(clashes) == 0:
        return None
    weights = np.zeros(len(x))
    weights[order[clashes[0] : clashes[0] + 2]] = 1.0
    return weights


def hulls_meet(kernel: Kernel, subproblem: Subproblem, intercept: bool, monitor: Monitor) -> Floats | None:
    """Hull weights u with Σ u y φ(x) = 0 to the rounding of the coordinates, if they can be found."""
    # Only a polynomial separates the same points after the columns are rescaled or dropped, as they are below.
    if kernel.polynomial_degree is None and (lifted := kernel.features(subproblem.x)) is not None:
        in_feature_space = replace(subproblem, x=lifted)
        witness = coincidence(in_feature_space)
        return hulls_meet(Linear(), in_feature_space, intercept, monitor) if witness is None else witness
    given = subproblem.x
    if not isinstance(given, np.ndarray):
        used = np.unique(given.indices)
        if len(used) * len(subproblem.ids) > MAX_VALUES or len(used) == 0:
            return None
        given = given[:, used].toarray()
    x = given - given.mean(axis=0) if kernel.spans_shifts and intercept else given
    # Separability does not depend on the columns' units, so take the ones that are kindest to float64.
    spread = _column_sizes(x)
    features = kernel.with_unit_scale().features(x / spread, min(MAX_FEATURES, MAX_VALUES // len(x)))
    if features is None:
        return None
    features = dense(features) / _column_sizes(dense(features))
    directions, strengths, _ = np.linalg.svd(features, full_matrices=False)
    whitened = directions[:, strengths > 16 * EPSILON * strengths[0]]
    weights = solve(nearest_hull_points(Gram.of(Linear(), whitened), subproblem.signs, intercept), monitor).beta
    rounding = EPSILON * (256 + 4 * float((np.abs(given).max(axis=0) / spread)[x.any(axis=0)].max(initial=0)))
    return weights if np.abs((weights * subproblem.signs) @ features).max() <= min(rounding, 1e-9) else None


def _column_sizes(x: Floats) -> Floats:
    sizes = np.abs(x).max(axis=0)
    return np.where(sizes > 0, sizes, 1.0)
