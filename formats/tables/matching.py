"""Finding a model's columns in another file: by name where both have names, else by position."""

from collections.abc import Sequence
from dataclasses import replace

from formats.numbers import POINT
from formats.tables.cells import is_gap, pieces
from formats.tables.choosing import Columns
from formats.tables.guessing import TINY_ROWS, has_few_values, named_label, numeric_columns, without_row_ids
from formats.tables.importing import Imported, feature_matrix, import_rows
from formats.tables.labels import class_key, class_name, count_classes
from formats.tables.table import Column, Table, list_names
from solver.arrays import Floats
from solver.dataset import Dataset
from solver.errors import InputError


def feature_rows(table: Table, features: Sequence[str], has_names: bool, label_name: str) -> Floats:
    """(rows, features), with NaN where a row lacks a feature. The other arguments describe the training data."""
    if has_names and table.has_names:
        return feature_matrix(table, [_by_name(table, name) for name in features])
    origin = None if has_names else _original_places(features, label_name)
    places = _features_by_position(table, len(features), origin, label=None)
    if places is None:
        label = _label_by_position(table, origin, classes=())
        places = None if label is None else _features_by_position(table, len(features), origin, label)
    if places is None:
        raise _mismatch(table, features, "with or without a label after them")
    return feature_matrix(table, places)


def labelled_rows(table: Table, like: Dataset) -> Imported:
    """Held-out rows, under the feature names and class spellings of `like`."""
    if like.has_names and table.has_names:
        columns = Columns(_by_name(table, like.label_name), tuple(_by_name(table, name) for name in like.features))
    else:
        origin = None if like.has_names else _original_places(like.features, like.label_name)
        label = _label_by_position(table, origin, like.classes)
        places = None if label is None else _features_by_position(table, len(like.features), origin, label)
        if label is None or places is None:
            raise _mismatch(table, like.features, "and then the label")
        columns = Columns(label, tuple(places))
    imported = import_rows(table, columns, like.classes)
    dataset = replace(imported.dataset, features=like.features, label_name=like.label_name, has_names=like.has_names)
    return replace(imported, dataset=dataset)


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
            # The features may have been chosen in another order than the file's.
            order = sorted(origin.features) if origin else []
            return [places[order.index(place)] for place in origin.features] if origin else places
    return None


def _label_by_position(table: Table, origin: Columns | None, classes: Sequence[str]) -> int | None:
    places = without_row_ids(table, range(len(table.columns))) or [0]
    named = named_label(table, places)
    if named is not None:
        return named
    usual = [origin.label] if origin and origin.label in places else []
    candidates = [*usual, places[-1], places[0]]
    for place in candidates:
        if _holds_classes(table.columns[place], classes):
            return place
    first, last = table.columns[places[0]], table.columns[places[-1]]
    plausible = [place for place in candidates if _could_be_label(table.columns[place])]
    if usual and usual[0] in plausible:
        return usual[0]
    words = [place for place in plausible if not table.columns[place].is_numeric]
    if not words and set(plausible) == {places[0], places[-1]} and 1 < count_classes(first) < count_classes(last):
        return None  # The label is usually last, yet here the first column looks more like one.
    return next(iter(words + plausible), None)


def _could_be_label(column: Column) -> bool:
    is_tiny = len(column.cells) <= TINY_ROWS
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
