"""A model's predictions for the rows of a file."""

from pathlib import Path

import numpy as np

from formats.notation import counted, one_line
from formats.opening import is_project, read_test_points
from formats.project_file import read_project
from formats.tables import complete_rows, feature_rows, read_table, text_rows
from solver.arrays import Ints, Rows
from solver.dataset import Dataset
from solver.errors import InputError
from solver.model import Model
from solver.monitor import Monitor

NO_PREDICTION = -1


def predict_file(model: Model, path: Path, sheet: str | None, monitor: Monitor) -> Ints:
    """An index into the model's classes for each row, or NO_PREDICTION where the row lacks an input."""
    if is_project(path):
        dataset = read_project(path).dataset.for_features(model.features, model.has_names)
        return _predict(model, dataset.x if dataset.texts is None else list(dataset.texts), monitor)
    table = read_table(path, sheet)
    rows: Rows | list[str]
    try:
        if model.vocabulary:
            rows = text_rows(table, model.features[0], model.has_names)
        else:
            rows = feature_rows(table, model.features, model.has_names, model.label_name)
    except InputError as error:
        raise InputError(f"{path.name} does not match the model. {error}") from None
    predictions = _predict(model, rows, monitor)
    # Predictions are pasted beside the rows, so a row of empty cells needs its line too.
    empty_rows = table.empty_rows if len(predictions) == len(table) else ()
    return np.insert(predictions, np.array(empty_rows, np.int64), NO_PREDICTION)


def _predict(model: Model, rows: Rows | list[str], monitor: Monitor) -> Ints:
    if isinstance(rows, list):
        is_complete = np.array([bool(text.strip()) for text in rows], np.bool_)
        return np.where(is_complete, model.predict(rows, monitor), NO_PREDICTION)
    complete = np.flatnonzero(complete_rows(rows))
    predictions = np.full(rows.shape[0], NO_PREDICTION)
    predictions[complete] = model.predict(rows[complete], monitor)
    return predictions


def score_file(model: Model, path: Path, monitor: Monitor) -> tuple[Ints, str]:
    """The predictions, and a summary that has the accuracy if the file has the label."""
    predictions = predict_file(model, path, None, monitor)
    counts = np.bincount(predictions + 1, minlength=len(model.classes) + 1).tolist()
    tally = ", ".join(
        f"{count:,} {name}"
        for count, name in zip(counts, ("with no prediction", *(f"as “{name}”" for name in model.classes)), strict=True)
        if count
    )
    summary = f"{path.name} has {counted(len(predictions), 'row')}: {tally}."
    example = model.machines[0].vectors[:0] if model.vocabulary is None else np.empty((0, 0))
    like = Dataset(
        example,
        classes=model.classes,
        features=model.features,
        label_name=model.label_name,
        has_names=model.has_names,
        texts=() if model.vocabulary else None,
    )
    try:
        test = read_test_points(path, like).dataset
    except InputError as error:
        return predictions, f"{summary}\n\nThere is no accuracy to give. {error}"
    predicted = np.array(model.classes)[model.predict(test.x if test.texts is None else test.texts, monitor)]
    right = int((predicted == np.array(test.classes)[test.labels]).sum())
    return predictions, f"{summary}\n\nAccuracy: {right / len(test):.2%} ({right:,} of the {len(test):,} with a label)."


def prediction_lines(model: Model, predictions: Ints) -> str:
    lines = [f"{one_line(name)}\n" for name in (*model.classes, "NA")]  # NO_PREDICTION indexes the last
    return "".join(lines[index] for index in predictions.tolist())
