"""Paints a figure: its arrays are computed on the calling thread, and its items never leave the GUI thread."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from core.animation.frames import Banner
from core.plot.charts import Chart
from core.project import Project
from gui.lenses.base import Lens, LensInput
from gui.lenses.result import LensResult, lens_input_of, why_unsuitable
from gui.plot.canvas.frame_maker import FrameMaker
from gui.plot.canvas.frames import Frame, Request
from gui.plot.figures.options import Figure
from gui.plot.figures.page import Page
from gui.state.worker import on_gui_thread, step_on_gui_thread
from gui.theme import qcolor
from solver.arrays import Floats, Ints
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.solution import Solution

# The field is sampled at every output pixel, up to this many.
MAX_FIELD_NODES = 9e6
# An image is painted in strips of this many pixels.
STRIP_PIXELS = 4_000_000
# A PDF's page is rounded to whole points, and may be a little larger than the figure.
BLEED = 4


def paint_figure(device: QPaintDevice, figure: Figure, project: Project, solution: Solution, monitor: Monitor) -> None:
    """Paint a figure on an image or a vector file. The device's units are the figure's pixels."""
    if figure.points_only and project.shows_margin_view:
        raise InputError(
            "A margin view places the points by the solution, so it makes no worksheet. Choose two features to plot."
        )
    if figure.points_only:
        project = replace(project, view=replace(project.view, snap=True))
    with closing(FigurePainter(figure, project, is_vector=not isinstance(device, QImage))) as painter:
        frame = lens_result = None
        if not figure.points_only:
            frame = painter.frame_of(project, solution, monitor)
        if frame and figure.lens:
            lens_result = lens_result_of(
                figure.lens, lens_input_of(frame, figure.selected), figure.earlier_result, monitor
            )
        painter.paint(device, frame, lens_result, monitor)


def lens_result_of(lens: Lens[Any], lens_input: LensInput, earlier: object, monitor: Monitor) -> LensResult:
    lens = lens.for_figure()
    if reason := why_unsuitable(lens, lens_input) or lens.why_not(lens_input):
        raise InputError(f"There is no figure of the lens “{lens.title}”. {reason}")
    return LensResult(lens, lens_input, lens.compute(lens_input, earlier, monitor))


class FigurePainter:
    """A Page as any thread may use it, for one figure or for every frame of an animation. Close it after use."""

    _page: Page

    def __init__(self, figure: Figure, project: Project, is_vector: bool) -> None:
        self._figure = figure
        self._is_vector = is_vector
        self._maker = FrameMaker()
        on_gui_thread(partial(self._open, project))

    def view_size(self, project: Project, chart: Chart) -> tuple[float, float]:
        return on_gui_thread(lambda: self._page.view_size(project, chart))

    def frame_of(self, project: Project, solution: Solution, monitor: Monitor, pixels_apart: int = 1) -> Frame:
        """The arrays to draw, with f computed that many of the figure's pixels apart."""
        figure = self._figure
        width, height = self.view_size(project, self._maker.chart(project, solution, monitor))
        has_plot = figure.lens is None or figure.lens.uses_canvas
        spacing = max(pixels_apart / figure.scale, (width * height / MAX_FIELD_NODES) ** 0.5) if has_plot else None
        return self._maker.make(Request(project, solution, (width, height), figure.theme, spacing), monitor)

    def show_banner(self, banner: Banner) -> None:
        on_gui_thread(lambda: self._page.header.show_banner(banner))

    def paint(
        self, device: QPaintDevice, frame: Frame | None, lens_result: LensResult | None, monitor: Monitor
    ) -> None:
        step_on_gui_thread(self._painting(device, frame, lens_result), monitor)

    def points(self) -> tuple[Ints, Floats]:
        """The ids and pixels of the points that were last painted."""
        return on_gui_thread(lambda: self._page.points())

    def close(self) -> None:
        on_gui_thread(self._drop)

    def _open(self, project: Project) -> None:
        self._page = Page(self._figure, project, self._is_vector)

    def _drop(self) -> None:
        self._page.close()
        del self._page

    def _painting(self, device: QPaintDevice, frame: Frame | None, lens_result: LensResult | None) -> Generator[None]:
        with QPainter(device) as painter:
            self._page.draw(frame, lens_result)
            yield
            painter.setRenderHints(QPainter.RenderHint.TextAntialiasing | QPainter.RenderHint.LosslessImageRendering)
            for part in _parts(self._figure, self._is_vector):
                _paint_ground(painter, part, self._figure, self._is_vector)
                yield from self._page.painting(painter, part)


def _parts(figure: Figure, is_vector: bool) -> Sequence[QRectF]:
    width, height = figure.size
    if is_vector:
        return [QRectF(0, 0, width + BLEED, height + BLEED)]
    rows = STRIP_PIXELS // width
    return [QRectF(0, top, width, rows) for top in range(0, height, rows)]


def _paint_ground(painter: QPainter, part: QRectF, figure: Figure, is_vector: bool) -> None:
    ground = qcolor(figure.theme.surface)
    if not is_vector:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.fillRect(part, ground)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
    elif ground.alpha():
        painter.fillRect(part, ground)
