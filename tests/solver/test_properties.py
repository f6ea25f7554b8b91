"""Seeded: the KKT conditions, Clarabel as an oracle, and warm against cold."""

from dataclasses import replace

import numpy as np
import pytest

from solver.data.generators import GENERATORS
from solver.monitor import Monitor
from solver.qp import solve as qp
from solver.qp import working_set
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import (
    DEFINITE_KERNELS,
    SHAPES,
    assert_kkt,
    awkward_points,
    clarabel_solution,
    kernel_matrix,
    random_settings,
)


def is_well_conditioned(shape, settings):
    """A polynomial cannot be centred, so an offset or uneven columns cost it digits; so too a line with b = 0."""
    is_uncentred = settings.kernel_name == "poly" or (settings.kernel.is_linear and not settings.intercept)
    return not (is_uncentred and shape in ("offset", "uneven", "collinear"))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
def test_kkt_conditions(shape, kernel):
    rng = np.random.default_rng([SHAPES.index(shape), DEFINITE_KERNELS.index(kernel)])
    for count in (2, 3, 5, 8, 12, 20, 40, 80, 300):
        settings = random_settings(rng, kernel, (1e-6, 1e-2, 1, 10, 100))
        solution = train(awkward_points(rng, shape, count, int(rng.integers(1, 4))), settings)
        if is_well_conditioned(shape, settings) or solution.status is Status.OPTIMAL:
            assert solution.status is Status.OPTIMAL
            assert solution.subproblems[0].fit.gap <= 1e-9
            assert_kkt(solution)


@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
def test_extreme_c_is_optimal_or_says_how_far_off_it_is(kernel):
    rng = np.random.default_rng(1)
    optimal = 0
    for shape in SHAPES * 6:
        solution = train(awkward_points(rng, shape, 25), random_settings(rng, kernel, (1e-12, 1e7, 1e12, np.inf)))
        if fit := solution.subproblems[0].fit:
            assert_kkt(solution, tolerance=max(2e-6, 2 * fit.precision))
            optimal += solution.status is Status.OPTIMAL
    assert optimal >= 12


def test_an_indefinite_kernel_reaches_a_stationary_point():
    rng = np.random.default_rng(2)
    for shape in SHAPES * 3:
        solution = train(awkward_points(rng, shape, 60), random_settings(rng, "sigmoid"))
        assert solution.status is Status.INDEFINITE
        assert_kkt(solution)


@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
def test_the_dual_matches_clarabel(kernel):
    rng = np.random.default_rng(3)
    for shape in ("overlap", "separate", "duplicates", "snapped", "imbalanced") * 2:
        settings = replace(random_settings(rng, kernel, (0.1, 1, 30)), balanced=bool(rng.integers(2)))
        (solved,) = train(awkward_points(rng, shape, 40), settings).subproblems
        signs = solved.subproblem.signs
        identity = np.eye(40)
        quadratic = np.outer(signs, signs) * kernel_matrix(settings, solved.subproblem.x, float)
        constraints = signs[None][: settings.intercept], np.vstack([-identity, identity])
        oracle = clarabel_solution(
            quadratic, -np.ones(40), *constraints, np.append(np.zeros(40), solved.subproblem.upper_bounds)
        )
        assert solved.fit.dual == pytest.approx(-oracle.obj_val, rel=1e-7)


def test_separability_and_the_hard_margin_match_clarabel():
    rng = np.random.default_rng(4)
    outcomes = set()
    for shape in ("overlap", "separate", "snapped", "collinear") * 15:
        (solved,) = train(awkward_points(rng, shape, 8), Settings(hard_margin=True)).subproblems
        rows = -solved.subproblem.signs[:, None] * np.column_stack([solved.subproblem.x, np.ones(8)])
        oracle = clarabel_solution(np.diag([1.0, 1, 0]), np.zeros(3), np.empty((0, 3)), rows, -np.ones(8))
        outcomes.add(solved.status)
        assert (solved.status is Status.NOT_SEPARABLE) == ("Infeasible" in str(oracle.status))
        assert solved.fit is None or solved.fit.primal == pytest.approx(oracle.obj_val, rel=1e-7)
    assert outcomes == {Status.OPTIMAL, Status.NOT_SEPARABLE}


def edited(rng, dataset, settings):
    row = rng.integers(len(dataset), size=1)
    xy = np.round(2 * rng.normal(size=(1, 2)) * 2) / 2
    return [
        lambda: (dataset.with_moved(row, (0, 1), xy), settings),
        lambda: (dataset.with_moved(row, (0, 1), dataset.x[row] + 0.01), settings),
        lambda: (dataset.with_added(xy, int(rng.integers(2))), settings),
        lambda: (dataset.without(row), settings),
        lambda: (dataset.with_labels(row, 1 - dataset.labels[row]), settings),
        lambda: (dataset, settings.with_penalty(float(rng.choice([0.01, 1, 100, np.inf])))),
        lambda: (dataset, settings.with_gamma(float(rng.uniform(0.5, 3)))),
        lambda: (dataset, replace(settings, intercept=not settings.intercept)),
    ][rng.integers(8)]()


@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
@pytest.mark.parametrize(("shape", "count"), [("snapped", 14), ("separate", 30), ("overlap", 400)])
def test_warm_equals_cold_after_random_edits(kernel, shape, count):
    rng = np.random.default_rng(count)
    dataset = awkward_points(rng, shape, count)
    settings = Settings.of(kernel, degree=2)
    warm = None
    compared = 0
    for _ in range(30):
        dataset, settings = edited(rng, dataset, settings)
        warm = train(dataset, settings, warm)
        cold = train(dataset, settings)
        assert warm.status is cold.status
        if cold.status is Status.OPTIMAL:
            found = warm.subproblems[0].fit
            wanted = cold.subproblems[0].fit
            compared = compared + 1
            assert found.decision == pytest.approx(wanted.decision, abs=1e-6)
            assert found.dual == pytest.approx(wanted.dual, rel=1e-9)
            if wanted.alpha_is_unique is not None and (wanted.margins == 1).sum() <= 200:
                assert found.alpha == pytest.approx(wanted.alpha, abs=1e-5 * wanted.alpha.max())
    assert compared >= 10


@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
def test_sorted_data_larger_than_a_working_set(kernel):
    dataset = GENERATORS["moons"].make(1200, 0.25, 0)
    order = np.argsort(dataset.labels)
    solution = train(replace(dataset, x=dataset.x[order], labels=dataset.labels[order]), Settings.of(kernel, c=100))
    assert solution.status is Status.OPTIMAL
    assert_kkt(solution)


@pytest.mark.parametrize(("seed", "shape"), [(15, "uneven"), (91, "collinear")])
def test_thousands_of_violators_that_all_pull_one_way(seed, shape):
    """A working set of the worst of them alone cannot move, since the sum of β must stay."""
    rng = np.random.default_rng(seed)
    dataset = awkward_points(rng, shape, int(rng.choice([800, 2500, 5000])), int(rng.choice([1, 2, 2, 5])))
    solution = train(dataset, random_settings(rng, "poly", (1e-3, 1, 100, 1e4, np.inf)))
    assert (len(dataset), solution.status) == (5000, Status.OPTIMAL)


def test_more_free_points_than_the_block_holds(monkeypatch):
    monkeypatch.setattr(working_set, "MAX_BLOCK", 100)
    monkeypatch.setattr(working_set, "SMALL", 100)
    solution = train(GENERATORS["moons"].make(400, 0.3, 0), Settings.of("laplacian", c=100, gamma=30))
    assert solution.subproblems[0].fit.support_count > 300
    assert solution.status is Status.OPTIMAL
    assert_kkt(solution)


def test_a_solve_that_runs_out_of_rounds_is_not_called_optimal(monkeypatch):
    monkeypatch.setattr(working_set, "MAX_BLOCK", 100)
    monkeypatch.setattr(working_set, "SMALL", 100)
    monkeypatch.setattr(qp, "MAX_ROUNDS", 8)
    solution = train(GENERATORS["moons"].make(400, 0.3, 0), Settings.of("laplacian", c=100, gamma=30))
    assert solution.status is Status.APPROXIMATE
    assert solution.subproblems[0].fit.gap > 1e-9


@pytest.mark.parametrize("checks", [0, 3, 20])
def test_cancelling_at_any_checkpoint(checks):
    class Impatient(Monitor):
        left = checks

        def check(self):
            self.cancelled, self.left = self.left <= 0, self.left - 1
            super().check()

    solution = train(GENERATORS["moons"].make(1000, 0.3, 0), Settings("rbf"), monitor=Impatient())
    assert (solution.status, solution.model) == (Status.CANCELLED, None)
