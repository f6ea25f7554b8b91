"""A model's predictions for the rows of a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from core.text.notation import counted, listed, one_line, typed
from core.text.wording import WORDINGS
from formats.opening import matched_test_points, read_points_or_table
from formats.tables import ReadOptions, Table, extra_indices, matched_features, text_rows
from formats.tables.features import far_value_notes
from formats.tables.formulas import guarded
from formats.tables.importing import filled_notes, lacking_columns, usable_rows
from formats.tables.table import list_names
from solver.arrays import Floats, Ints, Mask
from solver.data.dataset import Dataset, Inputs
from solver.data.targets import without_target
from solver.errors import InputError
from solver.kernels.functions import Radial
from solver.monitor import Monitor
from solver.rows import dense, like, row_hashes_of
from solver.svm.model import Model

NO_PREDICTION = "NA"


@dataclass(frozen=True, eq=False)
class _Predicted:
    """`inputs` and `is_complete` follow a file's data rows. `values` does too, and is 0 where a row lacks an input."""

    inputs: Inputs
    is_complete: Mask
    values: np.ndarray
    notes: list[str]


def predict_file(
    model: Model, path: Path, options: ReadOptions, monitor: Monitor, uses_all_columns: bool | None = None
) -> tuple[list[str | None], list[str]]:
    """Each row's prediction as text, or None where the row lacks an input; and the notes on them.

    `uses_all_columns` says whether the model was trained on all of its file's, and is None if that is not known.
    """
    model = model.with_trained_categories()
    source = read_points_or_table(path, options)
    predicted = _predict(model, source, path, monitor, uses_all_columns)
    return _as_text(model, predicted, source), predicted.notes


def score_file(
    model: Model, path: Path, monitor: Monitor, uses_all_columns: bool | None = None
) -> tuple[list[str | None], str]:
    """The predictions, and a summary that has the score if the file has what was to be predicted."""
    model = model.with_trained_categories()
    source = read_points_or_table(path)
    predicted = _predict(model, source, path, monitor, uses_all_columns)
    predictions = _as_text(model, predicted, source)
    try:
        score = _score(model, predicted, source, path)
    except InputError as error:
        score = f"There is no score to give. {error}"
    return predictions, "\n\n".join([_tally(model, predictions, path), score, *predicted.notes])


def spelled(model: Model, predictions: np.ndarray) -> list[str]:
    """A class by its name, and a number with every digit."""
    return [model.classes[k] for k in predictions.tolist()] if model.classes else list(map(typed, predictions.tolist()))


def prediction_lines(predictions: list[str | None], guards_formulas: bool = True) -> str:
    """The predictions as text, one a line.

    A spreadsheet needs the guard, and a program that reads the classes' names does not.
    """
    lines = {each: NO_PREDICTION if each is None else one_line(each) for each in set(predictions)}
    if guards_formulas:
        lines = {each: guarded(line) for each, line in lines.items()}
    return "".join(f"{lines[each]}\n" for each in predictions)


def _predict(
    model: Model, source: Table | Dataset, path: Path, monitor: Monitor, uses_all_columns: bool | None
) -> _Predicted:
    try:
        inputs, notes = _inputs(model, source)
    except InputError as error:
        raise InputError(f"{path.name} does not match the model. {error}") from None
    is_complete = usable_rows(inputs, model.pipeline.fills_gaps)
    if isinstance(inputs, Sequence):
        return _Predicted(inputs, is_complete, model.predict(inputs, monitor), notes)
    rows = np.flatnonzero(is_complete)
    lengths, note = _extra_lengths(model, source, uses_all_columns)
    found = model.predict(inputs[rows], monitor, None if lengths is None else lengths[rows])
    values = np.zeros(len(is_complete), found.dtype)
    values[rows] = found
    if isinstance(inputs, np.ndarray) and isinstance(known := model.pipeline.undo(model.support.vectors), np.ndarray):
        notes += far_value_notes(inputs, known, model.features, model.types)
    if model.pipeline.fills_gaps:
        notes += filled_notes(dense(inputs[rows]), model.features, model.types)
    if lacking := lacking_columns(inputs, model.features, ~is_complete):
        unpredicted = (np.flatnonzero(~is_complete) + 1).tolist()
        notes.append(
            f"No prediction for {counted(len(unpredicted), 'row')} with a gap in {list_names(lacking)}, "
            f"as the model fills none: {listed(unpredicted)}."
        )
    return _Predicted(inputs, is_complete, values, [*notes, note] if note else notes)


def _inputs(model: Model, source: Table | Dataset) -> tuple[Inputs, list[str]]:
    """The rows or texts, and the notes on reading them."""
    if isinstance(source, Dataset):
        points = without_target(source) if source.target_name in model.features else source
        return points.for_features_of(_no_points(model)).inputs, []
    if model.pipeline.vocabulary:
        return text_rows(source, model.features[0], model.has_names), list(source.notes)
    features = matched_features(source, _no_points(model))
    return features.x, [*source.notes, *features.notes]


def _extra_lengths(model: Model, source: Table | Dataset, uses_all_columns: bool | None) -> tuple[Floats | None, str]:
    """Each row's length along the indices that the model lacks, if they count; and the note on them."""
    if not isinstance(model.kernel, Radial):
        return None, ""
    extra = extra_indices(source, _no_points(model), uses_all_columns)
    if extra is None:
        return None, ""
    is_scaled = bool(model.pipeline.scaling.widths)
    return (extra.lengths if extra.count(is_scaled) else None), extra.note(is_scaled)


def _as_text(model: Model, predicted: _Predicted, source: Table | Dataset) -> list[str | None]:
    texts = np.full(len(predicted.values), None, object)
    texts[predicted.is_complete] = spelled(model, predicted.values[predicted.is_complete])
    if isinstance(source, Dataset) or len(texts) != len(source):
        return list(texts)
    # Predictions are pasted beside the rows, so a row of empty cells needs its line too.
    return list(np.insert(texts, np.array(source.empty_rows, np.int64), np.array(None)))


def _tally(model: Model, predictions: list[str | None], path: Path) -> str:
    counts = Counter(predictions)
    parts = [f"{counts[None]:,} with no prediction"] if None in counts else []
    parts += [f"{counts[name]:,} as “{name}”" for name in model.classes if name in counts]
    rows = f"{path.name} has {counted(len(predictions), 'row')}"
    return f"{rows}: {', '.join(parts)}." if parts else f"{rows}."


def _score(model: Model, predicted: _Predicted, source: Table | Dataset, path: Path) -> str:
    test = matched_test_points(source, path, _no_points(model), model.svm_type).dataset
    rows = np.arange(len(test)) if isinstance(source, Dataset) else test.ids - 1
    if not _has_inputs(test, predicted.inputs, rows):
        raise InputError("Cannot tell the label from the model's inputs. Give the file a header that names them.")
    truth = test.outcomes
    values = predicted.values[rows]
    if model.svm_type.has_classes:
        truth = np.array(test.classes)[truth]
        values = np.array(model.classes)[values]
    score = WORDINGS[model.svm_type.name].score_sentence(model.svm_type.scores(truth, values))
    return f"On the {counted(len(test), 'usable row')}: {score}."


def _has_inputs(test: Dataset, inputs: Inputs, rows: Ints) -> bool:
    """A file with no header can be divided in another way once it must have a label."""
    if isinstance(inputs, Sequence):
        return bool((rows < len(inputs)).all()) and test.inputs == tuple(inputs[row] for row in rows.tolist())
    return np.array_equal(row_hashes_of(like(inputs[rows], test.x)), row_hashes_of(test.x), equal_nan=True)


def _no_points(model: Model) -> Dataset:
    """With the model's columns, for a file to be matched to."""
    inputs: Inputs = model.machines[0].vectors[:0]
    if model.pipeline.vocabulary:
        inputs = ()
    elif model.feature_types or model.pipeline.fills_gaps:
        inputs = np.empty((0, len(model.features)))
    return Dataset.of_inputs(
        inputs,
        classes=model.classes or Dataset().classes,
        features=model.features,
        label_name=model.label_name,
        has_names=model.has_names,
        feature_types=model.feature_types,
        fills_gaps=model.pipeline.fills_gaps,
        targets=np.empty(0) if model.svm_type.has_targets else None,
        target_name=model.label_name if model.svm_type.has_targets else "",
    )
