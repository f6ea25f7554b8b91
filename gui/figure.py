"""Paints a project and its solution with no window: for the canvas, for exports and for the command line."""

import sys

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter
from PySide6.QtWidgets import QApplication

from formats.exports.base import Export, one_file
from formats.notation import class_title
from formats.project import Project
from gui.canvas import axes
from gui.canvas.labels import Labels
from gui.canvas.layers import shown_layers
from gui.canvas.marks import class_mark
from gui.canvas.scene import Scene
from gui.frames import FrameMaker, Request
from gui.readout import Readout
from gui.theme import LIGHT, Theme, colour, plot_font
from solver.errors import InputError
from solver.monitor import Monitor
from solver.solution import Solution

STALE_OPACITY = 0.3
# A figure from the command line is laid out as if it had this area, and then scaled to its size.
LAYOUT_AREA = 800 * 600
LEGEND_LINE = 20


def paint_scene(painter: QPainter, scene: Scene) -> None:
    """Leaves the painter with its origin at the plot's corner, and clipped to the plot."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(axes.LEFT, axes.TOP)
    axes.paint_axes(painter, scene)
    painter.setClipRect(0, 0, *scene.size)
    labels, solution_opacity = Labels(scene), STALE_OPACITY if scene.readout.is_stale else 1.0
    for layer in shown_layers(scene.project, scene.readout.solved):
        painter.save()
        painter.setOpacity(solution_opacity if layer.shows_solution else 1.0)
        layer.paint(painter, scene, labels)
        painter.restore()
    painter.setOpacity(solution_opacity)
    labels.paint(painter)
    painter.setOpacity(1.0)


def figure_image(project: Project, solution: Solution, size: tuple[int, int], scale: float, theme: Theme) -> QImage:
    """`size` is in the image's pixels; lines and text are `scale` times their size on screen."""
    width, height = round(size[0] / scale), round(size[1] / scale)
    legend = _legend_layout(project, width)
    legend_height = LEGEND_LINE * (legend[-1][1] + 1) + 4
    plot_size = axes.plot_size(width, height - legend_height)
    frame = FrameMaker(solution).make(Request(project, plot_size, theme, max(1 / scale, 0.25)), Monitor())
    scene = Scene(Readout(project, solution), frame, plot_size, theme)

    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(colour(theme.surface))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_scene(painter, scene)
        painter.setFont(plot_font())
        if solution.model is None:
            painter.setPen(colour(theme.bad))
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(QRectF(8, 8, plot_size[0] - 16, plot_size[1]), flags, solution.reason)
        painter.setClipping(False)
        for label, (across, line, title) in enumerate(legend):
            middle = plot_size[1] + axes.BOTTOM + LEGEND_LINE * (line + 0.5)
            class_mark(project.class_styles[label], theme, 4.5).paint(painter, [(across + 6, middle)])
            painter.setPen(colour(theme.text))
            painter.drawText(QPointF(across + 17, middle + 4), title)
    return image


def _legend_layout(project: Project, width: int) -> list[tuple[float, int, str]]:
    """Each class's place across, its line, and its title."""
    metrics, room = QFontMetricsF(plot_font()), width - axes.LEFT - axes.RIGHT
    entries, across, line = [], 0.0, 0
    for label in range(len(project.dataset.classes)):
        title = metrics.elidedText(class_title(project.dataset.classes, label), Qt.TextElideMode.ElideRight, 220)
        length = metrics.horizontalAdvance(title) + 36
        if across and across + length > room:
            across, line = 0.0, line + 1
        entries.append((across, line, title))
        across += length
    return entries


def png_export(size: tuple[int, int], scale: float, theme: Theme) -> Export:
    def encode(project: Project, solution: Solution) -> bytes:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        if not figure_image(project, solution, size, scale, theme).save(buffer, "PNG"):  # type: ignore[call-overload]
            raise InputError(f"There is not enough memory for a figure of {size[0]} × {size[1]} pixels.")
        return bytes(buffer.data().data())

    return Export("PNG figure", one_file(encode))


def headless_export(size: tuple[int, int]) -> Export:
    if QApplication.instance() is None:
        # The offscreen platform finds no fonts on Windows and macOS, which need no display anyway.
        QApplication(["svmlab", "-platform", "offscreen"] if sys.platform == "linux" else ["svmlab"])
    return png_export(size, (size[0] * size[1] / LAYOUT_AREA) ** 0.5, LIGHT)
