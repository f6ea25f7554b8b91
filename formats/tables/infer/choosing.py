"""The label and feature columns: those asked for, and guesses for the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from formats.tables.infer.guessing import (
    evident_label,
    guess_label,
    guess_target,
    guess_text,
    numeric_columns,
    without_row_ids,
)
from formats.tables.readers.spaced import refuse_split_label
from formats.tables.table import Table, find_number, list_names
from solver.errors import InputError
from solver.svm.types import SvmType
from solver.svm.types.classification import Classification

_FIXED = "This file is sparse, so it is used whole: its label and features cannot be chosen."


@dataclass(frozen=True)
class Columns:
    """Indices into the table, from 0. To learn from the words of the column `text`, `features` is empty.

    `svm_type` says what the label is read as. One that learns from x alone leaves it out, and may have none.
    """

    label: int | None
    features: tuple[int, ...]
    text: int | None = None
    svm_type: type[SvmType] = Classification

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.features if self.text is None else (*self.features, self.text)


def choose_columns(
    table: Table,
    label: str | None = None,
    features: Sequence[str] | None = None,
    text: str | None = None,
    svm_type: type[SvmType] = Classification,
) -> Columns:
    """Choose the label and the inputs.

    Each column is given by its name or its number from 1. What is None is guessed.
    """
    if len(table.columns) < 2 and svm_type.needs_label:
        raise InputError(
            f"The table has only one column, “{table.names[0]:.40}”, but needs a feature and a label. "
            "Separate the columns with commas, semicolons, tabs or spaces."
        )
    chosen = tuple(_find(table, name) for name in features or ())
    text_index = None if text is None else _find(table, text)
    label_index = _default_label(table, {*chosen, text_index}, svm_type) if label is None else _find(table, label)
    if features is None and text is None:
        columns = _guess_inputs(table, label_index)
    else:
        columns = Columns(label_index, chosen, text_index)
    columns = replace(columns, svm_type=svm_type)
    check_columns(table, columns)
    return columns


def required_label(table: Table) -> int:
    """The label of a table whose format has a place for one."""
    if table.declared_label is None:
        raise InputError("The file has features but no labels. In a MAT file they are the variable y.")
    return table.declared_label


def _default_label(table: Table, taken: set[int | None], svm_type: type[SvmType]) -> int | None:
    if table.matrix and table.declared_label is None and not svm_type.needs_label:
        return None
    if (table.matrix or table.declared_label is not None) and required_label(table) not in taken:
        return required_label(table)
    if table.is_sparse:
        raise InputError(_FIXED)
    rest = [index for index in range(len(table.columns)) if index not in taken]
    if not svm_type.needs_label:
        return evident_label(table, without_row_ids(table, rest))
    if not rest:
        raise InputError("Every column is chosen as a feature, so none is left for the label.")
    label = (guess_target if svm_type.has_targets else guess_label)(table, without_row_ids(table, rest) or rest)
    refuse_split_label(table, label)
    return label


def _guess_inputs(table: Table, label: int | None) -> Columns:
    if (declared := table.declared_inputs) and label == table.declared_label:
        is_text = len(declared) == 1 and not table.columns[declared[0]].is_numeric
        return Columns(label, (), declared[0]) if is_text else Columns(label, declared)
    rest = [index for index in range(len(table.columns)) if index != label]
    numeric = list(range(table.matrix.width)) if table.matrix and table.is_sparse else numeric_columns(table, rest)
    if measured := without_row_ids(table, numeric):
        return Columns(label, tuple(measured))
    if (text := guess_text(table, rest)) is not None:
        return Columns(label, (), text)
    if not numeric:
        apart = "" if label is None else f", apart from the label “{table.names[label]}”"
        raise InputError(
            f"There is no column of numbers to learn from{apart}. "
            f"The columns are {list_names(table.names)}. To learn from the words in one, choose it as the text "
            "(on the command line, with --text)."
        )
    return Columns(label, (numeric[-1],))


def _find(table: Table, name: str) -> int:
    index = table.find(name)
    if index is not None:
        return index
    number = find_number(name, len(table.columns))
    if number is not None:
        return number
    raise table.missing_column(name)


def check_columns(table: Table, columns: Columns) -> None:
    """Refuse a choice from which no Dataset can be made."""
    label = columns.label
    inputs = columns.inputs
    if not inputs:
        raise InputError("Choose at least one feature.")
    if label is None and columns.svm_type.needs_label:
        raise InputError("Choose the column to predict.")
    for index in (label or 0, min(inputs), max(inputs)):
        if not 0 <= index < len(table.columns):
            raise InputError(f"There is no column {index + 1}: the table has {len(table.columns):,}.")
    if columns.text is not None and columns.features:
        raise InputError("Learn either from a text column or from features, not from both.")
    if table.matrix and table.is_sparse:
        if label != table.declared_label or columns.features != tuple(range(table.matrix.width)):
            raise InputError(_FIXED)
        return
    if label is not None and label in inputs:
        role = "a feature" if columns.text is None else "the text"
        raise InputError(f"The column “{table.names[label]}” cannot be both the label and {role}.")
    if len(set(inputs)) < len(inputs):
        raise InputError(f"The column “{table.names[Counter(inputs).most_common(1)[0][0]]}” is chosen twice.")
    if columns.text is not None and table.columns[columns.text].is_numeric:
        raise InputError(f"The column “{table.names[columns.text]}” holds numbers, so it cannot be the text.")
