"""The classes' shapes, and how to paint many of them quickly."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPaintEngine, QPainter, QPainterPath, QPixmap, QPolygonF, QTransform

from formats.class_style import ClassStyle
from gui.theme import Theme, colour, pen
from solver.arrays import Floats, Ints

# Up to this many marks are painted one by one, between pixels if need be; more are copied from a sheet.
FEW = 150
# Beyond this many, marks that a later one would cover exactly are left out.
VERY_MANY = 20_000
# In a vector figure, more marks than this become one image, with so many pixels to a unit of the plot.
MOST_AS_VECTORS = 3000
IMAGE_SCALE = 2


def _regular(corners: int, radius: float, turn: float) -> list[tuple[float, float]]:
    angles = [2 * math.pi * (k + turn) / corners for k in range(corners)]
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def _plus(turn: float) -> list[tuple[float, float]]:
    arm = (0.38 - 0.38j, 1.3 - 0.38j, 1.3 + 0.38j)
    return [(z.real, z.imag) for k in range(4) for z in (corner * 1j ** (k + turn) for corner in arm)]


OUTLINES = {
    "cross": _plus(0.5),
    "circle": [],
    "triangle": _regular(3, 1.4, 0),
    "square": _regular(4, 1.25, 0.5),
    "diamond": _regular(4, 1.35, 0),
    "plus": _plus(0),
    "wedge": _regular(3, 1.4, 0.5),
}


class Mark(NamedTuple):
    shape: str
    radius: float
    fill: str | None
    edge: str | None
    edge_width: float = 1.0
    fill_opacity: float = 1.0
    edge_opacity: float = 1.0

    def paint(self, painter: QPainter, pixels: Sequence[Sequence[float]]) -> None:
        painter.setBrush(colour(self.fill, self.fill_opacity) if self.fill else Qt.BrushStyle.NoBrush)
        painter.setPen(pen(self.edge, self.edge_width, self.edge_opacity) if self.edge else Qt.PenStyle.NoPen)
        path = _path(self.shape, self.radius)
        for x, y in pixels:
            painter.drawPath(path.translated(x, y))


def class_mark(style: ClassStyle, theme: Theme, radius: float, hollow: bool = False, opacity: float = 1.0) -> Mark:
    shape, own = style.shape or list(OUTLINES)[style.slot % len(OUTLINES)], theme.class_colour(style)
    if hollow:
        return Mark(shape, 1.15 * radius, theme.surface, own, min(1.2, radius / 2.5), opacity, opacity)
    return Mark(shape, radius, own, theme.surface if radius > 2.5 else None, 0.7, opacity, opacity)


@lru_cache(256)
def class_icon(style: ClassStyle, theme: Theme) -> QIcon:
    return QIcon(_sheet((class_mark(style, theme, 4.5),), 3.0))


def stamp(painter: QPainter, marks: Sequence[Mark], kinds: Ints, pixels: Floats) -> None:
    """Paint `marks[kinds[i]]` at `pixels[i]`."""
    is_vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
    if is_vector and len(kinds) > MOST_AS_VECTORS:
        _stamp_as_image(painter, marks, kinds, pixels)
        return
    if is_vector or len(kinds) <= FEW:
        for kind in np.unique(kinds).tolist():
            marks[kind].paint(painter, pixels[kinds == kind].tolist())
        return
    scale = painter.deviceTransform().m11()
    if len(kinds) > VERY_MANY:
        cells = np.rint((pixels - pixels.min(axis=0)) * min(scale, 2.0)).astype(np.int64)
        on_top = np.full(cells.max(axis=0) + 1, -1, np.int32)
        on_top[cells[:, 0], cells[:, 1]] = np.arange(len(kinds))
        kept = on_top[on_top >= 0]
        kinds, pixels = kinds[kept], pixels[kept]
    sheet = _sheet(tuple(marks), scale)
    side = sheet.height()
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(kinds))
    table = fragments.ndarray()
    table[:] = 0, 0, 0, 0, side, side, 1 / scale, 1 / scale, 0, 1
    table[:, :2], table[:, 2] = pixels, kinds * side
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, False)
    address, count = fragments.drawargs()
    painter.drawPixmapFragments(address, count, sheet)
    painter.restore()


def _stamp_as_image(painter: QPainter, marks: Sequence[Mark], kinds: Ints, pixels: Floats) -> None:
    """As separate paths they would take seconds to write, and longer to view."""
    reach = 2 * max(mark.radius + mark.edge_width for mark in marks)
    corner = pixels.min(axis=0) - reach
    width, height = np.ceil(pixels.max(axis=0) + reach - corner).astype(int).tolist()
    image = QImage(IMAGE_SCALE * width, IMAGE_SCALE * height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as inner:
        inner.scale(IMAGE_SCALE, IMAGE_SCALE)
        stamp(inner, marks, kinds, pixels - corner)
    painter.drawImage(QRectF(corner[0], corner[1], width, height), image)


@lru_cache(256)
def _path(shape: str, radius: float) -> QPainterPath:
    path = QPainterPath()
    if OUTLINES[shape]:
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in OUTLINES[shape]]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(0, 0), 1, 1)
    return QTransform.fromScale(radius, radius).map(path)


@lru_cache(32)
def _sheet(marks: tuple[Mark, ...], scale: float) -> QPixmap:
    """The marks side by side, in square cells."""
    reach = max(mark.radius * (1.0 if mark.shape == "circle" else 1.4) + mark.edge_width / 2 for mark in marks)
    side = 2 * math.ceil(reach * scale) + 1
    sheet = QPixmap(side * len(marks), side)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        for place, mark in enumerate(marks):
            mark.paint(painter, [((place + 0.5) * side / scale, 0.5 * side / scale)])
    return sheet
