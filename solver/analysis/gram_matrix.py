"""The kernel matrix itself, and Mercer's condition on these points."""

from dataclasses import dataclass, replace

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.kernels.functions import Kernel
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Fit, Subproblem


@dataclass(frozen=True, eq=False)
class Spectrum:
    """`pair` is sorted by class. `eigenvalues` descend, and those within `rounding` of 0 cannot be told from it."""

    pair: Subproblem
    matrix: Floats
    eigenvalues: Floats
    rounding: float

    @property
    def negatives(self) -> int:
        return int((self.eigenvalues < -self.rounding).sum())

    @property
    def rank(self) -> int:
        return int((np.abs(self.eigenvalues) > self.rounding).sum())


def spectrum(pair: Subproblem, kernel: Kernel) -> Spectrum:
    """Within a class, points go by their first coordinate, which puts neighbours together."""
    ordered = pair.subset(np.lexsort((pair.places[:, 0], pair.signs)))
    matrix = kernel.matrix(ordered.x, ordered.x)
    eigenvalues = np.linalg.eigvalsh(matrix)[::-1].astype(np.float64)
    return Spectrum(ordered, matrix, eigenvalues, 4 * len(matrix) * EPSILON * float(np.abs(eigenvalues).max()))


def one_term(pair: Subproblem, fit: Fit, place: int) -> DecisionFunction:
    """αy K(xᵢ, ·) of one point."""
    rows = np.array([place])
    return replace(
        fit.machine, vectors=pair.x[rows], coefficients=fit.signed_alpha[rows], bias=0.0, origin=0 * fit.machine.origin
    )
