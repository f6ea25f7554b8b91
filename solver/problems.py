"""Each kind of SVM, written as the one quadratic programme."""

from dataclasses import replace

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.gram import Gram
from solver.qp.problem import Problem


def classification(gram: Gram, signs: Floats, limits: Floats, intercept: bool) -> Problem:
    """The dual of C-SVC in β = yα, with 0 ≤ α ≤ limits."""
    bounds = signs * limits
    groups = np.zeros(len(signs), np.int64)
    return Problem(gram, signs, np.minimum(bounds, 0), np.maximum(bounds, 0), groups, (0.0,) * intercept)


def nearest_hull_points(gram: Gram, signs: Floats, intercept: bool) -> Problem:
    """The hard margin: minimise ½‖Σ u y φ(x)‖² over weights u ≥ 0 that sum to 1 in each class.

    With no intercept they sum to 1 in all, which gives the hull's nearest point to the origin. Unlike the
    dual with C = ∞, this has an optimum even when the classes overlap.
    """
    count = len(signs)
    groups = (signs > 0).astype(np.int64) * intercept
    # Hulls this close have no margin that float64 can show, so there is no use in going on.
    too_close = 0.0 if gram.features is not None else 50 * EPSILON * float(gram.lengths.min()) ** 2
    bounds = np.zeros(count), np.full(count, np.inf)
    return Problem(replace(gram, signs=signs), np.zeros(count), *bounds, groups, (1.0,) * (1 + intercept), too_close)
