"""What stands round the plot: ticks, axis titles, and the caption that says what is plotted."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from formats.captions import axis_titles, plot_caption
from formats.notation import decimal, scientific
from gui.canvas.scene import Scene
from gui.theme import colour, plot_font
from solver.analysis.viewport import Viewport

LEFT, TOP, RIGHT, BOTTOM = 66, 26, 14, 42
LONGEST_TICK = 6

_ALIGN = Qt.AlignmentFlag


def plot_size(width: int, height: int) -> tuple[int, int]:
    return max(width - LEFT - RIGHT, 16), max(height - TOP - BOTTOM, 16)


def paint_axes(painter: QPainter, scene: Scene) -> None:
    """The painter's origin is the plot's top left corner."""
    (width, height), viewport, font = scene.size, scene.viewport, plot_font()
    painter.setFont(font)
    painter.setPen(colour(scene.theme.muted))

    def write(box: QRectF, alignment: Qt.AlignmentFlag, text: str) -> None:
        painter.drawText(
            box,
            alignment | _ALIGN.AlignVCenter,
            QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width()),
        )

    write(QRectF(0, -TOP, width, TOP), _ALIGN.AlignLeft, plot_caption(scene.project, scene.chart))
    for axis, title in enumerate(axis_titles(scene.project, scene.chart)):
        ticks, offset = _ticks(viewport, axis) if title else ([], 0.0)
        for value, text in ticks:
            place = (value - viewport.bounds[3 * axis]) / float(viewport.pixel[axis])
            if axis == 1:
                write(QRectF(-LEFT, place - 8, LEFT - 6, 16), _ALIGN.AlignRight, text)
            elif place + 3.5 * len(text) < width + RIGHT:
                write(QRectF(place - 40, height + 3, 80, 16), _ALIGN.AlignHCenter, text)
        if offset:
            title += f" {'−' if offset > 0 else '+'} {decimal(abs(offset), 15)}"
        painter.save()
        if axis == 1:
            painter.rotate(-90)
        box = QRectF(-height, 2 - LEFT, height, 16) if axis else QRectF(0, height + 21, width, 16)
        write(box, _ALIGN.AlignHCenter, title)
        painter.restore()


def _ticks(viewport: Viewport, axis: int) -> tuple[list[tuple[float, str]], float]:
    """Ticks that would be too long to tell apart are given relative to an offset."""
    step = viewport.tick_step(axis)
    values = viewport.multiples(axis, step).tolist()
    digits = math.log10(max(map(abs, values), default=step) / step + 1)
    offset = 0.0
    if digits > LONGEST_TICK - 2:
        coarse = 10.0 ** (math.floor(math.log10(step)) + 2)
        offset = round(values[0] / coarse) * coarse
    shown = [round((value - offset) / step) * step for value in values]
    write = scientific if max(map(abs, shown), default=0) >= 1e5 else decimal
    return [(value, write(number, LONGEST_TICK)) for value, number in zip(values, shown, strict=True)], offset
