"""Every way of working with the kernel matrix, against its definition in extended precision."""

from dataclasses import replace

import numpy as np
import pytest

from solver.gram import Gram
from solver.monitor import Monitor
from solver.settings import Settings
from tests.solver.cases import kernel_matrix


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian", "sigmoid"])
@pytest.mark.parametrize("is_stored", [False, True])
def test_subsets_and_products_follow_the_definition(kernel, is_stored):
    rng, monitor, settings = np.random.default_rng(0), Monitor(), Settings(kernel, gamma=0.3, intercept=False)
    x, signs, rows = rng.normal(size=(90, 3)), rng.choice([-1.0, 1.0], 90), rng.integers(0, 90, 120)
    gram = Gram.of(settings.kernel, x)
    part = replace(gram.stored(monitor) if is_stored else gram, signs=signs).subset(rows)
    exact = (kernel_matrix(settings, x) * np.outer(signs, signs))[np.ix_(rows, rows)].astype(float)
    vector = rng.normal(size=120) * (rng.random(120) < 0.5)
    np.testing.assert_allclose(part.dense(monitor), exact, atol=1e-13)
    np.testing.assert_allclose(part.times(vector, monitor), exact @ vector, atol=1e-12)
    np.testing.assert_allclose(part.times(vector, monitor, rows[:7]), (exact @ vector)[rows[:7]], atol=1e-12)
