"""The classes' shapes, as pyqtgraph's scatter symbols."""

import math
from functools import lru_cache
from typing import NamedTuple

from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QIcon, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from core.class_style import ClassStyle
from gui.theme import Theme, pen, qcolor

ICON_PIXEL_RATIO = 3.0


def _regular(corners: int, radius: float, turn: float) -> list[tuple[float, float]]:
    angles = [2 * math.pi * (k + turn) / corners for k in range(corners)]
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def _plus(turn: float) -> list[tuple[float, float]]:
    arm = (0.38 - 0.38j, 1.3 - 0.38j, 1.3 + 0.38j)
    return [(z.real, z.imag) for k in range(4) for z in (corner * 1j ** (k + turn) for corner in arm)]


# Each has about the area of the unit circle.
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
    """Lengths are in the plot's pixels."""

    shape: str
    radius: float
    fill: str | None
    edge: str | None
    edge_width: float = 1.0
    fill_opacity: float = 1.0
    edge_opacity: float = 1.0


class Symbol(NamedTuple):
    """A spot's style, by the names and in the order of ScatterPlotItem."""

    symbol: QPainterPath
    size: float
    pen: QPen
    brush: QBrush


def class_mark(style: ClassStyle, theme: Theme, radius: float, hollow: bool = False, opacity: float = 1.0) -> Mark:
    shape = style.shape or list(OUTLINES)[style.slot % len(OUTLINES)]
    colour = theme.class_colour(style)
    if hollow:
        return Mark(shape, 1.15 * radius, theme.surface, colour, min(1.2, radius / 2.5), opacity, opacity)
    return Mark(shape, radius, colour, theme.surface if radius > 2.5 else None, 0.7, opacity, opacity)


@lru_cache(1024)
def symbol_of(mark: Mark, scale: float = 1.0) -> Symbol:
    """A mark as a pyqtgraph symbol.

    pyqtgraph stretches a symbol from the unit square. The edge is stretched with it, so it suits any pixel ratio.
    """
    reach = max((max(abs(x), abs(y)) for x, y in OUTLINES[mark.shape]), default=1.0)
    # An even size makes a sprite with a middle pixel.
    size = 2 * math.ceil(scale * (reach * mark.radius + mark.edge_width / 2))
    shrink = scale / size
    path = QTransform.fromScale(shrink * mark.radius, shrink * mark.radius).map(_outline(mark.shape))
    edge = pen(mark.edge, shrink * mark.edge_width, mark.edge_opacity) if mark.edge else QPen(Qt.PenStyle.NoPen)
    fill = QBrush(qcolor(mark.fill, mark.fill_opacity)) if mark.fill else QBrush()
    return Symbol(path, size, edge, fill)


@lru_cache(256)
def class_icon(style: ClassStyle, theme: Theme) -> QIcon:
    symbol = symbol_of(class_mark(style, theme, 4.5), ICON_PIXEL_RATIO)
    return QIcon(QPixmap.fromImage(renderSymbol(*symbol)))


def _outline(shape: str) -> QPainterPath:
    path = QPainterPath()
    if OUTLINES[shape]:
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in OUTLINES[shape]]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(0, 0), 1, 1)
    return path
