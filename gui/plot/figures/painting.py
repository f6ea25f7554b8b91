"""Paints a figure: its arrays are computed on the calling thread, and its items never leave the GUI thread."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from core.plot.charts import Chart
from core.project import Project
from gui.lenses.result import LensResult, lens_input_of, why_unsuitable
from gui.plot.canvas.frame_maker import FrameMaker
from gui.plot.canvas.frames import Frame, Request
from gui.plot.figures.options import Figure
from gui.plot.figures.page import Page
from gui.state.worker import on_gui_thread, step_on_gui_thread
from gui.theme import qcolor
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
    frame = lens_result = None
    if not figure.points_only:
        frame = _frame_of(figure, project, solution, monitor)
        lens_result = _lens_result_of(figure, frame, monitor)
    elif project.shows_margin_view:
        raise InputError(
            "A margin view places the points by the solution, so it makes no worksheet. Choose two features to plot."
        )
    else:
        project = replace(project, view=replace(project.view, snap=True))
    step_on_gui_thread(_painting(device, figure, project, frame, lens_result), monitor)


def _frame_of(figure: Figure, project: Project, solution: Solution, monitor: Monitor) -> Frame:
    maker = FrameMaker()
    chart = maker.chart(project, solution, monitor)
    width, height = on_gui_thread(partial(_view_size, figure, project, chart))
    has_plot = figure.lens is None or figure.lens.uses_canvas
    spacing = max(1 / figure.scale, (width * height / MAX_FIELD_NODES) ** 0.5) if has_plot else None
    return maker.make(Request(project, solution, (width, height), figure.theme, spacing), monitor)


def _view_size(figure: Figure, project: Project, chart: Chart) -> tuple[float, float]:
    with closing(Page(figure, project, is_vector=False)) as page:
        return page.view_size(chart)


def _lens_result_of(figure: Figure, frame: Frame, monitor: Monitor) -> LensResult | None:
    if figure.lens is None:
        return None
    lens = figure.lens.for_figure()
    lens_input = lens_input_of(frame, figure.selected)
    if reason := why_unsuitable(lens, lens_input) or lens.why_not(lens_input):
        raise InputError(f"There is no figure of the lens “{lens.title}”. {reason}")
    return LensResult(lens, lens_input, lens.compute(lens_input, figure.earlier_result, monitor))


def _painting(
    device: QPaintDevice, figure: Figure, project: Project, frame: Frame | None, lens_result: LensResult | None
) -> Generator[None]:
    is_vector = not isinstance(device, QImage)
    with closing(Page(figure, project, is_vector)) as page, QPainter(device) as painter:
        page.draw(frame, lens_result)
        yield
        painter.setRenderHints(QPainter.RenderHint.TextAntialiasing | QPainter.RenderHint.LosslessImageRendering)
        for part in _parts(figure, is_vector):
            _paint_ground(painter, part, figure, is_vector)
            yield from page.painting(painter, part)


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
