"""Two other linear classifiers, to set beside a linear SVM: least squares, and logistic regression.

Both are fitted to standardised columns, where their equations are well conditioned. They return the model's units.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from solver.analysis.line import Line
from solver.arrays import Floats

MAX_NEWTON_STEPS = 200
MAX_HALVINGS = 60
# Newton's method has converged once it expects to gain less than this share of the objective.
CONVERGED = 1e-14


class Design(NamedTuple):
    """The standardised columns, and after them a column of ones if there is an intercept."""

    matrix: Floats
    centre: Floats
    sizes: Floats

    @classmethod
    def of(cls, x: Floats, intercept: bool) -> Self:
        centre = x.mean(axis=0) if intercept else np.zeros(x.shape[1])
        sizes = np.abs(x - centre).max(axis=0)
        sizes[sizes == 0] = 1.0
        ones = np.ones((len(x), int(intercept)))
        return cls(np.hstack([(x - centre) / sizes, ones]), centre, sizes)

    def line(self, coefficients: Floats) -> Line:
        count = len(self.sizes)
        w = coefficients[:count] / self.sizes
        return Line(w, float(coefficients[count:].sum() - w @ self.centre))


def least_squares(x: Floats, signs: Floats, weights: Floats, intercept: bool) -> Line:
    """Minimise Σ weight (y − f(x))²."""
    design = Design.of(x, intercept)
    roots = np.sqrt(weights)
    return design.line(np.linalg.lstsq(roots[:, None] * design.matrix, roots * signs)[0])


def logistic_regression(x: Floats, signs: Floats, costs: Floats, intercept: bool) -> Line | None:
    """Minimise ½‖w‖² + Σ cost log(1 + exp(−y f(x))) by damped Newton steps. None if they do not converge."""
    design = Design.of(x, intercept)
    signed = signs[:, None] * design.matrix
    ridge = np.append(design.sizes**-2.0, np.zeros(int(intercept)))

    def objective(coefficients: Floats) -> float:
        return float(ridge @ coefficients**2 / 2 + costs @ np.logaddexp(0, -signed @ coefficients))

    coefficients = np.zeros(len(ridge))
    value = objective(coefficients)
    for _ in range(MAX_NEWTON_STEPS):
        misses = expit(-signed @ coefficients)
        gradient = ridge * coefficients - (costs * misses) @ signed
        hessian = np.diag(ridge) + signed.T @ ((costs * misses * (1 - misses))[:, None] * signed)
        step = _solve_scaled(hessian, -gradient)
        if -gradient @ step <= CONVERGED * value:
            return design.line(coefficients + step)
        for _ in range(MAX_HALVINGS):
            if (lower := objective(coefficients + step)) <= value:
                break
            step /= 2
        coefficients = coefficients + step
        value = lower
    return None


def _solve_scaled(matrix: Floats, right_side: Floats) -> Floats:
    """A unit diagonal keeps a heavily penalised column from hiding the others."""
    roots = np.sqrt(np.maximum(matrix.diagonal(), np.finfo(np.float64).tiny))
    return np.asarray(np.linalg.lstsq(matrix / roots / roots[:, None], right_side / roots)[0] / roots)
