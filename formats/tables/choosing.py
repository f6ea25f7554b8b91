"""The label and feature columns: those asked for, and guesses for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from formats.tables.guessing import guess_label, numeric_columns, without_row_ids
from formats.tables.table import Table, list_names
from solver.errors import InputError


@dataclass(frozen=True)
class Columns:
    """Places in the table, from 0."""

    label: int
    features: tuple[int, ...]


def choose_columns(table: Table, label: str | None = None, features: Sequence[str] | None = None) -> Columns:
    """Each column is given by its name or its number from 1. What is None is guessed."""
    everything = range(len(table.columns))
    if len(everything) < 2:
        raise InputError(
            f"The table has only one column, “{table.names[0]}”, but needs a feature and a label. "
            "Separate the columns with commas, semicolons, tabs or spaces."
        )
    chosen = [_find(table, name) for name in features or ()]
    if label is not None:
        label_place = _find(table, label)
    elif rest := sorted(set(everything).difference(chosen)):
        label_place = guess_label(table, without_row_ids(table, rest) or rest)
    else:
        raise InputError("Every column is chosen as a feature, so none is left for the label.")
    if features is None:
        numeric = numeric_columns(table, [place for place in everything if place != label_place])
        chosen = without_row_ids(table, numeric) or numeric[-1:]
        if not chosen:
            raise InputError(
                f"There is no column of numbers to learn from, apart from the label “{table.names[label_place]}”. "
                f"The columns are {list_names(table.names)}."
            )
    _check(table, label_place, chosen)
    return Columns(label_place, tuple(chosen))


def _find(table: Table, name: str) -> int:
    place = table.find(name)
    if place is not None:
        return place
    numbers = {str(place + 1): place for place in range(len(table.columns))}
    if name.strip() in numbers:
        return numbers[name.strip()]
    raise table.missing_column(name)


def _check(table: Table, label: int, features: Sequence[int]) -> None:
    if not features:
        raise InputError("Choose at least one feature.")
    if label in features:
        raise InputError(f"The column “{table.names[label]}” cannot be both the label and a feature.")
    if len(set(features)) < len(features):
        raise InputError(f"The column “{table.names[max(features, key=features.count)]}” is chosen twice.")
