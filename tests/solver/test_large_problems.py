"""The paths that only larger problems take: working sets, a factor of many panels, and sweeps over sparse rows."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from solver.data.dataset import Dataset
from solver.monitor import Monitor
from solver.qp import block
from solver.qp.cholesky import extend
from solver.svm import training
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import awkward_points, dataset_of
from tests.support.svm_type_cases import assert_optimal, problem_of

SVM_TYPES = ["c-svc", "nu-svc", "svr", "one-class"]


@pytest.mark.parametrize("svm_type", SVM_TYPES)
@pytest.mark.parametrize(
    ("kernel", "shape"), [("linear", "imbalanced"), ("rbf", "duplicates"), ("laplacian", "overlap")]
)
def test_working_sets_reach_the_optimum_cold_and_warm(svm_type, kernel, shape):
    dataset, settings = problem_of(np.random.default_rng(5), svm_type, kernel, shape, 520, 3, (10,))
    settings = settings.changed(
        nu=0.9 * settings.svm_type.largest_nu(dataset) * (0.3 if svm_type == "one-class" else 1)
    )
    cold = train(dataset, settings)
    rows = np.arange(0, 520, 40)
    warm = train(dataset.with_moved(rows, (0, 1, 2), dataset.x[rows] + 0.5), settings, cold)
    for solution in (cold, warm):
        assert solution.status is Status.OPTIMAL
        assert_optimal(solution)


@pytest.mark.parametrize("kept", [0, 45])
def test_the_factor_leaves_out_dependent_variables(kept):
    rng = np.random.default_rng(0)
    count = 110
    rows = rng.normal(size=(count, 200))
    rows[[50, 70, 109]] = rows[[3, 69, 64]]
    kernel = rows @ rows.T
    groups = np.zeros(count, np.int64)
    state = kernel, groups, 200.0, 200.0, (factor := np.empty((count, count))), (members := np.arange(count))
    size = extend(*state, 0, np.arange(kept), Monitor())
    size = extend(*state, size, np.arange(kept, count), Monitor())
    assert sorted(set(range(count)) - set(members[:size])) == [50, 70, 109]
    expected = np.linalg.cholesky(kernel[np.ix_(members[:size], members[:size])] + 200).T
    np.testing.assert_allclose(np.triu(factor[:size, :size]), expected, atol=1e-9)


def sparse_pair(rng, svm_type, count=450, columns=900):
    """A problem with sparse rows, and the same with dense ones."""
    dataset, settings = problem_of(rng, svm_type, "linear", "overlap", count, 2, (1,))
    x = rng.random((count, columns)) * (rng.random((count, columns)) < 0.02)
    x[:, 0] = dataset.labels * rng.random(count)
    return replace(dataset, x=csr_array(x)), replace(dataset, x=x), settings.changed(nu=0.4, epsilon=0.1)


@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_sparse_rows_give_the_answer_of_dense_ones(svm_type):
    sparse, dense, settings = sparse_pair(np.random.default_rng(1), svm_type)
    solution = train(sparse, settings)
    expected = train(dense, settings)
    assert_optimal(expected)
    assert solution.status is Status.OPTIMAL
    np.testing.assert_allclose(solution.subproblems[0].fit.decision, expected.subproblems[0].fit.decision, atol=1e-9)


def test_sparse_rows_that_are_nearly_orthogonal_need_no_dense_block(monkeypatch):
    sparse, _, _ = sparse_pair(np.random.default_rng(2), "c-svc")
    monkeypatch.delattr(block.BlockSolver, "solve")
    assert train(sparse, Settings()).status is Status.OPTIMAL


def test_sparse_rows_on_which_sweeps_stall_are_finished_exactly():
    rng = np.random.default_rng(3)
    dataset = awkward_points(rng, "overlap", 450)
    x = np.hstack([dataset.x, 1e-3 * np.eye(450)])
    solution = train(replace(dataset, x=csr_array(x)), Settings.of(c=100))
    expected = train(replace(dataset, x=x), Settings.of(c=100))
    assert solution.status is Status.OPTIMAL
    assert solution.subproblems[0].fit.dual == pytest.approx(expected.subproblems[0].fit.dual, rel=1e-10)


def test_pairs_that_share_one_kernel_matrix_give_the_same_answers(monkeypatch):
    rng = np.random.default_rng(4)
    labels = np.arange(150) % 5
    x = rng.normal(size=(5, 9))[labels] + rng.normal(size=(150, 9))
    names = tuple("abcde"), tuple("123456789")
    dataset = Dataset(x, labels, np.arange(1, 151), *names, held_out=rng.random(150) < 0.2)
    matrices = []
    shared_gram = training._shared_gram
    monkeypatch.setattr(training, "_shared_gram", lambda *given: matrices.append(shared_gram(*given)) or matrices[-1])
    shared = train(dataset, Settings.of("rbf", gamma=0.1))
    monkeypatch.setattr(training, "MANY_CLASSES", 99)
    apart = train(dataset, Settings.of("rbf", gamma=0.1))
    assert [matrix is not None for matrix in matrices] == [True, False]
    assert shared.status is Status.OPTIMAL
    np.testing.assert_array_equal(shared.predictions, apart.predictions)
    for one, other in zip(shared.subproblems, apart.subproblems, strict=True):
        np.testing.assert_allclose(one.fit.alpha, other.fit.alpha, atol=1e-10)


def test_many_points_in_a_few_places_do_not_use_up_the_rounds():
    rng = np.random.default_rng(0)
    dataset = dataset_of(rng.integers(0, 4, (20_000, 2)), rng.random(20_000) < 0.5)
    assert train(dataset, Settings("rbf")).status is Status.OPTIMAL
