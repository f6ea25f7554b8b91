"""The dual of each type of SVM, written as the one quadratic programme."""

from dataclasses import replace

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.kernels.gram import Gram
from solver.qp.problem import Problem


def classification(gram: Gram, signs: Floats, upper_bounds: Floats, intercept: bool) -> Problem:
    """The dual of C-SVC in β = yα, with 0 ≤ α ≤ upper_bounds."""
    bounds = signs * upper_bounds
    groups = np.zeros(len(signs), np.int64)
    return Problem(gram, signs, np.minimum(bounds, 0), np.maximum(bounds, 0), groups, (0.0,) if intercept else ())


def nearest_hull_points(gram: Gram, signs: Floats, intercept: bool) -> Problem:
    """The hard margin: minimise ½‖Σ u y φ(x)‖² over weights u ≥ 0 that sum to 1 in each class.

    With no intercept they sum to 1 in all, which gives the hull's nearest point to the origin. Unlike the
    dual with C = ∞, this has an optimum even when the classes overlap.
    """
    count = len(signs)
    groups = (signs > 0).astype(np.int64) if intercept else np.zeros(count, np.int64)
    bounds = (np.zeros(count), np.full(count, np.inf))
    totals = (1.0, 1.0) if intercept else (1.0,)
    return Problem(replace(gram, signs=signs), np.zeros(count), *bounds, groups, totals, _too_close(gram))


def reduced_hull_points(gram: Gram, signs: Floats, total: float) -> Problem:
    """The dual of ν-SVC in β = yα: minimise ½‖w‖² with 0 ≤ α ≤ 1, and Σα = total in each class."""
    groups = (signs > 0).astype(np.int64)
    too_close = total**2 * _too_close(gram)
    bounds = np.minimum(signs, 0), np.maximum(signs, 0)
    return Problem(gram, np.zeros(len(signs)), *bounds, groups, (-total, total), too_close)


def one_class(gram: Gram, total: float) -> Problem:
    """Minimise ½‖w‖² with 0 ≤ α ≤ 1 and Σα = total."""
    count = len(gram.signs)
    return Problem(gram, np.zeros(count), np.zeros(count), np.ones(count), np.zeros(count, np.int64), (total,))


def regression(gram: Gram, targets: Floats, upper_bounds: Floats, epsilon: float, intercept: bool) -> Problem:
    """The dual of ε-regression.

    Each point has α for the tube's upper edge and, n further on, −α* for its lower one. With ε = 0, one variable does.
    """
    count = len(targets)
    totals = (0.0,) if intercept else ()
    if not epsilon:
        return Problem(gram, targets, -upper_bounds, upper_bounds, np.zeros(count, np.int64), totals)
    signs = np.repeat([1.0, -1.0], count)
    twice = classification(gram.subset(np.tile(np.arange(count), 2)), signs, np.tile(upper_bounds, 2), intercept)
    return replace(twice, linear_term=np.tile(targets, 2) - epsilon * signs)


def _too_close(gram: Gram) -> float:
    """Hulls with a smaller ½‖w‖² have no margin that float64 can show, so there is no use in going on."""
    return 0.0 if gram.features is not None else 50 * EPSILON * float(gram.lengths.min()) ** 2
