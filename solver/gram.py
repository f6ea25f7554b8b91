"""The kernel matrix of a set of points, computed a tile at a time and never stored whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints
from solver.kernels import Kernel
from solver.monitor import Monitor

# A tile of this many entries stays in the processor's cache.
TILE = 32_768


def _tiles(count: int, width: int, monitor: Monitor) -> Iterator[slice]:
    height = max(16, TILE // max(width, 1))
    for start in range(0, count, height):
        monitor.check()
        yield slice(start, start + height)


def expand(kernel: Kernel, points: Floats, vectors: Floats, coefficients: Floats, monitor: Monitor) -> Floats:
    """Σⱼ coefficientsⱼ K(point, vectorsⱼ) at each point."""
    sums = np.empty(len(points))
    vectors = np.asfortranarray(vectors)
    for tile in _tiles(len(points), len(vectors), monitor):
        sums[tile] = kernel.matrix(points[tile], vectors) @ coefficients
    return sums


@dataclass(frozen=True)
class Gram:
    """signsᵢ signsⱼ K(xᵢ, xⱼ). `features` is φ(x) where that is short."""

    kernel: Kernel
    x: Floats
    signs: Floats
    features: Floats | None

    @classmethod
    def of(cls, kernel: Kernel, x: Floats) -> Self:
        with np.errstate(over="ignore", invalid="ignore"):
            features = kernel.features(x)
        return cls(kernel, x, np.ones(len(x)), features)

    @cached_property
    def lengths(self) -> Floats:
        with np.errstate(over="ignore"):
            return self.kernel.lengths(self.x)

    def subset(self, rows: Ints) -> Self:
        features = None if self.features is None else self.features[rows]
        return replace(self, x=self.x[rows], signs=self.signs[rows], features=features)

    def dense(self, monitor: Monitor) -> Floats:
        values = np.empty((len(self.x), len(self.x)))
        for tile in _tiles(len(self.x), len(self.x), monitor):
            values[tile] = self.kernel.matrix(self.x[tile], self.x)
        if (self.signs < 0).any():
            values *= self.signs
            values *= self.signs[:, None]
        return values

    def times(self, vector: Floats, monitor: Monitor, rows: Ints | None = None) -> Floats:
        wanted = slice(None) if rows is None else rows
        used = np.flatnonzero(vector)
        coefficients = vector[used] * self.signs[used]
        if self.features is not None:
            return self.signs[wanted] * (self.features[wanted] @ (coefficients @ self.features[used]))
        return self.signs[wanted] * expand(self.kernel, self.x[wanted], self.x[used], coefficients, monitor)
