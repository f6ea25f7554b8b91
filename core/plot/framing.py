"""What a project's view means in numbers: its chart, and the region that it shows."""

from dataclasses import replace

import numpy as np

from core.plot.charts import Chart, Graph, MarginChart, NumberLine, Plane, plotted
from core.plot.class_map import ROOM_FOR_NAMES, ClassMap, class_map
from core.plot.margin_view import margin_chart
from core.plot.viewport import Bounds, Viewport, bounds_around
from core.project import Project
from solver.arrays import Floats
from solver.data.features import FeatureType
from solver.monitor import Monitor
from solver.rows import complete_rows, dense
from solver.svm.solution import Solution


def anchor_of(project: Project) -> Floats:
    """The point that a slice passes through: the chosen one, or else the medians and the commonest categories."""
    dataset = project.dataset
    if len(project.view.anchor) == len(dataset.features):
        anchor = np.array(project.view.anchor)
        if all(
            not own.is_category or 0 <= code < len(own.categories)
            for own, code in zip(dataset.types, anchor, strict=True)
        ):
            return anchor
    return np.array(list(map(_typical, dataset.coordinates.T, dataset.types, strict=True)))


def _typical(values: Floats, feature_type: FeatureType) -> float:
    present = values[~np.isnan(values)]
    if len(present) == 0:
        return 0.0
    return float(np.bincount(present.astype(np.int64)).argmax() if feature_type.is_category else np.median(present))


def plane_of(project: Project) -> Plane:
    """The chart for any view but those that depend on the solution."""
    axes = project.axes
    pipeline = project.settings.model_pipeline
    scaling = pipeline.input_scaling
    positions = plotted(project.dataset, project.plotted_columns)
    if pipeline.fills_gaps and len(axes):
        # A point stands where the model sees it.
        positions[:, : len(axes)] = dense(pipeline.filling.of_columns(axes).apply(positions[:, : len(axes)]))
    if project.shows_slice:
        anchor = dense(pipeline.indicators.apply(anchor_of(project)[None]))[0]
        return Plane(positions, tuple(map(pipeline.indicators.first_input, axes)), anchor, scaling)
    chart_class = Plane if len(axes) == 2 else Graph if project.svm_type.has_targets else NumberLine
    return chart_class(positions, (0, 1)[: len(axes)], np.zeros(len(axes)), scaling)


def solution_chart(solution: Solution, pair: tuple[int, int] | None, like: Floats | None, monitor: Monitor) -> Chart:
    """The pair's margin view, or with no pair the map of the classes. `like` is an earlier layout of the points."""
    if pair is None and solution.model and solution.predictions is not None:
        return class_map(solution, solution.model, solution.predictions, monitor)
    return margin_chart(solution, pair, like, monitor)


def _units(project: Project, chart: Chart | None) -> tuple[float, float] | None:
    """The lengths on the two axes that are equal to the model, if they can be compared."""
    if isinstance(chart, ClassMap):
        return 1.0, 1.0
    if project.shows_margin_view:
        # Novelty's distances from its hyperplane are so small that equal axes would show only a line.
        return (1.0, 1.0) if isinstance(chart, MarginChart) and chart.norm and project.svm_type.has_classes else None
    axes = project.axes
    scaling = project.settings.pipeline.scaling
    return (scaling.width(axes[0]), scaling.width(axes[1])) if len(axes) == 2 else None


def equal_units(project: Project, chart: Chart | None) -> tuple[float, float] | None:
    """The lengths on the two axes that are to be equal on screen, if any."""
    return _units(project, chart) if project.view.equal_axes or isinstance(chart, ClassMap) else None


def fitted_bounds(project: Project, chart: Chart | None) -> Bounds:
    if isinstance(chart, ClassMap):
        reach = ROOM_FOR_NAMES * chart.rim
        return Bounds(-reach, reach, -reach, reach)
    positions = np.empty((0, 2)) if chart is None else chart.positions
    if isinstance(chart, MarginChart) and len(positions) and not project.svm_type.has_targets:
        edges = [(level / (chart.norm or 1.0), 0) for level in (0.0, *project.svm_type.margin_levels)]
        if len(positions) == len(project.dataset) and project.has_many_machines and project.pair:
            positions = positions[np.isin(project.dataset.labels, project.pair)]
        positions = np.concatenate([positions, edges])
    if project.dataset.fills_gaps:
        positions = positions[complete_rows(positions)]
    bounds = bounds_around(positions, _units(project, chart) or (1.0, 1.0))
    reach = project.svm_type.reach(project.dataset)
    return bounds._replace(bottom=-reach, top=reach) if isinstance(chart, NumberLine) else bounds


def viewport_of(project: Project, chart: Chart | None, width: float, height: float) -> Viewport:
    bounds = project.view.bounds or fitted_bounds(project, chart)
    return Viewport.showing(bounds, width, height, equal_units(project, chart))


def framed(project: Project) -> Project:
    """The project with the region and the slice fixed, so that they do not follow edits.

    A margin view follows its solution.
    """
    if project.shows_margin_view:
        return project
    anchor = tuple(anchor_of(project).tolist()) if project.shows_slice else project.view.anchor
    bounds = project.view.bounds or fitted_bounds(project, plane_of(project))
    return replace(project, view=replace(project.view, bounds=bounds, anchor=anchor))


def layout_of(project: Project) -> object:
    """A key that is equal for two projects whose axes mean the same."""
    if project.shows_margin_view:
        return project.dataset.column_names, project.pair, project.svm_type.task, project.view.hides_answer
    names = tuple(project.dataset.column_names[axis] for axis in project.plotted_columns)
    return names if len(names) == 2 else (names, project.svm_type.task)
