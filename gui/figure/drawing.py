"""Draws a figure: its arrays on the calling thread, and its items on the GUI thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from formats.project import Project
from gui.canvas.frames import Frame, FrameMaker, Request
from gui.figure.options import Figure
from gui.figure.page import Page
from gui.lenses.sight import Sight, subject_of, why_no_look
from gui.worker import on_gui_thread
from solver.errors import InputError
from solver.monitor import Monitor
from solver.solution import Solution

# The field is sampled at every output pixel, up to this many.
MAX_FIELD_NODES = 9e6


@contextmanager
def drawn_page(
    figure: Figure, project: Project, solution: Solution, is_vector: bool, monitor: Monitor
) -> Iterator[Page]:
    if figure.points_only:
        if project.shows_margin_view:
            raise InputError(
                "A margin view places the points by the solution, "
                "so it makes no worksheet. Choose two features to plot."
            )
        project = replace(project, view=replace(project.view, snap=True))
    page = on_gui_thread(lambda: Page(figure, project, is_vector))
    try:
        frame = None if figure.points_only else _frame_for(page, figure, project, solution, monitor)
        sight = _sight_of(figure, frame, monitor) if frame else None
        on_gui_thread(lambda: page.draw(frame, sight))
        yield page
    finally:
        on_gui_thread(page.close)


def _frame_for(page: Page, figure: Figure, project: Project, solution: Solution, monitor: Monitor) -> Frame:
    maker = FrameMaker()
    chart = maker.chart(project, solution, monitor)
    width, height = on_gui_thread(lambda: page.view_size(chart))
    has_plot = figure.lens is None or figure.lens.uses_canvas
    spacing = max(1 / figure.scale, (width * height / MAX_FIELD_NODES) ** 0.5) if has_plot else None
    return maker.make(Request(project, solution, (width, height), figure.theme, spacing), monitor)


def _sight_of(figure: Figure, frame: Frame, monitor: Monitor) -> Sight | None:
    if figure.lens is None:
        return None
    lens = figure.lens.for_figure()
    subject = subject_of(frame, figure.selected)
    if reason := why_no_look(lens, subject) or lens.why_not(subject):
        raise InputError(f"There is no figure of the lens “{lens.title}”. {reason}")
    return Sight(lens, subject, lens.compute(subject, figure.lens_result, monitor))
