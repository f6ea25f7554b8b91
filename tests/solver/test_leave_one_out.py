"""Leave-one-out, against a cold solve without each point."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from solver.analysis.leave_one_out import LeaveOneOut, leave_one_out, without_point
from solver.data.copies import first_copies
from solver.data.dataset import Dataset
from solver.data.splits import split
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import DEFINITE_KERNELS, SHAPES, dataset_of
from tests.support.svm_type_cases import problem_of


def left_out(solution):
    begun = LeaveOneOut.begun(solution)
    return [begun, *leave_one_out(begun, Monitor())][-1]


def by_brute_force(dataset, settings):
    """−1 where too few classes are left to train on."""
    predictions = []
    copies = first_copies(dataset)
    for row in np.flatnonzero(~dataset.held_out):
        solution = train(replace(dataset, held_out=dataset.held_out | (copies == copies[row])), settings)
        predictions.append(solution.predictions[row] if solution.model else -1)
    return np.array(predictions)


@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
@pytest.mark.parametrize("svm_type", ["c-svc", "svr"])
def test_it_equals_brute_force(svm_type, kernel):
    rng = np.random.default_rng(7)
    for shape in (shape for shape in SHAPES if shape != "offset"):
        dataset, settings = problem_of(rng, svm_type, kernel, shape, 24, penalties=(0.01, 0.1, 1, 30))
        found = left_out(train(dataset, settings))
        wanted = by_brute_force(dataset, settings)
        assert (found.is_finished, found.inexact) == (True, 0)
        if svm_type == "svr":
            assert found.predictions == pytest.approx(wanted, abs=1e-6), shape
        else:
            assert found.wrong_ids.tolist() == dataset.ids[wanted != dataset.labels].tolist(), shape


@pytest.mark.parametrize("settings", [Settings.of(c=0.05), Settings("rbf"), Settings("rbf", hard_margin=True)])
def test_a_vote_with_held_out_points_weights_and_a_class_of_one(settings):
    rng = np.random.default_rng(0)
    labels = np.append(np.arange(45) % 3, 3)
    x = rng.normal(size=(46, 2)) + labels[:, None]
    dataset = split(Dataset(x, labels, np.arange(1, 47), ("a", "b", "c", "d")), 0.2, 0)
    settings = replace(settings, class_weights={"b": 3.0})
    found = left_out(train(dataset, settings))
    assert found.predictions[~dataset.held_out].tolist() == by_brute_force(dataset, settings).tolist()
    assert 46 in found.wrong_ids
    assert len(found.wrong_ids) <= len(found.solution.support_ids)


def test_only_support_vectors_are_solved_for_and_a_stopped_count_goes_on():
    dataset, settings = problem_of(np.random.default_rng(1), "c-svc", "rbf", "overlap", 80, penalties=(10,))
    solution = train(dataset, settings)
    whole = left_out(solution)
    assert dataset.ids[whole.rows].tolist() == solution.support_ids.tolist()
    *_, part = islice(leave_one_out(LeaveOneOut.begun(solution), Monitor()), 9)
    assert (part.scores, set(part.wrong_ids) <= set(whole.wrong_ids)) == ({}, True)
    *_, rest = leave_one_out(part, Monitor())
    assert rest.scores == whole.scores


def test_without_a_point_nothing_moves_unless_it_is_a_support_vector():
    solution = train(dataset_of([(3, 3), (4, 3), (1, 1)], [1, 1, -1]), Settings(hard_margin=True))
    assert without_point(solution, 2, Monitor()).model.machines == solution.model.machines
    assert without_point(solution, 1, Monitor()).model.machines[0].w == pytest.approx(np.array([6, 4]) / 13)
    assert without_point(solution, 3, Monitor()).model is None


def test_a_point_that_bounds_an_interval_of_b_matters_though_its_alpha_is_zero():
    dataset = dataset_of([-1, 1, 3], [-1, 1, 1])
    solution = train(dataset, Settings.of(c=0.1))
    assert solution.subproblems[0].fit.alpha[2] == 0
    wanted = train(dataset.without(np.array([2])), solution.settings).model.machines[0].b
    assert without_point(solution, 3, Monitor()).model.machines[0].b == pytest.approx(wanted)
    assert wanted != pytest.approx(solution.model.machines[0].b)


def test_a_point_that_alone_pins_b_matters_too():
    dataset = dataset_of([(-3, 0), (-1, 0), (1, 1), (0, 1), (0, 0)], [1, 1, 1, -1, -1])
    found = left_out(train(dataset, Settings.of(c=0.01)))
    assert found.predictions.tolist() == by_brute_force(dataset, found.solution.settings).tolist()


def test_noise_in_copies_is_not_predicted_from_memory():
    rng = np.random.default_rng(0)
    dataset = dataset_of(np.tile(rng.normal(size=(40, 4)), (3, 1)), np.tile(rng.choice([-1, 1], 40), 3))
    assert left_out(train(dataset, Settings.of("rbf", gamma=5))).scores["accuracy"] < 0.7
