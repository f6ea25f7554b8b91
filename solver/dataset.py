"""Labelled points as a frozen value: every edit returns a new Dataset."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Mask, Rows, stored_values
from solver.errors import InputError

MAX_CLASSES = 30
# Squares and their sums must stay far from overflow.
MAX_COORDINATE = 1e100


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points in their original units.

    `x` is (n, d). `labels` is (n,), and indexes `classes`. `ids` is (n,) and ascending: a point's row
    number in its file, or the number it got when added. No id is used twice, even after a deletion.
    `has_names` is false when the feature names were made up, for a file with no header.

    To learn from words, `texts` has each point's text, `features` is their column's name, and `x` is (n, 0).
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

    def __post_init__(self) -> None:
        if not np.abs(stored_values(self.x)).max(initial=0) <= MAX_COORDINATE:
            raise InputError(f"Every coordinate must be a number between −{MAX_COORDINATE:g} and {MAX_COORDINATE:g}.")
        object.__setattr__(self, "last_id", max(self.last_id, int(self.ids.max(initial=0))))
        for array in (stored_values(self.x), self.labels, self.ids):
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, ids: Ints) -> Ints:
        """The rows of those of the ids that are present."""
        rows, found = find_ids(self.ids, ids)
        return rows[found]

    def columns_for(self, features: tuple[str, ...], has_names: bool) -> Floats:
        """Another model's features: by name where both sides have names, else by position."""
        if has_names and self.has_names and set(features) <= set(self.features):
            return self.x[:, [self.features.index(name) for name in features]]
        if not (has_names and self.has_names) and len(features) == len(self.features):
            return self.x
        raise InputError(f"The model needs {', '.join(features)}, but the points have {', '.join(self.features)}.")

    def with_added(self, x: Floats, labels: Ints | int) -> Self:
        return replace(
            self,
            x=np.concatenate([self.x, x]),
            labels=np.concatenate([self.labels, np.broadcast_to(labels, len(x))]),
            ids=np.concatenate([self.ids, self.last_id + 1 + np.arange(len(x))]),
        )

    def without(self, rows: Ints) -> Self:
        x, labels, ids = (np.delete(array, rows, axis=0) for array in (self.x, self.labels, self.ids))
        return replace(self, x=x, labels=labels, ids=ids)

    def with_moved(self, rows: Ints, positions: Floats) -> Self:
        x = self.x.copy()
        x[rows] = positions
        return replace(self, x=x)

    def with_labels(self, rows: Ints, new_labels: Ints | int) -> Self:
        labels = self.labels.copy()
        labels[rows] = new_labels
        return replace(self, labels=labels)


def find_ids(ascending: Ints, wanted: Ints) -> tuple[Ints, Mask]:
    """Where each wanted id stands among the ascending ones, and whether it is there at all."""
    if len(ascending) == 0:
        return np.zeros(len(wanted), np.int64), np.zeros(len(wanted), np.bool_)
    places = np.minimum(np.searchsorted(ascending, wanted), len(ascending) - 1)
    return places, ascending[places] == wanted
