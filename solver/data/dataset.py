"""Labelled points as a frozen value: every edit returns a new Dataset."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from solver.arrays import Floats, Ints, Mask, Rows, stored_values
from solver.data.columns import DataColumn, NumberColumn, WordColumn, feature_column
from solver.data.features import PLAIN, FeatureType
from solver.errors import InputError
from solver.rows import dense, stacked

MAX_CLASSES = 30
MAX_ID = 2**53
# Squares and their sums must stay far from overflow.
MAX_COORDINATE = 1e100
# The fields that have an entry for each point.
ROW_FIELDS = ("x", "labels", "ids", "held_out", "targets", "names", "weights", "texts")

# What a model is given: rows of numbers in their original units, or texts.
type Inputs = Rows | Sequence[str]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points in their original units.

    `x` is (n, d). `labels` is (n,), and indexes the sorted `classes`. `ids` is (n,) and ascending: a point's
    row number in its file, or the number it got when added. No id is used twice, even after a deletion.
    `has_names` is false when the feature names were made up, for a file with no header.
    `held_out` marks the points that are only scored; left empty, it marks none. `test_file_ids` is the first
    and last id of those among them that came from a second file.

    To learn from words, `texts` has each point's text, `features` is their column's name, and `x` is (n, 0).
    For regression, `targets` is (n,), and named `target_name`. The classes then play no part, and are only kept.
    `feature_types` has the features that are not plain numbers, by name. `x` may hold gaps only if it `fills_gaps`.
    `names` has each point's name, from the column `name_title`; `weights`, from `weight_title`, multiply its C.
    Only this class looks at how these are stored. Others use `inputs`, `outcomes` and the columns, or ask `has_…`.
    """

    x: Rows = field(default_factory=lambda: np.empty((0, 2)))
    labels: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    ids: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    classes: tuple[str, ...] = ("-1", "1")
    features: tuple[str, ...] = ("x1", "x2")
    label_name: str = "y"
    has_names: bool = False
    last_id: int = 0
    texts: tuple[str, ...] | None = None
    held_out: Mask = field(default_factory=lambda: np.empty(0, np.bool_))
    test_file_ids: tuple[int, int] = (0, 0)
    targets: Floats | None = None
    target_name: str = ""
    feature_types: Mapping[str, FeatureType] = field(default_factory=dict)
    fills_gaps: bool = False
    names: np.ndarray | None = None
    name_title: str = ""
    weights: Floats | None = None
    weight_title: str = ""

    def __post_init__(self) -> None:
        numbers = [stored_values(self.x), *([] if self.targets is None else [self.targets])]
        if not _is_in_range(numbers[0], self.fills_gaps) or not all(_is_in_range(each) for each in numbers[1:]):
            raise InputError(f"Every coordinate must be a number between −{MAX_COORDINATE:g} and {MAX_COORDINATE:g}.")
        if len(self.classes) > MAX_CLASSES:
            raise InputError(f"The limit is {MAX_CLASSES} classes.")
        object.__setattr__(self, "last_id", max(self.last_id, int(self.ids.max(initial=0))))
        if len(self.held_out) == 0:
            object.__setattr__(self, "held_out", np.zeros(len(self), np.bool_))
        for array in (*numbers, self.labels, self.ids, self.held_out):
            array.flags.writeable = False

    @classmethod
    def of_signs(cls, x: Floats, signs: Floats, features: tuple[str, ...] = ()) -> Self:
        """Points of the classes −1 and 1, numbered from 1."""
        names = features or tuple(f"x{k + 1}" for k in range(x.shape[1]))
        return cls(x.copy(), (signs > 0).astype(np.int64), np.arange(1, len(x) + 1), features=names)

    @classmethod
    def of_inputs(cls, inputs: Inputs, **fields: Any) -> Self:
        """Points from rows or from texts, and the other fields."""
        if isinstance(inputs, Sequence):
            return cls(x=np.empty((len(inputs), 0)), texts=tuple(inputs), **fields)
        return cls(x=inputs, **fields)

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def has_texts(self) -> bool:
        """Whether the points are texts, to be learned from by their words."""
        return self.texts is not None

    @property
    def has_targets(self) -> bool:
        """Whether there is a number to predict, in place of the class."""
        return self.targets is not None

    @property
    def inputs(self) -> Inputs:
        """What a model predicts from."""
        return self.x if self.texts is None else self.texts

    @property
    def types(self) -> list[FeatureType]:
        """Each feature's type."""
        return [self.feature_types.get(name, PLAIN) for name in self.features]

    def type_of(self, column: int) -> FeatureType:
        """The type of a column, the target's included."""
        return self.feature_types.get(self.features[column], PLAIN) if column < len(self.features) else PLAIN

    @cached_property
    def numeric_features(self) -> Sequence[int]:
        """The features that can be an axis: those that are no category."""
        if not self.has_coordinates:
            return ()
        if not self.feature_types:
            return range(len(self.features))
        return [column for column, each in enumerate(self.types) if not each.is_category]

    def gaps_in(self, columns: Sequence[int]) -> Mask:
        """Which points have a gap in any of those features."""
        if not self.fills_gaps:
            return np.zeros(len(self), np.bool_)
        return np.asarray(np.isnan(self.coordinates[:, list(columns)]).any(axis=1))

    def name_of(self, row: int) -> str:
        """A point's name; empty if it has none."""
        return "" if self.names is None else str(self.names[row])

    def text_of(self, row: int) -> str:
        """A point's text; empty if the points are not texts."""
        return "" if self.texts is None else self.texts[row]

    def input_columns(self, chosen: Sequence[int] | None = None) -> list[DataColumn]:
        """The texts, or else the features: all, or the chosen ones. Sparse ones get their zeros."""
        if self.texts is not None:
            return [WordColumn(self.features[0], np.arange(len(self)), self.texts)]
        points = self if chosen is None else self.with_columns(chosen)
        return list(map(feature_column, points.features, points.coordinates.T, points.types, strict=True))

    @property
    def outcome_column(self) -> DataColumn:
        if self.targets is None:
            return WordColumn(self.label_name, self.labels, self.classes)
        return NumberColumn(self.target_name, self.targets)

    @property
    def has_coordinates(self) -> bool:
        """Whether the points are a dense table of numbers, which can be plotted and typed."""
        return self.texts is None and isinstance(self.x, np.ndarray)

    @property
    def coordinates(self) -> Floats:
        return dense(self.x)

    @property
    def outcomes(self) -> np.ndarray:
        """What is to be predicted."""
        return self.labels if self.targets is None else self.targets

    @property
    def outcome_name(self) -> str:
        return self.label_name if self.targets is None else self.target_name

    @property
    def column_names(self) -> tuple[str, ...]:
        """The names of the columns.

        Where points are plotted or typed, the target counts as one more column, after the features.
        """
        return self.features if self.targets is None else (*self.features, self.target_name)

    def column(self, index: int) -> Floats:
        return self.targets if self.targets is not None and index == len(self.features) else self.coordinates[:, index]

    @property
    def training(self) -> Self:
        return self.subset(np.flatnonzero(~self.held_out)) if self.held_out.any() else self

    @cached_property
    def trained_labels(self) -> tuple[int, ...]:
        """The classes that have training points."""
        return tuple(np.flatnonzero(np.bincount(self.labels[~self.held_out])).tolist())

    def rows_of(self, ids: Ints) -> Ints:
        """The rows of those of the ids that are present."""
        rows, found = find_ids(self.ids, ids)
        return rows[found]

    def subset(self, rows: Ints) -> Self:
        texts = None if self.texts is None else tuple(self.texts[row] for row in rows.tolist())
        arrays = {name: getattr(self, name) for name in ROW_FIELDS if name != "texts"}
        return replace(self, texts=texts, **{name: each[rows] for name, each in arrays.items() if each is not None})

    def without(self, rows: Ints) -> Self:
        return self.subset(np.delete(np.arange(len(self)), rows))

    def with_added(
        self,
        inputs: Inputs,
        labels: Ints | int,
        held_out: bool = False,
        targets: Floats | None = None,
        names: np.ndarray | None = None,
    ) -> Self:
        """The dataset with further points, which get new ids."""
        count = count_rows(inputs)
        names = np.full(count, "", object) if names is None else names
        x, texts = (np.empty((count, 0)), inputs) if isinstance(inputs, Sequence) else (inputs, ())
        return replace(
            self,
            x=stacked([self.x, x]),
            labels=np.concatenate([self.labels, np.broadcast_to(labels, count)]),
            ids=np.concatenate([self.ids, self.last_id + 1 + np.arange(count)]),
            texts=None if self.texts is None else (*self.texts, *texts),
            held_out=np.concatenate([self.held_out, np.full(count, held_out)]),
            targets=None if self.targets is None or targets is None else np.concatenate([self.targets, targets]),
            names=None if self.names is None else np.concatenate([self.names, names]),
            weights=None if self.weights is None else np.concatenate([self.weights, np.ones(count)]),
        )

    def with_moved(self, rows: Ints, columns: Sequence[int], values: Floats) -> Self:
        x = self.x
        targets = self.targets
        for index, new in zip(columns, values.T, strict=True):
            if targets is not None and index == len(self.features):
                targets = targets.copy()
                targets[rows] = new
            else:
                x = self.coordinates.copy() if x is self.x else dense(x)
                x[rows, index] = new
        return replace(self, x=x, targets=targets)

    def with_labels(self, rows: Ints, new_labels: Ints | int) -> Self:
        labels = self.labels.copy()
        labels[rows] = new_labels
        return replace(self, labels=labels)

    def with_columns(self, columns: Sequence[int]) -> Self:
        features = tuple(self.features[k] for k in columns)
        types = {name: self.feature_types[name] for name in features if name in self.feature_types}
        return replace(self, x=self.x[:, list(columns)], features=features, feature_types=types)

    def with_classes(self, names: Sequence[str]) -> Self:
        """The dataset with other class names.

        `names` renames the present classes in their order; any further ones are new.
        """
        classes = sorted_classes(names)
        return replace(self, classes=classes, labels=np.array([classes.index(name) for name in names])[self.labels])

    def for_features_of(self, like: Dataset) -> Self:
        """The points with another dataset's columns, and its categories' codes. Any further category comes last."""
        points = self._with_features(like.features, like.has_names)
        if not (points.feature_types or like.feature_types):
            return points
        x = points.coordinates.copy()
        types = dict(like.feature_types)
        for column, (name, own, wanted) in enumerate(zip(like.features, points.types, like.types, strict=True)):
            if (own.is_category, own.is_date) != (wanted.is_category, wanted.is_date):
                raise InputError(f"The column “{name}” is of another type in each: numbers, categories or dates.")
            if own.is_category:
                types[name] = wanted.with_categories(own.categories)
                codes = np.array([types[name].categories.index(category) for category in own.categories])
                rows = np.flatnonzero(~np.isnan(x[:, column]))
                x[rows, column] = codes[x[rows, column].astype(np.int64)]
        return replace(points, x=x, feature_types=types)

    def _with_features(self, features: tuple[str, ...], has_names: bool) -> Self:
        """By name where both sides have names, else by position."""
        if self.features == features:
            return self
        if set(features) <= set(self.features) and has_names == self.has_names:
            return self.with_columns([self.features.index(name) for name in features])
        if not (has_names and self.has_names) and len(features) == len(self.features):
            types = {name: each for name, each in zip(features, self.types, strict=True) if each != PLAIN}
            return replace(self, features=features, feature_types=types)
        wanted = ", ".join(features[:20])
        present = ", ".join(self.features[:20])
        raise InputError(f"The model needs the columns {wanted}, but the points have {present}.")


def _is_in_range(values: Floats, may_have_gaps: bool = False) -> bool:
    low, high = (np.fmin, np.fmax) if may_have_gaps else (np.minimum, np.maximum)
    smallest = low.reduce(values, axis=None, initial=0)
    largest = high.reduce(values, axis=None, initial=0)
    return bool(smallest >= -MAX_COORDINATE and largest <= MAX_COORDINATE)


def count_rows(inputs: Inputs) -> int:
    return len(inputs) if isinstance(inputs, Sequence) else int(inputs.shape[0])


def are_numbers(names: Iterable[str]) -> bool:
    try:
        return all(math.isfinite(float(name)) and "_" not in name for name in names)  # float reads 1_0 as 10
    except ValueError:
        return False


def sorted_classes(names: Iterable[str]) -> tuple[str, ...]:
    """The distinct names in order: as numbers when all are numbers."""
    distinct = sorted(set(names))
    return tuple(sorted(distinct, key=float) if are_numbers(distinct) else distinct)


def find_ids(ascending: Ints, wanted: Ints) -> tuple[Ints, Mask]:
    """Where each wanted id stands among the ascending ones, and whether it is there at all."""
    if len(ascending) == 0:
        return np.zeros(len(wanted), np.int64), np.zeros(len(wanted), np.bool_)
    if len(ascending) == len(wanted) and np.array_equal(ascending, wanted):
        return np.arange(len(wanted)), np.ones(len(wanted), np.bool_)
    indices = np.minimum(np.searchsorted(ascending, wanted), len(ascending) - 1)
    return indices, ascending[indices] == wanted
