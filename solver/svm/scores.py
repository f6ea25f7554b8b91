"""How good a classifier's predictions are, from its confusion matrix."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints

# Classes are far from even when the largest has this many times the points of the smallest.
UNEVEN = 3


@dataclass(frozen=True, eq=False)
class Confusion:
    """`counts` has the true class down, and the predicted one across.

    The arrays have an entry for each class, which is NaN where it would divide by zero.
    """

    counts: Ints

    @classmethod
    def of(cls, labels: Ints, predictions: Ints, classes: int = 0) -> Self:
        size = max(classes, 1 + int(labels.max(initial=0)), 1 + int(predictions.max(initial=0)))
        return cls(np.bincount(labels * size + predictions, minlength=size**2).reshape(size, size))

    @property
    def sizes(self) -> Ints:
        """How many points each class has."""
        return np.asarray(self.counts.sum(axis=1))

    @property
    def precision(self) -> Floats:
        """Of the points predicted as the class, the share that have it."""
        return self._hits_over(self.counts.sum(axis=0))

    @property
    def recall(self) -> Floats:
        """Of the points that have the class, the share predicted as it."""
        return self._hits_over(self.sizes)

    @property
    def f1(self) -> Floats:
        return 2 * self._hits_over(self.sizes + self.counts.sum(axis=0))

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have points."""
        return float(np.nanmean(self.recall))

    @property
    def overall_f1(self) -> float:
        """Of two classes the rarer one's F1, or the later one's if they are even. Of more, the mean."""
        present = np.flatnonzero(self.sizes)[::-1]
        return float(self.f1[present[self.sizes[present].argmin()]] if len(present) == 2 else np.nanmean(self.f1))

    def _hits_over(self, totals: Ints) -> Floats:
        return np.asarray(np.divide(self.counts.diagonal(), totals, out=np.full(len(totals), np.nan), where=totals > 0))


def imbalance(labels: Ints) -> float:
    """The largest class's size over the smallest one's."""
    sizes = np.bincount(labels)
    return float(sizes.max() / sizes[sizes > 0].min()) if len(labels) else 1.0
