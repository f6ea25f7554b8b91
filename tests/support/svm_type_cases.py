"""Seeded problems for every type of SVM, and their optimality conditions from the textbook forms."""

from dataclasses import replace

import numpy as np

from tests.support.cases import awkward_points, kernel_matrix, random_settings


def problem_of(rng, svm_type, kernel, shape, count, dimensions=2, penalties=(0.1, 1, 10, 1e3)):
    dataset = awkward_points(rng, shape, count, dimensions)
    settings = random_settings(rng, kernel, penalties).with_type(svm_type)
    share = rng.choice([1.0, 0.5, rng.uniform(0.05, 1), 1e-3], p=[0.1, 0.2, 0.6, 0.1])
    settings = settings.changed(nu=share * settings.svm_type.largest_nu(dataset), epsilon=rng.choice([0, 0.1, 0.5, 3]))
    if settings.svm_type.has_targets:
        targets = np.sin(dataset.x[:, 0]) + dataset.labels + 0.3 * rng.normal(size=count)
        targets = np.round(targets, 1) if shape in ("snapped", "duplicates") else targets
        dataset = replace(dataset, targets=targets, target_name="t")
    return dataset, settings


def kernel_of(solution):
    settings = solution.settings
    is_centred = settings.intercept and settings.svm_type_name != "one-class"
    return kernel_matrix(
        replace(settings, svm_type_name="c-svc", intercept=is_centred), solution.subproblems[0].subproblem.x
    )


def assert_optimal(solution, tolerance=3e-6):
    """In long double, from α and the points alone."""
    (solved,) = solution.subproblems
    settings = solution.settings
    fit = solved.fit
    pair = solved.subproblem
    svm_type = settings.svm_type_name
    beta = fit.signed_alpha
    kernel = kernel_of(solution)
    count = len(pair.ids)
    pull = kernel @ beta
    f = pull + (np.median(fit.decision - pull) if settings.intercept else 0)
    limit = fit.upper_bounds[0]
    size = 1.0
    if svm_type == "svr":
        size = max(np.ptp(pair.targets), settings["epsilon"], 1e-9)
        errors = pair.targets - f
        surplus = settings["epsilon"] - np.where(beta == 0, np.abs(errors), np.sign(beta) * errors)
    elif svm_type == "one-class":
        size = max(np.abs(pull).max(), 1e-7 * np.abs(kernel).max() * beta.sum())
        surplus = f
        assert limit == 1
        assert beta.min() >= 0
        assert abs(beta.sum() - settings["nu"] * count) <= 1e-10 * beta.sum()
    else:
        surplus = pair.signs * f - (svm_type == "c-svc" or fit.norm is not None)
        assert (beta * pair.signs).min() >= 0
        assert (
            svm_type == "c-svc"
            or abs(fit.alpha.sum() / limit - settings["nu"] * count) <= 1e-9 * settings["nu"] * count
        )
    assert np.abs(beta).max() <= limit
    assert svm_type == "one-class" or not settings.intercept or abs(beta.sum()) <= 1e-10 * np.abs(beta).sum()
    assert (surplus[beta != 0] <= tolerance * size).all()
    assert (surplus[np.abs(beta) < limit] >= -tolerance * size).all()
    np.testing.assert_allclose(fit.decision, f.astype(float), atol=tolerance * size, rtol=tolerance)
    np.testing.assert_allclose(fit.slack, np.maximum(0, -surplus.astype(float)), atol=tolerance * size, rtol=tolerance)
