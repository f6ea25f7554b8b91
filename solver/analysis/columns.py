"""Which of many columns to show first."""

import numpy as np

from solver.arrays import Floats, Ints

MOST_ROWS = 5000


def most_telling_columns(x: Floats, labels: Ints) -> tuple[int, int]:
    """The column whose variance the classes explain best, and the one that does so once the first is taken out."""
    stride = 1 + len(x) // MOST_ROWS
    x, labels = x[::stride] - x[::stride].mean(axis=0), labels[::stride]
    shares = _explained_shares(x, labels)
    first = int(shares.argmax())
    along = x[:, first] / (np.linalg.norm(x[:, first]) or 1.0)
    rest = x - np.outer(along, along @ x)
    is_independent = (rest**2).sum(axis=0) > 1e-12 * (x**2).sum(axis=0)
    shares = np.where(is_independent, _explained_shares(rest, labels), -1.0)
    shares[first] = -2
    second = int(shares.argmax())
    return min(first, second), max(first, second)


def _explained_shares(centred: Floats, labels: Ints) -> Floats:
    between = sum((labels == label).sum() * centred[labels == label].mean(axis=0) ** 2 for label in np.unique(labels))
    return np.asarray(between / np.maximum((centred**2).sum(axis=0), np.finfo(float).tiny))


def heaviest(weights: Floats, count: int) -> list[int]:
    """The places of the largest positive weights, largest first."""
    positive = np.flatnonzero(weights > 1e-12 * np.abs(weights).max(initial=0))
    places: list[int] = positive[np.argsort(-weights[positive], kind="stable")[:count]].tolist()
    return places
