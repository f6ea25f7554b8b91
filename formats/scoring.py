"""A model's predictions for the rows of a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from core.text.notation import counted, listed, one_line, typed
from core.text.wording import WORDINGS
from formats.exports.points import joined, number_cells, text_cell
from formats.opening import matched_test_points, read_points_or_table
from formats.tables import ReadOptions, Table, extra_indices, limits, matched_features, text_rows
from formats.tables.features import far_value_notes
from formats.tables.importing import filled_notes, lacking_columns, usable_rows
from formats.tables.matching import name_column
from formats.tables.table import list_names
from solver.arrays import Floats, Ints, Mask, Rows
from solver.data.dataset import Dataset, Inputs
from solver.data.targets import without_target
from solver.errors import InputError
from solver.kernels.functions import Radial
from solver.monitor import Monitor
from solver.rows import like, row_hashes_of
from solver.svm.model import Model

NO_PREDICTION = "NA"


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's answers for a file. `inputs`, `is_usable` and `values` follow its data rows.

    A value is 0 where the row is not usable. `extra_lengths` are those of `Model.decision_function`, for the usable
    rows.
    """

    model: Model
    source: Table | Dataset
    inputs: Inputs
    is_usable: Mask
    values: np.ndarray
    notes: list[str]
    extra_lengths: Floats | None = None

    @property
    def texts(self) -> list[str | None]:
        """Each row's prediction, or None."""
        return self._for_every_row(spelled(self.model, self.values[self.is_usable]), None)

    def decisions(self, monitor: Monitor) -> Iterator[Floats]:
        """Each machine's f at the usable rows."""
        return self.model.decision_function(_rows_of(self.inputs, self.is_usable), monitor, self.extra_lengths)

    def lines(self) -> str:
        """The predictions, one a line."""
        texts = self.texts
        lines = {each: NO_PREDICTION if each is None else one_line(each) for each in set(texts)}
        return "".join(f"{lines[each]}\n" for each in texts)

    def table(self, monitor: Monitor) -> str:
        """CSV with each row's name or number, its prediction, and each machine's f."""
        model = self.model
        limits.check_size(len(self.values), len(model.machines))
        cells = {each: NO_PREDICTION if each is None else text_cell(each) for each in set(self.texts)}
        columns = [self._name_column(), ("prediction", [cells[each] for each in self.texts])]
        for machine, own in zip(model.machines, self.decisions(monitor), strict=True):
            pair = ""
            if len(model.machines) > 1:
                pair = f" {model.classes[machine.positive]} vs {model.classes[machine.negative]}"
            columns.append((f"f{pair}", self._for_every_row(number_cells(own), "")))
        return joined(columns, ",")

    def _name_column(self) -> tuple[str, list[str]]:
        source = self.source
        if isinstance(source, Dataset):
            names = source.ids if source.names is None else source.names
            return source.name_title or "row", [text_cell(str(name)) for name in names.tolist()]
        column = name_column(source, self.model.name_title, self.model.features)
        if column is None or len(column) != len(self.values):
            return "row", self._with_empty_rows(list(map(str, range(1, len(self.values) + 1))), "")
        return column.name, self._with_empty_rows(list(map(text_cell, column.texts(0, len(column)))), "")

    def _for_every_row[Missing: (str, None)](self, texts: Sequence[str], missing: Missing) -> list[str | Missing]:
        """From a text for each usable row."""
        spread = np.full(len(self.values), missing, object)
        spread[self.is_usable] = texts
        return self._with_empty_rows(list(spread), missing)

    def _with_empty_rows[Missing: (str, None)](self, texts: list[str], missing: Missing) -> list[str | Missing]:
        """Predictions are pasted beside the rows, so a row of empty cells needs its line too."""
        if isinstance(self.source, Dataset) or len(texts) != len(self.source):
            return list(texts)
        return list(np.insert(np.array(texts, object), np.array(self.source.empty_rows, np.int64), np.array(missing)))


def predict_file(
    model: Model, path: Path, options: ReadOptions, monitor: Monitor, uses_all_columns: bool | None = None
) -> Predictions:
    """Predict each row of a table or a project.

    `uses_all_columns` says whether the model was trained on all of its file's, and is None if that is not known.
    """
    return predict_rows(model, read_points_or_table(path, options), path.name, monitor, uses_all_columns)


def predict_rows(
    model: Model, source: Table | Dataset, name: str, monitor: Monitor, uses_all_columns: bool | None
) -> Predictions:
    """`name` is what a refusal calls the source."""
    model = model.with_trained_categories()
    try:
        inputs, notes = _inputs(model, source)
    except InputError as error:
        raise InputError(f"{name} does not match the model. {error}") from None
    is_complete = usable_rows(inputs, model.pipeline.fills_gaps)
    is_usable = is_complete.copy()
    is_usable[is_complete] = model.is_defined(_rows_of(inputs, is_complete))
    if undefined := (np.flatnonzero(is_complete & ~is_usable) + 1).tolist():
        rows = counted(len(undefined), "row")
        notes.append(f"No prediction for {rows} at which φ has no finite value: {listed(undefined)}.")
    lengths = None
    if not isinstance(inputs, Sequence):
        lengths, note = _extra_lengths(model, source, uses_all_columns)
        lengths = None if lengths is None else lengths[is_usable]
        notes += [*_value_notes(model, inputs, is_complete), *filter(None, [note])]
    found = model.predict(_rows_of(inputs, is_usable), monitor, lengths)
    values = np.zeros(len(is_usable), found.dtype)
    values[is_usable] = found
    return Predictions(model, source, inputs, is_usable, values, notes, lengths)


def summary_of(predictions: Predictions, path: Path) -> str:
    """What was predicted, with the score if the file has the truth, and the notes."""
    try:
        score = _score(predictions, path)
    except InputError as error:
        score = f"There is no score to give. {error}"
    return "\n\n".join([_tally(predictions.model, predictions.texts, path), score, *predictions.notes])


def spelled(model: Model, predictions: np.ndarray) -> list[str]:
    """A class by its name, and a number with every digit."""
    return [model.classes[k] for k in predictions.tolist()] if model.classes else list(map(typed, predictions.tolist()))


def _rows_of(inputs: Inputs, is_wanted: Mask) -> Inputs:
    return list(compress(inputs, is_wanted)) if isinstance(inputs, Sequence) else inputs[np.flatnonzero(is_wanted)]


def _value_notes(model: Model, x: Rows, is_usable: Mask) -> list[str]:
    """On values that are far off, filled, or missing."""
    if not isinstance(x, np.ndarray):
        return []
    notes = []
    if isinstance(known := model.pipeline.undo(model.support.vectors), np.ndarray):
        notes += far_value_notes(x, known, model.features, model.types)
    if model.pipeline.fills_gaps:
        notes += filled_notes(x[is_usable], model.features, model.types)
    if lacking := lacking_columns(x, model.features, ~is_usable):
        unpredicted = (np.flatnonzero(~is_usable) + 1).tolist()
        notes.append(
            f"No prediction for {counted(len(unpredicted), 'row')} with a gap in {list_names(lacking)}, "
            f"as the model fills none: {listed(unpredicted)}."
        )
    return notes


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


def _tally(model: Model, predictions: list[str | None], path: Path) -> str:
    counts = Counter(predictions)
    parts = [f"{counts[None]:,} with no prediction"] if None in counts else []
    parts += [f"{counts[name]:,} as “{name}”" for name in model.classes if name in counts]
    rows = f"{path.name} has {counted(len(predictions), 'row')}"
    return f"{rows}: {', '.join(parts)}." if parts else f"{rows}."


def _score(predicted: Predictions, path: Path) -> str:
    """A model does not record its training classes' sizes, so the baseline is the file's own."""
    model = predicted.model
    source = predicted.source
    test = matched_test_points(source, path, _no_points(model), model.svm_type).dataset
    rows = np.arange(len(test)) if isinstance(source, Dataset) else test.ids - 1
    if not _has_inputs(test, predicted.inputs, rows):
        raise InputError("Cannot tell the label from the model's inputs. Give the file a header that names them.")
    is_predicted = predicted.is_usable[rows]
    if not is_predicted.any():
        raise InputError("No row with a label has a prediction.")
    truth = test.outcomes[is_predicted]
    values = predicted.values[rows[is_predicted]]
    if model.svm_type.has_classes:
        names = list(dict.fromkeys([*model.classes, *test.classes]))
        truth = np.array([names.index(name) for name in test.classes])[truth]
    score = WORDINGS[model.svm_type.name].score_sentence(model.svm_type.scores(truth, values, truth))
    return f"On the {counted(len(truth), 'usable row')}: {score}."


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
