"""What each lesson says is true of its own points, and stays true when its task is done."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import ndimage

from core.plot.lift import explicit_lift
from core.switching import switched
from core.teaching.lesson_numbers import MISSING, filled_in
from formats.native.lessons import read_lesson, shipped_lessons
from solver.analysis.by_hand.answers import check_alpha
from solver.analysis.c_path import c_path
from solver.analysis.gram_matrix import spectrum
from solver.analysis.grid import Plan, Search
from solver.analysis.line import Line, dual_distance, measure
from solver.analysis.perceptron import race
from solver.analysis.smo_steps import MAX_STEPS, run_steps
from solver.analysis.tuning import searches
from solver.data.splits import split
from solver.monitor import Monitor
from solver.svm.fit import Role, Status
from solver.svm.training import train


@cache
def lesson(number):
    return read_lesson(list(shipped_lessons().values())[number - 1])


class Learner:
    """One step of a lesson, by their numbers from 1. Points go by their numbers too."""

    def __init__(self, number, step):
        self.step = lesson(number).steps[step - 1]
        self.dataset = self.step.project.dataset
        self.settings = self.step.project.settings

    def reads(self, words):
        return words in f"{self.step.text} {self.step.task}"

    def solve(self, dataset=None, **changes):
        return train(dataset or self.dataset, self.settings.changed(**changes)).subproblems[0]

    def fit(self, dataset=None, **changes):
        return self.solve(dataset, **changes).fit

    def moved(self, point, *xy):
        """In a regression, the last coordinate is the target."""
        return self.dataset.with_moved(np.array([point - 1]), range(len(xy)), np.array([xy], float))

    def line(self):
        return Line(np.array(self.step.lens_settings["w"], float), self.step.lens_settings["b"])


def about(value):
    return pytest.approx(value, abs=1e-9)


def inside(fit):
    """Where f > 0, on a grid round the novelty lesson's points."""
    xy = np.stack(np.meshgrid(np.linspace(-5, 5, 100), np.linspace(-4, 4, 80)), axis=-1)
    return fit.machine.values(xy.reshape(-1, 2), Monitor()).reshape(80, 100) > 0


def test_1_the_purple_line_separates_but_only_just():
    learner = Learner(1, 1)
    yours = measure(learner.line(), learner.solve().subproblem)
    assert yours.errors == 0
    assert yours.geometric_margin < learner.fit().margin_width / 10


def test_1_a_point_with_no_ring_matters_only_past_a_dashed_line():
    learner = Learner(1, 2)
    w = learner.fit().machine.w
    assert learner.fit(learner.moved(3, 2, 4.25)).machine.w == about(w)
    assert learner.fit(learner.moved(3, 2, 3.75)).machine.w != about(w)


def test_1_the_boundary_bisects_the_link_until_the_hulls_meet():
    learner = Learner(1, 3)
    solved = learner.solve(learner.moved(1, 2.5, 2))
    fit = solved.fit
    low, high = (np.average(solved.subproblem.x, axis=0, weights=fit.alpha * (fit.signs == sign)) for sign in (-1, 1))
    assert fit.machine.w == about(2 * (high - low) / np.sum((high - low) ** 2))
    assert fit.machine.w @ (low + high) / 2 + fit.machine.b == about(0)
    assert learner.solve(learner.moved(1, 0.5, 0.5)).status is Status.NOT_SEPARABLE


def test_2_a_multiplier_changes_only_the_functional_margin():
    learner = Learner(2, 2)
    solved = learner.solve()
    halved = measure(learner.line().times(0.5), solved.subproblem)
    assert halved.functional_margin == about(1)
    assert halved.line.w == about(solved.fit.machine.w)
    assert halved.geometric_margin == about(measure(learner.line(), solved.subproblem).geometric_margin)


def test_2_each_norm_measures_the_steps_that_it_is_said_to():
    learner = Learner(2, 3)
    line = learner.line()
    yours = measure(line, learner.solve().subproblem)
    nearest = learner.dataset.x[2]
    assert line.w @ (nearest + dual_distance(yours, 1)) + line.b == about(0)
    assert line.w @ (nearest + np.array([dual_distance(yours, np.inf), 0])) + line.b == about(0)


def test_3_a_bad_line_needs_a_long_w_and_alpha_is_unique():
    learner = Learner(3, 1)
    solved = learner.solve()
    assert measure(learner.line(), solved.subproblem).functional_margin < 1
    enough = measure(learner.line().times(2.3), solved.subproblem)
    assert enough.functional_margin >= 1
    assert enough.line.norm > 4 * solved.fit.norm
    assert solved.fit.alpha_is_unique


def test_4_point_2_gets_an_arrow_and_only_the_right_alpha_pass():
    learner = Learner(4, 4)
    assert learner.fit().alpha[1] == 0
    assert learner.fit(learner.moved(2, 4, 1.5)).alpha[1] > 0
    pair = learner.solve().subproblem
    assert not check_alpha(np.array([0.25, 0, 0.25]), pair, learner.settings, Monitor()).failures
    assert check_alpha(np.array([1.0, 0, 1]), pair, learner.settings, Monitor()).failures


def test_4_the_dual_stays_below_the_primal_only_within_its_constraints():
    learner = Learner(4, 3)
    solved = learner.solve()
    for step in run_steps(solved.subproblem, learner.settings, Monitor()).steps:
        assert step.dual <= solved.fit.primal + 1e-12
    assert learner.fit(intercept=False).dual > solved.fit.primal  # without Σαy = 0
    assert learner.reads("While both keep their constraints")


def test_5_a_smaller_c_widens_the_street_and_a_large_one_stops_the_line():
    assert Learner(5, 1).solve().status is Status.NOT_SEPARABLE
    learner = Learner(5, 3)
    path = c_path(learner.solve().subproblem, learner.settings, Monitor())
    assert (np.diff(path.widths) <= 1e-6).all()
    assert learner.fit(c=13).machine.w == about(learner.fit(hard_margin=True).machine.w)
    assert learner.fit(c=12).machine.w != about(learner.fit(hard_margin=True).machine.w)
    assert learner.fit(c=0.01).support_count > learner.fit().support_count


def test_6_a_point_beyond_its_margin_has_no_say():
    learner = Learner(6, 1)
    assert learner.fit(learner.dataset.without(np.array([4]))).decision == about(np.delete(learner.fit().decision, 4))


def test_6_the_margin_follows_to_the_right_and_stays_behind_on_the_left():
    learner = Learner(6, 2)
    for across in (1, 1.25, 1.5, 1.75, 2):
        assert learner.fit(learner.moved(7, across, 4)).roles[6] == Role.MARGIN
    assert learner.fit(learner.moved(7, 0.75, 4)).roles[6] == Role.OUTSIDE
    assert learner.reads("the margin stays behind")


@pytest.mark.parametrize("xy", [(20, 15), (30, 20), (60, 60), (500, 300)])
def test_6_the_cap_on_alpha_does_not_stop_a_far_outlier(xy):
    learner = Learner(6, 3)
    assert learner.fit(learner.moved(8, 6, 5)).alpha[7] == 1
    far = learner.solve(learner.moved(8, *xy))
    assert not far.fit.misclassified[7]
    assert far.errors >= 3 * learner.solve().errors
    assert learner.reads("still takes over")


def test_7_three_points_need_a_lift_or_a_move():
    learner = Learner(7, 1)
    assert learner.solve().status is Status.NOT_SEPARABLE
    assert learner.solve(learner.moved(2, 2.25)).status is Status.OPTIMAL
    lifted = Learner(7, 2)
    x = learner.dataset.x[:, 0]
    assert lifted.dataset.x[:, 1] == about(x * (2 - x))
    lower = lifted.fit(lifted.moved(2, 1, 0.5))
    assert lower.margin_width == about(lifted.fit().margin_width / 2)
    assert lower.alpha == about(4 * lifted.fit().alpha)


@pytest.mark.parametrize("step", [3, 4])
def test_7_the_map_that_lift_names_gives_the_kernel(step):
    learner = Learner(7, step)
    solved = learner.solve()
    kernel = learner.settings.kernel
    lift = explicit_lift(kernel, solved.subproblem, solved.fit.machine)
    constant = lift.constant[0] if lift.constant else 0
    assert lift.points @ lift.points.T + constant**2 == about(kernel.matrix(solved.subproblem.x, solved.subproblem.x))


def test_7_the_product_of_the_coordinates_parts_xor():
    learner = Learner(7, 4)
    pair = learner.solve().subproblem
    assert (np.sign(pair.x.prod(axis=1)) == -pair.signs).all()
    assert learner.solve(kernel_name="linear").status is Status.NOT_SEPARABLE


def test_8_the_smallest_gamma_is_nearly_linear():
    learner = Learner(8, 2)
    assert learner.fit().support_count >= 0.9 * len(learner.dataset)
    decision = learner.fit(gamma=1e-3).decision
    terms = np.column_stack([learner.dataset.x, np.ones(len(decision))])
    nearest_plane = terms @ np.linalg.lstsq(terms, decision)[0]
    assert np.abs(nearest_plane - decision).max() < 0.01 * np.ptp(decision)


def test_8_only_the_sigmoid_kernel_has_negative_eigenvalues():
    learner = Learner(8, 3)
    solved = learner.solve()
    assert solved.status is Status.INDEFINITE
    assert spectrum(solved.subproblem, learner.settings.kernel).negatives
    assert not spectrum(solved.subproblem, replace(learner.settings, kernel_name="rbf").kernel).negatives


def test_9_the_bound_holds_and_rises_but_not_every_bar_does():
    learner = Learner(9, 2)
    before = race(learner.solve().subproblem, True, Monitor())
    after = race(learner.solve(learner.moved(13, 3.5, 2.5)).subproblem, True, Monitor())
    assert len({(*run.line.w, run.line.b) for run in before.runs}) > 1
    assert after.bound > 4 * before.bound
    assert min(run.mistakes for run in after.runs) <= max(run.mistakes for run in before.runs)
    for found in (before, after):
        assert all(run.has_finished and run.mistakes <= found.bound for run in found.runs)
    assert learner.reads("by $R^2$ at a time")


def test_10_no_c_on_the_slider_finds_age_but_scaling_does():
    learner = Learner(10, 1)
    for c in (1, 100, 1e4):
        assert learner.solve(c=c).errors >= 4
    assert Learner(10, 2).solve().errors == 0


def test_11_the_support_vectors_lie_on_a_margin_whatever_the_labels():
    learner = Learner(11, 2)
    solved = learner.solve()
    assert solved.subproblem.x.shape[1] > len(learner.dataset)
    assert np.count_nonzero(solved.fit.margins == 1) == solved.fit.support_count
    rows = np.arange(len(learner.dataset))
    shuffled = learner.dataset.with_labels(rows, np.random.default_rng(0).permutation(learner.dataset.labels))
    assert learner.solve(shuffled, hard_margin=True).status is Status.OPTIMAL


def test_12_the_dual_never_falls_and_a_large_c_meets_the_cap():
    learner = Learner(12, 2)
    run = run_steps(learner.solve().subproblem, learner.settings, Monitor())
    gains = np.diff([step.dual for step in run.steps])
    assert gains.min() > -1e-12
    assert gains[-1] < 1e-9
    assert np.diff([step.primal for step in run.steps]).max() > 0
    assert run.steps[-1].primal == pytest.approx(run.optimum)
    capped = run_steps(learner.solve(c=100).subproblem, learner.settings.changed(c=100), Monitor())
    assert not capped.has_converged
    assert learner.reads(f"stops after {MAX_STEPS}")


def test_13_no_training_error_is_no_promise():
    learner = Learner(13, 1)
    solution = train(split(learner.dataset, 0.25, 0), learner.settings)
    assert solution.accuracy(held_out=False) == 1
    assert solution.accuracy(held_out=True) < 0.9


def test_13_the_good_cells_lie_on_a_slant():
    learner = Learner(13, 2)
    start = Search(Plan(Plan.of(learner.dataset, learner.settings).values, (2**-5, 2**-1, 2**3)))
    *_, search = searches(learner.dataset, learner.settings, start, Monitor())
    scores = [[search.score_at((row, column)) for column in range(len(search.plan.values))] for row in range(3)]
    assert (np.diff(np.argmax(scores, axis=1)) < 0).all()


@pytest.mark.parametrize("nu", [0.35, 0.45, 0.7, 16 / 18])
def test_14_a_nu_with_a_margin_lies_between_the_shares_and_has_its_c(nu):
    learner = Learner(14, 2)
    project = replace(learner.step.project, settings=learner.settings.changed(nu=nu))
    solution = train(project.dataset, project.settings)
    fit = solution.subproblems[0].fit
    assert (fit.slack > 0).mean() <= nu <= (fit.alpha > 0).mean()
    after = switched(project, "c-svc", None, solution, None)
    assert after.settings["c"] == fit.c
    assert train(after.dataset, after.settings).subproblems[0].fit.machine.w == about(fit.machine.w)


def test_14_a_nu_with_no_margin_has_no_c_and_bounds_no_errors():
    learner = Learner(14, 3)
    solved = learner.solve()
    assert filled_in("[[C]][[width]]", solved) == 2 * MISSING
    assert solved.errors > learner.settings["nu"] * len(learner.dataset)
    assert not Learner(14, 2).reads("always")


def test_15_the_line_stays_until_the_middle_point_meets_an_edge():
    learner = Learner(15, 1)
    assert np.sign(learner.fit().signed_alpha).tolist() == [-1, 0, 1]
    assert learner.fit(learner.moved(2, 1, 1.9)).machine.w == about([1])
    assert learner.fit(learner.moved(2, 1, 2.5)).machine.w != about([1])


def test_15_a_wild_target_does_no_more_harm_but_a_wild_x_does():
    learner = Learner(15, 2)
    assert learner.dataset.targets.argmin() == 21
    assert learner.fit(learner.moved(22, 7.29, -1000)).decision == about(learner.fit().decision)
    straight = Learner(15, 1)
    assert straight.fit(straight.moved(2, 100, -10)).machine.w[0] < 0 < straight.fit().machine.w[0]
    assert learner.reads("can still tilt the whole line")


def test_15_a_wider_tube_only_tends_to_need_fewer_support_vectors():
    learner = Learner(15, 3)
    counts = [learner.fit(epsilon=epsilon).support_count for epsilon in (0, 0.3, 0.35, 1, 4)]
    assert counts == [30, 14, 15, 6, 0]
    assert learner.fit().b_range[0] < learner.fit().b_range[1]
    assert learner.reads("tends to")


def test_16_a_point_pushes_the_contour_until_its_alpha_is_1():
    learner = Learner(16, 1)
    fits = [learner.fit(learner.moved(17, -1.62, height)) for height in np.linspace(0, 0.6, 121)]
    assert list(dict.fromkeys(fit.roles[16] for fit in fits)) == [Role.INLIER, Role.BOUNDARY, Role.OUTLIER]
    assert fits[-1].alpha[16] == 1


def test_16_the_strays_drop_out_late_and_not_alone():
    learner = Learner(16, 2)
    assert learner.fit().alpha.max() < 1
    assert not learner.fit(nu=0.135).slack.any()
    outside = np.flatnonzero(learner.fit(nu=0.145).slack) + 1
    assert outside.tolist() == [30, 47, 48, 49]
    assert learner.reads("until about 0.14")


def test_16_gamma_parts_the_contour_and_then_shrinks_it_onto_the_points():
    learner = Learner(16, 3)
    assert ndimage.label(inside(learner.fit()))[1] == 1
    assert ndimage.label(inside(learner.fit(gamma=0.2)))[1] == 2
    tight = learner.fit(gamma=1000)
    assert not tight.decision.any()
    assert inside(tight).mean() < 1e-3
