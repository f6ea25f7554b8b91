"""The losses as functions of y·f, and w as the sum of the support vectors' pulls."""

import math

import numpy as np

from solver.arrays import Floats, Ints
from solver.rows import dense
from solver.svm.fit import Fit, Subproblem


def hinge(margins: Floats) -> Floats:
    return np.maximum(0, 1 - margins)


def zero_one(margins: Floats) -> Floats:
    return (margins <= 0).astype(np.float64)


def logistic(margins: Floats) -> Floats:
    """The logistic loss, in bits, so that it is 1 on the boundary, as the other two are."""
    return np.logaddexp2(0, -margins * math.log2(math.e))


def head_to_tail(subproblem: Subproblem, fit: Fit, columns: list[int]) -> tuple[Ints, Floats]:
    """The support vectors' indices, and the partial sums of αyx in those two columns: from 0 to w."""
    support = np.flatnonzero(fit.alpha)
    # By turns from each class, or the chain would run far out and all the way back.
    turns = np.empty(len(support))
    for sign in (-1, 1):
        own = subproblem.signs[support] == sign
        turns[own] = np.cumsum(fit.alpha[support][own]) - fit.alpha[support][own] / 2
    support = support[np.lexsort((-subproblem.signs[support], turns))]
    terms = np.zeros((len(support) + 1, 2))
    terms[1:, : len(columns)] = fit.signed_alpha[support, None] * dense(subproblem.x[support][:, columns])
    return support, np.cumsum(terms, axis=0)
