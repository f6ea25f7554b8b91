"""The label and feature columns: those asked for, and guesses for the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.text.notation import listed
from formats.tables.infer.guessing import Guess, evident_label, guess_label, guess_target, one_hot_group
from formats.tables.infer.roles import Unused, guess_text, holds_weights, why_no_feature, without_row_ids
from formats.tables.infer.shapes import refuse_samples_in_columns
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
    `is_category` overrules a column's guessed type, and `fills_gaps` the default. `guess` is how the label was found.
    """

    label: int | None
    features: tuple[int, ...]
    text: int | None = None
    svm_type: type[SvmType] = Classification
    weights: int | None = None
    is_category: Mapping[int, bool] = field(default_factory=dict)
    fills_gaps: bool | None = None
    guess: Guess | None = None

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.features if self.text is None else (*self.features, self.text)

    @property
    def candidates(self) -> tuple[int, ...]:
        """What the label could be, if the user must be asked."""
        return self.guess.candidates if self.guess else ()


def choose_columns(
    table: Table,
    label: str | None = None,
    features: Sequence[str] | None = None,
    text: str | None = None,
    svm_type: type[SvmType] = Classification,
    *,
    exclude: Sequence[str] = (),
    categories: Sequence[str] = (),
    numbers: Sequence[str] = (),
    weights: str | None = None,
) -> Columns:
    """Choose the label and the inputs. Each column is given by its name or its number from 1, or else guessed."""
    if len(table.columns) < 2 and svm_type.needs_label:
        raise InputError(
            f"The table has only one column, “{table.names[0]:.40}”, but needs a feature and a label. "
            "Separate the columns with commas, semicolons, tabs or spaces."
        )
    excluded = {_find(table, name) for name in exclude}
    chosen = tuple(index for name in features or () if (index := _find(table, name)) not in excluded)
    is_category = {_find(table, name): False for name in numbers} | {_find(table, name): True for name in categories}
    text_index = None if text is None else _find(table, text)
    weight_index = None if weights is None else _find(table, weights)
    taken = {*chosen, *excluded, text_index, weight_index}
    if label is None:
        label_index, guess = _default_label(table, {*taken, *is_category}, svm_type)
    else:
        label_index, guess = _find(table, label), None
    rest = [index for index in range(len(table.columns)) if index != label_index and index not in taken]
    if weights is None and "c" in svm_type.parameters:
        separate = (index for index in rest if index >= (table.matrix.width if table.matrix else 0))
        weight_index = next((index for index in separate if holds_weights(table.columns[index])), None)
    if features is None and text is None:
        chosen, text_index = _guess_inputs(table, label_index, rest, is_category)
    columns = Columns(label_index, chosen, text_index, svm_type, weight_index, is_category, guess=guess)
    check_columns(table, columns)
    return columns


def refuse_uncertain_label(table: Table, columns: Columns) -> None:
    if columns.candidates:
        names = list_names([table.names[index] for index in columns.candidates])
        raise InputError(f"Cannot tell which column is the label. Choose it with --label: it could be {names}.")


def required_label(table: Table) -> int:
    """The label of a table whose format has a place for one."""
    if table.declared_label is None:
        raise InputError(
            "The file has features but no labels. "
            "In a MAT file they are the variable y: numbers, or a cell array of text."
        )
    return table.declared_label


def _default_label(table: Table, taken: set[int | None], svm_type: type[SvmType]) -> tuple[int | None, Guess | None]:
    if table.matrix and table.declared_label is None and not svm_type.needs_label:
        return None, None
    if (table.matrix or table.declared_label is not None) and required_label(table) not in taken:
        return required_label(table), None
    if table.is_sparse:
        raise InputError(_FIXED)
    rest = [index for index in range(len(table.columns)) if index not in taken]
    if not svm_type.needs_label:
        return evident_label(table, without_row_ids(table, rest)), None
    if not rest:
        raise InputError("Every column is chosen as a feature, so none is left for the label.")
    refuse_samples_in_columns(table)
    guess = (guess_target if svm_type.has_targets else guess_label)(table, rest)
    refuse_split_label(table, guess.label)
    return guess.label, guess


def _guess_inputs(
    table: Table, label: int | None, rest: Sequence[int], is_category: Mapping[int, bool]
) -> tuple[tuple[int, ...], int | None]:
    """The features, or else the text."""
    if table.declared_inputs and label == table.declared_label:
        declared = tuple(index for index in table.declared_inputs if index in rest)
        is_text = len(table.declared_inputs) == len(declared) == 1 and table.columns[declared[0]].holds_free_text
        return ((), declared[0]) if is_text else (declared, None)
    if table.matrix and table.is_sparse:
        return tuple(index for index in rest if index < table.matrix.width), None
    group = () if label is None else one_hot_group(table, label)
    reasons = {index: why_no_feature(table, index) for index in rest if index not in group}
    features = tuple(index for index, reason in reasons.items() if reason is None or index in is_category)
    has_numbers = any(table.columns[index].is_numeric for index in features)
    text = None if has_numbers else guess_text(table, list(reasons))
    if text is not None and (text not in features or len(features) == 1):
        return (), text
    # The only column of numbers is better than none, even if it counts the rows or has many gaps.
    doubtful = (Unused.ID, Unused.MOSTLY_GAPS)
    last_resort = [index for index, reason in reasons.items() if reason in doubtful and table.columns[index].is_numeric]
    if features or last_resort:
        return features or (last_resort[-1],), None
    apart = "" if label is None else f", apart from the label {list_names([table.names[label]])}"
    causes = [f"{list_names([table.names[index]])} ({reason.value})" for index, reason in reasons.items() if reason]
    raise InputError(
        f"There is no column to learn from{apart}. Not usable: {listed(causes) or 'none is left'}. "
        "To learn from the words in one, choose it as the text (on the command line, with --text)."
    )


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
    if columns.weights is not None and columns.weights in (label, *inputs):
        raise InputError(f"The column “{table.names[columns.weights]}” cannot be the row weights and be learned too.")
    if table.matrix and table.is_sparse:
        if columns.is_category or label != table.declared_label or columns.features != tuple(range(table.matrix.width)):
            raise InputError(_FIXED)
        return
    if label is not None and label in inputs:
        role = "a feature" if columns.text is None else "the text"
        raise InputError(f"The column “{table.names[label]}” cannot be both the label and {role}.")
    if len(set(inputs)) < len(inputs):
        raise InputError(f"The column “{table.names[Counter(inputs).most_common(1)[0][0]]}” is chosen twice.")
    if columns.text is not None and table.columns[columns.text].is_numeric:
        raise InputError(f"The column “{table.names[columns.text]}” holds numbers, so it cannot be the text.")
