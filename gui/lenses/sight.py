"""A lens with what it was given and what it found: enough to draw it, in the window or in a figure."""

from dataclasses import dataclass
from typing import Any

from gui.lenses.base import Lens, Subject
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.frames import Frame
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from solver.svm.types import KINDS


@dataclass(frozen=True, eq=False)
class Sight:
    lens: Lens[Any]
    subject: Subject
    result: Any

    @property
    def layer(self) -> Layer:
        def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
            self.lens.draw_on_canvas(drawing, state, labels, self.subject, self.result)

        return Layer("lens", "", draw, shows_solution=False, dims_solution=self.lens.dims_solution(self.result))

    def draw(self, sheet: Sheet) -> None:
        self.lens.draw(sheet, self.subject, self.result)


def subject_of(frame: Frame, selected: int | None = None) -> Subject:
    project, solution = frame.request.project, frame.solution
    on_show = solution.of_classes(*project.pair) if project.pair else None
    return Subject(project, solution, on_show, frame.chart, frame.picture.grid.viewport, selected)


def why_no_look(lens: Lens[Any], subject: Subject) -> str:
    """Empty where the lens can look at the subject at all. Its own `why_not` may still object."""
    if subject.settings.kind_name not in lens.kinds:
        tasks = " or ".join(KINDS[name].title for name in lens.kinds)
        return f"This lens does not apply to {subject.settings.kind.title}. Choose the task {tasks} to use it."
    if subject.on_show and subject.settings.kind.has_classes and abs(subject.pair.signs.sum()) == len(subject.pair.ids):
        return "This lens needs points of both classes, and the model has not kept any of one."
    if subject.on_show and len(subject.pair.ids) == 0:
        return subject.solved.reason
    if subject.on_show or not lens.needs_one_machine:
        return ""
    if subject.project.pair is None and subject.solution.pairs:
        return "This lens looks at one machine. Choose a pair of classes above the plot."
    return subject.solution.reason
