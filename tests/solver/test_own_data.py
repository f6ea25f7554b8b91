"""Many classes, weights, scaling, held-out points, sparse rows and words."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from solver.data.dataset import Dataset
from solver.data.splits import split
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary
from solver.svm.decision_function import cast_votes, winners
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of


@pytest.fixture
def four_classes():
    labels = np.arange(80) % 4
    x = np.random.default_rng(0).normal(size=(80, 3)) + 2.5 * np.eye(4)[labels, :3]
    return Dataset(x, labels, np.arange(1, 81), tuple("abcd"), ("p", "q", "r"))


def test_an_edit_solves_only_the_pairs_that_it_touches(four_classes):
    before = train(four_classes, Settings("rbf"))
    after = train(four_classes.without(np.array([1])), Settings("rbf"), before)
    kept = [
        (new.subproblem.negative, new.subproblem.positive)
        for new, old in zip(after.subproblems, before.subproblems, strict=True)
        if new is old
    ]
    assert kept == [(0, 2), (0, 3), (2, 3)]
    assert (after.predictions == after.model.predict(after.dataset.x, Monitor())).all()


def test_a_tied_vote_and_f_zero_go_to_the_earliest_class(four_classes):
    machines = {(m.negative, m.positive): m for m in train(four_classes, Settings()).model.machines}
    votes = np.zeros((3, 2), np.int8)
    for subproblem, values in {(0, 1): [1, 0], (0, 2): [-1, 0], (1, 2): [1, 0]}.items():
        cast_votes(votes, machines[subproblem], np.array(values))
    assert (votes.T.tolist(), winners(votes).tolist()) == ([[1, 1, 1], [2, 1, 0]], [0, 0])


def test_a_weight_of_two_is_the_class_twice_over():
    x = np.random.default_rng(1).normal(size=(20, 2))
    signs = np.arange(20) % 2
    weighed = train(dataset_of(x, signs), Settings(class_weights={"1": 2})).subproblems[0].fit
    doubled = train(dataset_of([*x, *x[1::2]], [*signs, *signs[1::2]]), Settings()).subproblems[0].fit
    assert weighed.decision == pytest.approx(doubled.decision[:20])


def test_balanced_weights():
    assert Settings(balanced=True).class_factors(dataset_of([1, 2, 3, 4], [1, -1, -1, -1])) == pytest.approx([2 / 3, 2])


@pytest.mark.parametrize(("svm_type", "wanted"), [("standard", [-(1.5**0.5), 0, 1.5**0.5]), ("minmax", [-1, 0, 1])])
def test_scaling_leaves_a_constant_column_at_zero(svm_type, wanted):
    x = np.array([(10, 0.1), (20, 0.1), (30, 0.1)])
    scaled = Scaling.fitted(svm_type, x).apply(x)
    assert (scaled[:, 0], scaled[:, 1].tolist()) == (pytest.approx(wanted), [0, 0, 0])


@pytest.mark.parametrize(("factor", "svm_type"), [(9, "none"), (11, "standard")])
def test_automatic_scaling(factor, svm_type):
    assert Scaling.fitted("auto", np.outer([0, 1, 3], [1, factor, 0])).method == svm_type


def test_automatic_gamma_follows_the_units_and_a_chosen_one_stays(four_classes):
    assert Settings().fitted_to(four_classes, "standard")["gamma"] == pytest.approx(1 / 3)
    assert Settings(columns=(2, 0)).fitted_to(four_classes, "standard")["gamma"] == pytest.approx(1 / 2)
    assert Settings().with_gamma(7).fitted_to(four_classes, "standard")["gamma"] == 7


def test_a_split_is_seeded_and_stratified(four_classes):
    held_out = split(four_classes, 0.25, 3).held_out
    assert np.bincount(four_classes.labels[held_out]).tolist() == [5] * 4
    assert (split(four_classes, 0.25, 3).held_out == held_out).all()
    assert (split(four_classes, 0.25, 4).held_out != held_out).any()
    assert split(dataset_of([1, 2, 3], [1, -1, -1]), 0.9, 0).trained_labels == (0, 1)


def test_held_out_points_affect_nothing(four_classes):
    dataset = split(four_classes, 0.25, 0)
    spoiled = replace(dataset, x=np.where(dataset.held_out[:, None], 1000, dataset.x))
    one, other = (
        train(each, Settings("rbf", balanced=True).fitted_to(each, "standard")) for each in (dataset, spoiled)
    )
    assert one.settings == other.settings
    assert [solved.fit.dual for solved in one.subproblems] == [solved.fit.dual for solved in other.subproblems]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian"])
@pytest.mark.parametrize("c", [1, np.inf])
def test_sparse_rows_give_the_dense_answer(kernel, c):
    rng = np.random.default_rng(0)
    x = rng.random((40, 150)) * (rng.random((40, 150)) < 0.05)
    dataset = dataset_of([*x, x[0]], np.arange(41) % 2)
    settings = Settings(kernel).with_penalty(c)
    dense = train(dataset, settings)
    sparse = train(replace(dataset, x=csr_array(dataset.x)), settings)
    assert sparse.status is Status.OPTIMAL
    assert sparse.subproblems[0].fit.alpha == pytest.approx(dense.subproblems[0].fit.alpha, abs=1e-8)
    assert (sparse.model.predict(x, Monitor()) == dense.model.predict(csr_array(x), Monitor())).all()


def test_tf_idf():
    vocabulary = Vocabulary.fitted(["The cat, the CAT", "the dog 好"])
    assert vocabulary.words == ("cat", "dog", "the", "好")
    rare = 1 + np.log(3 / 2)
    wanted = [np.array([2 * rare, 0, 1, 0]) / np.hypot(2 * rare, 1), np.zeros(4)]
    assert vocabulary.apply(["cat the cat bird", "bird"]).toarray() == pytest.approx(np.array(wanted))


def test_a_warm_start_from_sparse_rows_to_scaled_ones():
    dataset = dataset_of(np.eye(6, 200), [1, -1] * 3)
    dataset = replace(dataset, x=csr_array(dataset.x))
    assert (
        train(dataset, Settings().fitted_to(dataset, "standard"), train(dataset, Settings())).status is Status.OPTIMAL
    )
