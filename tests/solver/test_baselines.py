import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression

from solver.analysis.baselines import least_squares, logistic_regression


def problem(seed, gap=1.0):
    rng = np.random.default_rng(seed)
    signs = np.resize([1.0, -1.0, -1.0], 60)
    return rng.normal(size=(60, 2)) + gap * signs[:, None] + 3, signs, rng.uniform(0.5, 2, 60)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("c", [0.01, 1, 100])
def test_both_equal_scikit_learns(c, intercept):
    x, signs, weights = problem(0)
    theirs = LogisticRegression(alpha=1 / c, fit_intercept=intercept, solver="newton-cholesky", tol=1e-12).fit(
        x, signs, weights
    )
    ours = logistic_regression(x, signs, c * weights, intercept)
    assert x @ ours.w + ours.b == pytest.approx(theirs.decision_function(x), abs=1e-7)
    theirs = LinearRegression(fit_intercept=intercept).fit(x, signs, weights)
    ours = least_squares(x, signs, weights, intercept)
    assert x @ ours.w + ours.b == pytest.approx(theirs.predict(x), abs=1e-10)


@pytest.mark.parametrize("c", [1e-6, 1, 1e9])
@pytest.mark.parametrize("gap", [1, 10])
@pytest.mark.parametrize("units", [(1, 1), (1e-5, 1e5), (1e6, 1e6)])
def test_the_logistic_gradient_vanishes_at_any_scale(c, gap, units):
    x, signs, weights = problem(1, gap)
    x = x * units
    line = logistic_regression(x, signs, c * weights, True)
    pulls = c * weights * signs * expit(-signs * (x @ line.w + line.b))
    assert abs(pulls.sum()) <= 1e-6 * np.abs(pulls).sum()
    assert (np.abs(line.w - pulls @ x) <= 1e-6 * np.abs(pulls) @ np.abs(x)).all()


def test_a_constant_column_gets_no_weight():
    x, signs, weights = problem(2)
    x[:, 1] = 7
    for fit in (least_squares, logistic_regression):
        assert fit(x, signs, weights, True).w[1] == pytest.approx(0, abs=1e-12)
