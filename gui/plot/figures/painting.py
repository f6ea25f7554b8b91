"""Paints a figure: its arrays are computed on the calling thread, and its items never leave the GUI thread."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from core.plot.charts import Chart
from core.project import Project
from gui.lenses.sight import Sight, subject_of, why_no_look
from gui.plot.canvas.frames import Frame, FrameMaker, Request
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
    """The device's units are the figure's pixels."""
    frame = sight = None
    if not figure.points_only:
        frame = _frame_of(figure, project, solution, monitor)
        sight = _sight_of(figure, frame, monitor)
    elif project.shows_margin_view:
        raise InputError(
            "A margin view places the points by the solution, so it makes no worksheet. Choose two features to plot."
        )
    else:
        project = replace(project, view=replace(project.view, snap=True))
    step_on_gui_thread(_painting(device, figure, project, frame, sight), monitor)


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


def _sight_of(figure: Figure, frame: Frame, monitor: Monitor) -> Sight | None:
    if figure.lens is None:
        return None
    lens = figure.lens.for_figure()
    subject = subject_of(frame, figure.selected)
    if reason := why_no_look(lens, subject) or lens.why_not(subject):
        raise InputError(f"There is no figure of the lens “{lens.title}”. {reason}")
    return Sight(lens, subject, lens.compute(subject, figure.lens_result, monitor))


def _painting(
    device: QPaintDevice, figure: Figure, project: Project, frame: Frame | None, sight: Sight | None
) -> Generator[None, None, None]:
    is_vector = not isinstance(device, QImage)
    with closing(Page(figure, project, is_vector)) as page, QPainter(device) as painter:
        page.draw(frame, sight)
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
