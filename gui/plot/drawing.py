"""Puts curves, marks and images on a view, reusing the items of the last time."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen, QTransform

from core.plot.viewport import Bounds
from gui.plot import polylines
from gui.plot.items import Bars, Curve, Image, IndexedImage, Label, LabelsItem, Scatter
from gui.plot.marks import Mark, symbol_of
from gui.plot.view_box import ViewBox
from solver.arrays import Floats, Ints

# Up to this many spots are painted one by one, between pixels if need be. More are copied from pyqtgraph's atlas.
MAX_PAINTED_SINGLY = 150
# In a vector figure, more spots than this become one image: as paths they take seconds to write, and longer to view.
MAX_AS_VECTORS = 3000
# Beyond this many spots, those that a later one would cover exactly are left out.
MAX_OVERLAPPING = 20_000
# In pixels. A mark this far outside the view can still show in it.
MARK_REACH = 20


class Drawing:
    """Call `begin`, draw from the bottom up, and call `end`. Coordinates are the plot's own.

    An item belongs to a layer, and that layer gets it again the next time, to be updated in place.
    If `point_count` points are so many that they snap to pixels, so does every mark, or a ring would be off its centre.
    """

    def __init__(self, view_box: ViewBox, is_vector: bool = False) -> None:
        self._view_box = view_box
        self._is_vector = is_vector
        self._labels_item = LabelsItem(view_box)
        self._items: dict[tuple[str, Callable[[], Any]], list[Any]] = {}
        self.begin()

    def begin(self) -> None:
        self.point_count = 0
        self.viewport = self._view_box.viewport
        self.labels: list[Label] = []
        self._used: Counter[tuple[str, Callable[[], Any]]] = Counter()
        self._scale = self._view_box.sceneTransform().m11()
        self.start_layer("")

    def start_layer(self, name: str, opacity: float = 1.0) -> None:
        self._layer = name
        self._opacity = opacity

    def end(self, label_opacity: float = 1.0) -> None:
        for key, items in self._items.items():
            for item in items[self._used[key] :]:
                item.hide()
        self._labels_item.show_labels(self.labels)
        self._labels_item.setOpacity(label_opacity)

    def items_of(self, layer: str) -> list[Any]:
        """Those on show."""
        return [item for key, items in self._items.items() if key[0] == layer for item in items[: self._used[key]]]

    def curves(self, lines: Iterable[Floats], pen: QPen) -> None:
        """Each is (m, 2), and has a gap where a row is not finite."""
        pixels = self.viewport.to_pixels(polylines.joined(lines))
        if polylines.is_near(pixels):
            self._path(pixels, "finite", pen)
        else:
            self._segments(polylines.as_segments(pixels), pen)

    def segments(self, segments: Floats, pen: QPen) -> None:
        """Draw straight lines. `segments` is (m, 2, 2)."""
        self._segments(self.viewport.to_pixels(segments), pen)

    def polygons(self, outlines: Iterable[Floats], fill: QColor | None, pen: QPen | None = None) -> None:
        self._polygons(map(self.viewport.to_pixels, outlines), fill, pen)

    def arrows(self, arrows: Floats, pen: QPen) -> None:
        """Draw arrows. `arrows` is (m, 2, 2), from tail to tip."""
        shafts, heads = polylines.arrow_parts(self.viewport.to_pixels(arrows))
        self._segments(shafts, pen)
        self._polygons(heads, pen.color(), None)

    def bars(self, boxes: Floats, fills: Sequence[QColor]) -> None:
        """Draw rectangles. `boxes` is (m, 2, 2): opposite corners."""
        if len(boxes):
            (x0, x1), (y0, y1) = self.viewport.to_pixels(boxes).clip(-polylines.FAR, polylines.FAR).T
            item = self._next(Bars)
            item.setOpts(x0=x0, y0=y0, width=x1 - x0, height=y1 - y0, brushes=fills)
            self._map_from_pixels(item)

    def line_across(self, axis: int, value: float, pen: QPen) -> None:
        """The line on which that coordinate has the value."""
        ends = np.array(self.viewport.bounds).reshape(2, 2).T
        ends[:, axis] = value
        self.segments(ends[None], pen)

    def mark(self, mark: Mark, xy: Floats) -> None:
        self.marks([mark], np.zeros(len(xy), np.int64), xy)

    def marks(self, marks: Sequence[Mark], indices: Ints, xy: Floats) -> None:
        """Draw markers. `marks[indices[i]]` stands at `xy[i]`."""
        pixels = self.viewport.to_pixels(xy)
        rows = np.flatnonzero(self.viewport.contains(pixels, MARK_REACH))
        if len(rows) > MAX_OVERLAPPING:
            rows = rows[_uncovered((pixels.take(rows, axis=0) + MARK_REACH) * min(self._scale, 2.0))]
        if len(rows) < len(xy):
            indices = indices[rows]
            xy = xy.take(rows, axis=0)
        if len(rows):
            symbols = [symbol_of(mark, self._scale) for mark in marks]
            is_many = max(len(rows), self.point_count) > MAX_PAINTED_SINGLY
            uses_atlas = len(rows) > MAX_AS_VECTORS if self._is_vector else is_many
            self._next(Scatter).show_spots(symbols, indices, xy, uses_atlas)

    def image(self, image: IndexedImage, bounds: Bounds) -> None:
        left, right, bottom, top = bounds
        if polylines.is_near(self.viewport.to_pixels(np.array([(left, top), (right, bottom)]))):
            item = self._next(Image)
            item.show_image(image)
            item.setRect(QRectF(left, top, right - left, bottom - top))

    def _segments(self, pixels: Floats, pen: QPen) -> None:
        self._path(polylines.clipped(pixels).reshape(-1, 2), "pairs", pen)

    def _polygons(self, outlines: Iterable[Floats], fill: QColor | None, pen: QPen | None) -> None:
        pixels = polylines.joined(np.concatenate([outline, outline[:1]]) for outline in outlines)
        self._path(pixels.clip(-polylines.FAR, polylines.FAR), "finite", pen or QPen(Qt.PenStyle.NoPen), fill)

    def _path(self, pixels: Floats, connect: str, pen: QPen, fill: QColor | None = None) -> None:
        if len(pixels) < 2:
            return
        item = self._next(Curve)
        item.setSegmentedLineMode("on" if connect == "pairs" and not self._is_vector else "off")
        item.setData(
            x=pixels[:, 0],
            y=pixels[:, 1],
            connect=connect,
            pen=pen,
            brush=fill,
            fillLevel=None if fill is None else "enclosed",
            antialias=True,
        )
        self._map_from_pixels(item)

    def _map_from_pixels(self, item: pg.GraphicsObject) -> None:
        """A path of timestamps would lose its digits in Qt and in SVG, and its pen would ignore the pixel ratio."""
        width, height = self.viewport.pixel
        item.setTransform(QTransform(width, 0, 0, height, self.viewport.bounds.left, self.viewport.bounds.top))

    def _next(self, item_type: Callable[[], Any]) -> Any:
        key = self._layer, item_type
        items = self._items.setdefault(key, [])
        if self._used[key] == len(items):
            items.append(item_type())
            self._view_box.addItem(items[-1], ignoreBounds=True)
        item = items[self._used[key]]
        self._used[key] += 1
        # Each setter calls back into Python, even when nothing changes.
        if item.zValue() != self._used.total():
            item.setZValue(self._used.total())
        if item.opacity() != self._opacity:
            item.setOpacity(self._opacity)
        item.show()
        return item


def _uncovered(pixels: Floats) -> Ints:
    """The last of the rows in each pixel. None is negative."""
    columns, rows = np.rint(pixels).astype(np.int64).T
    cells = rows * (columns.max() + 1) + columns
    on_top = np.full(cells.max() + 1, -1, np.int32)
    on_top[cells] = np.arange(len(cells))
    return np.flatnonzero(on_top[cells] == np.arange(len(cells)))
