"""Lines from arrays of pixels."""

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from solver.arrays import Floats

# Qt paints wrongly, or very slowly, far outside the device.
FAR = 30_000.0
ARROWHEAD = 8.0


def polygon(pixels: Floats) -> QPolygonF:
    result: QPolygonF = create_qpolygonf(len(pixels))
    ndarray_from_qpolygonf(result)[:] = pixels
    return result


def draw_curves(painter: QPainter, lines: list[Floats], pen: QPen) -> None:
    painter.setPen(pen)
    for line in lines:
        if np.abs(line).max() < FAR:
            painter.drawPolyline(polygon(line))
        else:
            draw_segments(painter, np.stack([line[:-1], line[1:]], axis=1), pen)


def draw_segments(painter: QPainter, segments: Floats, pen: QPen) -> None:
    """`segments` is (m, 2, 2)."""
    if len(segments) and np.abs(segments).max() > FAR:
        segments = _clipped(segments)
    if len(segments):
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(segments))
        lines.ndarray()[:] = segments.reshape(-1, 4)
        painter.setPen(pen)
        painter.drawLines(*lines.drawargs())


def draw_arrow(painter: QPainter, start: Floats, end: Floats, pen: QPen) -> None:
    length = float(np.hypot(*(end - start)))
    if not 0 < length < FAR:
        return
    back = (start - end) * min(ARROWHEAD / length, 0.9)
    aside = 0.4 * np.array([back[1], -back[0]])
    painter.setPen(pen)
    painter.drawLine(QPointF(*start), QPointF(*(end + 0.8 * back)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(pen.color())
    painter.drawPolygon(polygon(np.array([end, end + back + aside, end + back - aside])))


def resampled(line: Floats, spacing: float) -> Floats:
    """Evenly spaced places along a polyline."""
    line = np.clip(line, -FAR, FAR)
    covered = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    wanted = np.arange(0, covered[-1] + spacing / 2, spacing)
    return np.column_stack([np.interp(wanted, covered, line[:, axis]) for axis in (0, 1)])


def _clipped(segments: Floats) -> Floats:
    start, along = segments[:, 0], segments[:, 1] - segments[:, 0]
    steps = np.where(along == 0, 1e-100, along)
    crossings = np.stack([(-FAR / 2 - start) / steps, (FAR / 2 - start) / steps])
    enters, leaves = crossings.min(axis=0).max(axis=1).clip(0), crossings.max(axis=0).min(axis=1).clip(None, 1)
    shares = np.column_stack([enters, leaves])[enters < leaves]
    return np.asarray(start[enters < leaves, None] + shares[:, :, None] * along[enters < leaves, None])
