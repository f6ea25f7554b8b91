"""Seeded problems for every kind of SVM, and their optimality conditions from the textbook forms."""

from dataclasses import replace

import numpy as np

from tests.support.cases import awkward_points, kernel_matrix, random_settings


def problem_of(rng, kind, kernel, shape, count, dimensions=2, penalties=(0.1, 1, 10, 1e3)):
    dataset = awkward_points(rng, shape, count, dimensions)
    settings = random_settings(rng, kernel, penalties).with_kind(kind)
    share = rng.choice([1.0, 0.5, rng.uniform(0.05, 1), 1e-3], p=[0.1, 0.2, 0.6, 0.1])
    settings = replace(settings, nu=share * settings.kind.largest_nu(dataset), epsilon=rng.choice([0, 0.1, 0.5, 3]))
    if settings.kind.has_targets:
        targets = np.sin(dataset.x[:, 0]) + dataset.labels + 0.3 * rng.normal(size=count)
        targets = np.round(targets, 1) if shape in ("snapped", "duplicates") else targets
        dataset = replace(dataset, targets=targets, target_name="t")
    return dataset, settings


def kernel_of(solution):
    settings = solution.settings
    is_centred = settings.intercept and settings.kind_name != "one-class"
    return kernel_matrix(replace(settings, kind_name="c-svc", intercept=is_centred), solution.pairs[0].pair.x)


def assert_optimal(solution, tolerance=3e-6):
    """In long double, from α and the points alone."""
    (solved,) = solution.pairs
    settings = solution.settings
    fit = solved.fit
    pair = solved.pair
    kind = settings.kind_name
    beta = fit.signed_alpha
    kernel = kernel_of(solution)
    count = len(pair.ids)
    pull = kernel @ beta
    f = pull + (np.median(fit.decision - pull) if settings.intercept else 0)
    limit = fit.limits[0]
    size = 1.0
    if kind == "svr":
        size = max(np.ptp(pair.targets), settings.epsilon, 1e-9)
        errors = pair.targets - f
        excess = settings.epsilon - np.where(beta == 0, np.abs(errors), np.sign(beta) * errors)
    elif kind == "one-class":
        size = max(np.abs(pull).max(), 1e-7 * np.abs(kernel).max() * beta.sum())
        excess = f
        assert limit == 1
        assert beta.min() >= 0
        assert abs(beta.sum() - settings.nu * count) <= 1e-10 * beta.sum()
    else:
        excess = pair.signs * f - (kind == "c-svc" or fit.norm is not None)
        assert (beta * pair.signs).min() >= 0
        assert kind == "c-svc" or abs(fit.alpha.sum() / limit - settings.nu * count) <= 1e-9 * settings.nu * count
    assert np.abs(beta).max() <= limit
    assert kind == "one-class" or not settings.intercept or abs(beta.sum()) <= 1e-10 * np.abs(beta).sum()
    assert (excess[beta != 0] <= tolerance * size).all()
    assert (excess[np.abs(beta) < limit] >= -tolerance * size).all()
    np.testing.assert_allclose(fit.decision, f.astype(float), atol=tolerance * size, rtol=tolerance)
    np.testing.assert_allclose(fit.slack, np.maximum(0, -excess.astype(float)), atol=tolerance * size, rtol=tolerance)
