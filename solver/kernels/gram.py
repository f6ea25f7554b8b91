"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ), computed a tile at a time unless it is asked to be stored."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Rows, SparseRows, count_of, rows_where
from solver.kernels.functions import Kernel, Linear
from solver.monitor import Monitor
from solver.qp.problem import DenseMatrix
from solver.rows import picked

# A tile of this many entries stays in the processor's cache.
TILE = 65_536
MAX_STORED_VALUES = 25_000_000
# Up to this many, a product of explicit features is quicker than the kernel's formula.
NARROW = 32


def _tile_height(points: Rows, width: int) -> int:
    # A sparse product has a large fixed cost.
    return max(16, TILE * (1 if isinstance(points, np.ndarray) else 16) // max(width, 1))


def _tiles(count: int, height: int, monitor: Monitor) -> Iterator[slice]:
    for start in range(0, count, height):
        monitor.check()
        yield slice(start, start + height)


def expand(kernel: Kernel, points: Rows, vectors: Rows, coefficients: Floats, monitor: Monitor) -> Floats:
    """Σⱼ coefficientsⱼ K(point, vectorsⱼ) at each point."""
    sums = np.empty(points.shape[0])
    height = _tile_height(points, len(coefficients))
    fill = kernel.filler(vectors)
    buffer = np.empty((min(height, len(sums)), len(coefficients)))
    for tile in _tiles(len(sums), height, monitor):
        values = buffer[: len(sums[tile])]
        fill(points[tile], values)
        np.dot(values, coefficients, out=sums[tile])
    return sums


@dataclass(frozen=True)
class Gram:
    """signsᵢ signsⱼ K(xᵢ, xⱼ). `features` is φ(x) where that is short, and `kept` is K itself if it is stored."""

    kernel: Kernel
    x: Rows
    signs: Floats
    features: Rows | None
    lengths: Floats
    kept: DenseMatrix | None = None

    @classmethod
    def of(cls, kernel: Kernel, x: Rows) -> Self:
        with np.errstate(over="ignore", invalid="ignore"):
            features = kernel.features(x)
            lengths = kernel.lengths(x)
        features = np.ascontiguousarray(features) if isinstance(features, np.ndarray) else features
        return cls(kernel, x, np.ones(x.shape[0]), features, lengths)

    @property
    def sparse_factor(self) -> SparseRows | None:
        if self.features is None or isinstance(self.features, np.ndarray):
            return None
        return type(self.features)(self.features * self.signs[:, None]) if count_of(self.signs < 0) else self.features

    def stored(self, monitor: Monitor) -> Self:
        """The same matrix for many solves: its values are computed once and kept, where that pays and they fit."""
        if isinstance(self.features, np.ndarray) or len(self.signs) ** 2 > MAX_STORED_VALUES:
            return self
        return replace(self, kept=DenseMatrix(self._unsigned(monitor)))

    def subset(self, rows: Ints) -> Self:
        x = picked(self.x, rows)
        features = x if self.features is self.x else None if self.features is None else picked(self.features, rows)
        return type(self)(
            self.kernel, x, self.signs[rows], features, self.lengths[rows], self.kept and self.kept.subset(rows)
        )

    def dense(self, monitor: Monitor) -> Floats:
        values = self._unsigned(monitor)
        if count_of(self.signs < 0):
            values = values * self.signs
            values *= self.signs[:, None]
        return values

    def times(self, vector: Floats, monitor: Monitor, rows: Ints | None = None) -> Floats:
        signs = self.signs if rows is None else self.signs[rows]
        vector = vector * self.signs
        if self.kept and self._is_worth_reading(len(signs)):
            return signs * self.kept.times(vector, monitor, rows)
        x = self.x if self.features is None else self.features
        used = rows_where(vector != 0)
        if len(used) == 0:
            return np.zeros(len(signs))
        points = x if rows is None else picked(x, rows)
        terms = picked(x, used), vector[used]
        if self.features is not None:
            return np.asarray(signs * (points @ (terms[1] @ terms[0])))
        sums = self.kernel.quick_sums(points, *terms, monitor)
        return signs * (expand(self.kernel, points, *terms, monitor) if sums is None else sums)

    def _is_worth_reading(self, width: int) -> bool:
        """A few scattered columns take as long to read as whole rows, and with few inputs are quicker to compute."""
        return self.kept is not None and width * (1 + self.x.shape[1] / 6) >= len(self.kept.values)

    def _unsigned(self, monitor: Monitor) -> Floats:
        if self.kept and self._is_worth_reading(len(self.signs)):
            return self.kept.dense(monitor)
        is_narrow = self.features is not None and self.features.shape[1] <= NARROW
        kernel, x = (Linear(), self.features) if is_narrow and self.features is not None else (self.kernel, self.x)
        values = np.empty((len(self.signs), len(self.signs)))
        fill = kernel.filler(x.copy())
        for tile in _tiles(len(values), _tile_height(x, len(values)), monitor):
            fill(x[tile], values[tile])
        return values
