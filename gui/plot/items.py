"""pyqtgraph's items, adjusted where the stock ones are too slow or lack something."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPaintEngine, QPainter, QPen

from gui.plot.marks import Symbol
from gui.plot.polylines import FAR
from gui.theme import TEXT_SIZE, plot_font, qcolor
from solver.arrays import Floats, Ints, Mask

MAX_ATLAS_SYMBOLS = 2000
# This many spots that stay where they are get painted once, into a pixmap.
MIN_CACHED = 4000
# What red, green, blue and alpha are worth in one of Qt's colours.
ARGB_PLACES = 256 ** np.array([2, 1, 0, 3], np.int64)
LINE_HEIGHT = 1.17 * TEXT_SIZE


@lru_cache(1024)
def text_width(text: str, size: int = TEXT_SIZE) -> float:
    return QFontMetricsF(plot_font(size)).horizontalAdvance(text)


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


class Curve(pg.PlotCurveItem):  # type: ignore[misc]
    def boundingRect(self) -> QRectF:
        """A fixed, large rectangle.

        It is given pixels that are near. Measuring them would take longer than painting them.
        """
        return QRectF(-FAR, -FAR, 2 * FAR, 2 * FAR)


class Scatter(pg.ScatterPlotItem):  # type: ignore[misc]
    """Spots in a few shared styles, all within the view.

    The stock item makes a new table for new data and looks up each spot's style, which takes a frame at 20,000.
    """

    def __init__(self) -> None:
        self.symbols: Sequence[Symbol] = ()
        self.indices: Ints = np.empty(0, np.int64)
        self.xy: Floats = np.empty((0, 2))
        self._view_rect: QRectF | None = None
        super().__init__(antialias=True)
        self.data: np.ndarray
        self._table = self.data
        self.fragmentAtlas.setDevicePixelRatio(1)  # a figure's; a widget sets its own

    def show_spots(self, symbols: Sequence[Symbol], indices: Ints, xy: Floats, uses_atlas: bool) -> None:
        """Set the points.

        `symbols[indices[i]]` stands at `xy[i]`. From the atlas it is quicker, but snaps to a pixel.
        """
        is_same = len(xy) >= MIN_CACHED and self._has(symbols, indices, xy) and self._view_rect == self.viewRect()
        mode = self.CacheMode.DeviceCoordinateCache if is_same else self.CacheMode.NoCache
        if mode != self.cacheMode():  # setting it empties the cache
            self.setCacheMode(mode)
        if is_same:
            return
        if len(xy) > len(self._table):
            self._table = np.zeros(len(xy) + len(xy) // 4, self.data.dtype)
            self._table["visible"] = True
        self.symbols = symbols
        self.indices = indices
        self.xy = xy
        self._view_rect = self.viewRect()
        self.opts["useCache"] = uses_atlas
        self.data = self._table[: len(xy)]
        self.data["x"] = xy[:, 0]
        self.data["y"] = xy[:, 1]
        self.updateSpots()

    def updateSpots(self, _: object = None) -> None:
        if len(self.data) == 0:
            return
        if self.opts["useCache"]:
            if len(self.fragmentAtlas) > MAX_ATLAS_SYMBOLS:
                self.fragmentAtlas.clear()
            sprites = np.array(self.fragmentAtlas[self.symbols], self.data.dtype["sourceRect"])
            self.data["sourceRect"] = sprites.take(self.indices)
        else:
            for name, values in zip(Symbol._fields, zip(*self.symbols, strict=True), strict=True):
                self.data[name] = np.fromiter(values, object)[self.indices]
        self.invalidate()

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def _has(self, symbols: Sequence[Symbol], indices: Ints, xy: Floats) -> bool:
        return symbols == self.symbols and np.array_equal(xy, self.xy) and np.array_equal(indices, self.indices)

    def _maskAt(self, _: object) -> Mask:
        return np.ones(len(self.data), np.bool_)

    def paint(self, painter: QPainter, option: Any, widget: Any) -> None:
        if is_raster(painter) or not self.opts["useCache"]:
            super().paint(painter, option, widget)
            return
        image = QImage(painter.viewport().size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as inner:
            inner.setTransform(painter.transform())
            super().paint(inner, option, widget)
        painter.resetTransform()
        painter.drawImage(0, 0, image)


class IndexedImage(NamedTuple):
    """`indices` is (rows, columns) from the top left, into `colours`, which is (n, 4) as RGBA."""

    indices: NDArray[np.uint8]
    colours: NDArray[np.uint8]


class Image(pg.ImageItem):  # type: ignore[misc]
    """Interpolated between its pixels, which the stock item leaves to a hint that would blur every sprite too."""

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major", autoLevels=False)
        self._shown: IndexedImage | None = None

    def show_image(self, image: IndexedImage) -> None:
        if image is not self._shown:
            self._shown = image
            self.setImage(image.indices, autoLevels=False)

    def render(self) -> None:
        """The stock item makes its colour table an entry at a time, which takes longer than a small image does."""
        assert self._shown is not None
        indices, colours = self._shown
        self.qimage: QImage = pg.functions.ndarray_to_qimage(
            np.ascontiguousarray(indices), QImage.Format.Format_Indexed8
        )
        self.qimage.setColorTable((colours @ ARGB_PLACES).tolist())
        self._renderRequired = False
        self._unrenderable = False

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if self._renderRequired and is_raster(painter):
            self.render()
            # Qt scales this format several times faster than indexed colours.
            self.qimage = self.qimage.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        super().paint(painter, *arguments)


class Bars(pg.BarGraphItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(x=[], width=1, height=[], pen=QPen(Qt.PenStyle.NoPen))

    def paint(self, painter: QPainter, *_: object) -> None:
        """The stock item keeps a QPicture, which Qt would stretch by a figure's resolution."""
        self._render(painter)


class Label(NamedTuple):
    """`corner` is its top left, in the plot's pixels. `backing` is the colour behind it, if it needs any."""

    corner: QPointF
    lines: Sequence[str]
    colour: str
    backing: str | None = None
    size: int = TEXT_SIZE

    @property
    def box(self) -> QRectF:
        width = max(text_width(line, self.size) for line in self.lines)
        return QRectF(self.corner.x(), self.corner.y(), width, len(self.lines) * LINE_HEIGHT)


class LabelsItem(pg.GraphicsObject):  # type: ignore[misc]
    """All the labels of a view, over its items. A TextItem for each would cost 0.2 ms apiece."""

    def __init__(self, view_box: pg.ViewBox) -> None:
        super().__init__()
        self.labels: Sequence[Label] = ()
        self.setParentItem(view_box)
        self.setZValue(1)
        view_box.sigResized.connect(self._follow_size)

    def show_labels(self, labels: Sequence[Label]) -> None:
        self.labels = labels
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(self.getViewBox().rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for label in self.labels:
            if label.backing:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(qcolor(label.backing, 0.78))
                painter.drawRoundedRect(label.box.adjusted(-2, 0, 2, 0), 3, 3)
            painter.setFont(plot_font(label.size))
            painter.setPen(qcolor(label.colour))
            for row, line in enumerate(label.lines):
                painter.drawText(label.corner + QPointF(0, (row + 0.8) * LINE_HEIGHT), line)

    def _follow_size(self) -> None:
        self.prepareGeometryChange()
