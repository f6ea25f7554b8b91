"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ), computed a tile at a time unless it is asked to be stored."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Rows, SparseRows, count_of, rows_where
from solver.kernels.functions import Kernel, Linear
from solver.kernels.radial import MANY_COLUMNS
from solver.monitor import Monitor
from solver.qp.problem import DenseMatrix
from solver.rows import picked
from solver.threads import map_on_threads

# A tile of this many entries stays in the processor's cache.
TILE = 65_536
# With many columns, BLAS needs this many rows on each side of a product to reach its speed.
PANEL = 256
# Each thread must get the work of this many entries in the plane, or starting it would cost more than it saves.
ENTRIES_PER_THREAD = 1_000_000
# Tiles are handed to the threads in about this many runs, so that all end together.
RUNS = 32
MAX_STORED_VALUES = 36_000_000
# Up to this many, a product of explicit features is quicker than the kernel's formula.
NARROW = 32


def _tile_height(points: Rows, width: int) -> int:
    if not isinstance(points, np.ndarray):
        return max(16, 16 * TILE // max(width, 1))  # a sparse product has a large fixed cost
    return max(min(max(points.shape[1], 16), PANEL), TILE // max(width, 1))


def _tiles(start: int, stop: int, height: int) -> list[slice]:
    return [slice(top, min(top + height, stop)) for top in range(start, stop, height)]


def _threads_for(entries: int, columns: int) -> int:
    return entries * (1 + columns // MANY_COLUMNS) // ENTRIES_PER_THREAD


def _share_out(work: Callable[[list[slice]], None], tiles: list[slice], threads: int) -> None:
    """Each call gets a run of tiles. The tiles are the same on any number of cores, and so are the digits."""
    if threads <= 1:
        work(tiles)
        return
    length = max(1, len(tiles) // RUNS)
    map_on_threads(work, [tiles[first : first + length] for first in range(0, len(tiles), length)], threads)


def expand(kernel: Kernel, points: Rows, vectors: Rows, coefficients: Floats, monitor: Monitor) -> Floats:
    """Σⱼ coefficientsⱼ K(point, vectorsⱼ) at each point."""
    count, columns = points.shape
    sums = np.empty(count)
    height = _tile_height(points, len(coefficients))
    fill = kernel.filler(vectors)

    def add_up(tiles: list[slice]) -> None:
        buffer = np.empty((min(height, count), len(coefficients)))
        for tile in tiles:
            monitor.check()
            values = buffer[: tile.stop - tile.start]
            fill(points[tile], values)
            np.dot(values, coefficients, out=sums[tile])

    _share_out(add_up, _tiles(0, count, height), _threads_for(count * len(coefficients), columns))
    return sums


def symmetric_matrix(kernel: Kernel, x: Rows, monitor: Monitor) -> Floats:
    """K of all pairs of rows. With few columns, computing a value is as quick as copying it across the diagonal."""
    count, columns = x.shape
    if columns >= MANY_COLUMNS and count > 2 * PANEL:
        return _mirrored_matrix(kernel, x, monitor)
    values = np.empty((count, count))
    fill = kernel.filler(x.copy())

    def fill_rows(tiles: list[slice]) -> None:
        for tile in tiles:
            monitor.check()
            fill(x[tile], values[tile])

    _share_out(fill_rows, _tiles(0, count, _tile_height(x, count)), _threads_for(count**2, columns))
    return values


def _mirrored_matrix(kernel: Kernel, x: Rows, monitor: Monitor) -> Floats:
    """One triangle is computed, a panel of columns at a time."""
    count, columns = x.shape
    values = np.empty((count, count))

    def fill_panel(panel: slice) -> None:
        fill = kernel.filler(x[panel].copy())
        height = _tile_height(x, PANEL)
        buffer = np.empty((min(height, count), panel.stop - panel.start))
        for tile in _tiles(panel.start, count, height):
            monitor.check()
            own = buffer[: tile.stop - tile.start]
            fill(x[tile], own)
            values[panel, tile] = own.T
            values[tile, panel] = own

    map_on_threads(fill_panel, _tiles(0, count, PANEL), _threads_for(count**2 // 2, columns))
    return values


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
        return symmetric_matrix(kernel, x, monitor)
