"""Finding a model's columns in another file: by name where both have names, else by position."""

from collections.abc import Sequence
from dataclasses import replace

from core.text.numbers import POINT
from formats.tables.cells import is_gap, pieces
from formats.tables.column import Column
from formats.tables.features import Features, far_value_notes, read_features
from formats.tables.importing import Imported, RowData, import_rows, row_texts
from formats.tables.indexed import indexed_rows
from formats.tables.infer.candidates import text_candidates
from formats.tables.infer.choosing import Columns, required_label
from formats.tables.infer.guessing import has_few_values, named_label
from formats.tables.infer.labels import class_key, class_name, count_classes, tidy_names
from formats.tables.infer.roles import (
    TINY_ROWS,
    guess_name_column,
    guess_text,
    numeric_columns,
    why_no_feature,
    without_row_ids,
)
from formats.tables.matrix import stored_like
from formats.tables.table import Table, fold, list_names
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.svm.types import SvmType
from solver.svm.types.classification import Classification


def matched_features(table: Table, like: Dataset) -> Features:
    """A model's features from the table, with NaN where a row lacks one. `like` has the training data's columns."""
    features = like.features
    origin = _original_indices(features, like.outcome_name)
    if _goes_by_name(table, features, like.has_names):
        return _read_like(table, [_by_name(table, name) for name in features], like)
    if len(table.declared_inputs) == len(features):
        return _read_like(table, _in_chosen_order(table.declared_inputs, origin), like)
    if table.matrix:
        if any(each.is_category or each.is_date for each in like.types):
            raise InputError("The model has categories or dates, and the file has only numbers.")
        return Features(indexed_rows(table.matrix, features, like.has_names, like.outcome_name))
    origin = None if like.has_names else origin
    indices = _features_by_position(table, like, origin, label=None)
    if indices is None:
        label = _label_by_position(table, origin, like.classes if like.feature_types else (), like.has_targets)
        indices = None if label is None else _features_by_position(table, like, origin, label)
    if indices is None:
        raise _mismatch(table, features, "with or without a label after them")
    return _read_like(table, indices, like)


def _read_like(table: Table, indices: Sequence[int], like: Dataset) -> Features:
    return read_features(table, indices, like.types if like.feature_types else ())


def name_column(table: Table, title: str, features: Sequence[str]) -> Column | None:
    """The column that names the rows: the one of that title, as in training, or else a guess."""
    index = table.find(title) if title and table.has_names else None
    if index is None and not table.matrix:
        used = {table.find(name) for name in features}
        index = guess_name_column(table, [index for index in range(len(table.columns)) if index not in used])
    return None if index is None else table.columns[index]


def text_rows(table: Table, name: str, has_names: bool) -> list[str]:
    """Each row's text, or "" where it has none. The other arguments describe the training data's text column."""
    is_divided = len(table.columns) > 1
    if table.plain_text is None or (is_divided and guess_text(table, range(len(table.columns))) is not None):
        return row_texts(table.columns[_text_index(table, name, has_names)])
    headings = (fold(name), "text")
    if table.has_names and not is_divided and fold(table.names[0]) in headings:
        return row_texts(table.columns[0])
    lines = [line.strip() for line in table.plain_text.filled_lines()]
    return lines[1:] if fold(lines[0]) in headings else lines


def labelled_rows(table: Table, like: Dataset, svm_type: type[SvmType] = Classification) -> Imported:
    """Held-out rows, under the feature names and class spellings of `like`."""
    label: Column | None = None
    inputs: Features | list[str]
    if svm_type.needs_label:
        index, inputs = _label_and_texts(table, like) if like.has_texts else _label_and_features(table, like)
        label = table.columns[index]
    elif like.has_texts:
        inputs = text_rows(table, like.features[0], like.has_names)
    else:
        inputs = matched_features(table, like)
    if isinstance(inputs, Features):
        notes = [*inputs.notes, *far_value_notes(inputs.x, like.x, like.features, like.types)]
        inputs = inputs._replace(x=stored_like(inputs.x, like.x), notes=notes)
    name_index = table.find(like.name_title) if like.name_title else None
    data = RowData(inputs, like.features, label, None if name_index is None else table.columns[name_index])
    imported = import_rows(data, svm_type, like.has_names, like.fills_gaps, like.classes)
    points = replace(imported.dataset, label_name=like.label_name, target_name=like.target_name)
    if not svm_type.has_classes:
        points = replace(points, classes=like.classes, labels=0 * points.labels)
    return replace(imported, dataset=points, notes=(*table.notes, *imported.notes))


def _label_and_features(table: Table, like: Dataset) -> tuple[int, Features]:
    if like.has_names and table.has_names:
        label = _by_name(table, like.outcome_name)
    elif table.matrix or table.declared_inputs:
        label = required_label(table)
    else:
        origin = None if like.has_names else _original_indices(like.features, like.outcome_name)
        found = _label_by_position(table, origin, like.classes, like.has_targets)
        indices = None if found is None else _features_by_position(table, like, origin, found)
        if found is None or indices is None:
            raise _mismatch(table, like.features, "and then the label")
        return found, _read_like(table, indices, like)
    return label, matched_features(table, like)


def _label_and_texts(table: Table, like: Dataset) -> tuple[int, list[str]]:
    text = _text_index(table, like.features[0], like.has_names)
    if like.has_names and table.has_names:
        return _by_name(table, like.outcome_name), row_texts(table.columns[text])
    rest = without_row_ids(table, [index for index in range(len(table.columns)) if index != text])
    labels = [index for index in rest if len(rest) == 1 or _holds_classes(table.columns[index], like.classes)]
    if not labels:
        raise _mismatch(table, like.features, "and then the label")
    return labels[0], row_texts(table.columns[text])


def _goes_by_name(table: Table, names: Sequence[str], has_names: bool) -> bool:
    """An exported point table keeps made-up names too, though not the indices that they were made from."""
    return (has_names and table.has_names) or set(names) <= {table.names[index] for index in table.declared_inputs}


def _text_index(table: Table, name: str, has_names: bool) -> int:
    if _goes_by_name(table, [name], has_names):
        return _by_name(table, name)
    indices = text_candidates(table)
    if (index := table.find(name)) is not None and guess_text(table, [index]) is not None:
        return index
    index = indices[0] if len(indices) == 1 else guess_text(table, indices)
    if index is None:
        raise InputError("Cannot tell which column of the file holds the text. Give one text a line.")
    return index


def _by_name(table: Table, name: str) -> int:
    index = table.find(name)
    if index is None:
        raise table.missing_column(name)
    return index


def _original_indices(features: Sequence[str], label_name: str) -> Columns | None:
    """Where the columns stood in a training file with no header, which their made-up names tell."""
    numbers = [name.removeprefix("x") for name in (label_name, *features)]
    if not all(number.isdecimal() for number in numbers):
        return None
    label, *indices = (int(number) - 1 for number in numbers)
    return Columns(label, tuple(indices))


def _features_by_position(table: Table, like: Dataset, origin: Columns | None, label: int | None) -> list[int] | None:
    named = named_label(table, range(len(table.columns))) if label is None else None
    rest = [index for index in range(len(table.columns)) if index != label]
    numeric = numeric_columns(table, rest)
    measured = without_row_ids(table, numeric)
    choices = [rest, numeric, measured]
    if like.feature_types:
        measured = without_row_ids(table, rest)
        choices = [rest, measured, [index for index in rest if why_no_feature(table, index) is None]]
    if origin and label == origin.label and set(origin.features) <= set(rest if like.fills_gaps else measured):
        return list(origin.features) if _have_the_types(table, origin.features, like) else None
    for indices in choices:
        if len(indices) == len(like.features) and (named not in indices or not has_few_values(table.columns[named])):
            ordered = _in_chosen_order(indices, origin)
            if _have_the_types(table, ordered, like):
                return ordered
    return None


def _have_the_types(table: Table, indices: Sequence[int], like: Dataset) -> bool:
    """Whether each column that is to be a category has one of the model's. With no names, that is all the evidence."""
    for index, own in zip(indices, like.types, strict=True):
        if own.is_category and table.columns[index].filled_count:
            names = tidy_names(table.columns[index], own.categories).values()
            if set(own.categories).isdisjoint(names):
                return False
    return True


def _in_chosen_order(indices: Sequence[int], origin: Columns | None) -> list[int]:
    """The features may have been chosen in another order than the file's."""
    order = sorted(origin.features) if origin else []
    return [indices[order.index(index)] for index in origin.features] if origin else list(indices)


def _label_by_position(table: Table, origin: Columns | None, classes: Sequence[str], is_target: bool) -> int | None:
    indices = without_row_ids(table, range(len(table.columns))) or [0]
    named = named_label(table, indices)
    if named is not None:
        return named
    usual = [origin.label] if origin and origin.label is not None and origin.label in indices else []
    candidates = [*usual, indices[-1], indices[0]]
    if is_target:
        return candidates[0]
    for index in candidates:
        if _holds_classes(table.columns[index], classes):
            return index
    first = table.columns[indices[0]]
    last = table.columns[indices[-1]]
    plausible = [index for index in candidates if _could_be_label(table.columns[index])]
    if usual and usual[0] in plausible:
        return usual[0]
    words = [index for index in plausible if not table.columns[index].is_numeric]
    if not words and set(plausible) == {indices[0], indices[-1]} and 1 < count_classes(first) < count_classes(last):
        return None  # The label is usually last, yet here the first column looks more like one.
    return next(iter(words + plausible), None)


def _could_be_label(column: Column) -> bool:
    is_tiny = len(column) <= TINY_ROWS
    return has_few_values(column) or not column.is_numeric or (is_tiny and column.holds_integers)


def _holds_classes(column: Column, classes: Sequence[str]) -> bool:
    """Whether nearly all of the column's first cells name one of the classes."""
    keys = {class_key(name) for name in classes}
    cells = [cell for cell in next(pieces(column.cells[:1000])) if not is_gap(cell)]
    return sum(class_key(class_name(cell, column.mark or POINT)) in keys for cell in cells) > 0.8 * len(cells)


def _mismatch(table: Table, features: Sequence[str], label_advice: str) -> InputError:
    return InputError(
        f"Cannot tell which of the file's {len(table.columns)} columns are the model's features. Without a header "
        f"on both sides they are matched by position, so give just {list_names(features)}, in that order, "
        f"{label_advice}."
    )
