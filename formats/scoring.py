"""A model's predictions for the rows of a file."""

from pathlib import Path

import numpy as np

from formats.opening import is_project
from formats.project_file import read_project
from formats.tables import complete_rows, feature_rows, read_table, text_rows
from solver.arrays import Ints, Rows
from solver.errors import InputError
from solver.model import Model
from solver.monitor import Monitor

NO_PREDICTION = -1


def predict_file(model: Model, path: Path, sheet: str | None, monitor: Monitor) -> Ints:
    """An index into the model's classes for each row, or NO_PREDICTION where the row lacks an input."""
    rows = _inputs(model, path, sheet)
    if isinstance(rows, list):
        is_complete = np.array([bool(text.strip()) for text in rows], np.bool_)
        return np.where(is_complete, model.predict(rows, monitor), NO_PREDICTION)
    complete = np.flatnonzero(complete_rows(rows))
    predictions = np.full(rows.shape[0], NO_PREDICTION)
    predictions[complete] = model.predict(rows[complete], monitor)
    return predictions


def _inputs(model: Model, path: Path, sheet: str | None) -> Rows | list[str]:
    if is_project(path):
        dataset = read_project(path).dataset.for_features(model.features, model.has_names)
        return dataset.x if dataset.texts is None else list(dataset.texts)
    table = read_table(path, sheet)
    try:
        if model.vocabulary:
            return text_rows(table, model.features[0], model.has_names)
        return feature_rows(table, model.features, model.has_names, model.label_name)
    except InputError as error:
        raise InputError(f"{path.name} does not match the model. {error}") from None
