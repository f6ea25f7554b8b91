"""Probe: f at a place or at the selected point, as its sum."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core.plot.charts import Plane
from core.plot.viewport import tidy_sum
from core.project import Project
from gui.lenses.base import NO_SOLUTION, Lens, LensInput
from gui.lenses.probe.explaining import Explanation, explain_place, explain_row
from gui.lenses.probe.on_canvas import ProbeDrag, draw_probe, draw_pulls
from gui.lenses.probe.sheet import draw_explanation
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import Hit
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.tools.base import Gesture, Press
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.types import SVM_TYPES

PIXELS_PER_KEY = 8


@dataclass(frozen=True)
class ProbeLens(Lens[Explanation]):
    """`at` is the probe's place on a plot of those `columns`. Until it is dropped it stands in the middle."""

    at: tuple[float, ...] = ()
    columns: tuple[int, ...] = ()

    name = "probe"
    title = "Probe"
    about = "What decided f: at the point that you select, or at a probe between the points."
    click_hint = "Click drops the probe"
    uses_canvas = True
    svm_types = tuple(SVM_TYPES)
    needs_one_machine = False

    def why_not(self, lens_input: LensInput) -> str:
        solution = lens_input.solution
        if lens_input.on_show and lens_input.on_show.fit is None:
            return lens_input.why_no_fit
        if lens_input.on_show is None and solution.model is None:
            return NO_SOLUTION + solution.reason
        if len(solution.dataset) == 0:
            return "There is no point to explain."
        row = _row_of(lens_input)
        if row is not None and solution.settings.skipped(solution.dataset)[row]:
            return "This point has a gap in one of the two columns, so the model says nothing about it."
        return ""

    def needs(self, lens_input: LensInput) -> object:
        place = tuple(self._place(lens_input).tolist()) if _row_of(lens_input) is None else None
        project = lens_input.project
        return lens_input.solution, project.pair, project.axes, project.view.anchor, lens_input.selected, place

    def compute(self, lens_input: LensInput, earlier: Explanation | None, monitor: Monitor) -> Explanation:
        if (row := _row_of(lens_input)) is not None:
            return explain_row(lens_input, row, monitor)
        return explain_place(lens_input, self._place(lens_input), monitor)

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Explanation) -> None:
        if np.isnan(result.value):
            sheet.fill(paragraphs("$f$ has no finite value here, so the model predicts nothing."))
        else:
            draw_explanation(sheet, lens_input, result)

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Explanation
    ) -> None:
        if result.row is not None:
            for row in state.project.dataset.rows_of(lens_input.solution.dataset.ids[[result.row]]):
                draw_pulls(drawing, state, state.positions[row], result.machine, result.terms)
        elif result.place is not None and isinstance(lens_input.chart, Plane):
            # From the lens's own place, and not the result's: the probe must not wait for the worker.
            place = np.array(self.at) if self._is_placed(lens_input.project) else result.place
            draw_probe(drawing, state, labels, lens_input.chart, place, result.machine)

    def grab(
        self, press: Press, lens_input: LensInput, result: Explanation, become: Callable[[Self], None]
    ) -> Gesture | None:
        if not isinstance(lens_input.chart, Plane):
            return None
        shown = None if result.place is None else self._place(lens_input)
        return ProbeDrag.begun(press, shown, lambda place: become(self._moved_to(place, lens_input.project)))

    def dragged(self, sheet: Sheet, start: Hit, now: Hit, result: Explanation) -> Self:
        return self

    def nudged(self, x_step: int, y_step: int, project: Project, result: Explanation) -> Self | Settings:
        if result.place is None:
            return self
        place = np.array(self.at) if self._is_placed(project) else result.place
        step = PIXELS_PER_KEY * np.abs(result.viewport.pixel) * (x_step, y_step)
        return self._moved_to(result.viewport.rounded(tidy_sum(place, step), None), project)

    def _moved_to(self, place: Floats, project: Project) -> Self:
        return replace(self, at=tuple(place.tolist()), columns=project.plotted_columns)

    def _is_placed(self, project: Project) -> bool:
        return len(self.at) == 2 and self.columns in ((), project.plotted_columns)

    def _place(self, lens_input: LensInput) -> Floats:
        if self._is_placed(lens_input.project):
            return np.array(self.at, np.float64)
        viewport = lens_input.viewport
        return viewport.rounded(viewport.from_pixels(np.array([viewport.width, viewport.height]) / 2), None)


def _row_of(lens_input: LensInput) -> int | None:
    """The selected point; or the first, in a view whose places are no inputs to put a probe on."""
    row = lens_input.selected_row
    return 0 if row is None and not isinstance(lens_input.chart, Plane) else row
