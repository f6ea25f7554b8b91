"""Filling, scaling and indicators, against scikit-learn's and on their own."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR

from solver.analysis.grid import Plan, Search
from solver.analysis.tuning import searches
from solver.data.dataset import Dataset
from solver.data.splits import split
from solver.monitor import Monitor
from solver.preprocessing import indicators
from solver.preprocessing.pipeline import Pipeline
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import words_of
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.mixed_table import mixed_project

RNG = np.random.default_rng(0)
NORMAL = RNG.normal(size=(100, 2))
BINARY = RNG.integers(2, size=(100, 3)).astype(float)


def reference(x):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_column_transformer((numbers, [0]), (words, [1, 2]), (numbers, [3, 4, 5])).fit(x)


def test_the_pipeline_is_scikit_learns_and_sees_only_training_rows():
    project = mixed_project()
    project = project.with_held_out(split(project.dataset, 0.4, 1))
    points = project.dataset
    np.testing.assert_allclose(
        project.settings.inputs(points), reference(points.training.x).transform(points.x), atol=1e-9
    )


def test_each_fold_has_a_pipeline_of_its_own(monkeypatch):
    project = mixed_project()
    sizes = []
    fitted = Pipeline.fitted
    monkeypatch.setattr(
        Pipeline, "fitted", lambda points, scaling: sizes.append(len(points)) or fitted(points, scaling)
    )
    list(searches(project.dataset, project.settings, Search(Plan((1.0,))), Monitor()))
    assert len(sizes) == 5
    assert sum(sizes) == 4 * len(project.dataset)


@pytest.mark.parametrize(("task", "estimator"), [("classify", SVC), ("regress", SVR)])
def test_row_weights_multiply_c(task, estimator):
    project = mixed_project(task, kernel_name="rbf", c=2.0, epsilon=0.1)
    points = project.dataset
    x = project.settings.inputs(points)
    theirs = estimator(C=2, gamma=project.settings["gamma"], tol=1e-9).fit(x, points.outcomes, points.weights)
    solution = project.solve()
    assert solution.predictions == pytest.approx(theirs.predict(x), abs=1e-5)
    assert solution.subproblems[0].fit.alpha.max() > 2


def test_an_unseen_category_is_all_zeros_and_a_gap_is_its_own():
    settings = mixed_project(features=["sex", "town", "age"]).settings
    inputs = settings.pipeline.apply(np.array([[7, np.nan, 40.0], [np.nan, 0, 40]]))
    assert inputs[:, :-1].tolist() == [[0, 0, 0, 0, 0, 0, 1], [0, 0, 1, 0, 0, 0, 0]]


def test_many_indicators_are_sparse_and_give_the_same_model(monkeypatch):
    project = mixed_project(kernel_name="rbf")
    wanted = project.solve().subproblems[0].fit.decision
    monkeypatch.setattr(indicators, "MAX_DENSE_VALUES", 10)
    assert not isinstance(project.settings.inputs(project.dataset), np.ndarray)
    assert project.solve().subproblems[0].fit.decision == pytest.approx(wanted, abs=1e-7)


def test_two_chosen_columns_skip_their_gaps():
    project = mixed_project(columns=(0, 3))
    solution = project.solve()
    has_age = ~np.isnan(project.dataset.x[:, 0])
    alone = replace(project.dataset.subset(np.flatnonzero(has_age)).with_columns((0, 3)), fills_gaps=False)
    wanted = train(alone, replace(project.settings, columns=None, pipeline=project.settings.model_pipeline))
    assert solution.rows_used(held_out=False).tolist() == has_age.tolist()
    assert solution.predictions[has_age].tolist() == wanted.predictions.tolist()
    assert solution.accuracy(held_out=False) == wanted.accuracy(held_out=False)


@pytest.mark.parametrize(
    ("x", "is_scaled"),
    [
        (NORMAL, False),
        (5 * NORMAL + 3, False),
        (BINARY, False),
        (np.array([[300.0, 300], [400, 300], [100, 100]]), False),
        (np.array([[0.1, 0.2], [0.3, 1 / 3], [0, 0.1]]), False),
        (0.002 * NORMAL + 0.02, True),
        (0.25 * NORMAL, True),
        (3e5 * NORMAL + 1e6, True),
        (NORMAL + 2000, True),
        (NORMAL * [1, 30], True),
        (np.column_stack([3 * NORMAL, BINARY]), True),
    ],
)
def test_automatic_scaling(x, is_scaled):
    scaled = Scaling.fitted("auto", x).apply(x)
    assert (scaled is not x) == is_scaled
    np.testing.assert_array_equal(scaled[:, 2:], x[:, 2:])


def test_words_keep_their_combining_marks():
    assert words_of("यह किताब अच्छी है") == ["यह", "किताब", "अच्छी", "है"]
    assert words_of("น้ำ ดี") == ["น้ำ", "ดี"]
    assert words_of("यह किताब", keeps_marks=False) == ["यह"]


@pytest.mark.parametrize("kernel", ["linear", "poly"])
@pytest.mark.parametrize("nu", [0.02, 0.05, 0.1, 0.15])
def test_a_small_nu_on_categories_that_all_classes_share_has_no_margin(kernel, nu):
    solution = mixed_project(features=["sex"], svm_type_name="nu-svc", kernel_name=kernel, nu=nu).solve()
    assert solution.status == "optimal"
    assert solution.subproblems[1].fit.is_flat


@pytest.mark.parametrize("method", ["standard", "minmax"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_scaled_sparse_rows_stay_sparse_and_give_the_same_f(method, kernel):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(60, 150)) * (rng.random((60, 150)) < 0.1) * 10.0 ** rng.integers(-2, 3, 150)
    x[:, 0] = 0.1
    full = Dataset.of_signs(x, np.resize([1.0, -1.0], 60))
    sparse = replace(full, x=csr_array(x))
    settings = Settings(kernel).fitted_to(sparse, method)
    scaled = settings.inputs(sparse)
    assert scaled.nnz == sparse.x.nnz
    assert settings.pipeline.scaling.undo(scaled).toarray() == pytest.approx(x)
    expected = train(full, Settings(kernel).fitted_to(full, method)).subproblems[0].fit.decision
    (model_values,) = train(sparse, settings).model.decision_function(x, Monitor())
    assert model_values == pytest.approx(expected, abs=1e-7)
