"""f on a grid over the viewport."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.plot.charts import Chart, grid_points
from core.plot.jumps import jumps_between
from core.plot.viewport import Bounds, Viewport
from solver.arrays import Floats, Mask
from solver.monitor import Monitor
from solver.svm.decision_function import DecisionFunction

LEVELS = (-1.0, 0.0, 1.0)
HALVINGS = 3
MAX_VALUE = 1e300


@dataclass(frozen=True)
class Grid:
    """Nodes from corner to corner of the viewport, row 0 at the top. Each count can be halved HALVINGS times."""

    viewport: Viewport
    columns: int
    rows: int

    @classmethod
    def over(cls, viewport: Viewport, spacing: float, varies_with_y: bool) -> Self:
        """A grid that covers the viewport. `spacing` is in pixels."""
        block = 2**HALVINGS
        columns, rows = (block * math.ceil(side / spacing / block) + 1 for side in (viewport.width, viewport.height))
        return cls(viewport, columns, rows if varies_with_y else 2)

    @property
    def xs(self) -> Floats:
        return np.linspace(self.viewport.bounds.left, self.viewport.bounds.right, self.columns)

    @property
    def ys(self) -> Floats:
        return np.linspace(self.viewport.bounds.top, self.viewport.bounds.bottom, self.rows)

    @property
    def cell(self) -> Floats:
        """The distance between nodes along each axis, in pixels."""
        return np.array([self.viewport.width / (self.columns - 1), self.viewport.height / (self.rows - 1)])

    @property
    def cell_bounds(self) -> Bounds:
        """The bounds of an image with a pixel centred on each node."""
        corners = np.array([(-0.5, -0.5), (self.columns - 0.5, self.rows - 0.5)])
        (left, top), (right, bottom) = self.from_nodes(corners).tolist()
        return Bounds(left, right, bottom, top)

    def to_nodes(self, points: Floats) -> Floats:
        """Convert points of the plot to (column, row), with fractions."""
        return self.viewport.to_pixels(points) / self.cell

    def from_nodes(self, nodes: Floats) -> Floats:
        return self.viewport.from_pixels(nodes * self.cell)


def sample_field(
    chart: Chart,
    machine: DecisionFunction,
    grid: Grid,
    peaks: Floats,
    monitor: Monitor,
    levels: tuple[float, ...] = LEVELS,
) -> Floats:
    """f at each node of the grid, as (rows, columns). It is NaN where f has no value, and where it jumps over a level.

    `peaks` are points where f may have a feature too small for a coarse grid to see.
    """
    xs = grid.xs
    ys = grid.ys
    with np.errstate(over="ignore", invalid="ignore"):
        if not chart.varies_with_y:
            values = np.tile(chart.values(machine, grid_points(xs, ys[:1]), monitor), (grid.rows, 1))
        elif (quick := chart.quick_grid(machine, xs, ys, monitor)) is not None:
            values = quick
        else:
            values = _adaptive(chart, machine, grid, peaks, monitor, levels)
        if not machine.kernel.is_continuous:
            _blank_jumps(values, chart, machine, grid, monitor, levels)
        elif not np.isfinite(values.sum()):
            values = np.nan_to_num(values, posinf=MAX_VALUE, neginf=-MAX_VALUE)
    return values


def _bands(values: Floats, levels: tuple[float, ...]) -> np.ndarray:
    """How many levels each value lies above; −1 for NaN."""
    return sum(((values > level).astype(np.int8) for level in levels), -np.isnan(values).astype(np.int8))


def _blank_jumps(
    values: Floats, chart: Chart, machine: DecisionFunction, grid: Grid, monitor: Monitor, levels: tuple[float, ...]
) -> None:
    """Put NaN on both sides of each jump over a level, so that no curve is traced along a pole."""
    bands = _bands(values, levels)
    for axis, step in enumerate([(0, 1), (1, 0)]):
        firsts = np.column_stack(np.nonzero(np.diff(bands, axis=axis))[::-1])
        pairs = np.stack([firsts, firsts + step])
        pairs = pairs[:, (bands[pairs[..., 1], pairs[..., 0]] >= 0).all(axis=0)]
        starts, ends = np.stack([grid.xs[pairs[..., 0]], grid.ys[pairs[..., 1]]], axis=-1)
        is_jump = jumps_between(lambda points: chart.values(machine, points, monitor), starts, ends, machine.tie)
        values[pairs[:, is_jump, 1], pairs[:, is_jump, 0]] = np.nan


def _adaptive(
    chart: Chart, machine: DecisionFunction, grid: Grid, peaks: Floats, monitor: Monitor, levels: tuple[float, ...]
) -> Floats:
    """Halve a coarse grid again and again: exactly near a level or a peak, and by interpolation elsewhere."""
    xs = grid.xs
    ys = grid.ys
    stride = 2**HALVINGS
    nodes = grid.to_nodes(peaks[grid.viewport.contains(grid.viewport.to_pixels(peaks))])
    values = chart.values(machine, grid_points(xs[::stride], ys[::stride]), monitor).reshape(len(ys[::stride]), -1)
    is_exact = np.ones(values.shape, np.bool_)
    while stride > 1:
        bands = _bands(values, levels)
        is_wanted = _dilated(bands, np.maximum) != _dilated(bands, np.minimum)
        columns, rows = np.rint(nodes / stride).astype(np.int64).T
        is_wanted[rows, columns] = True
        stride //= 2
        values = _doubled(values)
        was_exact = is_exact
        is_exact = np.zeros(values.shape, np.bool_)
        is_exact[::2, ::2] = was_exact
        is_due: Mask = (_doubled(is_wanted.astype(np.float32)) > 0) & ~is_exact
        rows, columns = np.nonzero(is_due)
        values[is_due] = chart.values(machine, np.column_stack([xs[columns * stride], ys[rows * stride]]), monitor)
        is_exact |= is_due
    return values


def _dilated(values: np.ndarray, choose: np.ufunc) -> np.ndarray:
    """The choice among each node and its eight neighbours."""
    padded = np.pad(values, 1, mode="edge")
    along_x = choose(choose(padded[:, :-2], padded[:, 1:-1]), padded[:, 2:])
    return np.asarray(choose(choose(along_x[:-2], along_x[1:-1]), along_x[2:]))


def _doubled(values: np.ndarray) -> np.ndarray:
    """With a node halfway between any two."""
    doubled = np.empty((2 * values.shape[0] - 1, 2 * values.shape[1] - 1), values.dtype)
    doubled[::2, ::2] = values
    doubled[::2, 1::2] = (values[:, :-1] + values[:, 1:]) / 2
    doubled[1::2] = (doubled[:-2:2] + doubled[2::2]) / 2
    return doubled
