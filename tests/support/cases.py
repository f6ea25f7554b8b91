"""Seeded awkward problems, and a check of optimality that shares no code with the solver."""

import clarabel
import numpy as np
from scipy import sparse

from formats.tables import matched_features
from solver.data.dataset import Dataset
from solver.svm.settings import Settings

SHAPES = ["overlap", "separate", "duplicates", "collinear", "snapped", "offset", "imbalanced", "uneven"]
DEFINITE_KERNELS = ["linear", "poly", "rbf", "laplacian"]


def dataset_of(x, signs):
    return Dataset.of_signs(np.array(x, dtype=float).reshape(len(signs), -1), np.array(signs))


def awkward_points(rng, shape, count, dimensions=2):
    signs = np.where(rng.random(count) < (0.08 if shape == "imbalanced" else 0.5), 1, -1)
    signs[:2] = 1, -1
    x = rng.normal(size=(count, dimensions)) + signs[:, None] * (3 if shape == "separate" else rng.uniform(0, 1.5))
    if shape == "duplicates":
        picks = np.concatenate([[0, 1], rng.integers(0, max(2, count // 3), count - 2)])
        x = x[picks]
        signs = signs[picks]
    elif shape == "collinear":
        x = x[:, :1] * rng.normal(size=dimensions) + rng.normal(size=dimensions)
    elif shape == "snapped":
        x = np.round(x * 2) / 2
    elif shape == "offset":
        x = x + 1e6
    elif shape == "uneven":
        x = x * 10.0 ** rng.integers(-2, 2, dimensions)
    return dataset_of(x, signs)


def random_settings(rng, kernel, penalties=(1e-3, 0.1, 1, 10, 1e3)):
    gamma = 10 ** rng.uniform(-1, 0.7)
    degree = int(rng.integers(2, 4))
    intercept = bool(rng.random() < 0.75)
    settings = Settings.of(kernel, gamma=gamma, degree=degree, coef0=float(rng.integers(0, 2)), intercept=intercept)
    return settings.with_penalty(float(rng.choice(penalties)))


def kernel_matrix(settings, x, dtype=np.longdouble):
    x = x.astype(dtype)
    kernel = settings.kernel
    if kernel.name == "linear":
        x = x - x.mean(axis=0) * settings.intercept
        return x @ x.T
    if kernel.name == "poly":
        return (kernel.gamma * (x @ x.T) + kernel.coef0) ** kernel.degree
    if kernel.name == "sigmoid":
        return np.tanh(kernel.gamma * (x @ x.T) + kernel.coef0)
    squared = ((x[:, None] - x[None]) ** 2).sum(axis=2)
    return np.exp(-kernel.gamma * (squared if kernel.name == "rbf" else np.sqrt(squared)))


def clarabel_solution(quadratic, linear, equalities, inequalities, bounds, totals=None):
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    cones = [clarabel.ZeroConeT(len(equalities)), clarabel.NonnegativeConeT(len(inequalities))]
    rows = sparse.csc_matrix(np.vstack([equalities, inequalities]))
    upper_bounds = np.append(np.zeros(len(equalities)) if totals is None else totals, bounds)
    return clarabel.DefaultSolver(
        sparse.csc_matrix(np.triu(quadratic)), linear, rows, upper_bounds, cones, settings
    ).solve()


def assert_kkt(solution, tolerance=2e-6):
    (solved,) = solution.subproblems
    fit = solved.fit
    signs = solved.subproblem.signs
    limit = solution.settings.upper_bound
    pull = kernel_matrix(solution.settings, solved.subproblem.x) @ (fit.alpha * signs)
    bias = np.median(fit.decision - pull) if solution.settings.intercept else 0
    margins = signs * (pull + bias)
    assert fit.alpha.min() >= 0
    assert fit.alpha.max() <= limit
    assert not solution.settings.intercept or abs(fit.alpha @ signs) <= 1e-10 * fit.alpha.sum()
    assert (margins[fit.alpha > 0] <= 1 + tolerance).all()
    assert (margins[fit.alpha < limit] >= 1 - tolerance).all()
    np.testing.assert_allclose(fit.margins, margins.astype(float), atol=tolerance, rtol=tolerance)
    np.testing.assert_allclose(fit.slack, np.maximum(0, 1 - margins.astype(float)), atol=tolerance, rtol=tolerance)


def feature_rows(table, features, has_names, label_name):
    """The table's rows for a model of those numeric features."""
    like = Dataset(np.empty((0, len(features))), features=features, has_names=has_names, label_name=label_name)
    return matched_features(table, like).x


def rare_class(count=300, share=0.08, size=1.0):
    rng = np.random.default_rng(5)
    signs = np.where(np.arange(count) < share * count, 1, -1)
    return dataset_of(size * (rng.normal(size=(count, 2)) + 0.6 * signs[:, None]), signs)
