"""Finding a model's columns in another file: by name where both have names, else by position."""

from collections.abc import Sequence
from dataclasses import replace

from core.text.numbers import POINT
from formats.tables.cells import is_gap, pieces
from formats.tables.column import Column
from formats.tables.importing import Imported, feature_matrix, import_rows, row_texts
from formats.tables.indexed import indexed_rows
from formats.tables.infer.candidates import text_candidates
from formats.tables.infer.choosing import Columns, required_label
from formats.tables.infer.guessing import (
    TINY_ROWS,
    guess_text,
    has_few_values,
    named_label,
    numeric_columns,
    without_row_ids,
)
from formats.tables.infer.labels import class_key, class_name, count_classes
from formats.tables.matrix import stored_like
from formats.tables.table import Table, fold, list_names
from solver.arrays import Rows
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.svm.types import Kind
from solver.svm.types.classification import Classification


def feature_rows(
    table: Table, features: Sequence[str], has_names: bool, label_name: str, has_target: bool = False
) -> Rows:
    """(rows, features), with NaN where a row lacks a feature. The other arguments describe the training data."""
    if _goes_by_name(table, features, has_names):
        return feature_matrix(table, [_by_name(table, name) for name in features])
    if len(table.declared_inputs) == len(features):
        return feature_matrix(table, _in_chosen_order(table.declared_inputs, _original_places(features, label_name)))
    if table.matrix:
        return indexed_rows(table.matrix, features, has_names, label_name)
    origin = None if has_names else _original_places(features, label_name)
    places = _features_by_position(table, len(features), origin, label=None)
    if places is None:
        label = _label_by_position(table, origin, (), has_target)
        places = None if label is None else _features_by_position(table, len(features), origin, label)
    if places is None:
        raise _mismatch(table, features, "with or without a label after them")
    return feature_matrix(table, places)


def text_rows(table: Table, name: str, has_names: bool) -> list[str]:
    """Each row's text, or "" where it has none. The other arguments describe the training data's text column."""
    is_divided = len(table.columns) > 1
    if table.plain_text is None or (is_divided and guess_text(table, range(len(table.columns))) is not None):
        return row_texts(table.columns[_text_place(table, name, has_names)])
    headings = (fold(name), "text")
    if table.has_names and not is_divided and fold(table.names[0]) in headings:
        return row_texts(table.columns[0])
    lines = [line.strip() for line in table.plain_text.filled_lines()]
    return lines[1:] if fold(lines[0]) in headings else lines


def labelled_rows(table: Table, like: Dataset, kind: type[Kind] = Classification) -> Imported:
    """Held-out rows, under the feature names and class spellings of `like`."""
    label: Column | None = None
    inputs: Rows | list[str]
    if kind.needs_label:
        place, inputs = _label_and_texts(table, like) if like.texts is not None else _label_and_features(table, like)
        label = table.columns[place]
    elif like.texts is not None:
        inputs = text_rows(table, like.features[0], like.has_names)
    else:
        inputs = stored_like(feature_rows(table, like.features, like.has_names, like.label_name), like.x)
    imported = import_rows(label, kind, inputs, like.features, like.has_names, like.classes)
    points = replace(imported.dataset, label_name=like.label_name, target_name=like.target_name)
    if not kind.has_classes:
        points = replace(points, classes=like.classes, labels=0 * points.labels)
    return replace(imported, dataset=points)


def _label_and_features(table: Table, like: Dataset) -> tuple[int, Rows]:
    if like.has_names and table.has_names:
        label = _by_name(table, like.outcome_name)
    elif table.matrix or table.declared_inputs:
        label = required_label(table)
    else:
        origin = None if like.has_names else _original_places(like.features, like.outcome_name)
        found = _label_by_position(table, origin, like.classes, like.targets is not None)
        places = None if found is None else _features_by_position(table, len(like.features), origin, found)
        if found is None or places is None:
            raise _mismatch(table, like.features, "and then the label")
        return found, stored_like(feature_matrix(table, places), like.x)
    return label, stored_like(feature_rows(table, like.features, like.has_names, like.outcome_name), like.x)


def _label_and_texts(table: Table, like: Dataset) -> tuple[int, list[str]]:
    text = _text_place(table, like.features[0], like.has_names)
    if like.has_names and table.has_names:
        return _by_name(table, like.outcome_name), row_texts(table.columns[text])
    rest = without_row_ids(table, [place for place in range(len(table.columns)) if place != text])
    labels = [place for place in rest if len(rest) == 1 or _holds_classes(table.columns[place], like.classes)]
    if not labels:
        raise _mismatch(table, like.features, "and then the label")
    return labels[0], row_texts(table.columns[text])


def _goes_by_name(table: Table, names: Sequence[str], has_names: bool) -> bool:
    """An exported point table keeps made-up names too, though not the places that they were made from."""
    return (has_names and table.has_names) or set(names) <= {table.names[place] for place in table.declared_inputs}


def _text_place(table: Table, name: str, has_names: bool) -> int:
    if _goes_by_name(table, [name], has_names):
        return _by_name(table, name)
    places = text_candidates(table)
    if (place := table.find(name)) is not None and guess_text(table, [place]) is not None:
        return place
    place = places[0] if len(places) == 1 else guess_text(table, places)
    if place is None:
        raise InputError("Cannot tell which column of the file holds the text. Give one text a line.")
    return place


def _by_name(table: Table, name: str) -> int:
    place = table.find(name)
    if place is None:
        raise table.missing_column(name)
    return place


def _original_places(features: Sequence[str], label_name: str) -> Columns | None:
    """Where the columns stood in a training file with no header, which their made-up names tell."""
    numbers = [name.removeprefix("x") for name in (label_name, *features)]
    if not all(number.isdecimal() for number in numbers):
        return None
    label, *places = (int(number) - 1 for number in numbers)
    return Columns(label, tuple(places))


def _features_by_position(table: Table, count: int, origin: Columns | None, label: int | None) -> list[int] | None:
    named = named_label(table, range(len(table.columns))) if label is None else None
    rest = [place for place in range(len(table.columns)) if place != label]
    numeric = numeric_columns(table, rest)
    measured = without_row_ids(table, numeric)
    if origin and label == origin.label and set(origin.features) <= set(measured):
        return list(origin.features)
    for places in (rest, numeric, measured):
        if len(places) == count and (named not in places or not has_few_values(table.columns[named])):
            return _in_chosen_order(places, origin)
    return None


def _in_chosen_order(places: Sequence[int], origin: Columns | None) -> list[int]:
    """The features may have been chosen in another order than the file's."""
    order = sorted(origin.features) if origin else []
    return [places[order.index(place)] for place in origin.features] if origin else list(places)


def _label_by_position(table: Table, origin: Columns | None, classes: Sequence[str], is_target: bool) -> int | None:
    places = without_row_ids(table, range(len(table.columns))) or [0]
    named = named_label(table, places)
    if named is not None:
        return named
    usual = [origin.label] if origin and origin.label is not None and origin.label in places else []
    candidates = [*usual, places[-1], places[0]]
    if is_target:
        return candidates[0]
    for place in candidates:
        if _holds_classes(table.columns[place], classes):
            return place
    first = table.columns[places[0]]
    last = table.columns[places[-1]]
    plausible = [place for place in candidates if _could_be_label(table.columns[place])]
    if usual and usual[0] in plausible:
        return usual[0]
    words = [place for place in plausible if not table.columns[place].is_numeric]
    if not words and set(plausible) == {places[0], places[-1]} and 1 < count_classes(first) < count_classes(last):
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
