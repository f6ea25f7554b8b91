"""From a solution to the arrays that a plot draws. It runs on a worker, and touches no widget."""

from core.pins import Pin
from core.plot.charts import Chart, Plane
from core.plot.drawing import picture_of, with_hulls
from core.plot.framing import layout_of, plane_of, solution_chart, viewport_of
from core.plot.ghosts import baseline_curves, pin_picture, view_for_pins
from core.plot.picture import Picture
from core.plot.viewport import Viewport
from core.project import Project
from gui.plot.canvas.frames import Frame, Request
from gui.plot.canvas.shading import shade
from gui.plot.layers import shown_layers
from gui.plot.layers.ghosts import BASELINES
from solver.monitor import Monitor
from solver.svm.fit import Status
from solver.svm.solution import Solution


class FrameMaker:
    """Keeps the last margin view, whose way up the next one follows, and the pins' pictures, which no edit changes.

    Use it from one thread at a time.
    """

    def __init__(self) -> None:
        self._margin_chart: tuple[object, Chart] | None = None
        self._pins: dict[Pin, Picture] = {}
        self._pins_key: object = None
        self._pins_spacing: float | None = None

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
        pins = self._pin_pictures(request, viewport, monitor) if "pins" in shown else {}
        baselines = {}
        if solved and solved.status is not Status.TOO_FEW_CLASSES and isinstance(chart, Plane):
            for name in shown.intersection(BASELINES):
                baselines[name] = baseline_curves(name, solution, solved.subproblem, chart, viewport)
        return Frame(request, chart, picture, shading, pins, baselines)

    def chart(self, project: Project, solution: Solution, monitor: Monitor) -> Chart:
        if not project.shows_margin_view:
            return plane_of(project)
        key = solution, project.pair
        earlier = self._margin_chart
        if earlier is None or earlier[0] != key:
            earlier = key, solution_chart(solution, project.pair, earlier[1].positions if earlier else None, monitor)
            self._margin_chart = earlier
        return earlier[1]

    def _pin_pictures(self, request: Request, viewport: Viewport, monitor: Monitor) -> dict[Pin, Picture]:
        project = request.project
        key = project.pins, layout_of(project), view_for_pins(project), viewport
        if key != self._pins_key or request.spacing not in (None, self._pins_spacing):
            pictures = {pin: pin_picture(pin, project, viewport, request.spacing, monitor) for pin in project.pins}
            self._pins = {pin: picture for pin, picture in pictures.items() if picture}
            self._pins_key = key
            self._pins_spacing = request.spacing
        return self._pins
