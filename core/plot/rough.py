"""A rough boundary to show during a long solve: that of a sample of the points."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.plot.drawing import picture_of
from core.plot.framing import plane_of, viewport_of
from core.plot.picture import Picture
from core.project import Project
from solver.data.splits import stratified_sample
from solver.monitor import Monitor
from solver.svm.training import train
from solver.svm.types.base import C

FIRST_SAMPLE = 300
# Each sample is this many times the last, and the points this many times the largest, so that they cost little.
GROWTH = 4
# Many machines on a small sample would only take the interpreter from the real ones.
MAX_CLASSES = 5


class Rough(NamedTuple):
    picture: Picture
    sample_size: int
    total: int


def sample_sizes(project: Project) -> list[int]:
    """From the smallest up. There are none where a rough boundary cannot or must not be drawn."""
    has_too_many = project.pair is None and len(project.dataset.trained_labels) > MAX_CLASSES
    if project.shows_margin_view or project.view.hides_answer or has_too_many:
        return []
    total = len(project.dataset)
    sizes = []
    size = FIRST_SAMPLE
    while GROWTH * size <= total:
        sizes.append(size)
        size *= GROWTH
    return sizes


def rough_picture(project: Project, count: int, size: tuple[float, float], monitor: Monitor) -> Rough:
    """`size` is the view's."""
    settings = project.settings
    points = settings.with_skipped_held_out(project.dataset).training
    if project.pair and project.has_many_machines:
        points = points.subset(np.flatnonzero(np.isin(points.labels, project.pair)))
    sample = points.subset(stratified_sample(points.labels, count))
    if len(sample):
        # The same C would smooth too much, and one raised by the whole ratio would fit the sample's noise.
        settings = settings.changed(c=min(settings["c"] * (len(points) / len(sample)) ** 0.5, C.maximum))
    solution = train(sample, settings, monitor=monitor)
    monitor.check()
    plane = plane_of(project)
    viewport = viewport_of(project, plane, *size)
    own_plane = replace(plane, positions=plane.positions[project.dataset.rows_of(sample.ids)])
    picture = picture_of(solution, project.pair, own_plane, viewport, None, monitor, with_slack=False)
    return Rough(picture, len(sample), len(points))
