"""Branches that ordinary problems never reach, or that only save time."""

import numpy as np
import pytest

from solver.analysis.by_hand.answers import Condition, check_line
from solver.analysis.grid import Plan, Search
from solver.analysis.line import Line
from solver.analysis.tuning import searches
from solver.data.dataset import Dataset
from solver.data.difference import Difference
from solver.data.generators import GENERATORS
from solver.errors import InputError
from solver.monitor import Monitor
from solver.qp import solve
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from solver.svm.warm_start import warm_start_from
from tests.support.cases import dataset_of

OVERLAP = GENERATORS["overlap"].make(40, 0.9, 0)
TEXTS = Dataset.of_inputs(["win cash", "at noon"], labels=np.array([1, 0]), ids=np.array([1, 2]), features=("text",))


def search(dataset, settings, plan):
    return list(searches(dataset, settings, Search(plan), Monitor()))[-1]


def test_a_warm_start_keeps_the_points_at_c_there_when_c_changes():
    (before,) = train(OVERLAP, Settings()).subproblems
    (after,) = train(OVERLAP, Settings.of(c=4)).subproblems
    assert warm_start_from(before, after.subproblem).beta == pytest.approx(4 * before.fit.signed_alpha)


def test_an_unfinished_solve_does_not_say_whether_alpha_is_unique(monkeypatch):
    monkeypatch.setattr(solve, "MAX_ROUNDS", 0)
    (solved,) = train(GENERATORS["overlap"].make(3000, 0.9, 0), Settings()).subproblems
    assert (solved.status, solved.fit.alpha_is_unique) == (Status.APPROXIMATE, None)


def test_an_answer_with_b_is_wrong_without_an_intercept():
    (solved,) = train(dataset_of([(1, 0), (-1, 0)], [1, -1]), Settings(intercept=False)).subproblems
    verdict = check_line(Line(np.array([1.0, 0.0]), 0.5), solved.subproblem, solved.fit, intercept=False)
    assert Condition.NO_INTERCEPT in [failure.condition for failure in verdict.failures]


@pytest.mark.parametrize(("folds", "cause"), [(1, "from 2 to 100"), (101, "from 2 to 100"), (21, "only 20 training")])
def test_a_search_refuses_folds_that_cannot_be_dealt(folds, cause):
    with pytest.raises(InputError, match=cause):
        search(OVERLAP, Settings(), Plan((1.0,), folds=folds))


def test_a_cell_with_no_model_has_no_score():
    found = search(OVERLAP, Settings(), Plan((1.0, 1e40)))
    assert (found.best, found.score_at((0, 1)), found.cells[0, 1].status) == ((0, 0), None, Status.ILL_CONDITIONED)


def test_texts_take_no_scaling():
    with pytest.raises(InputError, match="unit length"):
        Settings().fitted_to(TEXTS, "standard")


def test_a_deleted_text_comes_back():
    fewer = TEXTS.without(np.array([0]))
    assert Difference.between(fewer, TEXTS).apply(fewer).inputs == ("win cash", "at noon")
