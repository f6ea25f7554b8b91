"""ν-SVC, regression and novelty detection: against Clarabel, LIBSVM and answers worked by hand."""

from dataclasses import replace

import numpy as np
import pytest

from solver.data.dataset import Dataset
from solver.monitor import Monitor
from solver.svm.fit import Role, Status
from solver.svm.reopening import solution_of
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import DEFINITE_KERNELS, SHAPES, awkward_points, clarabel_solution, dataset_of
from tests.support.svm_type_cases import assert_optimal, kernel_of, problem_of

SVM_TYPES = ["nu-svc", "svr", "one-class"]
TAME = ("overlap", "separate", "duplicates", "snapped", "imbalanced")


def with_targets(x, targets):
    return replace(dataset_of(x, np.ones(len(targets))), targets=np.array(targets, float), target_name="t")


def fit_of(dataset, **settings):
    solution = train(dataset, Settings.of(**settings))
    assert solution.status is Status.OPTIMAL
    return solution.subproblems[0].fit


def oracle_objective(solution):
    """The least value of the kind's textbook dual, in α (and α*)."""
    settings = solution.settings
    subproblem = solution.subproblems[0].subproblem
    kernel = kernel_of(solution).astype(float)
    count = len(subproblem.ids)
    signs = subproblem.signs
    limit = 1.0
    linear_term = np.zeros(len(subproblem.ids))
    if settings.svm_type_name == "svr":
        signs = np.repeat([1.0, -1], count)
        kernel = np.tile(kernel, (2, 2))
        limit = settings["c"]
        linear_term = settings["epsilon"] - signs * np.tile(subproblem.targets, 2)
        sums = signs[None][: settings.intercept]
        totals = [0.0] if settings.intercept else []
    elif settings.svm_type_name == "nu-svc":
        sums = np.array([signs, signs**2])
        totals = [0, settings["nu"] * count]
    else:
        sums = signs[None]
        totals = [settings["nu"] * count]
    identity = np.eye(len(signs))
    bounds = np.repeat([0, limit], len(signs))
    quadratic = np.outer(signs, signs) * kernel
    return clarabel_solution(quadratic, linear_term, sums, np.vstack([-identity, identity]), bounds, totals).obj_val


@pytest.mark.parametrize("svm_type", SVM_TYPES)
@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
def test_the_objective_matches_clarabel(svm_type, kernel):
    rng = np.random.default_rng(5)
    compared = 0
    for shape in TAME * 2:
        solution = train(*problem_of(rng, svm_type, kernel, shape, 40, penalties=(0.1, 1, 30)))
        if fit := solution.subproblems[0].fit:
            ours = fit.half_squared_norm / fit.upper_bounds[0] ** 2 if svm_type == "nu-svc" else -fit.dual
            assert ours == pytest.approx(oracle_objective(solution), rel=1e-6, abs=1e-7)
            compared += 1
    assert compared >= 8


@pytest.mark.parametrize("svm_type", SVM_TYPES)
@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
def test_what_is_called_optimal_is(svm_type, kernel):
    rng = np.random.default_rng(6)
    solutions = [train(*problem_of(rng, svm_type, kernel, shape, n)) for shape in SHAPES for n in (2, 5, 30, 300)]
    optimal = [solution for solution in solutions if solution.status is Status.OPTIMAL]
    assert len(optimal) >= 22
    for solution in optimal:
        assert_optimal(solution)


@pytest.mark.parametrize(
    ("svm_type", "flags"), [("nu-svc", "-s 1"), ("one-class", "-s 2"), ("svr", "-s 3 -c 5 -p 0.2")]
)
def test_f_has_libsvms_scale(svm_type, flags):
    svmutil = pytest.importorskip("libsvm.svmutil")
    dataset, _ = problem_of(np.random.default_rng(1), svm_type, "rbf", "overlap", 80)
    fit = fit_of(dataset, kernel_name="rbf", svm_type_name=svm_type, nu=0.65, c=5, epsilon=0.2)
    y = 2.0 * dataset.labels - 1 if dataset.targets is None else dataset.targets
    model = svmutil.svm_train(y.tolist(), dataset.x.tolist(), f"{flags} -g 1 -n 0.65 -e 1e-8 -q")
    np.testing.assert_allclose(
        fit.decision, np.ravel(svmutil.svm_predict([], dataset.x.tolist(), model, "-q")[2]), atol=1e-4
    )


@pytest.mark.parametrize("svm_type", SVM_TYPES)
@pytest.mark.parametrize(("kernel", "count"), [("linear", 20), ("rbf", 20), ("laplacian", 400)])
def test_warm_equals_cold(svm_type, kernel, count):
    rng = np.random.default_rng(7)
    dataset, settings = problem_of(rng, svm_type, kernel, "separate", count, penalties=(1, 10))
    warm = None
    for step in range(24):
        row = rng.integers(len(dataset), size=1)
        columns = range(len(dataset.column_names))
        if step % 4 == 3:
            settings = settings.changed(nu=rng.uniform(0.2, 0.4), epsilon=rng.choice([0, 0.2, 0.6]))
        else:
            moved = np.array([[dataset.column(k)[row[0]] + 0.3 * rng.normal() for k in columns]])
            dataset = dataset.with_moved(row, columns, moved) if step % 8 else dataset.without(row)
        warm = train(dataset, settings, warm)
        cold = train(dataset, settings)
        assert warm.status is cold.status
        for one, other in zip(warm.subproblems, cold.subproblems, strict=True):
            np.testing.assert_allclose(one.fit.decision, other.fit.decision, atol=1e-6 * other.fit.f_scale)


@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_a_model_reopens_as_its_support_vectors(svm_type):
    dataset, _ = problem_of(np.random.default_rng(2), svm_type, "rbf", "overlap", 60)
    solution = train(dataset, Settings.of("rbf", svm_type_name=svm_type, nu=0.6))
    reopened = solution_of(solution.model, Monitor())
    fit = solution.subproblems[0].fit
    assert reopened.status is Status.OPTIMAL
    for again in (reopened, train(reopened.dataset, reopened.settings)):
        np.testing.assert_allclose(again.subproblems[0].fit.decision, fit.decision[fit.alpha > 0], atol=1e-8)


@pytest.mark.parametrize("svm_type", ["nu-svc", "one-class"])
@pytest.mark.parametrize("nu", [0.07, 0.5, 0.8])
def test_nu_lies_between_the_errors_and_the_support_vectors(svm_type, nu):
    fit = fit_of(
        awkward_points(np.random.default_rng(0), "separate", 100), kernel_name="rbf", svm_type_name=svm_type, nu=nu
    )
    assert (fit.slack > 0).mean() <= nu <= (fit.alpha > 0).mean()
    assert fit.alpha[fit.alpha > 0].min() > 1e-9


def test_nu_past_its_limit_is_infeasible():
    dataset = dataset_of([9, 0, 1, 2, 3], [1, -1, -1, -1, -1])
    np.testing.assert_allclose(fit_of(dataset, svm_type_name="nu-svc", nu=0.3).decision, [1, -2, -5 / 3, -4 / 3, -1])
    assert train(dataset, Settings.of(svm_type_name="nu-svc", nu=0.4)).accuracy(held_out=False) == 1
    refused = train(dataset, Settings.of(svm_type_name="nu-svc", nu=0.41))
    assert refused.status is Status.INFEASIBLE
    assert "0.4" in refused.reason


def test_nu_has_no_margin_where_the_reduced_hulls_meet():
    fit = fit_of(dataset_of([(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]), svm_type_name="nu-svc", nu=0.5)
    assert fit.margin_width is None
    assert not fit.decision.any()
    assert fit.alpha.sum() == pytest.approx(2)


def test_a_tube_that_holds_every_point_has_no_support_vector():
    solution = train(with_targets([0, 1, 2], [0, 0.01, 0.08]), Settings(svm_type_name="svr"))
    fit = solution.subproblems[0].fit
    assert (solution.status, fit.support_count, set(fit.roles)) == (Status.OPTIMAL, 0, {Role.WITHIN})
    assert fit.b_range == pytest.approx((-0.02, 0.1))
    np.testing.assert_allclose(solution.model.predict(np.array([[7.0]]), Monitor()), [0.04])


@pytest.mark.parametrize("offset", [0, 1e9])
def test_regression_by_hand(offset):
    """The flattest line within 1/2 of (0, 0) and (2, 3) is x + 1/2, with β = ∓1/2."""
    dataset = with_targets([0, 1, 2], np.array([0, 1.5, 3]) + offset)
    solution = train(dataset, Settings.of(svm_type_name="svr", epsilon=0.5, c=10))
    fit = solution.subproblems[0].fit
    assert solution.status is Status.OPTIMAL
    np.testing.assert_allclose(fit.signed_alpha, [-0.5, 0, 0.5], atol=1e-14)
    np.testing.assert_allclose(fit.decision - offset, [0.5, 1.5, 2.5], atol=1e-14)
    assert solution.scores(held_out=False) == pytest.approx({"rmse": (1 / 6) ** 0.5, "baseline": 1.5**0.5, "r2": 8 / 9})


def test_slack_is_above_or_below_the_tube():
    fit = fit_of(with_targets([0, 0, 0], [-2, 0, 3]), svm_type_name="svr", epsilon=0.5)
    assert fit.roles.tolist() == [Role.BELOW, Role.WITHIN, Role.ABOVE]
    assert fit.signed_alpha.tolist() == [-1, 0, 1]
    np.testing.assert_allclose(fit.slack, [1.5, 0, 2.5])


def test_points_on_opposite_edges_in_one_place_do_not_pull_against_each_other():
    fit = fit_of(with_targets([0, 0, 5], [-1, 1, 4]), kernel_name="rbf", svm_type_name="svr", epsilon=1, c=100)
    assert fit.signed_alpha[1] == 0
    assert fit.alpha_is_unique is False


def test_novelty_at_tiny_nu_encloses_every_point_with_the_same_contour():
    dataset = awkward_points(np.random.default_rng(0), "overlap", 50)
    tiny, small = (train(dataset, Settings.of("rbf", svm_type_name="one-class", nu=nu)) for nu in (1e-12, 1e-2))
    assert tiny.status is Status.OPTIMAL
    assert tiny.model.predict(dataset.x, Monitor()).all()
    np.testing.assert_allclose(tiny.subproblems[0].fit.decision * 1e10, small.subproblems[0].fit.decision, atol=1e-12)


def test_novelty_at_nu_one_is_the_kernel_density_less_its_peak():
    x = np.array([0, 0.5, 3])
    fit = fit_of(dataset_of(x, [1, 1, 1]), kernel_name="rbf", svm_type_name="one-class", nu=1)
    density = np.exp(-((x[:, None] - x) ** 2)).sum(axis=1)
    np.testing.assert_allclose(fit.decision, density - density.max(), atol=1e-14)
    assert fit.b_range == (-np.inf, pytest.approx(-density.max()))


@pytest.mark.parametrize("svm_type", ["svr", "one-class"])
def test_one_point_is_enough_without_classes_and_none_is_not(svm_type):
    settings = Settings("rbf", svm_type_name=svm_type)
    dataset = with_targets([1], [2]) if svm_type == "svr" else dataset_of([1], [1])
    assert train(dataset, settings).status is Status.OPTIMAL
    assert train(Dataset(), settings).status is Status.TOO_FEW_CLASSES


def test_a_margin_that_hides_in_a_small_feature_is_not_called_absent():
    dataset = dataset_of([(1e6, 1e-6), (-1e6, 1e-6), (1e6, -1e-6), (-1e6, -1e-6)], [1, 1, -1, -1])
    fit = train(dataset, Settings.of(svm_type_name="nu-svc", nu=0.5)).subproblems[0].fit
    assert fit is None or fit.margin_width == pytest.approx(2e-6)
