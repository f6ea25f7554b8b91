"""The kernel matrix itself, and Mercer's condition on these points."""

from dataclasses import dataclass, replace

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.kernels.functions import Kernel
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Fit, Subproblem

# A matrix of up to so many points can be read entry by entry.
MAX_SMALL = 12


@dataclass(frozen=True, eq=False)
class Spectrum:
    """`subproblem` is in the matrix's order. `eigenvalues` descend, and count as 0 within `rounding` of it."""

    subproblem: Subproblem
    matrix: Floats
    eigenvalues: Floats
    rounding: float

    @property
    def is_small(self) -> bool:
        return len(self.matrix) <= MAX_SMALL

    @property
    def negatives(self) -> int:
        return int((self.eigenvalues < -self.rounding).sum())

    @property
    def rank(self) -> int:
        return int((np.abs(self.eigenvalues) > self.rounding).sum())


def spectrum(subproblem: Subproblem, kernel: Kernel) -> Spectrum:
    """The kernel matrix and its eigenvalues.

    A few points go by their ids, as on paper. More go by class and then by their first coordinate, which puts
    neighbours together.
    """
    keys = (subproblem.ids,) if len(subproblem.ids) <= MAX_SMALL else (subproblem.row_hashes[:, 0], subproblem.signs)
    ordered = subproblem.subset(np.lexsort(keys))
    matrix = kernel.matrix(ordered.x, ordered.x)
    eigenvalues = np.linalg.eigvalsh(matrix)[::-1].astype(np.float64)
    return Spectrum(ordered, matrix, eigenvalues, 4 * len(matrix) * EPSILON * float(np.abs(eigenvalues).max()))


def one_term(subproblem: Subproblem, fit: Fit, index: int) -> DecisionFunction:
    """αy K(xᵢ, ·) of one point."""
    rows = np.array([index])
    return replace(
        fit.machine,
        vectors=subproblem.x[rows],
        coefficients=fit.signed_alpha[rows],
        bias=0.0,
        origin=0 * fit.machine.origin,
    )
