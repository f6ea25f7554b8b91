"""From chosen columns to a Dataset, skipping the rows that cannot be used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from formats.tables.cells import is_word, pieces
from formats.tables.column import Column
from formats.tables.infer.choosing import Columns, check_columns
from formats.tables.infer.labels import NO_CLASS, class_name, read_classes, refuse_quantity, rows_of_other_classes
from formats.tables.matrix import complete_rows
from formats.tables.table import Table, list_names
from solver.arrays import Mask, Rows
from solver.data.dataset import Dataset, Inputs
from solver.errors import InputError
from solver.svm.types import SvmType


@dataclass(frozen=True)
class Imported:
    """The dataset's ids and `skipped_rows` both count data rows from 1. `note` is for the user to read."""

    dataset: Dataset
    skipped_rows: tuple[int, ...]
    note: str = ""


def build_dataset(table: Table, columns: Columns, classes: Collection[str] | None = None) -> Imported:
    """Make points of the chosen columns.

    With `classes`, the rows of any other class are left out, and do not count as skipped.
    """
    check_columns(table, columns)
    label = None if columns.label is None else table.columns[columns.label]
    svm_type = columns.svm_type
    left_out = None
    if label and svm_type.has_classes and classes is not None:
        left_out = rows_of_other_classes(label, classes)
    elif label and svm_type.has_classes and not (label.is_verbatim and columns.label == table.declared_label):
        refuse_quantity(label)
    inputs = feature_matrix(table, columns.features) if columns.text is None else row_texts(table.columns[columns.text])
    names = tuple(table.names[index] for index in columns.inputs)
    known = [class_name(name) for name in classes or ()]
    imported = import_rows(label, svm_type, inputs, names, table.has_names, known, left_out)
    # A file of nothing but held-out points would leave none to train on.
    if table.held_out is None or (held_out := table.held_out[imported.dataset.ids - 1]).all():
        return imported
    return replace(imported, dataset=replace(imported.dataset, held_out=held_out))


def import_rows(
    label: Column | None,
    svm_type: type[SvmType],
    inputs: Inputs,
    features: tuple[str, ...],
    has_names: bool,
    known_classes: Sequence[str],
    left_out: Mask | None = None,
) -> Imported:
    """Make points of the usable rows.

    `inputs` has each row's features or its text. `known_classes` settle how a class is spelled.
    """
    if isinstance(inputs, Sequence):
        usable = np.array([bool(text) for text in inputs])
        needed = "a text in"
    else:
        usable = complete_rows(inputs)
        needed = "a number in each of"
    wanted = np.ones(len(usable), np.bool_) if left_out is None else ~left_out
    kept, outcomes = _outcomes(label, svm_type, usable & wanted, known_classes)
    if not kept.any():
        also = f"both a label in “{label.name}” and " if label and svm_type.needs_label else ""
        raise InputError(f"No row has {also}{needed} {list_names(features)}.")
    rows = np.arange(1, len(usable) + 1, dtype=np.int64)
    if not kept.all():
        inputs = tuple(compress(inputs, kept)) if isinstance(inputs, Sequence) else inputs[np.flatnonzero(kept)]
    dataset = Dataset.of_inputs(
        inputs,
        ids=rows[kept],
        features=features,
        has_names=has_names,
        last_id=len(rows),
        **outcomes,
    )
    return Imported(dataset, tuple(rows[wanted & ~kept].tolist()))


def _outcomes(
    label: Column | None, svm_type: type[SvmType], usable: Mask, known: Sequence[str]
) -> tuple[Mask, dict[str, Any]]:
    """The rows that have what the SVM type needs, and their fields of the Dataset."""
    if label and svm_type.has_classes:
        classes, labels = read_classes(label, usable, known)
        kept = labels != NO_CLASS
        return kept, {"labels": labels[kept], "classes": classes, "label_name": label.name}
    if label and svm_type.has_targets:
        _refuse_words(label, "the target of a regression")
        kept = usable & ~np.isnan(targets := label.checked_numbers())
        found = {"targets": targets[kept], "target_name": label.name, "label_name": ""}
        return kept, {"labels": np.ones(kept.sum(), np.int64), **found}
    return usable, {"labels": np.ones(usable.sum(), np.int64), "label_name": label.name if label else ""}


def row_texts(column: Column) -> list[str]:
    return ["" if column.is_gap(cell) else cell for piece in pieces(column.cells) for cell in piece]


def feature_matrix(table: Table, indices: Sequence[int]) -> Rows:
    """Those columns as (rows, features), with NaN where a cell holds no usable number."""
    if table.matrix and max(indices) < table.matrix.width:
        return table.matrix.take(np.array(indices, np.int64))
    x = np.empty((len(table), len(indices)))
    for feature, index in enumerate(indices):
        _refuse_words(table.columns[index], "a feature")
        x[:, feature] = table.columns[index].checked_numbers()
    return x


def _refuse_words(column: Column, role: str) -> None:
    if len(column.present_numbers) == 0:
        for row, cell in enumerate(next(pieces(column.cells)), 1):
            if is_word(cell):
                raise InputError(
                    f"The column “{column.name}” holds no numbers (row {row} has “{cell:.40}”), so it cannot be {role}."
                )
