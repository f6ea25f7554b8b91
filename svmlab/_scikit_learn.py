"""The settings, the scaling and the predictions of a fitted scikit-learn model. It is loaded only when one is given."""

from copy import deepcopy
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svmlab._data import label_values
from svmlab._messages import InputError, Rival, Scaler

# Each estimator's task, and its parameters that have our names.
_ESTIMATORS = {
    SVC: ("classify", ["C"]),
    NuSVC: ("classify", ["nu"]),
    SVR: ("regress", ["C", "epsilon"]),
    OneClassSVM: ("novelty", ["nu"]),
}
_KERNELS = {"linear": [], "poly": ["degree", "coef0"], "rbf": [], "sigmoid": ["coef0"]}
_SCALERS = StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler
_SUPPORTED = (
    "model must be a fitted SVC, NuSVC, SVR or OneClassSVM, alone or in a Pipeline after one "
    "StandardScaler, MinMaxScaler, MaxAbsScaler or RobustScaler."
)


def read_model(model: Any, x: Any) -> tuple[dict[str, Any], Rival]:
    """The options that pose the model's problem, and what to compare the exact solution with."""
    model = getattr(model, "best_estimator_", model)
    *scalers, svm = _steps(model)
    unsupported = [step for step in scalers if not isinstance(step, _SCALERS)] or scalers[1:]
    if not isinstance(svm, tuple(_ESTIMATORS)):
        unsupported = [svm]
    if unsupported:
        raise InputError(f"Cannot take the {type(unsupported[0]).__name__}: {_SUPPORTED}")
    name = type(svm).__name__
    if not hasattr(svm, "support_"):
        raise InputError(f"The {name} is not fitted yet.")
    options = _options(svm)
    try:
        predictions = model.predict(deepcopy(x))  # a scaler with copy=False writes into its input
    except ValueError as error:
        raise InputError(f"The {name} cannot predict X. {error}") from None
    return options, Rival(name, label_values(np.asarray(predictions)), _scaler(scalers[0]) if scalers else None)


def _steps(model: Any) -> list[Any]:
    if not isinstance(model, Pipeline):
        return [model]
    return [step for _, step in model.steps if step not in (None, "passthrough")]


def _options(svm: Any) -> dict[str, Any]:
    if svm.kernel not in _KERNELS:
        raise InputError(f"The model's kernel must be one of {', '.join(_KERNELS)}, and not precomputed or a function.")
    task, names = next(entry for estimator, entry in _ESTIMATORS.items() if isinstance(svm, estimator))
    options = {"task": task, "kernel": svm.kernel, "scale": "none"}
    options |= {name: getattr(svm, name) for name in (*names, *_KERNELS[svm.kernel])}
    if svm.kernel != "linear":
        options["gamma"] = svm._gamma  # nothing public has the number that "scale" or "auto" came to
    if isinstance(svm, SVC) and svm.class_weight is not None:
        options["weight"] = dict(zip(svm.classes_, svm.class_weight_, strict=True))
    return options


def _scaler(scaler: Any) -> Scaler:
    if isinstance(scaler, MinMaxScaler):
        method, offsets, widths = "minmax", -scaler.min_ / scaler.scale_, 1 / scaler.scale_
    elif isinstance(scaler, MaxAbsScaler):
        method, offsets, widths = "minmax", None, scaler.scale_
    elif isinstance(scaler, RobustScaler):
        method, offsets, widths = "standard", scaler.center_, scaler.scale_
    else:
        method, offsets, widths = "standard", scaler.mean_ if scaler.with_mean else None, scaler.scale_
    offsets = np.zeros(scaler.n_features_in_) if offsets is None else offsets
    widths = np.ones(scaler.n_features_in_) if widths is None else widths
    return Scaler(method, tuple(offsets.tolist()), tuple(widths.tolist()))
