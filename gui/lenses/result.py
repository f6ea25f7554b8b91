"""A lens with what it was given and what it found: enough to draw it, in the window or in a figure."""

from dataclasses import dataclass
from typing import Any

from gui.lenses.base import HIDDEN, Lens, LensInput
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.frames import Frame
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from solver.svm.types import SVM_TYPES


@dataclass(frozen=True, eq=False)
class LensResult:
    lens: Lens[Any]
    lens_input: LensInput
    result: Any

    @property
    def layer(self) -> Layer:
        def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
            self.lens.draw_on_canvas(drawing, state, labels, self.lens_input, self.result)

        return Layer("lens", "", draw, shows_solution=False, dims_solution=self.lens.dims_solution(self.result))

    def draw(self, sheet: Sheet) -> None:
        self.lens.draw(sheet, self.lens_input, self.result)


def lens_input_of(frame: Frame, selected: int | None = None) -> LensInput:
    project = frame.request.project
    solution = frame.solution
    on_show = solution.of_classes(*project.pair) if project.pair else None
    return LensInput(project, solution, on_show, frame.chart, frame.picture.grid.viewport, selected)


def why_unsuitable(lens: Lens[Any], lens_input: LensInput) -> str:
    """Why the lens cannot look at this input at all, or "". Its own `why_not` may still object."""
    if lens_input.settings.svm_type_name not in lens.svm_types:
        tasks = " or ".join(SVM_TYPES[name].title for name in lens.svm_types)
        return f"This lens does not apply to {lens_input.settings.svm_type.title}. Choose the task {tasks} to use it."
    if lens.gives_answer_away and lens_input.project.view.hides_answer:
        return HIDDEN
    if (
        lens_input.on_show
        and lens_input.settings.svm_type.has_classes
        and abs(lens_input.subproblem.signs.sum()) == len(lens_input.subproblem.ids)
    ):
        return "This lens needs points of both classes, and the model has not kept any of one."
    if lens_input.on_show and len(lens_input.subproblem.ids) == 0:
        return lens_input.solved.reason
    if lens_input.on_show or not lens.needs_one_machine:
        return ""
    if lens_input.project.pair is None and lens_input.solution.subproblems:
        return "This lens looks at one machine. Choose a pair of classes above the plot."
    return lens_input.solution.reason
