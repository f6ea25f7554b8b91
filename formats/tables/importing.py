"""From chosen columns to a Dataset, skipping the rows that cannot be used."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from formats.tables.cells import is_word, pieces
from formats.tables.choosing import Columns
from formats.tables.labels import NO_CLASS, read_classes, refuse_quantity
from formats.tables.table import Column, Table, list_names
from solver.arrays import Floats
from solver.dataset import Dataset
from solver.errors import InputError


@dataclass(frozen=True)
class Imported:
    """The dataset's ids and `skipped_rows` both count data rows from 1."""

    dataset: Dataset
    skipped_rows: tuple[int, ...]


def build_dataset(table: Table, columns: Columns) -> Imported:
    refuse_quantity(table.columns[columns.label])
    return import_rows(table, columns)


def import_rows(table: Table, columns: Columns, known_classes: Sequence[str] = ()) -> Imported:
    x = feature_matrix(table, columns.features)
    label = table.columns[columns.label]
    features = tuple(table.names[place] for place in columns.features)
    classes, labels = read_classes(label, np.isnan(x).sum(axis=1) == 0, known_classes)
    kept = labels != NO_CLASS
    if not kept.any():
        raise InputError(f"No row has both a label in “{label.name}” and a number in each of {list_names(features)}.")
    rows = np.arange(1, len(table) + 1, dtype=np.int64)
    dataset = Dataset(
        x=x if kept.all() else x[kept],
        labels=labels[kept],
        ids=rows[kept],
        classes=classes,
        features=features,
        label_name=label.name,
        has_names=table.has_names,
        last_id=len(table),
    )
    return Imported(dataset, tuple(rows[~kept].tolist()))


def feature_matrix(table: Table, places: Sequence[int]) -> Floats:
    """(rows, features), with NaN where a cell holds no usable number."""
    x = np.empty((len(table), len(places)))
    for feature, place in enumerate(places):
        _refuse_words(table.columns[place])
        x[:, feature] = table.columns[place].checked_numbers()
    return x


def _refuse_words(column: Column) -> None:
    if len(column.present_numbers) == 0:
        for row, cell in enumerate(next(pieces(column.cells)), 1):
            if is_word(cell):
                raise InputError(
                    f"The column “{column.name}” holds no numbers (row {row} has “{cell:.40}”), "
                    "so it cannot be a feature."
                )
