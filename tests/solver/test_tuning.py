"""Cross-validation, against plain solves of each fold."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from solver.analysis.roc import roc_of
from solver.analysis.tuning import Cell, Plan, Search, empty_search, fold_numbers, searches, why_no_tuning
from solver.data.dataset import Dataset
from solver.data.splits import split
from solver.errors import CancelledError
from solver.monitor import Monitor
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import awkward_points, dataset_of
from tests.support.svm_type_cases import problem_of

PLAN = Plan(cs=(0.1, 3.0, 100.0), gammas=(0.2, 2.0), folds=3, seed=4)


def searched(dataset, settings, plan=PLAN):
    return list(searches(dataset, settings, empty_search(settings, plan), Monitor()))[-1]


def three_classes():
    rng = np.random.default_rng(0)
    labels = np.arange(70) % 3
    return Dataset((rng.normal(size=(70, 2)) + labels[:, None]) * (1, 50), labels, np.arange(1, 71), ("a", "b", "c"))


@pytest.mark.parametrize("case", ["two classes", "three classes", "regression", "linear"])
def test_each_cell_is_what_cold_solves_with_their_own_scaling_give(case):
    dataset = awkward_points(np.random.default_rng(1), "uneven", 60)
    settings = Settings("rbf", balanced=True)
    if case == "three classes":
        dataset = three_classes()
    elif case == "regression":
        dataset, settings = problem_of(np.random.default_rng(1), "svr", "rbf", "uneven", 60)
    settings = replace(settings, kernel_name="linear" if case == "linear" else "rbf").fitted_to(dataset, "minmax")
    search = searched(dataset, settings)
    numbers = fold_numbers(dataset.labels * (case != "regression"), PLAN.folds, PLAN.seed)
    assert search.is_finished
    assert len(search.cells) == (3 if case == "linear" else 6)
    for cell_index, cell in search.cells.items():
        predictions = np.empty(len(dataset))
        for fold in range(PLAN.folds):
            points = replace(dataset, held_out=numbers == fold)
            solution = train(points, search.plan.settings_at(cell_index, settings).fitted_to(points, "minmax"))
            predictions[numbers == fold] = solution.predictions[numbers == fold]
        assert cell.score == pytest.approx(settings.svm_type.scores(dataset.outcomes, predictions)[search.measure])
        assert (cell.roc is not None) == (case in ("two classes", "linear"))


def test_folds_are_seeded_stratified_and_even():
    strata = np.repeat([0, 1, 2], [23, 7, 6])
    numbers = fold_numbers(strata, 5, seed=1)
    assert all(np.ptp(np.bincount(numbers[strata == k], minlength=5)) <= 1 for k in range(3))
    assert np.ptp(np.bincount(numbers)) <= 1
    assert np.array_equal(numbers, fold_numbers(strata, 5, seed=1))
    assert not np.array_equal(numbers, fold_numbers(strata, 5, seed=2))


def test_held_out_points_play_no_part():
    dataset = split(awkward_points(np.random.default_rng(2), "overlap", 60), 0.3, 0)
    settings = Settings("rbf")
    flipped = dataset.with_labels(np.flatnonzero(dataset.held_out), 0)
    one, other = ([cell.score for cell in searched(each, settings).cells.values()] for each in (dataset, flipped))
    assert one == other


def test_a_tie_goes_to_the_smaller_c_and_then_the_smaller_gamma():
    scores = {(0, 0): None, (1, 0): 0.5, (0, 1): 0.9, (1, 1): 0.9, (0, 2): 0.9, (1, 2): 0.8}
    cells = {cell_index: Cell(score, Status.OPTIMAL) for cell_index, score in reversed(scores.items())}
    assert Search(PLAN, "accuracy", 1, cells).best == (0, 1)
    assert Search(PLAN, "rmse", -1, cells).best == (1, 0)


def test_a_class_smaller_than_the_folds_is_named():
    dataset = dataset_of(np.arange(9), [1, 1, 1, *[-1] * 6])
    assert "“1” has only 3" in why_no_tuning(dataset, Settings(), 5)
    assert not why_no_tuning(dataset, Settings(), 3)


def test_a_cancelled_search_leaves_no_thread_and_can_go_on():
    dataset = three_classes()
    settings = Settings("rbf")
    monitor = Monitor()
    threads = threading.active_count()
    run = searches(dataset, settings, empty_search(settings, PLAN), monitor)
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
