"""The lenses' numbers, against cases that can be worked by hand."""

import math
from dataclasses import replace

import numpy as np
import pytest

from core.plot.charts import Plane
from core.plot.lift import explicit_lift, principal_lift, seen_from, surface_lift
from solver.analysis import losses
from solver.analysis.by_hand.answers import Condition, check_alpha, check_line
from solver.analysis.c_path import c_path
from solver.analysis.gram_matrix import one_term, spectrum
from solver.analysis.line import Line, circle, dual_distance, measure
from solver.analysis.perceptron import race
from solver.analysis.smo_steps import MAX_STEPS, run_steps
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import awkward_points, dataset_of

HARD = Settings(hard_margin=True)
THREE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
SQUARE = [(1, 1), (1, -1), (-1, 1), (-1, -1)], [1, 1, -1, -1]
XOR = [(-1, 1), (1, -1), (1, 1), (-1, -1)], [1, 1, -1, -1]


def solve(points, settings=HARD):
    return train(dataset_of(*points), settings).subproblems[0]


def line(*numbers):
    return Line(np.array(numbers[:-1], float), numbers[-1])


def test_a_lines_margins_and_objective():
    found = measure(line(3, 4, -11), solve(THREE).subproblem)
    assert (found.distances, found.nearest, found.errors) == (pytest.approx((4 / 5, 2)), (2, 0), 0)
    assert (found.functional_margin, found.objective) == pytest.approx((4, 12.5))
    assert found.projections * 5 == pytest.approx([10, 13, -4])


def test_multiplying_a_line_changes_only_the_functional_margin():
    tenth = line(3, 4, -11).times(0.1)
    hard = measure(tenth, solve(THREE).subproblem)
    soft = measure(tenth, solve(THREE, Settings.of(c=2)).subproblem)
    assert (hard.geometric_margin, hard.functional_margin, hard.objective) == pytest.approx((0.8, 0.4, math.inf))
    assert soft.objective == pytest.approx(0.125 + 2 * 0.6)


@pytest.mark.parametrize(
    ("p", "q", "distance"), [(1, math.inf, 4 / 7), (2, 2, 4 / 5), (math.inf, 1, 1), (3, 1.5, 4 / 91 ** (1 / 3))]
)
def test_each_norm_measures_the_distance_at_which_the_dual_ball_touches(p, q, distance):
    assert dual_distance(measure(line(3, 4, -11), solve(THREE).subproblem), p) == pytest.approx(distance)
    assert (circle(np.ones(2), distance, q) @ (3, 4) - 11).max() == pytest.approx(0, abs=1e-3)


def test_turning_a_line_keeps_its_length_and_side():
    turned = line(0, 2, 0).turned_through(np.array([0.0, 1]), np.array([-1.0, 0]))
    assert (*turned.w, turned.b) == pytest.approx((-(2**0.5), 2**0.5, -(2**0.5)))


def failures(verdict):
    return {failure.condition: failure.indices.tolist() for failure in verdict.failures}


@pytest.mark.parametrize(
    ("answer", "wanted", "is_exact"),
    [
        ((0.5, 0.5, -2), {}, True),
        ((0.501, 0.5, -2), {}, False),
        ((0.5, 0.5, -2.5), {Condition.FEASIBILITY: [0], Condition.SLACKNESS: [2]}, False),
        ((1, 1, -4), {Condition.SLACKNESS: [0, 2], Condition.STATIONARITY: []}, False),
        ((1, 0, -2), {Condition.STATIONARITY: []}, False),
    ],
)
def test_checking_w_and_b(answer, wanted, is_exact):
    solved = solve(THREE)
    verdict = check_line(line(*answer), solved.subproblem, solved.fit, intercept=True)
    assert (failures(verdict), verdict.is_exact) == (wanted, is_exact)


@pytest.mark.parametrize("alpha", [(0.25, 0.25, 0.25, 0.25), (0.5, 0, 0.5, 0), (0.1, 0.4, 0.1, 0.4)])
def test_any_optimal_alpha_is_accepted(alpha):
    assert check_alpha(np.array(alpha, float), solve(SQUARE).subproblem, HARD, Monitor()).is_exact


@pytest.mark.parametrize(
    ("alpha", "settings", "condition", "indices"),
    [
        ((0.25, 0, 0.25), Settings.of(c=0.1), Condition.BOUNDS, [0, 2]),
        ((0.3, -0.05, 0.25), HARD, Condition.BOUNDS, [1]),
        ((0.25, 0, 0.5), HARD, Condition.BALANCE, []),
        ((0, 2 / 13, 2 / 13), HARD, Condition.FEASIBILITY, [0]),
        ((0, 0, 0), HARD, Condition.FEASIBILITY, [0, 1, 2]),
    ],
)
def test_a_wrong_alpha_names_its_condition_and_points(alpha, settings, condition, indices):
    assert (
        failures(check_alpha(np.array(alpha, float), solve(THREE, settings).subproblem, settings, Monitor()))[condition]
        == indices
    )


def test_losses():
    margins = np.array([-1, 0, 0.5, 2])
    assert (losses.hinge(margins).tolist(), losses.zero_one(margins).tolist()) == ([2, 1, 0.5, 0], [1, 1, 0, 0])
    assert losses.logistic(margins)[:2] == pytest.approx([math.log2(1 + math.e), 1])


def test_the_arrows_end_at_w():
    solved = solve(THREE)
    support, corners = losses.head_to_tail(solved.subproblem, solved.fit, [0, 1])
    assert (support.tolist(), corners) == ([0, 2], pytest.approx(np.array([(0, 0), (0.75, 0.75), (0.5, 0.5)])))


def test_the_c_path_of_two_points():
    path = c_path(solve(([1, -1], [1, -1]), Settings()).subproblem, Settings(), Monitor())
    assert (path.hard_from, path.settled_from) == (pytest.approx(0.5), None)
    assert path.alphas[:, 0] == pytest.approx(np.minimum(path.cs, 0.5))
    assert path.widths == pytest.approx(1 / np.minimum(path.cs, 0.5))


def test_where_w_and_b_settle():
    """With the clashing pair at 0 always at C, the outer two reach their margins at C = 1/2."""
    path = c_path(solve(([1, -1, 0, 0], [1, -1, 1, -1]), Settings()).subproblem, Settings(), Monitor())
    assert (path.hard_from, path.settled_from) == (None, pytest.approx(0.5, rel=1e-3))
    assert path.alphas[-1] == pytest.approx([0.5, 0.5, path.cs[-1], path.cs[-1]])


def test_one_smo_step_solves_two_points_and_is_clipped_by_the_box():
    settings = Settings.of(c=0.1)
    run = run_steps(solve(([1, -1], [1, -1]), settings).subproblem, settings, Monitor())
    (start, step) = run.steps
    assert (run.has_converged, start.dual, step.moved) == (True, 0, [0, 1])
    assert (step.beta, step.unclipped) == (pytest.approx([0.1, -0.1]), pytest.approx([0.5, 0.5]))
    assert (step.dual, step.primal, run.optimum) == pytest.approx((0.18, 0.18, 0.18))


@pytest.mark.parametrize("settings", [Settings("rbf"), Settings(intercept=False), HARD])
def test_the_dual_climbs_to_the_optimum_under_the_primal(settings):
    run = run_steps(
        train(awkward_points(np.random.default_rng(0), "separate", 20), settings).subproblems[0].subproblem,
        settings,
        Monitor(),
    )
    duals, primals = np.array([(step.dual, step.primal) for step in run.steps]).T
    assert (np.diff(duals) >= 0).all()
    assert (primals >= run.optimum * (1 - 1e-5)).all()
    assert duals[-1] == pytest.approx(run.optimum, rel=1e-5)
    assert math.isinf(primals[0]) == settings.hard_margin


def test_the_steps_are_capped_on_inseparable_points():
    run = run_steps(solve(XOR).subproblem, HARD, Monitor())
    assert (len(run.steps), run.has_converged, run.optimum) == (MAX_STEPS + 1, False, None)


def assert_flat(lift, solved):
    for each in (lift, lift.in_unit_ball(), lift.in_unit_ball(stretches=True)):
        assert each.points @ each.normal + each.offset == pytest.approx(solved.fit.decision)
        assert each.sheet(1.0) @ each.normal + each.offset == pytest.approx([1] * 4)


def test_the_quadratic_kernels_own_map():
    settings = Settings.of("poly", hard_margin=True, degree=2, gamma=3, coef0=0)
    solved = solve(([(1, 2), (2, -1), (-1, -1)], [1, -1, 1]), settings)
    lift = explicit_lift(settings.kernel, solved.subproblem, solved.fit.machine)
    assert lift.points[0] == pytest.approx([3, 12, 6 * 2**0.5])
    assert_flat(lift, solved)


def test_one_feature_lifts_onto_a_parabola():
    settings = Settings.of("poly", hard_margin=True, degree=2)
    solved = solve(([0, 1, 2], [1, -1, 1]), settings)
    lift = explicit_lift(settings.kernel, solved.subproblem, solved.fit.machine)
    assert lift.points == pytest.approx(np.array([(0, 0, 0), (2**0.5, 0, 1), (8**0.5, 0, 4)]))
    assert_flat(lift, solved)


def test_three_features_stay_as_they_are():
    solved = train(awkward_points(np.random.default_rng(0), "overlap", 20, 3), Settings()).subproblems[0]
    lift = explicit_lift(Settings().kernel, solved.subproblem, solved.fit.machine)
    assert (lift.points == solved.subproblem.x).all()
    assert_flat(lift, solved)


def test_four_points_keep_their_rbf_distances_in_three_dimensions():
    settings = Settings.of("rbf", hard_margin=True, gamma=0.3)
    solved = solve(XOR, settings)
    lift = principal_lift(solved.subproblem, solved.fit, Monitor())
    assert explicit_lift(settings.kernel, solved.subproblem, solved.fit.machine) is None
    squared = ((lift.points[:, None] - lift.points) ** 2).sum(axis=2)
    assert squared == pytest.approx(2 - 2 * settings.kernel.matrix(solved.subproblem.x, solved.subproblem.x))
    assert_flat(lift, solved)


def test_the_surface_and_turning():
    solved = solve(THREE)
    lift = surface_lift(
        Plane(solved.subproblem.x, (0, 1), np.zeros(2), Scaling()), solved.subproblem.x, solved.fit.machine, Monitor()
    )
    assert lift.points @ lift.normal == pytest.approx([1, 1.5, -1])
    assert seen_from(np.eye(3), 0, 0) == pytest.approx(np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)]))
    assert np.linalg.det(seen_from(np.eye(3), 33, 21)) == pytest.approx(1)


def test_the_gram_matrix_of_xor():
    found = spectrum(solve(XOR).subproblem, Settings.of("poly", degree=2).kernel)
    assert (found.subproblem.signs.tolist(), found.matrix) == ([1, 1, -1, -1], pytest.approx(1 + 8 * np.eye(4)))
    assert (found.eigenvalues, found.negatives, found.rank) == (pytest.approx([12, 8, 8, 8]), 0, 4)


def test_mercers_condition():
    subproblem = solve(([4, 5, 1, 2], [1, 1, -1, -1])).subproblem
    assert (spectrum(subproblem, Settings().kernel).negatives, spectrum(subproblem, Settings().kernel).rank) == (0, 1)
    assert spectrum(subproblem, Settings.of("sigmoid", gamma=0.5).kernel).negatives > 0


def test_the_terms_add_up_to_f():
    solved = solve(THREE)
    terms = [one_term(solved.subproblem, solved.fit, index).values(solved.subproblem.x, Monitor()) for index in (0, 2)]
    assert sum(terms) + solved.fit.machine.b == pytest.approx([1, 1.5, -1])


def test_the_perceptron_on_two_points():
    """Whichever point comes first, it is a mistake; the other then has f = 0 with b, and is right without."""
    subproblem = solve(([2, -2], [1, -1])).subproblem
    with_b = race(subproblem, True, Monitor())
    without = race(subproblem, False, Monitor())
    assert {(run.mistakes, run.line.w[0], run.line.b) for run in with_b.runs} == {(2, 4, 0)}
    assert (with_b.radius, with_b.half_width, with_b.bound) == pytest.approx((2, 2, 4))
    assert ({run.mistakes for run in without.runs}, without.bound) == ({1}, pytest.approx(1))


@pytest.mark.parametrize("intercept", [True, False])
def test_novikoffs_bound_holds(intercept):
    rng = np.random.default_rng(5)
    for _ in range(40):
        x = rng.normal(size=(30, rng.integers(1, 5))) * 10.0 ** rng.integers(-2, 3)
        x = x + intercept * 3 * x[0]
        values = x @ rng.normal(size=x.shape[1])
        values -= intercept * np.median(values)
        clear = np.abs(values) > 0.1 * values.std()
        found = race(
            solve((x[clear], np.sign(values[clear])), replace(HARD, intercept=intercept)).subproblem,
            intercept,
            Monitor(),
        )
        assert all(run.mistakes <= found.bound * (1 + 1e-9) for run in found.runs)
        assert all(measure(run.line, found.widest.subproblem).errors == 0 for run in found.runs if run.has_finished)


def test_inseparable_points_have_no_bound_and_the_runs_are_capped():
    found = race(solve(XOR).subproblem, True, Monitor())
    assert (found.bound, {run.has_finished for run in found.runs}) == (None, {False})


def test_a_large_alpha_rounded_to_three_digits_passes():
    settings = Settings.of(c=1000)
    solved = train(awkward_points(np.random.default_rng(0), "overlap", 30), settings).subproblems[0]
    rounded = np.array([float(f"{value:.3g}") for value in solved.fit.alpha])
    verdict = check_alpha(rounded, solved.subproblem, settings, Monitor(), solved.fit)
    assert (verdict.failures, verdict.is_exact) == ((), False)
