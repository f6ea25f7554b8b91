"""Cross-validation, against plain solves of each fold."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from solver.analysis.grid import MAX_GROWTHS, Cell, Plan, Search
from solver.analysis.roc import roc_of
from solver.analysis.tuning import searches, why_no_tuning
from solver.data.dataset import Dataset
from solver.data.splits import fold_numbers, split
from solver.errors import CancelledError
from solver.monitor import Monitor
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import awkward_points, dataset_of, rare_class
from tests.support.svm_type_cases import problem_of

PLAN = Plan((0.1, 3.0, 100.0), (0.2, 2.0), folds=3, seed=4)


def searched(dataset, settings, plan=PLAN):
    return list(searches(dataset, settings, Search(plan), Monitor()))[-1]


def three_classes():
    rng = np.random.default_rng(0)
    labels = np.arange(70) % 3
    return Dataset((rng.normal(size=(70, 2)) + labels[:, None]) * (1, 50), labels, np.arange(1, 71), ("a", "b", "c"))


@pytest.mark.parametrize("case", ["two classes", "three classes", "regression", "linear", "nu"])
def test_each_cell_is_what_cold_solves_with_their_own_scaling_give(case):
    dataset = awkward_points(np.random.default_rng(1), "uneven", 60)
    settings = Settings("rbf", balanced=True)
    if case == "three classes":
        dataset = three_classes()
    elif case == "regression":
        dataset, settings = problem_of(np.random.default_rng(1), "svr", "rbf", "uneven", 60)
    plan = replace(PLAN, measure=settings.svm_type.measures[0], gammas=() if case == "linear" else PLAN.gammas)
    if case == "nu":
        settings = Settings("rbf", "nu-svc")
        plan = replace(plan, parameter="nu", values=(0.05, 0.1, 0.15))
    settings = replace(settings, kernel_name="linear" if case == "linear" else "rbf").fitted_to(dataset, "minmax")
    search = searched(dataset, settings, plan)
    numbers = fold_numbers(dataset, PLAN.folds, PLAN.seed, by_class=case != "regression")
    assert search.is_finished
    assert len(search.cells) == (3 if case == "linear" else 6)
    for cell_index, cell in search.cells.items():
        predictions = np.empty_like(dataset.outcomes)
        for fold in range(PLAN.folds):
            points = replace(dataset, held_out=numbers == fold)
            solution = train(points, search.settings_at(cell_index, settings).fitted_to(points, "minmax"))
            predictions[numbers == fold] = solution.predictions[numbers == fold]
        wanted = settings.svm_type.scores(dataset.outcomes, predictions, dataset.outcomes)
        assert {name: cell.scores[name] for name in wanted} == pytest.approx(wanted)
        assert (cell.roc is not None) == (case in ("two classes", "linear", "nu"))


def test_folds_are_seeded_stratified_and_even():
    strata = np.repeat([0, 1, 2], [23, 7, 6])
    dataset = Dataset(np.arange(36.0)[:, None], strata, np.arange(1, 37), ("a", "b", "c"))
    numbers = fold_numbers(dataset, 5, 1, by_class=True)
    assert all(np.ptp(np.bincount(numbers[strata == k], minlength=5)) <= 1 for k in range(3))
    assert np.ptp(np.bincount(numbers)) <= 1
    assert np.array_equal(numbers, fold_numbers(dataset, 5, 1, by_class=True))
    assert not np.array_equal(numbers, fold_numbers(dataset, 5, 2, by_class=True))


def test_held_out_points_play_no_part():
    dataset = split(awkward_points(np.random.default_rng(2), "overlap", 60), 0.3, 0)
    settings = Settings("rbf")
    flipped = dataset.with_labels(np.flatnonzero(dataset.held_out), 0)
    one, other = ([cell.scores for cell in searched(each, settings).cells.values()] for each in (dataset, flipped))
    assert one == other


def test_a_tie_goes_to_the_smaller_c_and_then_the_smaller_gamma():
    scores = {(0, 0): None, (1, 0): 0.5, (0, 1): 0.9, (1, 1): 0.9, (0, 2): 0.9, (1, 2): 0.8}
    cells = {
        cell_index: Cell({"accuracy": score, "rmse": score}, Status.OPTIMAL)
        for cell_index, score in reversed(scores.items())
    }
    assert Search(PLAN, cells).best == (0, 1)
    assert Search(replace(PLAN, parameter="nu"), cells).best == (0, 2)
    assert Search(replace(PLAN, measure="rmse"), cells).best == (1, 0)


def test_a_class_smaller_than_the_folds_is_named():
    dataset = dataset_of(np.arange(9), [1, 1, 1, *[-1] * 6])
    assert "“1” has only 3" in why_no_tuning(dataset, Settings(), 5)
    assert not why_no_tuning(dataset, Settings(), 3)


def test_a_cancelled_search_leaves_no_thread_and_can_go_on():
    dataset = three_classes()
    settings = Settings("rbf")
    monitor = Monitor()
    threads = threading.active_count()
    run = searches(dataset, settings, Search(PLAN), monitor)
    half = next(run)
    run.close()
    assert threading.active_count() == threads
    monitor.cancel()
    with pytest.raises(CancelledError):
        next(searches(dataset, settings, half, monitor))
    monitor = Monitor()
    assert list(searches(dataset, settings, half, monitor)) == [searched(dataset, settings)]
    assert monitor.share == pytest.approx(1, abs=0.05)


def test_the_area_under_the_roc_curve_is_the_chance_of_the_right_order():
    rng = np.random.default_rng(3)
    is_positive = rng.random(900) < 0.3
    values = np.round(rng.normal(size=900) + is_positive, 2)
    differences = values[is_positive][:, None] - values[~is_positive]
    roc = roc_of(values, is_positive)
    assert roc.area == pytest.approx((differences > 0).mean() + (differences == 0).mean() / 2)
    assert roc.corners[[0, -1]].tolist() == [[0, 0], [1, 1]]


@pytest.mark.parametrize(
    ("share", "switches", "measure", "tries_balanced"),
    [
        (0.5, {}, "accuracy", False),
        (0.5, {"balanced": True}, "balanced_accuracy", False),
        (0.5, {"class_weights": {"1": 5.0}}, "balanced_accuracy", True),
        (0.08, {}, "balanced_accuracy", True),
        (0.08, {"svm_type_name": "nu-svc"}, "balanced_accuracy", False),
    ],
)
def test_uneven_or_weighted_classes_are_ranked_by_balanced_accuracy(share, switches, measure, tries_balanced):
    plan = Plan.of(rare_class(share=share), Settings(**switches))
    assert (plan.measure, plan.tries_balanced) == (measure, tries_balanced)


def test_the_best_cell_for_a_rare_class_has_balanced_weights_unless_accuracy_is_asked_for():
    dataset = rare_class()
    search = searched(dataset, Settings(), Plan.of(dataset, Settings()))
    assert train(dataset, search.settings_at(search.best, Settings())).confusion(held_out=False).recall.min() > 0.7
    search = searched(dataset, Settings(), Plan.of(dataset, Settings(), "accuracy"))
    assert not search.settings_at(search.best, Settings()).balanced


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_grid_follows_the_scale_of_the_points_and_holds_the_untuned_setting(kernel):
    scores = []
    for size in (1e-5, 1.0, 1e4):
        dataset = rare_class(80, 0.5, size)
        settings = Settings.of(kernel, c=1.7).with_auto_gamma(dataset)
        search = searched(dataset, settings, Plan.of(dataset, settings))
        assert 1.7 in search.plan.values
        assert kernel == "linear" or settings["gamma"] in search.plan.gammas
        scores.append(search.score_at(search.best))
    assert min(scores) > 0.75
    assert np.ptp(scores) < 0.04


def test_the_grid_grows_beyond_a_best_cell_on_its_edge_but_not_for_ever():
    dataset = rare_class(80, 0.4)
    small = Plan((1e-4, 0.02))
    assert searched(dataset, Settings(), small).edges == {"c": 1}
    grown = searched(dataset, Settings(), replace(small, growing=frozenset(["c"])))
    assert grown.is_finished
    assert grown.plan.values[:4] == pytest.approx((1e-4, 0.02, 0.08, 0.32))
    at_once = searched(dataset, Settings(), Plan(grown.plan.values))
    assert all(grown.score_at(index) == at_once.score_at(index) for index in at_once.cells)
    assert not grown.edges

    search = Search(Plan((1.0, 4.0), growing=frozenset(["c"])))
    while not search.is_finished:
        cells = {(0, k): Cell({"accuracy": 1 / value}, Status.OPTIMAL) for k, value in enumerate(search.plan.values)}
        search = replace(search, cells=cells).grown()
    assert (search.growths, search.edges) == (MAX_GROWTHS, {"c": -1})


def noise_in_copies():
    rng = np.random.default_rng(0)
    return dataset_of(np.tile(rng.normal(size=(60, 4)), (4, 1)), np.tile(rng.choice([-1, 1], 60), 4))


def test_copies_of_a_row_stay_together_so_noise_does_not_score():
    dataset = noise_in_copies()
    assert (np.ptp(fold_numbers(dataset, 5, 0, by_class=True).reshape(4, 60), axis=0) == 0).all()
    held_out = split(dataset, 0.25, 0).held_out.reshape(4, 60)
    assert (held_out == held_out[0]).all()
    assert held_out.mean() == pytest.approx(0.25, abs=0.03)
    search = searched(dataset, Settings("rbf"), Plan((100.0,), (10.0,)))
    assert search.score_at((0, 0)) < 0.7


def test_rows_that_repeat_by_chance_are_no_copies():
    x = np.random.default_rng(0).integers(0, 2, (200, 2))
    dataset = dataset_of(x, np.where(x[:, 0] == x[:, 1], 1, -1))
    assert searched(dataset, Settings("rbf"), Plan((10.0,), (1.0,))).score_at((0, 0)) == 1


def test_a_few_rows_in_many_copies_are_held_out_and_counted_as_what_they_are():
    dataset = dataset_of(np.tile(np.random.default_rng(0).normal(size=(4, 5)), (10, 1)), np.tile([1, 1, -1, -1], 10))
    assert split(dataset, 0.2, 0).held_out.sum() == 20
    assert "only 2 distinct training points" in why_no_tuning(dataset, Settings(), 5)
