"""The picture of a regression: a curve with its tube, or over two features a surface."""

import numpy as np

from core.plot.charts import Chart
from core.plot.contours import trace
from core.plot.field import Grid, sample_field
from core.plot.jumps import along_lines
from core.plot.picture import Picture, on_the_plot
from core.plot.viewport import round_step
from solver.arrays import Floats
from solver.data.dataset import Dataset
from solver.monitor import Monitor
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Fit
from solver.svm.solution import Solution

MAX_ISOLINES = 9


def colour_range(dataset: Dataset) -> tuple[float, float]:
    """The targets that get the first and the last colour."""
    low, high = (float(dataset.outcomes.min()), float(dataset.outcomes.max())) if len(dataset) else (0.0, 0.0)
    room = 0.0 if high - low > 1e-9 * abs(high) + 1e-90 else max(1.0, abs(high))
    return low - room, high + room


def colour_shares(values: Floats, dataset: Dataset) -> Floats:
    """Where each value lies in the colour range, from 0 to 1."""
    low, high = colour_range(dataset)
    return (np.clip(values, low, high) - low) / (high - low)


def fitted_picture(
    fit: Fit, solution: Solution, positions: Floats, chart: Chart, grid: Grid, monitor: Monitor
) -> Picture:
    if chart.varies_with_y:
        low, high = colour_range(solution.dataset)
        step = round_step((high - low) / MAX_ISOLINES)
        levels = tuple((step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)).tolist())
        values = sample_field(chart, fit.machine, grid, positions[fit.surplus == 0], monitor, levels)
        isolines = on_the_plot(trace(values, levels), grid) if fit.half_squared_norm else {}
        return Picture(grid, colour_shares(values, solution.dataset), isolines=isolines)

    # A narrow kernel's peaks stand at the points, and may fall between two pixels.
    peaks = positions[fit.alpha > 0, 0][: 4 * grid.columns]
    xs = np.union1d(grid.xs, peaks[(peaks > grid.xs[0]) & (peaks < grid.xs[-1])])
    heights = _heights(fit.machine, chart, np.column_stack([xs, 0 * xs]), monitor)
    offsets = (0.0, *solution.settings.svm_type.margin_levels)
    curves = {float(np.sign(offset)): _pieces(np.column_stack([xs, heights + offset])) for offset in offsets}
    rows = np.flatnonzero(fit.slack > 0)
    ends = positions[rows] - np.outer(fit.signs[rows] * fit.slack[rows], (0, 1))
    return Picture(grid, curves=curves, slack=np.stack([positions[rows], ends], axis=1), slack_signs=fit.signs[rows])


def _pieces(curve: Floats) -> list[Floats]:
    """The stretches between the gaps."""
    edges = np.flatnonzero(np.diff(~np.isnan(curve[:, 1]), prepend=False, append=False))
    return [curve[start:end] for start, end in edges.reshape(-1, 2) if end - start > 1]


def _heights(machine: DecisionFunction, chart: Chart, line: Floats, monitor: Monitor) -> Floats:
    """f along the line, with NaN where the curve has a gap."""
    if not machine.kernel.is_continuous:
        return np.asarray(along_lines(lambda xy: chart.values(machine, xy, monitor), line[None], machine.tie)[0])
    with np.errstate(over="ignore", invalid="ignore"):
        return np.nan_to_num(chart.values(machine, line, monitor)).clip(-1e150, 1e150)
