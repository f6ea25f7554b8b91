"""Writes f out as a polynomial in the inputs, from w in the kernel's explicit feature space."""

import numpy as np

from solver.rows import dense, shifted
from solver.svm.decision_function import DecisionFunction

MAX_MONOMIALS = 40

Term = tuple[float, tuple[int, ...]]


def polynomial_terms(machine: DecisionFunction) -> list[Term] | None:
    """Each coefficient with the inputs that it multiplies, the constant last; None if f is no short polynomial.

    A term whose effect on f is within rounding is left out.
    """
    constant = machine.b
    terms = []
    if len(machine.coefficients):
        features = machine.kernel.features(shifted(machine.vectors, machine.origin))
        if features is None or machine.weights is None or len(machine.weights) > MAX_MONOMIALS:
            return None
        effects = np.abs(machine.weights) * np.abs(dense(features)).max(axis=0)
        monomials = machine.kernel.monomials(machine.vectors.shape[1])
        for weight, effect, (factor, columns) in zip(machine.weights.tolist(), effects, monomials, strict=True):
            if not columns:
                constant += weight * factor
            elif effect > min(machine.tie, 1e-9 * effects.max()):
                terms.append((weight * factor, columns))
    return [*terms, (constant, ())] if abs(constant) > machine.tie else terms
