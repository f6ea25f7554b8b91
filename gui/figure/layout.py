"""What a figure holds, and its painting on any device."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from formats.project import Project
from gui.canvas import axes
from gui.canvas.painting import SMOOTH, paint_scene
from gui.canvas.scene import Scene
from gui.figure.footer import Footer
from gui.frames import FrameMaker, Request
from gui.lenses.base import Lens
from gui.lenses.sheet import Sheet
from gui.lenses.sight import Sight, subject_of, why_no_look
from gui.readout import Readout
from gui.theme import LIGHT, Theme, colour, plot_font
from solver.errors import InputError
from solver.monitor import Monitor
from solver.solution import Solution

# A figure is laid out as if it had this area, and then scaled to its size.
LAYOUT_AREA = 800 * 600
SHEET_SHARE = 0.4
# The room that a lens needs, in the layout's units. Its type is set smaller rather than have less.
LEAST_SHEET = 680, 210
# The field is sampled at every output pixel, up to this many.
MOST_FIELD_NODES = 9e6


@dataclass(frozen=True)
class Figure:
    """`size` is in pixels at `dpi`, which also gives a vector figure's size on paper.

    `selected` is for the lens, and `lens_result` is what that has found already, if anything.
    """

    size: tuple[int, int] = (1600, 1200)
    dpi: float = 192.0
    text_size: float = 1.0
    theme: Theme = LIGHT
    legend: bool = True
    caption: bool = False
    points_only: bool = False
    lens: Lens[Any] | None = None
    selected: int | None = None
    lens_result: object = None

    @property
    def scale(self) -> float:
        """Pixels for each unit of the layout."""
        (width, height), lens = self.size, self.lens
        scale = float(self.text_size * (width * height / LAYOUT_AREA) ** 0.5)
        return (
            scale
            if lens is None
            else min(scale, width / LEAST_SHEET[0], height / LEAST_SHEET[1] * (SHEET_SHARE if lens.uses_canvas else 1))
        )


def paint_figure(painter: QPainter, figure: Figure, project: Project, solution: Solution, monitor: Monitor) -> None:
    """The painter's units are the figure's pixels."""
    theme, lens, (width, height) = (
        figure.theme,
        figure.lens and figure.lens.for_figure(),
        (side / figure.scale for side in figure.size),
    )
    footer = Footer(project, theme, width, figure.legend, figure.caption)
    room = height - footer.height
    plot_height = room if lens is None else room * (1 - SHEET_SHARE) if lens.uses_canvas else 0.0
    plot_size = axes.plot_size(int(width), int(plot_height or room))
    spacing = max(1 / figure.scale, (plot_size[0] * plot_size[1] / MOST_FIELD_NODES) ** 0.5) if plot_height else None
    frame = FrameMaker(solution).make(Request(project, plot_size, theme, spacing), monitor)
    scene, sight = Scene(Readout(project, solution), frame, plot_size, theme), None
    if figure.points_only:
        if project.shows_margin_view:
            raise InputError(
                "A margin view places the points by the solution, "
                "so it makes no worksheet. Choose two features to plot."
            )
        scene = Scene(Readout(replace(project, view=replace(project.view, snap=True)), None), None, plot_size, theme)
    elif lens:
        subject = subject_of(frame, figure.selected)
        if reason := why_no_look(lens, subject) or lens.why_not(subject):
            raise InputError(f"There is no figure of the lens “{lens.title}”. {reason}")
        sight = Sight(lens, subject, lens.compute(subject, figure.lens_result, monitor))
        scene = replace(scene, overlays=(sight.layer,))

    painter.setRenderHints(SMOOTH)
    painter.scale(figure.scale, figure.scale)
    if (ground := colour(theme.surface)).alpha():
        painter.fillRect(QRectF(0, 0, width + 1, height + 1), ground)
    if plot_height:
        painter.save()
        paint_scene(painter, scene)
        if solution.model is None and not figure.points_only:
            painter.setFont(plot_font())
            painter.setPen(colour(theme.bad))
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(QRectF(8, 8, plot_size[0] - 16, plot_size[1]), flags, solution.reason)
        painter.restore()
    if sight:
        box = QRectF(0, plot_height, width, room - plot_height).adjusted(14, 10, -14, -4)
        sight.paint(Sheet(painter, box, project, theme, np.empty(0, np.int64)))
    footer.paint(painter, room)
