"""From a solution to its picture."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.plot.charts import Chart, MarginChart, NumberLine, Plane
from core.plot.contours import nearest_on, pin, simplified, trace
from core.plot.field import LEVELS, Grid, sample_field
from core.plot.fitted import fitted_picture
from core.plot.hulls import convex_hull, deciding_points
from core.plot.picture import NO_WINNER, Picture, on_the_plot
from core.plot.viewport import Viewport
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.svm.decision_function import DecisionFunction, cast_votes, winners
from solver.svm.fit import Fit, SubproblemSolution
from solver.svm.model import Model
from solver.svm.solution import Solution
from solver.svm.types import SvmType

DRAFT_SPACING = 4.0
# Nodes times machines. Beyond it the vote gets a coarser grid, between whose nodes the curves are interpolated.
MAX_VOTES = 50_000_000
NEGLIGIBLE_CHANGE = 1e-9

Levels = Callable[[Floats], tuple[float, ...]]


def picture_of(
    solution: Solution,
    classes: tuple[int, int] | None,
    chart: Chart,
    viewport: Viewport,
    spacing: float | None,
    monitor: Monitor,
    with_slack: bool = True,
) -> Picture:
    """The field, curves and slack of one pair of classes.

    `classes` is None for the vote. `spacing` is the grid's, in pixels, or None for a quick draft.
    """
    machines = len(solution.subproblems) if classes is None else 1
    if spacing is None:
        spacing = DRAFT_SPACING * max(1.0, (machines / 3) ** 0.5) if chart.varies_with_y else 1.0
    elif chart.varies_with_y:
        spacing = max(spacing, (viewport.width * viewport.height * machines / MAX_VOTES) ** 0.5)
    grid = Grid.over(viewport, spacing, chart.varies_with_y)
    if classes is None:
        model = solution.model
        return _vote_picture(model, chart, grid, monitor) if model and isinstance(chart, Plane) else Picture(grid)
    solved = solution.of_classes(*classes)
    if solved is None or solved.fit is None:
        return Picture(grid)
    positions = chart.positions[solution.dataset.rows_of(solved.subproblem.ids)]
    if solution.dataset.has_targets:
        return fitted_picture(solved.fit, solution, positions, chart, grid, monitor)
    return _pair_picture(solved.fit, solution.settings.svm_type, positions, chart, grid, monitor, with_slack)


def outline(
    machine: DecisionFunction, chart: Chart, viewport: Viewport, monitor: Monitor, levels: Levels = lambda _: LEVELS
) -> Picture:
    """A draft of any machine's field and curves. `levels` may depend on the field."""
    grid = Grid.over(viewport, DRAFT_SPACING / 2, chart.varies_with_y)
    values = sample_field(chart, machine, grid, np.empty((0, 2)), monitor)
    filled = np.nan_to_num(values)
    return Picture(grid, filled, curves=on_the_plot(trace(values, levels(filled)), grid))


def with_hulls(picture: Picture, solution: Solution, solved: SubproblemSolution | None, chart: Chart) -> Picture:
    dataset = solution.dataset
    settings = solution.settings
    labels = (solved.subproblem.negative, solved.subproblem.positive) if solved else range(len(dataset.classes))
    is_trained = solution.rows_used(held_out=False)
    members = {label: chart.positions[(dataset.labels == label) & is_trained] for label in labels}
    hulls = {label: convex_hull(points) for label, points in members.items() if len(points)}
    is_flat = settings.kernel.is_linear or (isinstance(chart, MarginChart) and chart.norm is not None)
    if not (solved and is_flat and settings.hard_margin and settings.intercept):
        return replace(picture, hulls=hulls)
    points = deciding_points(solved, chart.positions[dataset.rows_of(solved.subproblem.ids)])
    return replace(picture, hulls=hulls, hull_points=points)


def _pair_picture(
    fit: Fit, svm_type: SvmType, positions: Floats, chart: Chart, grid: Grid, monitor: Monitor, with_slack: bool
) -> Picture:
    on_margin = fit.surplus == 0
    linear_term = fit.linear_term
    levels = (0.0, *svm_type.margin_levels)
    values = sample_field(chart, fit.machine, grid, positions[on_margin], monitor, levels)
    graph = np.column_stack([grid.xs, values[0]]) if isinstance(chart, NumberLine) else None
    # Along features with no weight f is level, and its contours would trace only rounding.
    is_level = not chart.is_faithful and _spread(values) <= NEGLIGIBLE_CHANGE * fit.f_scale
    if is_level or (len(fit.machine.coefficients) == 0 and not isinstance(chart, MarginChart)):
        return Picture(grid, values, graph=graph)

    unit_step = chart.unit_step(fit)
    if chart.is_faithful and unit_step is None and not fit.machine.kernel.is_linear:
        for row in [None] if chart.varies_with_y else range(grid.rows):
            nodes = grid.to_nodes(positions[on_margin])
            nodes[:, 1] = nodes[:, 1] if row is None else row
            pin(values, nodes, linear_term[on_margin])
    monitor.check()
    traced = trace(values, levels)
    shades = svm_type.shades(values, fit.f_scale)
    picture = Picture(grid, shades, curves=on_the_plot(traced, grid), unit_step=unit_step, graph=graph)
    if not (with_slack and chart.is_faithful):
        return picture

    rows = np.flatnonzero(fit.slack > 0)
    starts = positions[rows]
    ends = np.full((len(rows), 2), np.nan)
    if isinstance(chart, NumberLine):
        starts, ends = (np.column_stack([starts[:, 0], heights[rows]]) for heights in (fit.decision, linear_term))
    elif unit_step is not None:
        ends = starts + (fit.signs * fit.slack)[rows, None] * unit_step
    else:
        pixels = grid.viewport.to_pixels(starts)
        for level in levels:
            own = (linear_term[rows] == level) & grid.viewport.contains(pixels)
            if traced[level] and own.any():
                ends[own] = grid.viewport.from_pixels(
                    nearest_on([line * grid.cell for line in traced[level]], pixels[own])
                )
    has_end = np.isfinite(ends[:, 0])
    return replace(
        picture,
        slack=np.stack([starts, ends], axis=1)[has_end],
        slack_signs=np.where(linear_term[rows][has_end] > 0, 1.0, -1.0),
    )


def _spread(values: Floats) -> float:
    """The range of the values that are not NaN."""
    return float(np.fmax.reduce(values, axis=None) - np.fmin.reduce(values, axis=None))


def _vote_picture(model: Model, chart: Chart, grid: Grid, monitor: Monitor) -> Picture:
    """A machine's boundary is drawn only where its vote decides the winner."""
    votes = np.zeros((len(model.classes), grid.rows, grid.columns), np.int8)
    is_blank = np.zeros((grid.rows, grid.columns), np.bool_)
    candidates = []
    for machine in model.machines:
        monitor.check()
        values = sample_field(chart, machine, grid, np.empty((0, 2)), monitor)
        cast_votes(votes, machine, values)
        is_blank |= np.isnan(values)
        for line in trace(values, (0.0,))[0.0]:
            columns, rows = np.rint(line).astype(np.int64).T
            candidates.append((machine, line, rows, columns, values[rows, columns] > 0))

    boundaries = []
    for machine, line, rows, columns, is_positive in candidates:
        tally = votes[:, rows, columns]
        as_cast = winners(tally)
        swing = np.where(is_positive, 1, -1).astype(np.int8)
        tally[machine.positive] -= swing
        tally[machine.negative] += swing
        edges = np.flatnonzero(np.diff(winners(tally) != as_cast, prepend=False, append=False))
        pieces = (_stretch(line, start, end) for start, end in edges.reshape(-1, 2).tolist())
        boundaries += [grid.from_nodes(simplified(piece, grid)) for piece in pieces]
    return Picture(grid, winners=np.where(is_blank, NO_WINNER, winners(votes)), curves={0.0: boundaries})


def _stretch(line: Floats, start: int, end: int) -> Floats:
    """Those vertices, and on to halfway to their neighbours, so that boundaries meet at a junction."""
    before = (line[max(start - 1, 0) : start] + line[start]) / 2
    after = (line[end : end + 1] + line[end - 1]) / 2
    return np.concatenate([before, line[start:end], after])
