"""The kernel matrix of a set of points, computed a tile at a time unless it is asked to be stored."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.kernels import Kernel
from solver.monitor import Monitor

# A tile of this many entries stays in the processor's cache.
TILE = 32_768
MOST_STORED_VALUES = 25_000_000


def _tiles(points: Rows, width: int, monitor: Monitor) -> Iterator[slice]:
    # A sparse product has a large fixed cost.
    height = max(16, TILE * (1 if isinstance(points, np.ndarray) else 32) // max(width, 1))
    for start in range(0, points.shape[0], height):
        monitor.check()
        yield slice(start, start + height)


def expand(kernel: Kernel, points: Rows, vectors: Rows, coefficients: Floats, monitor: Monitor) -> Floats:
    """Σⱼ coefficientsⱼ K(point, vectorsⱼ) at each point."""
    sums = np.empty(points.shape[0])
    vectors = np.asfortranarray(vectors) if isinstance(vectors, np.ndarray) else vectors
    for tile in _tiles(points, len(coefficients), monitor):
        sums[tile] = kernel.matrix(points[tile], vectors) @ coefficients
    return sums


@dataclass(frozen=True)
class Gram:
    """signsᵢ signsⱼ K(xᵢ, xⱼ). `features` is φ(x) where that is short.

    A stored matrix has K, without the signs, in the rows and columns `places` of `values`.
    """

    kernel: Kernel
    x: Rows
    signs: Floats
    features: Rows | None
    values: Floats | None = None
    places: Ints | None = None

    @classmethod
    def of(cls, kernel: Kernel, x: Rows) -> Self:
        with np.errstate(over="ignore", invalid="ignore"):
            features = kernel.features(x)
        return cls(kernel, x, np.ones(x.shape[0]), features)

    @cached_property
    def lengths(self) -> Floats:
        with np.errstate(over="ignore"):
            return self.kernel.lengths(self.x)

    def stored(self, monitor: Monitor) -> Self:
        """The same matrix for many solves: its values are computed once and kept, where that pays and they fit."""
        count = len(self.signs)
        if self.values is not None or isinstance(self.features, np.ndarray) or count**2 > MOST_STORED_VALUES:
            return self
        return replace(self, values=self._unsigned(monitor), places=np.arange(count))

    def subset(self, rows: Ints) -> Self:
        features = None if self.features is None else self.features[rows]
        places = None if self.places is None else self.places[rows]
        return replace(self, x=self.x[rows], signs=self.signs[rows], features=features, places=places)

    def dense(self, monitor: Monitor) -> Floats:
        values = self._unsigned(monitor)
        if (self.signs < 0).any():
            values *= self.signs
            values *= self.signs[:, None]
        return values

    def times(self, vector: Floats, monitor: Monitor, rows: Ints | None = None) -> Floats:
        wanted = self if rows is None else self.subset(rows)
        used = np.flatnonzero(vector)
        coefficients = vector[used] * self.signs[used]
        if self.features is not None and wanted.features is not None:
            return np.asarray(wanted.signs * (wanted.features @ (coefficients @ self.features[used])))
        if self.values is not None and self.places is not None:
            sums = np.zeros(len(self.values))
            for tile in _tiles(self.values[: len(used)], len(sums), monitor):
                sums += coefficients[tile] @ self.values[self.places[used[tile]]]
            return np.asarray(wanted.signs * sums[wanted.places])
        return wanted.signs * expand(self.kernel, wanted.x, self.x[used], coefficients, monitor)

    def _unsigned(self, monitor: Monitor) -> Floats:
        if self.values is not None and self.places is not None:
            return self.values[np.ix_(self.places, self.places)]
        values = np.empty((len(self.signs), len(self.signs)))
        for tile in _tiles(self.x, len(values), monitor):
            values[tile] = self.kernel.matrix(self.x[tile], self.x)
        return values
