"""A small plot of points that are not in the document yet."""

from dataclasses import replace

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from formats.project import Project
from gui.canvas import axes
from gui.canvas.painting import paint_scene
from gui.canvas.scene import Scene
from gui.frames import Frame, FrameMaker, Request
from gui.readout import Readout
from gui.theme import Theme
from solver.fit import Status
from solver.monitor import Monitor
from solver.solution import Solution


class Preview(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self.project = theme, Project()
        self._frame: Frame | None = None
        self.setMinimumSize(380, 280)

    def show_project(self, project: Project, frame: Frame | None = None) -> None:
        """Only a margin view needs a frame."""
        self.project, self._frame = replace(project, view=replace(project.view, bounds=None)), frame
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = axes.plot_size(self.width(), self.height())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.theme.surface)
            paint_scene(painter, Scene(Readout(self.project, None), self._frame, size, self.theme))


def quick_look(project: Project, theme: Theme, monitor: Monitor) -> tuple[Project, Frame | None]:
    """What to preview, with no solving: two of the columns, or else the two main directions."""
    if project.dataset.has_coordinates:
        columns = project.view.axes if len(project.dataset.features) > 2 else None
        return replace(project, settings=replace(project.settings, columns=columns)), None
    unsolved = Solution(project.dataset, project.settings, Status.CANCELLED)
    return project, FrameMaker(unsolved).make(Request(project, (16, 16), theme), monitor)
