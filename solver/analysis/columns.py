"""Chooses the two columns to show first: ranked by between-class variance, then by linear discriminant analysis."""

from itertools import combinations

import numpy as np

from solver.arrays import Floats, Ints
from solver.preprocessing.gaps import GapFilling

MAX_ROWS = 5000
MAX_CANDIDATES = 6
FEW_VALUES = 8


def most_telling_columns(x: Floats, labels: Ints) -> tuple[int, int]:
    """Among the columns whose variance the classes explain best, the two that tell them apart best."""
    stride = 1 + len(x) // MAX_ROWS
    x = x[::stride]
    has_gaps = np.ravel(np.isnan(x).any(axis=0))
    x = np.asarray(GapFilling.fitted(x, [False] * x.shape[1]).apply(x)) if has_gaps.any() else x
    x = x - x.mean(axis=0)
    _, labels = np.unique(labels[::stride], return_inverse=True)
    candidates = np.argsort(-_explained_shares(x, labels), kind="stable")[: 3 * MAX_CANDIDATES].tolist()
    # Columns of a few codes would pile the points up in a few places.
    varied = [column for column in candidates if len(np.unique(x[:, column])) > FEW_VALUES]
    # A point with a gap in either could not be plotted.
    whole = [column for column in varied if not has_gaps[column]]
    varied = whole if len(whole) >= 2 else varied
    candidates = sorted((varied if len(varied) >= 2 else candidates)[:MAX_CANDIDATES])
    return max(combinations(candidates, 2), key=lambda columns: _discriminant_accuracy(x[:, columns], labels))


def _discriminant_accuracy(x: Floats, labels: Ints) -> float:
    """Of the nearest class mean, with distances measured against the scatter within the classes."""
    x = x / np.maximum(np.abs(x).max(axis=0), np.finfo(float).tiny)
    means = np.array([x[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    scatter = x - means[labels]
    discriminants = np.linalg.solve(scatter.T @ scatter + 1e-9 * np.eye(2), means.T)
    return float(((x @ discriminants - 0.5 * (means.T * discriminants).sum(axis=0)).argmax(axis=1) == labels).mean())


def _explained_shares(centred: Floats, labels: Ints) -> Floats:
    between = sum((labels == label).sum() * centred[labels == label].mean(axis=0) ** 2 for label in np.unique(labels))
    return np.asarray(between / np.maximum((centred**2).sum(axis=0), np.finfo(float).tiny))


def heaviest(weights: Floats, count: int) -> list[int]:
    """The indices of the largest positive weights, largest first."""
    positive = np.flatnonzero(weights > 1e-12 * np.abs(weights).max(initial=0))
    indices: list[int] = positive[np.argsort(-weights[positive], kind="stable")[:count]].tolist()
    return indices
