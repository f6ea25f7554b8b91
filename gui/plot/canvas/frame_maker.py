"""From a solution to the arrays that a plot draws. It runs on a worker, and touches no widget."""

from core.plot.charts import Chart
from core.plot.drawing import picture_of, with_hulls
from core.plot.framing import plane_of, solution_chart, viewport_of
from core.project import Project
from gui.plot.canvas.frames import Frame, Request
from gui.plot.canvas.shading import shade
from gui.plot.layers import shown_layers
from solver.monitor import Monitor
from solver.svm.solution import Solution


class FrameMaker:
    """Keeps the last margin view, whose way up the next one follows. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._margin_chart: tuple[object, Chart] | None = None

    def make(self, request: Request, monitor: Monitor) -> Frame:
        project = request.project
        solution = request.solution
        chart = self.chart(project, solution, monitor)
        viewport = viewport_of(project, chart, *request.size)
        picture = picture_of(solution, project.pair, chart, viewport, request.spacing, monitor)
        solved = solution.of_classes(*project.pair) if project.pair else None
        shown = {layer.name for layer in shown_layers(project, solved)}
        if "hulls" in shown:
            picture = with_hulls(picture, solution, solved, chart)
        shading = shade(picture, project, request.theme) if "regions" in shown else None
        return Frame(request, chart, picture, shading)

    def chart(self, project: Project, solution: Solution, monitor: Monitor) -> Chart:
        if not project.shows_margin_view:
            return plane_of(project)
        key = solution, project.pair
        earlier = self._margin_chart
        if earlier is None or earlier[0] != key:
            earlier = key, solution_chart(solution, project.pair, earlier[1].positions if earlier else None, monitor)
            self._margin_chart = earlier
        return earlier[1]
