"""One view for all the frames of an animation."""

from collections.abc import Sequence
from dataclasses import replace

from core.plot.charts import Chart, FitChart, MarginChart
from core.plot.framing import fitted_bounds, viewport_of
from core.plot.viewport import Bounds, bounds_around
from core.project import Project, View

# Among more points than this, the values beside them would hop about from frame to frame.
MAX_WITH_VALUES = 20


def steady_view(project: Project, charts: Sequence[Chart], size: tuple[float, float]) -> View:
    """The project's view, fixed for a plot of that size. `charts` are those of some of the frames."""
    view = replace(project.view, bounds=project.view.bounds or _bounds_of_all(project, charts))
    # Axes are equal only while there is a ‖w‖, so the bounds are widened once and for all.
    widened = (viewport_of(replace(project, view=view), chart, *size).bounds for chart in charts)
    view = replace(view, bounds=_union(list(widened)), equal_axes=False)
    if len(project.dataset) > MAX_WITH_VALUES:
        view = replace(view, layers={**view.layers, "numbers": False})
    return view


def _bounds_of_all(project: Project, charts: Sequence[Chart]) -> Bounds:
    fitted = [fitted_bounds(project, chart) for chart in charts]
    if not all(isinstance(chart, MarginChart) and not isinstance(chart, FitChart) for chart in charts):
        return _union(fitted)
    # At a small C the margins are far from the points, and must not shrink those of every frame to a dot.
    narrowest = min(fitted, key=lambda bounds: bounds.right - bounds.left)
    left, right, bottom, top = _union([narrowest, *(bounds_around(chart.positions) for chart in charts)])
    reach = max(top, -bottom)  # either way may be up
    return Bounds(left, right, -reach, reach)


def _union(regions: Sequence[Bounds]) -> Bounds:
    lefts, rights, bottoms, tops = zip(*regions, strict=True)
    return Bounds(min(lefts), max(rights), min(bottoms), max(tops))
