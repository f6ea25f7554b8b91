"""Points on squared paper."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPolygonF

from core.text.document import Diagram
from core.text.notation import tick_text
from gui.theme import pen
from solver.arrays import Floats

# For the ticks' numbers, to the left and below.
ROOM = 18
RADIUS = 3.0
ALIGN = Qt.AlignmentFlag


def paint_diagram(diagram: Diagram, font: QFont, painter: QPainter, colour: str) -> None:
    """Paint with the grid's bottom left corner at the origin."""
    width, height = diagram.size
    painter.setFont(font)
    for axis, offset, value in diagram.grid_lines():
        painter.setPen(pen(colour, 0.5, 0.25 if value else 0.8))
        painter.drawLine(QLineF(0, -offset, width, -offset) if axis else QLineF(offset, 0, offset, -height))
        painter.setPen(QColor(colour))
        if axis:
            painter.drawText(
                QRectF(-104, -offset - 10, 100, 20), ALIGN.AlignRight | ALIGN.AlignVCenter, tick_text(value)
            )
        else:
            painter.drawText(QRectF(offset - 50, 3, 100, 20), ALIGN.AlignHCenter, tick_text(value))
    for curves, line in ((diagram.dashed_curves, pen(colour, 0.7, dashed=True)), (diagram.curves, pen(colour, 1.3))):
        painter.setPen(line)
        for curve in curves:
            painter.drawPolyline(QPolygonF([_point(diagram, xy) for xy in curve]))
    painter.setPen(pen(colour, 0.9))
    for point in diagram.points:
        centre = _point(diagram, np.array(point.xy))
        if point.is_ringed:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, 2 * RADIUS, 2 * RADIUS)
        painter.setBrush(QColor(colour if point.is_filled else "white"))
        painter.drawEllipse(centre, RADIUS, RADIUS)
        painter.drawText(centre + QPointF(5, -5), point.name)


def _point(diagram: Diagram, xy: Floats) -> QPointF:
    x, y = diagram.on_paper(xy).tolist()
    return QPointF(x, -y)
