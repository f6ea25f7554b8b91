"""Inputs that nothing was tuned to."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from solver.data.dataset import Dataset
from solver.data.generators import GENERATORS

LARGE = 100_000


def _small() -> Dataset:
    return GENERATORS["circles"].make(200, 0.3, seed=11)


def _sorted() -> Dataset:
    points = GENERATORS["overlap"].make(LARGE, 0.8, seed=12)
    order = np.argsort(points.labels, kind="stable")
    return replace(points, x=points.x[order], labels=points.labels[order])


def _imbalanced() -> Dataset:
    rng = np.random.default_rng(13)
    labels = (np.arange(LARGE) % 200 == 0).astype(np.int64)
    return Dataset(rng.normal(size=(LARGE, 2)) + 2.5 * labels[:, None], labels, np.arange(1, LARGE + 1))


def _duplicates() -> Dataset:
    points = GENERATORS["overlap"].make(LARGE, 0.9, seed=14)
    return replace(points, x=np.round(2 * points.coordinates) / 2)


def _ten_classes() -> Dataset:
    rng = np.random.default_rng(15)
    labels = np.arange(LARGE // 5) % 10
    x = 4 * np.column_stack([np.cos(0.2 * np.pi * labels), np.sin(0.2 * np.pi * labels)])
    return Dataset(x + 0.6 * rng.normal(size=x.shape), labels, np.arange(1, len(x) + 1), tuple("abcdefghij"))


def _many_features() -> Dataset:
    rng = np.random.default_rng(16)
    signs = np.resize([1.0, -1.0], LARGE // 10)
    return Dataset.of_signs(rng.normal(size=(len(signs), 100)) + 0.15 * signs[:, None], signs)


INPUTS: dict[str, Callable[[], Dataset]] = {
    "200 points": _small,
    "100,000 sorted by class": _sorted,
    "100,000, 1 in 200 positive": _imbalanced,
    "100,000 in 200 places": _duplicates,
    "20,000 in ten classes": _ten_classes,
    "10,000 × 100 features": _many_features,
}
