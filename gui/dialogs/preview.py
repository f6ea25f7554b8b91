"""A small plot of points that are not in the document yet."""

from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from core.project import Project
from gui.plot.canvas.frame_maker import FrameMaker
from gui.plot.canvas.frames import Frame, Request
from gui.plot.canvas.plot import ModelPlot
from gui.plot.plot import prepare_view
from gui.state.readout import Readout
from gui.theme import Theme
from solver.monitor import Monitor
from solver.svm.fit import Status
from solver.svm.solution import Solution


class Preview(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, theme: Theme) -> None:
        self.plot = ModelPlot()
        self.theme = theme
        self.project = Project()
        self._frame: Frame | None = None
        super().__init__(background=theme.surface, plotItem=self.plot)
        prepare_view(self, Qt.FocusPolicy.NoFocus)
        self.setInteractive(False)
        self.setMinimumSize(300, 220)

    def show_project(self, project: Project, frame: Frame | None = None) -> None:
        """Draw the project's points. Only a margin view needs a frame."""
        self.project = replace(project, view=replace(project.view, bounds=None))
        self._frame = frame
        self._draw()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:
            self._draw()

    def _draw(self) -> None:
        self.plot.draw(self.plot.state_of(Readout(self.project, None), self._frame, self.theme))


def unsolved_preview(project: Project, theme: Theme, monitor: Monitor) -> tuple[Project, Frame | None]:
    """What to preview, with no solving: two of the columns, or else the two main directions."""
    if project.can_choose_axes or not project.has_hidden_features:
        columns = project.chosen_axes if project.can_choose_axes else None
        return replace(project, settings=replace(project.settings, columns=columns)), None
    unsolved = Solution(project.dataset, project.settings, Status.CANCELLED)
    return project, FrameMaker().make(Request(project, unsolved, (16, 16), theme), monitor)
