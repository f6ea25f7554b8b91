"""From chosen columns to a Dataset, skipping the rows that cannot be used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from core.text.notation import counted, decimal, listed
from formats.tables.cells import pieces
from formats.tables.column import Column
from formats.tables.features import Features, gap_code, infer_type, read_features, read_numbers, type_notes
from formats.tables.infer.candidates import left_out_note, unused_columns
from formats.tables.infer.choosing import Columns, check_columns
from formats.tables.infer.labels import NO_CLASS, read_classes, refuse_quantity, rows_of_other_classes
from formats.tables.infer.roles import Unused, guess_name_column, why_no_feature
from formats.tables.infer.shapes import refuse_kernel_matrix
from formats.tables.table import Table, list_names
from solver.arrays import Floats, Mask
from solver.data.dataset import Dataset, Inputs
from solver.data.features import PLAIN, FeatureType
from solver.errors import InputError
from solver.parameters import EXTREME
from solver.rows import complete_rows
from solver.svm.types import SvmType

# With no more features than this, every point is plotted, so none may be invented.
MAX_PLOTTED = 2


@dataclass(frozen=True)
class Imported:
    """The dataset's ids and `skipped_rows` both count data rows from 1. `notes` are for the user to read."""

    dataset: Dataset
    skipped_rows: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    unused_columns: tuple[str, ...] = ()


class RowData(NamedTuple):
    """What each data row of a table has. `inputs` is its features or its text, and `features` are their names."""

    inputs: Features | list[str]
    features: tuple[str, ...]
    label: Column | None
    names: Column | None = None
    weights: Column | None = None


def build_dataset(table: Table, columns: Columns, classes: Collection[str] | None = None) -> Imported:
    """Make points of the chosen columns. With `classes`, other rows are left out, and do not count as skipped."""
    check_columns(table, columns)
    label = None if columns.label is None else table.columns[columns.label]
    svm_type = columns.svm_type
    left_out = None
    if label and svm_type.has_classes and classes is not None:
        left_out = rows_of_other_classes(label, classes)
    elif label and svm_type.has_classes and not (label.is_verbatim and columns.label == table.declared_label):
        refuse_quantity(label)
    unused = unused_columns(table, columns)
    name_index = guess_name_column(table, list(unused))
    data = RowData(
        inputs=_features(table, columns) if columns.text is None else row_texts(table.columns[columns.text]),
        features=tuple(table.names[index] for index in columns.inputs),
        label=label,
        names=None if name_index is None else table.columns[name_index],
        weights=None if columns.weights is None else table.columns[columns.weights],
    )
    imported = import_rows(data, svm_type, table.has_names, _fills_gaps(table, columns), left_out=left_out)
    dataset = imported.dataset
    # A file of nothing but held-out points would leave none to train on.
    if table.held_out is not None and not (held_out := table.held_out[dataset.ids - 1]).all():
        dataset = replace(dataset, held_out=held_out)
    notes = [*table.notes, _header_note(table), _label_note(table, columns), left_out_note(table, unused)]
    if len(columns.features) == 1 and why_no_feature(table, columns.features[0]) is Unused.ID:
        notes.append(f"The only feature, “{dataset.features[0]}”, looks like an id, from which nothing can be learned.")
    notes += type_notes(dataset.features, dataset.types if dataset.feature_types else ())
    unused_names = tuple(table.names[index] for index in unused)
    return Imported(dataset, imported.skipped_rows, (*filter(None, notes), *imported.notes), unused_names)


def _features(table: Table, columns: Columns) -> Features:
    known = table.matrix.width if table.matrix else 0
    types = []
    if max(columns.features) >= known or columns.is_category:
        for index in columns.features:
            is_plain = index < known and index not in columns.is_category
            types.append(PLAIN if is_plain else infer_type(table.columns[index], columns.is_category.get(index)))
    features = read_features(table, columns.features, types)
    refuse_kernel_matrix(features.x)
    return features


def _fills_gaps(table: Table, columns: Columns) -> bool:
    # In sparse text a missing index is a zero, and only a faulty line has gaps.
    if columns.text is not None or table.is_sparse or (table.matrix and table.matrix.omits_zeros):
        return False
    if columns.fills_gaps is not None:
        return columns.fills_gaps
    # Beside a tick, an empty cell means no.
    return len(columns.features) > MAX_PLOTTED or any(table.columns[index].is_ticked for index in columns.features)


def _header_note(table: Table) -> str:
    return "" if table.has_names or table.matrix else "Found no header, so the columns are named x1, x2 and so on."


def _label_note(table: Table, columns: Columns) -> str:
    if columns.label is not None and not columns.svm_type.needs_label:
        return f"Left “{table.names[columns.label]}” out, as a label, which this task does not use."
    if columns.guess is None or not columns.guess.why:
        return ""
    role = "target" if columns.svm_type.has_targets else "label"
    return f"Took “{table.names[columns.guess.label]}” as the {role}, because {columns.guess.why}."


def import_rows(
    data: RowData,
    svm_type: type[SvmType],
    has_names: bool,
    fills_gaps: bool,
    known_classes: Sequence[str] = (),
    left_out: Mask | None = None,
) -> Imported:
    """Make points of the usable rows. `known_classes` settle how a class is spelled."""
    inputs: Inputs = data.inputs.x if isinstance(data.inputs, Features) else data.inputs
    notes = list(data.inputs.notes) if isinstance(data.inputs, Features) else []
    usable = usable_rows(inputs, fills_gaps)
    wanted = np.ones(len(usable), np.bool_) if left_out is None else ~left_out
    weights = None if data.weights is None else _read_weights(data.weights, notes)
    has_weight = np.ones(len(usable), np.bool_) if weights is None else weights > 0
    kept, outcomes = _outcomes(data.label, svm_type, usable & wanted & has_weight, known_classes, notes)
    if not kept.any():
        also = f"both a label in “{data.label.name}” and " if data.label and svm_type.needs_label else ""
        needed = "a text in" if isinstance(inputs, Sequence) else "a value in each of"
        raise InputError(f"No row has {also}{needed} {list_names(data.features)}.")
    skipped = wanted & ~kept
    rows = np.arange(1, len(usable) + 1, dtype=np.int64)
    if (is_weightless := skipped & usable & ~has_weight).any():
        weightless = rows[is_weightless].tolist()
        notes.append(f"Skipped {counted(len(weightless), 'row')} with a weight of 0, or none: {listed(weightless)}.")
    if (skipped & ~is_weightless).any():
        lacking = lacking_columns(inputs, data.features, skipped & ~usable)
        if data.label and (skipped & usable & has_weight).any():
            lacking.append(data.label.name)
        notes.append(skipped_note(rows[skipped & ~is_weightless].tolist(), lacking))
    if not kept.all():
        inputs = tuple(compress(inputs, kept)) if isinstance(inputs, Sequence) else inputs[np.flatnonzero(kept)]
    types = data.inputs.types if isinstance(data.inputs, Features) else ()
    dataset = Dataset.of_inputs(
        inputs,
        ids=rows[kept],
        features=data.features,
        has_names=has_names,
        last_id=len(rows),
        feature_types={name: each for name, each in zip(data.features, types, strict=False) if each != PLAIN},
        fills_gaps=fills_gaps,
        names=None if data.names is None else np.array(row_texts(data.names), object)[kept],
        name_title=data.names.name if data.names else "",
        weights=None if weights is None else weights[kept],
        weight_title=data.weights.name if data.weights else "",
        **outcomes,
    )
    if fills_gaps:
        notes += filled_notes(dataset.coordinates, dataset.features, dataset.types)
    return Imported(dataset, tuple(rows[skipped].tolist()), tuple(notes))


def usable_rows(inputs: Inputs, fills_gaps: bool) -> Mask:
    """The rows that have a text, or every feature; or where gaps are filled, any feature."""
    if isinstance(inputs, Sequence):
        return np.array([bool(text.strip()) for text in inputs], np.bool_)
    if fills_gaps and isinstance(inputs, np.ndarray):
        return np.asarray(~np.isnan(inputs).all(axis=1))
    return complete_rows(inputs)


def lacking_columns(inputs: Inputs, features: Sequence[str], rows: Mask) -> list[str]:
    """The columns that those rows have gaps in. A row of nothing but gaps blames none in particular."""
    if not isinstance(inputs, np.ndarray):
        return list(features) if isinstance(inputs, Sequence) and rows.any() else []
    is_gap = np.isnan(inputs[rows])
    if len(features) > MAX_PLOTTED:
        is_gap = is_gap[~is_gap.all(axis=1)]
    return list(compress(features, np.ravel(is_gap.any(axis=0))))


def skipped_note(rows: Sequence[int], columns: Sequence[str]) -> str:
    where = f" in {list_names(columns)}" if columns else ""
    return f"Skipped {counted(len(rows), 'row')} with a missing or unreadable value{where}: {listed(rows)}."


def filled_notes(x: Floats, features: Sequence[str], types: Sequence[FeatureType]) -> list[str]:
    """How many gaps each column has, and what becomes of them."""
    counts = np.isnan(x).sum(axis=0)
    numbers: list[str] = []
    categories: list[str] = []
    for column in np.flatnonzero(counts).tolist():
        (categories if types[column].is_category else numbers).append(f"{counts[column]:,} in “{features[column]}”")
    notes = [f"Filled gaps with the training rows' median: {listed(numbers, 200)}."] if numbers else []
    return notes + ([f"Made gaps a category of their own: {listed(categories, 200)}."] if categories else [])


def _read_weights(column: Column, notes: list[str]) -> Floats:
    weights = read_numbers(column, PLAIN, "the row weights", notes)
    if (is_wrong := (weights < 0) | (weights > EXTREME) | ((weights > 0) & (weights < 1 / EXTREME))).any():
        row = int(is_wrong.argmax())
        raise InputError(
            f"Row {row + 1} has the weight {decimal(float(weights[row]))} in “{column.name}”. "
            f"A weight must be 0, which skips the row, or from {1 / EXTREME:g} to {EXTREME:g}."
        )
    notes.append(f"Multiplied each row's C by its “{column.name}”.")
    return weights


def _outcomes(
    label: Column | None, svm_type: type[SvmType], usable: Mask, known: Sequence[str], notes: list[str]
) -> tuple[Mask, dict[str, Any]]:
    """The rows that have what the SVM type needs, and their fields of the Dataset."""
    if label and svm_type.has_classes:
        classes = read_classes(label, usable, known)
        notes += classes.notes
        kept = classes.labels != NO_CLASS
        return kept, {"labels": classes.labels[kept], "classes": classes.names, "label_name": label.name}
    if label and svm_type.has_targets:
        targets = read_numbers(label, FeatureType(gap_code=gap_code(label)), "the target of a regression", notes)
        kept = usable & ~np.isnan(targets)
        found = {"targets": targets[kept], "target_name": label.name, "label_name": ""}
        return kept, {"labels": np.ones(kept.sum(), np.int64), **found}
    return usable, {"labels": np.ones(usable.sum(), np.int64), "label_name": label.name if label else ""}


def row_texts(column: Column) -> list[str]:
    return ["" if column.is_gap(cell) else cell for piece in pieces(column.cells) for cell in piece]
