"""Every total that is shown follows from the α that is shown beside it."""

from dataclasses import replace

import numpy as np
import pytest

from core.teaching.lesson_numbers import MISSING, filled_in
from core.text.explanations import notes
from core.text.notation import decimal
from core.text.wording import WORDINGS
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from solver.svm.types import SVM_TYPES
from tests.support.cases import DEFINITE_KERNELS, dataset_of
from tests.support.svm_type_cases import assert_optimal, kernel_of, problem_of

CASES = 150


def degenerate_problem(rng, svm_type):
    """Few places, and often mirrored through the origin, so that α is seldom unique."""
    kernel = rng.choice(["linear", *DEFINITE_KERNELS])
    shape = rng.choice(["duplicates", "snapped", "collinear"])
    dataset, settings = problem_of(rng, svm_type, kernel, shape, int(rng.integers(3, 14)), int(rng.integers(1, 3)))
    if rng.random() < 0.5:
        signs = 2 * dataset.labels - 1
        mirrored = dataset_of(np.concatenate([dataset.x, -dataset.x]), np.concatenate([signs, -signs]))
        if dataset.targets is not None:
            mirrored = replace(mirrored, targets=np.concatenate([dataset.targets, -dataset.targets]), target_name="t")
        dataset = mirrored
    if "intercept" in settings.svm_type.parameters:
        settings = replace(settings, intercept=bool(rng.random() < 0.5))
    if svm_type == "c-svc" and rng.random() < 0.2:
        settings = settings.with_penalty(np.inf)
    return dataset, settings


def totals_of(solution):
    """By the textbook's formulas, from α, ξ and b as the table has them."""
    (solved,) = solution.subproblems
    fit = solved.fit
    settings = solution.settings
    beta = fit.signed_alpha
    half_squared_norm = float(beta @ kernel_of(solution) @ beta) / 2
    penalty = 0.0 if settings.hard_margin else float(fit.upper_bounds @ fit.slack)
    primal = half_squared_norm + penalty
    if settings.svm_type_name == "svr":
        dual = beta @ solved.subproblem.targets - settings["epsilon"] * fit.alpha.sum() - half_squared_norm
    elif settings.svm_type_name == "one-class":
        dual = -half_squared_norm
        primal += fit.machine.b * settings["nu"] * len(beta)
    elif settings.svm_type_name == "nu-svc" and fit.norm is None:
        dual = -half_squared_norm
    else:
        dual = fit.alpha.sum() - half_squared_norm
    return {
        "balance": beta.sum(),
        "half_squared_norm": half_squared_norm,
        "penalty": penalty,
        "primal": primal,
        "dual": dual,
    }


def assert_totals_follow(solution):
    (solved,) = solution.subproblems
    fit = solved.fit
    settings = solution.settings
    size = fit.alpha.sum() * max(fit.f_scale, 1)
    for name, value in totals_of(solution).items():
        assert getattr(fit, name) == pytest.approx(value, rel=1e-7, abs=1e-7 * size), name
    np.testing.assert_array_equal(fit.alpha, np.abs(fit.signed_alpha))
    if settings.kernel.is_linear:
        np.testing.assert_allclose(fit.machine.w, fit.signed_alpha @ solved.subproblem.x, atol=1e-9 * size)
    support = np.count_nonzero(fit.alpha)
    with_slack = np.count_nonzero(fit.slack)
    assert fit.support_count == len(solution.support_ids) == support
    assert filled_in("[[support]] [[with_slack]]", solved) == f"{support} {with_slack}"
    if "nu" in settings.svm_type.parameters:
        assert with_slack - 1e-9 <= settings["nu"] * len(fit.alpha) <= support + 1e-9
    if settings.svm_type.has_classes:
        wrong = np.count_nonzero(solution.predictions != solution.dataset.labels)
        assert WORDINGS[settings.svm_type_name].figures(solved, fit, solution)["training errors"] == str(wrong)


@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_totals_follow_from_the_alpha_shown(svm_type):
    rng = np.random.default_rng(12)
    not_unique = 0
    for _ in range(CASES):
        solution = train(*degenerate_problem(rng, svm_type))
        if solution.status is Status.OPTIMAL:
            assert_optimal(solution)
            assert_totals_follow(solution)
            not_unique += solution.subproblems[0].fit.alpha_is_unique is False
    assert not_unique >= CASES / 10


def test_mirrored_points_with_no_intercept_share_their_alpha_and_balance():
    solution = train(dataset_of([(2, 1), (-2, -1)], [1, -1]), Settings(hard_margin=True, intercept=False))
    fit = solution.subproblems[0].fit
    np.testing.assert_allclose(fit.alpha, [0.1, 0.1])
    assert fit.balance == pytest.approx(0, abs=1e-15)


@pytest.mark.parametrize("c", [1e9, 1e10, 1e11])
def test_a_norm_that_rounding_swamps_is_not_given(c):
    """Two α = C cancel in one place, and leave their last digits in βᵀKβ."""
    dataset = dataset_of([0, 0.3, 0.3, 1, 1.7, 1.7, 2.1], [1, 1, -1, -1, 1, -1, 1])
    (solved,) = train(dataset, Settings.of("rbf", c=c)).subproblems
    assert solved.fit.margin_width is None
    assert filled_in("[[half_norm]]", solved) == MISSING
    assert "rounding swamps ‖w‖" in " ".join(notes(solved, WORDINGS["c-svc"]))
    assert train(dataset, Settings.of("rbf", c=1e4)).subproblems[0].fit.margin_width > 0


def test_an_inexact_primal_that_is_not_the_sum_of_its_parts_says_so():
    rng = np.random.default_rng(12)
    differing = 0
    for _ in range(40):
        dataset, settings = degenerate_problem(rng, "c-svc")
        (solved,) = train(dataset, settings.with_penalty(1e10)).subproblems
        if fit := solved.fit:
            total = decimal(fit.half_squared_norm + fit.penalty, 8)
            if total != decimal(fit.primal, 8):
                differing += 1
                assert f"add up to {total}" in " ".join(notes(solved, WORDINGS["c-svc"]))
    assert differing


@pytest.mark.parametrize("svm_type", ["svr", "one-class"])
def test_a_lesson_gets_no_classifiers_numbers_from_another_kind(svm_type):
    dataset, settings = problem_of(np.random.default_rng(0), svm_type, "rbf", "overlap", 10)
    (solved,) = train(dataset, settings.changed(epsilon=0.1)).subproblems
    assert filled_in("[[errors]][[width]][[half_width]][[margin 1]]", solved) == 4 * MISSING
