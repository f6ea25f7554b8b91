"""`model=` poses a fitted scikit-learn model's own problem."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC, NuSVR, OneClassSVM

import svmlab

SCALERS = [
    "passthrough",
    StandardScaler(),
    StandardScaler(with_mean=False),
    StandardScaler(with_std=False),
    MinMaxScaler(),
    MaxAbsScaler(),
    RobustScaler(),
    RobustScaler(with_centering=False),
]
SVMS = [
    SVC(),
    SVC(kernel="poly", degree=2, C=0.5, class_weight="balanced"),
    SVC(kernel="linear", class_weight={True: 3}),
    NuSVC(nu=0.4, gamma="auto"),
    SVR(C=2, epsilon=0.2, gamma=0.3),
    OneClassSVM(nu=0.3),
]


@pytest.mark.parametrize("scaler", SCALERS, ids=str)
@pytest.mark.parametrize("svm", SVMS, ids=str)
def test_f_is_the_model_s(clouds, scaler, svm):
    x, y = clouds
    y = y + x[:, 0] if isinstance(svm, SVR) else y == 0
    model = make_pipeline(scaler, svm.set_params(tol=1e-7)).fit(x[:100], y[:100])
    result = svmlab.fit(x[:100], y[:100], model=model)
    theirs = model.predict(x) if isinstance(svm, SVR) else model.decision_function(x)
    assert result.decision_function(x) == pytest.approx(theirs, abs=1e-3)
    differs = ~np.isclose(model.predict(x[:100]), result.predict(x[:100]), atol=1e-3)
    assert result.comparison.rows.tolist() == np.flatnonzero(differs).tolist()


@pytest.mark.parametrize("names", [np.array([7, -2, 30]), np.array(["b", "c", "a"]), np.array([1.0, 2.0, 3.0])])
def test_a_model_that_stopped_early_is_shown_to_differ(clouds, names, caplog):
    x, y = clouds
    frame = pd.DataFrame(x, columns=["id", "b", "c"])
    model = SVC(C=100, tol=1.5).fit(frame, names[y])
    result = svmlab.fit(frame, names[y], model=model)
    rows = np.flatnonzero(model.predict(frame) != result.predict(frame))
    assert result.comparison.rows.tolist() == rows.tolist()
    assert f"{len(rows)} of the SVC's 150 predictions differ from the exact ones." in caplog.text
    assert len(rows) > 1


def test_a_regression_counts_differences_beyond_a_tolerance(clouds):
    x, y = clouds
    comparison = svmlab.fit(x, y, model=SVR(tol=0.5).fit(x, y)).comparison
    assert comparison.count > 100
    assert "by more than 0.00082" in comparison.text


def test_a_search_sparse_rows_and_options_that_overrule(clouds):
    x, y = clouds
    search = GridSearchCV(make_pipeline(MaxAbsScaler(), SVC()), {"svc__C": [3]}, cv=2).fit(sparse.csr_array(x), y)
    result = svmlab.fit(sparse.csr_array(x), y, model=search)
    assert (result.comparison.count, result.alpha.max()) == (0, 3)
    assert svmlab.fit(x, y, model=search, C=0.01, scale="none").alpha.max() == 0.01
    assert "ν" in repr(svmlab.fit(x, y, model=search, nu=0.5))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (LinearSVC(), "Cannot take the LinearSVC"),
        (NuSVR(), "Cannot take the NuSVR"),
        (make_pipeline(PCA(), SVC()), "Cannot take the PCA"),
        (make_pipeline(StandardScaler(), MinMaxScaler(), SVC()), "Cannot take the MinMaxScaler"),
        (SVC(kernel=lambda a, b: a @ b.T), "kernel must be one of"),
    ],
)
def test_another_model_is_refused(clouds, model, message):
    with pytest.raises(svmlab.InputError, match=message):
        svmlab.fit(*clouds, model=model.fit(*clouds))


def test_a_scaler_that_works_in_place_leaves_the_rows_alone(clouds):
    x, y = clouds
    before = x.copy()
    model = make_pipeline(StandardScaler(copy=False), SVC(tol=1e-6)).fit(x.copy(), y)
    assert svmlab.fit(x, y, model=model).comparison.count == 0
    assert np.array_equal(x, before)


def test_a_model_must_be_fitted_on_such_rows(clouds):
    x, y = clouds
    with pytest.raises(svmlab.InputError, match="not fitted"):
        svmlab.fit(x, y, model=SVC())
    with pytest.raises(svmlab.InputError, match="cannot predict X"):
        svmlab.fit(x[:, :2], y, model=SVC().fit(x, y))
