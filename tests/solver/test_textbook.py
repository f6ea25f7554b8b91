"""Answers that can be derived by hand."""

import math

import numpy as np
import pytest

from solver.monitor import Monitor
from solver.svm.fit import Role, Status
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of

HARD = Settings(hard_margin=True)
XOR = [(-1, 1), (1, -1), (1, 1), (-1, -1)], [1, 1, -1, -1]
LINE = [0, 2, 1], [1, 1, -1]


def solve(x, signs, settings=HARD):
    return train(dataset_of(x, signs), settings).subproblems[0]


def exactly(wanted):
    return pytest.approx(wanted, rel=1e-12, abs=1e-13)


@pytest.mark.parametrize(
    ("x", "signs", "alpha", "w", "b"),
    [
        ([(3, 3), (4, 3), (1, 1)], [1, 1, -1], [1 / 4, 0, 1 / 4], [1 / 2, 1 / 2], -2),
        ([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], [1, 1, 1, -1, -1], [1 / 2, 0, 2, 0, 5 / 2], [-1, 2], -2),
        ([(0, 0), (2, 0), (1, 1)], [1, 1, -1], [1, 1, 2], [0, -2], 1),
    ],
)
def test_hard_margin(x, signs, alpha, w, b):
    solved = solve(x, signs)
    fit = solved.fit
    assert (solved.status, fit.alpha_is_unique) == (Status.OPTIMAL, True)
    assert (fit.alpha, fit.machine.w, fit.machine.b) == (exactly(alpha), exactly(w), exactly(b))
    assert ((fit.alpha == 0) == (np.array(alpha) == 0)).all()
    assert fit.margin_width == exactly(2 / math.hypot(*w))


def test_xor_with_a_quadratic_kernel():
    fit = solve(*XOR, Settings.of("poly", hard_margin=True, degree=2)).fit
    assert (fit.alpha, fit.dual, fit.machine.b) == (exactly([1 / 8] * 4), exactly(1 / 4), 0)


def test_xor_with_a_laplacian_kernel():
    fit = solve(*XOR, Settings.of("laplacian", hard_margin=True, gamma=0.5)).fit
    assert fit.alpha == exactly([1 / (1 + math.exp(-math.sqrt(2)) - 2 * math.exp(-1))] * 4)


def test_no_intercept():
    fit = solve([(1, 2), (1, -1)], [1, -1], Settings(hard_margin=True, intercept=False)).fit
    assert (fit.machine.w, fit.b_range) == (exactly([-1 / 3, 2 / 3]), (0, 0))


def test_every_role():
    fit = solve([1, 2, 3, -3, -2, -1, 4], [1, 1, 1, -1, -1, -1, -1], Settings.of(c=10)).fit
    assert [Role(role).name[0] for role in fit.roles] == list("IIMOMIM")
    assert (fit.roles[-1], fit.slack[-1]) == (Role.MISCLASSIFIED, exactly(2.4))
    touching = solve([(2, 0), (2, 1), (0, 0)], [1, 1, -1]).fit
    assert (touching.roles[1], touching.alpha[1], touching.alpha_is_unique) == (Role.TOUCHING, 0, True)


def test_with_no_free_point_b_is_the_midpoint_of_an_interval():
    fit = solve([1, 5, 0], [1, 1, -1], Settings.of(c=0.1)).fit
    assert (fit.b_range, fit.machine.b) == (exactly((0.5, 0.9)), exactly(0.7))


def test_errors_come_from_predictions_when_f_is_zero_everywhere():
    solved = solve(*XOR, Settings())
    assert (solved.fit.slack.tolist(), solved.errors, solved.fit.margin_width) == ([1] * 4, 2, None)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_duplicates_share_their_alpha(kernel):
    fit = solve([1, 1, 1, -1], [1, 1, 1, -1], Settings(kernel, hard_margin=True)).fit
    assert (fit.alpha[:3], fit.alpha_is_unique) == (exactly([fit.alpha[3] / 3] * 3), False)


def test_of_many_optimal_alphas_the_shortest_is_shown():
    fit = solve([(1, 1), (1, -1), (-1, 1), (-1, -1)], [1, 1, -1, -1]).fit
    assert (fit.alpha, fit.alpha_is_unique) == (exactly([1 / 4] * 4), False)


def test_bounds_can_make_alpha_unique_although_the_rank_does_not():
    fit = solve([(1, 0), (1, 1), (-1, 0), (-1, -1)], [1, 1, -1, -1]).fit
    assert (fit.alpha, fit.alpha_is_unique) == (exactly([1 / 2, 0, 1 / 2, 0]), True)


@pytest.mark.parametrize("offset", [1e4, 1.7e9, -1e13])
@pytest.mark.parametrize(("kernel", "wanted"), [("linear", [1, 2, -2, -1]), ("rbf", [1, 1, -1, -1])])
def test_an_offset_costs_no_digits(offset, kernel, wanted):
    solution = train(dataset_of(offset + np.array([3, 4, 0, 1]), [1, 1, -1, -1]), Settings.of(kernel, c=10, gamma=0.5))
    assert solution.model.machines[0].values(solution.dataset.x, Monitor()) == exactly(wanted)


@pytest.mark.parametrize("unit", [1e-30, 1e-6, 1e6, 1e30])
def test_units_do_not_matter_to_a_hard_margin(unit):
    solved = solve(unit * np.array([(3, 3), (4, 3), (1, 1)]), [1, 1, -1])
    assert (solved.status, solved.fit.alpha * unit**2) == (Status.OPTIMAL, exactly([1 / 4, 0, 1 / 4]))


@pytest.mark.parametrize(
    ("points", "settings"),
    [
        (XOR, HARD),
        (LINE, HARD),
        (([0.1, 0.3, 0.2], [1, 1, -1]), HARD),
        (([1, 2], [1, -1]), Settings(hard_margin=True, intercept=False)),
        (([0, 1, 2, 3], [1, -1, 1, -1]), Settings.of("poly", hard_margin=True, degree=2)),
        (([1, 2, 1], [1, 1, -1]), Settings("rbf", hard_margin=True)),
    ],
)
def test_inseparable_points_come_with_a_witness(points, settings):
    solved = solve(*points, settings)
    assert (solved.status, solved.fit) == (Status.NOT_SEPARABLE, None)
    assert solved.witness.min() >= 0 < solved.witness.sum()
    assert (solved.witness * solved.subproblem.signs) @ solved.subproblem.x == pytest.approx(0, abs=1e-14)


def test_a_margin_too_thin_for_float64_is_not_called_inseparable():
    assert solve([0, 1e-12, 2e-12], [1, -1, 1], Settings("rbf", hard_margin=True)).status is Status.ILL_CONDITIONED
    assert solve([(0, 0), (2, 0), (1, 1e-10)], [1, 1, -1]).status is Status.ILL_CONDITIONED


def test_a_huge_c_is_approximate_or_refused_but_never_called_optimal():
    solved = solve(*LINE, Settings.of(c=1e10))
    assert (solved.status, solved.fit.alpha) == (Status.APPROXIMATE, pytest.approx([5e9, 5e9, 1e10]))
    assert solve(*LINE, Settings.of(c=1e20)).status is Status.ILL_CONDITIONED


def test_a_huge_c_on_separable_points_is_the_hard_margin():
    solved = solve([(0.3, 0.3), (0.4, 0.3), (0.1, 0.1)], [1, 1, -1], Settings.of(c=1e30))
    assert (solved.status, solved.fit.alpha) == (Status.OPTIMAL, exactly([25, 0, 25]))


def test_an_overflowing_kernel_is_refused():
    assert solve([1e90, -1e90], [1, -1], Settings.of("poly", degree=20)).status is Status.ILL_CONDITIONED


def test_an_indefinite_kernel_claims_no_margin_and_no_gap():
    solved = solve([4, 5, 1, 2], [1, 1, -1, -1], Settings.of("sigmoid", gamma=0.5))
    assert (solved.status, solved.fit.margin_width, solved.fit.gap) == (Status.INDEFINITE, None, None)


def test_one_class_has_no_solution():
    assert train(dataset_of([1, 2], [1, 1]), HARD).status is Status.TOO_FEW_CLASSES
