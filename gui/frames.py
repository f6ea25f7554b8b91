"""The worker's side of the live picture: solve if need be, then draw up the field. No widgets here."""

from dataclasses import dataclass

from PySide6.QtGui import QImage

from formats.framing import layout_of, plane_of, viewport_of
from formats.project import Project
from gui.canvas.layers import shown_layers
from gui.canvas.shading import shade
from gui.theme import Theme
from solver.analysis.charts import Chart
from solver.analysis.drawing import draw_up, with_hulls
from solver.analysis.margin_view import margin_chart
from solver.analysis.picture import Picture
from solver.fit import Status
from solver.monitor import Monitor
from solver.solution import Solution
from solver.training import train


@dataclass(frozen=True)
class Request:
    """`size` is the plot's. `spacing` is the field's, in its pixels, or None for a draft."""

    project: Project
    size: tuple[int, int]
    theme: Theme
    spacing: float | None = None
    epoch: int = 0
    in_gesture: bool = False


@dataclass(frozen=True)
class Frame:
    """`is_provisional` marks a warm start of an indefinite kernel, whose answer depends on the start."""

    request: Request
    solution: Solution
    chart: Chart
    picture: Picture
    shading: QImage | None
    is_provisional: bool

    def fits(self, project: Project) -> bool:
        """Whether it can be laid under those points at all, if only as a stale picture."""
        mine = self.request.project
        meanings = [(layout_of(p), p.kind.name, p.pair, p.dataset.classes, p.dataset.features) for p in (mine, project)]
        return meanings[0] == meanings[1]


class FrameMaker:
    """Keeps the last solution, as the warm start of the next. Use it from one thread at a time."""

    def __init__(self, solution: Solution | None = None) -> None:
        self._solution, self._is_provisional, self._epoch = solution, False, 0
        self._margin_chart: tuple[object, Chart] | None = None

    def make(self, request: Request, monitor: Monitor) -> Frame:
        project, solution = request.project, self._solve(request, monitor)
        chart = self._chart(project, solution, monitor)
        viewport = viewport_of(project, chart, *request.size)
        picture = draw_up(solution, project.pair, chart, viewport, request.spacing, monitor)
        solved = solution.of_classes(*project.pair) if project.pair else None
        shown = {layer.name for layer in shown_layers(project, solved)}
        if "hulls" in shown:
            picture = with_hulls(picture, solution, solved, chart)
        shading = shade(picture, project, request.theme) if "regions" in shown else None
        return Frame(request, solution, chart, picture, shading, self._is_provisional)

    def _solve(self, request: Request, monitor: Monitor) -> Solution:
        dataset, settings = request.project.dataset, request.project.settings
        previous = self._solution if request.epoch == self._epoch else None
        if previous and previous.is_for(dataset, settings) and (request.in_gesture or not self._is_provisional):
            return previous
        if stored := request.project.standing_solution:
            self._solution, self._epoch, self._is_provisional = stored, request.epoch, False
            return stored
        if not settings.kernel.is_definite and not request.in_gesture:
            previous = None
        solution = train(dataset, settings, previous, monitor)
        if solution.status is Status.CANCELLED:
            monitor.check()
        self._solution, self._epoch = solution, request.epoch
        self._is_provisional = previous is not None and not settings.kernel.is_definite
        return solution

    def _chart(self, project: Project, solution: Solution, monitor: Monitor) -> Chart:
        if not (project.shows_margin_view and project.pair):
            return plane_of(project)
        key, earlier = (solution, project.pair), self._margin_chart
        if earlier is None or earlier[0] != key:
            earlier = key, margin_chart(solution, project.pair, earlier[1].positions if earlier else None, monitor)
            self._margin_chart = earlier
        return earlier[1]
