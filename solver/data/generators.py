"""Seeded two-class shapes in the plane. A new one is a function and a line in GENERATORS."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Ints
from solver.data.dataset import Dataset
from solver.svm.settings import Settings

MAX_POINTS = 200_000

Shape = Callable[[int, np.random.Generator], tuple[Floats, Ints]]


@dataclass(frozen=True)
class Generator:
    """`noise` is the usual deviation of the Gaussian scatter added to the shape; `settings` suit the shape."""

    title: str
    shape: Shape
    noise: float
    settings: Settings

    def make(self, count: int, noise: float, seed: int) -> Dataset:
        rng = np.random.default_rng(seed)
        x, labels = self.shape(count, rng)
        return Dataset(np.round(x + noise * rng.normal(size=x.shape), 4), labels, np.arange(1, count + 1))


def _centres(labels: Ints, distance: float) -> tuple[Floats, Ints]:
    return np.outer(labels - 0.5, (0.8 * distance, 0.6 * distance)), labels


def _blobs(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    return _centres(np.arange(count) % 2, 4.0)


def _overlap(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    return _centres(np.arange(count) % 2, 2.2)


def _imbalance(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    return _centres((np.arange(count) % 10 == 1).astype(np.int64), 2.2)


def _outlier(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    x, labels = _blobs(count, rng)
    x[-1] = (1 - 2 * labels[-1]) * np.array([2.8, 0.2])
    return x, labels


def _round(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _moons(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    labels = np.arange(count) % 2
    arc = _round(rng.uniform(0, np.pi, count))
    return np.where(labels[:, None], (1, 0.5) - arc, arc), labels


def _circles(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    labels = np.arange(count) % 2
    return _round(rng.uniform(0, 2 * np.pi, count)) * (2 - labels[:, None]), labels


def _xor(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    corners = np.array([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)])
    return corners[np.arange(count) % 4], np.arange(count) % 2


def _spirals(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    labels = np.arange(count) % 2
    turned = 3 * np.pi * np.sqrt(rng.uniform(0.01, 1, count))
    return _round(turned + np.pi * labels) * turned[:, None] / np.pi, labels


def _rbf(gamma: float, c: float) -> Settings:
    return Settings.of("rbf", c=c).with_gamma(gamma)


GENERATORS = {
    "blobs": Generator("Blobs", _blobs, 0.5, Settings()),
    "overlap": Generator("Overlap", _overlap, 0.9, Settings()),
    "moons": Generator("Moons", _moons, 0.2, _rbf(1, 10)),
    "circles": Generator("Circles", _circles, 0.2, _rbf(0.5, 10)),
    "xor": Generator("XOR", _xor, 0.45, Settings.of("poly", degree=2).with_gamma(1)),
    "spirals": Generator("Spirals", _spirals, 0.1, _rbf(1.5, 10)),
    "imbalance": Generator("Imbalance", _imbalance, 0.9, Settings()),
    "outlier": Generator("An outlier", _outlier, 0.5, Settings()),
}
