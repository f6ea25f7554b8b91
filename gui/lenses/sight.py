"""A lens with what it was given and what it found: enough to paint it, in the window or in a figure."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.scene import Scene
from gui.frames import Frame
from gui.lenses.base import Lens, Subject
from gui.lenses.sheet import Sheet


@dataclass(frozen=True, eq=False)
class Sight:
    lens: Lens[Any]
    subject: Subject
    result: Any

    @property
    def layer(self) -> Layer:
        def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
            self.lens.paint_canvas(painter, scene, labels, self.subject, self.result)

        return Layer("lens", "", paint, shows_solution=False, dims_solution=self.lens.dims_solution(self.result))

    def paint(self, sheet: Sheet) -> None:
        self.lens.paint(sheet, self.subject, self.result)


def subject_of(frame: Frame, selected: int | None = None) -> Subject | str:
    """Or why no lens applies."""
    project, solution = frame.request.project, frame.solution
    if project.pair is None:
        return "A lens looks at one machine. Choose a pair of classes above the plot."
    if (solved := solution.of_classes(*project.pair)) is None:
        return "A lens needs points of two classes."
    return Subject(project, solution, solved, frame.chart, frame.picture.grid.viewport, selected)
