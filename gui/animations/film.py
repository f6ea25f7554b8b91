"""Solves and paints the frames of an animation, as figures with one view and one layout."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from core.animation.frames import Spot, Still
from core.animation.point_words import point_heading
from core.animation.view import steady_view
from core.plot.framing import framed, plane_of
from core.project import Project, View
from core.text.captions import settings_caption
from gui.animations.base import Animation, spread
from gui.lenses.base import HIDDEN
from gui.lenses.result import lens_input_of
from gui.plot.canvas.frame_maker import FrameMaker
from gui.plot.canvas.frames import Frame
from gui.plot.figures.options import Figure
from gui.plot.figures.painting import FigurePainter, lens_result_of
from gui.state.solving import WarmSolver
from solver.monitor import Monitor
from solver.svm.solution import Solution

# A margin view moves the points, and is fitted to them in this many of the frames.
FITTED_FRAMES = 7
# Pixels between the values of f. Curves are interpolated between them, and so look no coarser.
FIELD_SPACING = 2


def why_no_film(animation: Animation, project: Project) -> str:
    if project.view.hides_answer:
        return HIDDEN
    return animation.why_not(project) if len(project.dataset) else "There are no points."


class Film:
    """For an animation that applies to the project. Use it from one thread at a time."""

    def __init__(self, animation: Animation, figure: Figure, project: Project, count: int, monitor: Monitor) -> None:
        self._animation = animation
        self._solver = WarmSolver()
        # An opened model's own solution would stand for one frame of a sweep, among others that are solved afresh.
        project = framed(replace(project, stored=None))
        self.shots = animation.shots(project, self._solve, count, monitor)
        self._figure = replace(figure, lens=self.shots[0].lens, lens_beside=True)
        self._caption = settings_caption(self.shots[-1].project.settings, without=animation.varied)
        self._view: View | None = None

    def stills(self, indices: Iterable[int], monitor: Monitor, with_spots: bool = False) -> Iterator[Still]:
        with closing(FigurePainter(self._figure, self.shots[0].project, is_vector=False)) as painter:
            self._view = self._view or self._steady_view(painter, monitor)
            # The shots of a lens share one project, and so one plot.
            for own, group in groupby(indices, lambda index: self.shots[index].project):
                project = replace(own, view=self._view)
                frame = painter.frame_of(project, self._solve(project, monitor), monitor, FIELD_SPACING)
                for index in group:
                    yield self._still(painter, index, frame, monitor, with_spots)

    def _solve(self, project: Project, monitor: Monitor) -> Solution:
        """Each solution starts the next, unless the answer would depend on the start."""
        return self._solver.solve(project, epoch=0, in_gesture=False, monitor=monitor).solution

    def _steady_view(self, painter: FigurePainter, monitor: Monitor) -> View:
        fullest = max((shot.project for shot in self.shots), key=lambda project: len(project.dataset))
        if fullest.shows_margin_view:
            # Backwards, so that the solver is left at the first frame.
            projects = [self.shots[index].project for index in reversed(spread(len(self.shots), FITTED_FRAMES))]
            maker = FrameMaker()
            charts = [maker.chart(project, self._solve(project, monitor), monitor) for project in projects]
        else:
            charts = [plane_of(fullest)]
        return steady_view(fullest, charts, painter.view_size(fullest, charts[-1]))

    def _still(self, painter: FigurePainter, index: int, frame: Frame, monitor: Monitor, with_spots: bool) -> Still:
        shot = self.shots[index]
        solution = frame.solution
        lens_result = None
        if shot.lens:
            lens_result = lens_result_of(shot.lens, lens_input_of(frame), shot.earlier_result, monitor)
        banner = self._animation.banner(shot, solution, lens_result)
        banner = banner._replace(caption=self._caption, share=index / (len(self.shots) - 1))
        if self._figure.banner:
            painter.show_banner(banner)
        image = QImage(*self._figure.size, QImage.Format.Format_RGB32)
        painter.paint(image, frame, lens_result, monitor)
        spots = []
        if with_spots:
            spots = _spots(painter, shot.project, self._animation.point_numbers(shot, solution, lens_result))
        return Still(_rgba(image), banner, spots)


def _rgba(image: QImage) -> NDArray[np.uint8]:
    """A copy of the image, as (rows, columns, 4)."""
    converted = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(converted.constBits(), np.uint8).reshape(image.height(), image.width(), 4)


def _spots(painter: FigurePainter, project: Project, numbers: dict[int, str]) -> list[Spot]:
    ids, pixels = painter.points()
    points = zip(ids.tolist(), project.dataset.rows_of(ids).tolist(), pixels.tolist(), strict=True)
    return [Spot(point, x, y, point_heading(project, row), numbers[point]) for point, row, (x, y) in sorted(points)]
