"""Every way of working with the kernel matrix, against its definition in extended precision."""

from dataclasses import replace

import numpy as np
import pytest

from solver.arrays import EPSILON
from solver.kernels.functions import Gaussian
from solver.kernels.gram import Gram
from solver.kernels.lattice import lattice_sums
from solver.monitor import Monitor
from solver.svm.settings import Settings
from tests.support.cases import kernel_matrix


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian", "sigmoid"])
@pytest.mark.parametrize("is_stored", [False, True])
def test_subsets_and_products_follow_the_definition(kernel, is_stored):
    rng = np.random.default_rng(0)
    monitor = Monitor()
    settings = Settings.of(kernel, gamma=0.3, intercept=False)
    x = rng.normal(size=(90, 3))
    signs = rng.choice([-1.0, 1.0], 90)
    rows = rng.integers(0, 90, 120)
    gram = Gram.of(settings.kernel, x)
    part = replace(gram.stored(monitor) if is_stored else gram, signs=signs).subset(rows)
    exact = (kernel_matrix(settings, x) * np.outer(signs, signs))[np.ix_(rows, rows)].astype(float)
    vector = rng.normal(size=120) * (rng.random(120) < 0.5)
    np.testing.assert_allclose(part.dense(monitor), exact, atol=1e-13)
    np.testing.assert_allclose(part.times(vector, monitor), exact @ vector, atol=1e-12)
    np.testing.assert_allclose(part.times(vector, monitor, rows[:7]), (exact @ vector)[rows[:7]], atol=1e-12)


def test_the_exponential_is_good_to_the_last_digit():
    gaps = np.concatenate([np.linspace(0, 3, 4001), np.linspace(3, 26, 1001)])[:, None]
    values = Gaussian().matrix(gaps, np.zeros((1, 1)))[:, 0]
    exponents = gaps[:, 0].astype(np.longdouble) ** 2
    assert values[0] == 1
    assert (np.abs(values / np.exp(-exponents) - 1) <= EPSILON * (1 + 1.5 * exponents)).all()
    assert Gaussian({"gamma": 1e50}).matrix(np.array([[1e100], [1.0]]), np.zeros((1, 1))).tolist() == [[0], [0]]


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
@pytest.mark.parametrize("gamma", [1e-3, 0.05, 30])
def test_many_columns_lose_no_digits_to_an_offset_or_to_tight_clusters(kernel, gamma):
    rng = np.random.default_rng(1)
    settings = Settings.of(kernel, gamma=gamma)
    x = 1e6 + 5 * rng.normal(size=(4, 20))[rng.integers(0, 4, 80)] + 0.02 * rng.normal(size=(80, 20))
    x[1] = x[0]
    assert np.abs(settings.kernel.matrix(x, x) - kernel_matrix(settings, x)).max() <= 16 * EPSILON


@pytest.mark.parametrize(("gamma", "offset", "columns"), [(1, 0, 2), (23.7, 1e6, 2), (1e-9, -3, 2), (300, 0, 1)])
def test_lattice_sums_are_as_exact_as_direct_ones(gamma, offset, columns):
    rng = np.random.default_rng(2)
    x = offset + rng.normal(size=(1200, columns))
    coefficients = rng.normal(size=1200)
    exact = kernel_matrix(Settings.of("rbf", gamma=gamma), x)
    for vector in (coefficients, np.abs(coefficients), np.eye(1200)[0]):
        sums = lattice_sums(gamma, x, x, vector, Monitor())
        assert np.abs(sums - exact @ vector).max() <= 8 * EPSILON * (exact @ np.abs(vector)).max()


def test_a_lattice_that_would_be_too_large_is_not_built():
    x = np.random.default_rng(3).normal(size=(1200, 2))
    assert lattice_sums(1e12, x, x, np.ones(1200), Monitor()) is None
    assert lattice_sums(1.0, x + 1e18, x + 1e18, np.ones(1200), Monitor()) is None
