"""A model's predictions for the rows of a file."""

from collections import Counter
from pathlib import Path

import numpy as np

from formats.notation import counted, one_line, typed
from formats.opening import is_project, read_test_points
from formats.project_file import read_project
from formats.tables import complete_rows, feature_rows, read_table, text_rows
from formats.wording import WORDINGS
from solver.arrays import Rows
from solver.dataset import Dataset
from solver.errors import InputError
from solver.model import Model
from solver.monitor import Monitor
from solver.targets import without_target

NO_PREDICTION = "NA"


def predict_file(model: Model, path: Path, sheet: str | None, monitor: Monitor) -> list[str | None]:
    """Each row's prediction as text, or None where the row lacks an input."""
    if is_project(path):
        points = read_project(path).dataset
        points = without_target(points) if points.target_name in model.features else points
        points = points.for_features(model.features, model.has_names)
        return _predict(model, points.x if points.texts is None else list(points.texts), monitor)
    table = read_table(path, sheet)
    rows: Rows | list[str]
    try:
        if model.vocabulary:
            rows = text_rows(table, model.features[0], model.has_names)
        else:
            rows = feature_rows(table, model.features, model.has_names, model.label_name, model.kind.has_targets)
    except InputError as error:
        raise InputError(f"{path.name} does not match the model. {error}") from None
    predictions = _predict(model, rows, monitor)
    # Predictions are pasted beside the rows, so a row of empty cells needs its line too.
    empty_rows = np.array(table.empty_rows if len(predictions) == len(table) else (), np.int64)
    return list(np.insert(np.array(predictions, object), empty_rows, np.array(None)))


def spelled(model: Model, predictions: np.ndarray) -> list[str]:
    """A class by its name, and a number with every digit."""
    return [model.classes[k] for k in predictions.tolist()] if model.classes else list(map(typed, predictions.tolist()))


def _predict(model: Model, rows: Rows | list[str], monitor: Monitor) -> list[str | None]:
    if isinstance(rows, list):
        return [
            name if text.strip() else None
            for name, text in zip(spelled(model, model.predict(rows, monitor)), rows, strict=True)
        ]
    complete, predictions = np.flatnonzero(complete_rows(rows)), np.full(rows.shape[0], None, object)
    predictions[complete] = spelled(model, model.predict(rows[complete], monitor))
    return list(predictions)


def score_file(model: Model, path: Path, monitor: Monitor) -> tuple[list[str | None], str]:
    """The predictions, and a summary that has the score if the file has what was to be predicted."""
    predictions = predict_file(model, path, None, monitor)
    counts = Counter(predictions)
    tally = [f"{counts[None]:,} with no prediction"] * (None in counts)
    tally += [f"{counts[name]:,} as “{name}”" for name in model.classes if name in counts]
    summary = f"{path.name} has {counted(len(predictions), 'row')}{': ' * bool(tally)}{', '.join(tally)}."
    try:
        test = read_test_points(path, _no_points(model), model.kind).dataset
    except InputError as error:
        return predictions, f"{summary}\n\nThere is no score to give. {error}"
    truth, predicted = test.outcomes, model.predict(test.x if test.texts is None else test.texts, monitor)
    if model.kind.has_classes:
        truth, predicted = np.array(test.classes)[truth], np.array(model.classes)[predicted]
    score = WORDINGS[model.kind.name].score_sentence(model.kind.scores(truth, predicted))
    return predictions, f"{summary}\n\nOn the {counted(len(test), 'complete row')}: {score}."


def prediction_lines(predictions: list[str | None]) -> str:
    lines = {each: f"{NO_PREDICTION if each is None else one_line(each)}\n" for each in set(predictions)}
    return "".join(lines[each] for each in predictions)


def _no_points(model: Model) -> Dataset:
    """With the model's columns, for a file to be matched to."""
    return Dataset(
        model.machines[0].vectors[:0] if model.vocabulary is None else np.empty((0, 0)),
        classes=model.classes or Dataset().classes,
        features=model.features,
        label_name=model.label_name,
        has_names=model.has_names,
        texts=() if model.vocabulary else None,
        targets=np.empty(0) if model.kind.has_targets else None,
        target_name=model.label_name * model.kind.has_targets,
    )
