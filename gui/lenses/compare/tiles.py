"""One small plot of a comparison: its solution and its picture. They are made on a worker."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.plot.charts import Chart
from core.plot.drawing import picture_of
from core.plot.framing import equal_units, fitted_bounds, plane_of, solution_chart, viewport_of
from core.plot.picture import Picture
from core.plot.viewport import Viewport
from core.project import Project
from gui.lenses.base import LensInput
from gui.plot.layers.points import mark_indices
from gui.plot.polylines import joined
from gui.state.readout import Readout
from solver.arrays import Floats, Ints
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.training import train

# The picture is traced for a plot this wide, with nodes this far apart on screen and in a figure.
WIDTH = 256
SPACING = 4.0
FINE_SPACING = 0.5
# Width over height: its limits, and its value where the axes need not be equal.
SHAPES = 0.8, 1.4
USUAL_SHAPE = 1.2


class Tile(NamedTuple):
    """Coordinates are shares of the plot's width and height, from its top left. `curves` has a polyline for each level.

    `points` are those in view, each with its index into the marks, and `support` has the support vectors among them.
    """

    project: Project
    solution: Solution
    picture: Picture
    curves: dict[float, Floats]
    points: Floats
    marks: Ints
    support: Floats

    @property
    def shape(self) -> float:
        viewport = self.picture.grid.viewport
        return viewport.width / viewport.height


class Comparison(NamedTuple):
    """`titles` follow `settings`. So do `tiles`, of which some may be still to come. `units` are by parameter."""

    settings: list[Settings]
    titles: list[str]
    tiles: list[Tile]
    units: dict[str, float]


def tile_of(lens_input: LensInput, settings: Settings, earlier: Tile | None, is_fine: bool, monitor: Monitor) -> Tile:
    """It shows the region that the main plot was asked to show. A margin view follows its own solution instead."""
    shown = lens_input.project
    project = replace(shown, settings=settings)
    solution = _solved(lens_input, settings, earlier.solution if earlier else None, monitor)
    if project.shows_margin_view:
        project = replace(project, view=replace(project.view, bounds=None, equal_axes=False))
        like = lens_input.chart.positions if shown.shows_margin_view else None
        chart = solution_chart(solution, project.pair, like, monitor)
    else:
        chart = plane_of(project)
    viewport = viewport_of(project, chart, WIDTH, WIDTH / _shape(project, chart))
    spacing = FINE_SPACING if is_fine else SPACING
    picture = picture_of(solution, project.pair, chart, viewport, spacing, monitor, with_slack=False)

    lines = {**picture.curves, 0.0: picture.centre_lines}
    curves = {level: _shares(joined(own), viewport) for level, own in lines.items()}
    readout = Readout(project, solution)
    points = _shares(chart.positions, viewport)
    is_shown = readout.in_pair & ~np.isnan(points[:, 0])
    marks = mark_indices(readout)[is_shown]
    return Tile(project, solution, picture, curves, points[is_shown], marks, points[is_shown & readout.is_support])


def _shares(xy: Floats, viewport: Viewport) -> Floats:
    """NaN outside the view."""
    pixels = viewport.to_pixels(xy)
    return np.where(viewport.contains(pixels, room=0.01)[:, None], pixels / (viewport.width, viewport.height), np.nan)


def _solved(lens_input: LensInput, settings: Settings, earlier: Solution | None, monitor: Monitor) -> Solution:
    """An indefinite kernel starts cold, as it does once it is chosen: its answer depends on the start."""
    dataset = lens_input.solution.dataset
    for known in (lens_input.solution, earlier):
        if known and known.is_for(dataset, settings):
            return known
    is_alike = earlier is not None and earlier.dataset.classes == dataset.classes
    solution = train(dataset, settings, earlier if is_alike and settings.kernel.is_psd else None, monitor)
    monitor.check()
    return solution


def _shape(project: Project, chart: Chart) -> float:
    units = equal_units(project, chart)
    if units is None:
        return USUAL_SHAPE
    left, right, bottom, top = project.view.bounds or fitted_bounds(project, chart)
    return float(np.clip((right - left) / units[0] / ((top - bottom) / units[1]), *SHAPES))
