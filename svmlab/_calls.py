"""`fit` and `show`."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from svmlab._data import NO_LABELS, Labels, as_column, data_of, feature_of, is_frame, label_values
from svmlab._limits import check_size
from svmlab._messages import Data, Fit, InputError, Problem, Series, Show
from svmlab._notes import log_opening
from svmlab._options import Options, arguments_of, check_keywords
from svmlab._process import Child, ask_worker
from svmlab._result import Result
from svmlab._window import Window

# An option that is given displaces these of a model's.
_DISPLACED = {"C": "nu", "nu": "C", "balanced": "weight", "feature_map": "kernel"}


def fit(
    X: Any,
    y: ArrayLike | str | None = None,
    *,
    model: Any = None,
    row_weights: ArrayLike | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Solve the SVM exactly, as `svmlab fit` does.

    Args:
        X: A row for each point: an array, a list, a sparse matrix, a DataFrame or a dict of columns.
            It may have words, dates and gaps.
        y: The classes or the targets, or the name of their column in X. Novelty detection needs none.
        model: A fitted scikit-learn SVC, NuSVC, SVR or OneClassSVM, alone or after a scaler. Its settings are taken,
            and the result's `comparison` says how many of its predictions differ from the exact ones.
        row_weights: A factor on each row's C, or the name of their column in X.
        **options: The command line's, such as `kernel="rbf"`, `C=10`, `task="regress"` or `hold_out=0.25`.

    Raises:
        InputError: With the command line's message.
    """
    problem, labels = _problem(X, y, model, row_weights, options)
    solved = ask_worker(Fit(problem))
    log_opening(solved)
    return Result(solved, labels)


def show(
    X: Any,
    y: ArrayLike | str | None = None,
    *,
    model: Any = None,
    row_weights: ArrayLike | str | None = None,
    **options: Unpack[Options],
) -> Window:
    """Open the window on the points, and return as soon as it is open. The arguments are those of `fit`.

    The handle's `points()` and `result()` give back what has been made of them, also after the window has closed.

    Raises:
        InputError: With the command line's message, also where there is no display.
    """
    problem, labels = _problem(X, y, model, row_weights, options)
    child = Child("window")
    try:
        shown = child.ask(Show(problem))
    except BaseException:
        child.kill()
        raise
    log_opening(shown)
    return Window(child, labels, type(X) if hasattr(X, "columns") and is_frame(X) else None, shown.comparison)


def _problem(x: Any, y: Any, model: Any, weights: Any, given: Mapping[str, Any]) -> tuple[Problem, Labels]:
    check_keywords(given, Options.__annotations__)
    options = {name: value for name, value in given.items() if value is not None}
    check_size(x)
    label_name = _name_of(y, "y")
    weights_name = _name_of(weights, "row_weights")
    if isinstance(y, str):
        x, y = _take_column(x, y)
    if isinstance(weights, str):
        x, weights = _take_column(x, weights)
    data = data_of(x)
    labels = NO_LABELS
    if y is not None:
        values = as_column(y, "y")
        label = Series(label_name, label_values(values))
        _check_length("y", label, data)
        _check_is_no_feature(label, y, data)
        labels = Labels.of(values, label.values)
        data = data._replace(label=label)
    if weights is not None:
        factors = feature_of(weights_name, weights)
        _check_length("row_weights", factors, data)
        data = data._replace(weights=factors)
    rival = None
    if model is not None:
        from svmlab._scikit_learn import read_model

        taken, rival = read_model(model, x)
        if "scale" in options:
            rival = rival._replace(scaler=None)
        displaced = {_DISPLACED.get(name) for name in options}
        options = {name: value for name, value in taken.items() if name not in displaced} | options
    if y is None and options.get("task") != "novelty":
        raise InputError('Give y: the labels, or the name of their column. Only task="novelty" needs none.')
    return Problem(data, arguments_of(options), rival), labels


def _name_of(column: Any, default: str) -> str:
    name = column if isinstance(column, str) else getattr(column, "name", None)
    return name if isinstance(name, str) else default


def _take_column(x: Any, name: str) -> tuple[Any, Any]:
    """X without that column, and the column."""
    if not is_frame(x):
        raise InputError(f"There is no column “{name}”: only those of a DataFrame or a dict have names.")
    if name not in x:
        raise InputError(f"There is no column “{name}”. The columns are {', '.join(f'“{each}”' for each in x)}.")
    rest = [each for each in x if each != name]
    return {each: x[each] for each in rest} if isinstance(x, Mapping) else x[rest], x[name]


def _check_length(what: str, column: Series, data: Data) -> None:
    if len(column.values) != data.shape[0]:
        raise InputError(f"X has {data.shape[0]:,} rows, but {what} has {len(column.values):,}.")


def _check_is_no_feature(label: Series, y: Any, data: Data) -> None:
    """`fit(df, df["species"])` would score perfectly, and have learned nothing."""
    if not data.names or label.name not in data.names:
        return
    column = data.x[data.names.index(label.name)].values
    own = feature_of(label.name, y).values
    if column.dtype == own.dtype and np.array_equal(column, own, equal_nan=own.dtype.kind == "f"):
        raise InputError(f"y is also the column “{label.name}” of X. Leave it out of X, or give y={label.name!r}.")
