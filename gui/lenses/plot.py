"""A small plot on a lens's sheet."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPen

from formats.notation import decimal
from gui.canvas.strokes import draw_curves, draw_segments
from gui.lenses.sheet import Sheet
from gui.theme import colour, pen, plot_font
from solver.analysis.viewport import Bounds, Viewport
from solver.arrays import Floats

LEFT, TOP, RIGHT, BOTTOM = 46, 18, 8, 32
TICK_SPACING = 44, 26

_ALIGN = Qt.AlignmentFlag


def span(values: Floats | Sequence[float], room: float = 0.06) -> tuple[float, float]:
    """The finite values' extent, with some room at both ends."""
    finite = np.asarray(values)[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    extra = (
        room * (high - low)
        if high - low > 1e-9 * abs(high) + 1e-90
        else max(0.5 * abs(high), 0.5 * (abs(high) < 1e-90))
    )
    return low - extra, high + extra


class Plot:
    """Making one paints its frame. An axis named in `logs` is given, and drawn on, as powers of ten.

    The upward axis has its title above the plot; with no title it has no ticks either.
    """

    def __init__(
        self,
        sheet: Sheet,
        box: QRectF,
        across: tuple[float, float],
        up: tuple[float, float],
        titles: tuple[str, str],
        logs: str = "",
        equal: bool = False,
        whole: str = "",
    ) -> None:
        self.sheet, self.painter = sheet, sheet.painter
        self.box = box.adjusted(LEFT if titles[1] else RIGHT, TOP, -RIGHT, -BOTTOM)
        size = max(16, int(self.box.width())), max(16, int(self.box.height()))
        self.viewport = Viewport.showing(Bounds(*across, *up), *size, (1.0, 1.0) if equal else None)
        sheet.plots.append(self)
        self.painter.setFont(plot_font())
        for axis, letter in enumerate("xy"):
            if titles[axis]:
                self._paint_ticks(axis, letter in logs, letter in whole)
        self.painter.setPen(colour(sheet.theme.muted))
        self.painter.drawText(
            QRectF(box.left(), self.box.bottom() + 16, box.width() + LEFT - RIGHT, 16), _ALIGN.AlignCenter, titles[0]
        )
        self.painter.setPen(colour(sheet.theme.text))
        self.painter.drawText(QPointF(self.box.left(), box.top() + 12), titles[1])
        self.painter.setPen(pen(sheet.theme.border))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRect(self.box)

    def pixels(self, xs: Floats | Sequence[float], ys: Floats | Sequence[float]) -> Floats:
        return self.viewport.to_pixels(np.column_stack([xs, ys])) + self.box.topLeft().toTuple()

    def place_of(self, pixel: Floats) -> Floats:
        return self.viewport.from_pixels(pixel - self.box.topLeft().toTuple())

    def clipped(self) -> AbstractContextManager[None]:
        return self.sheet.clipped(self.box)

    def curve(self, xs: Floats | Sequence[float], ys: Floats | Sequence[float], line: QPen) -> None:
        """It has a gap where a value is not finite."""
        pixels = self.pixels(xs, ys)
        edges = np.flatnonzero(np.diff(np.isfinite(pixels).all(axis=1), prepend=False, append=False)).reshape(-1, 2)
        with self.clipped():
            draw_curves(self.painter, [pixels[start:end] for start, end in edges if end - start > 1], line)

    def upright(self, x: float, line: QPen) -> None:
        self.curve([x, x], self.viewport.bounds[2:], line)

    def level(self, y: float, line: QPen) -> None:
        self.curve(self.viewport.bounds[:2], [y, y], line)

    def label(self, pixel: Floats, text: str, ink: str) -> None:
        """Above and to the right of the pixel, or wherever keeps it inside the plot."""
        width = QFontMetricsF(plot_font()).horizontalAdvance(text)
        left = pixel[0] + 5 if pixel[0] + 7 + width < self.box.right() else pixel[0] - 5 - width
        self.painter.setPen(colour(ink))
        self.painter.drawText(
            QPointF(max(left, self.box.left() + 2), min(max(pixel[1] - 5, self.box.top() + 13), self.box.bottom() - 4)),
            text,
        )

    def legend(self, entries: dict[str, QPen], at_right: bool = True, at_top: bool = True) -> None:
        width = 24 + max(map(QFontMetricsF(plot_font()).horizontalAdvance, entries))
        left = self.box.right() - width - 6 if at_right else self.box.left() + 8
        top = self.box.top() + 4 if at_top else self.box.bottom() - 4 - 15 * len(entries)
        self.painter.fillRect(
            QRectF(left - 3, top, width + 6, 15 * len(entries)), colour(self.sheet.theme.surface, 0.8)
        )
        for place, (text, line) in enumerate(entries.items()):
            middle = top + 15 * place + 7.5
            draw_segments(self.painter, np.array([[(left, middle), (left + 18, middle)]]), line)
            self.painter.setPen(colour(self.sheet.theme.text))
            self.painter.drawText(QPointF(left + 24, middle + 4), text)

    def _paint_ticks(self, axis: int, is_logarithmic: bool, is_whole: bool) -> None:
        step = self.viewport.tick_step(axis, TICK_SPACING[axis])
        if is_logarithmic:
            step = math.ceil(abs(self.viewport.pixel[axis]) * TICK_SPACING[axis])
        values = self.viewport.multiples(axis, max(step, 1) if is_whole else step)
        if is_logarithmic and step == 1 and len(values) < 2:
            low, high = self.viewport.bounds[2 * axis : 2 * axis + 2]
            finer: Floats = np.log10([1, 2, 5])[None] + np.arange(math.floor(low), math.ceil(high))[:, None]
            values = finer[(finer >= low) & (finer <= high)]
        for value, place in zip(values.tolist(), self.pixels(values, values)[:, axis].tolist(), strict=True):
            text = decimal(10**value, 2) if is_logarithmic else decimal(value, 3)
            box = self.box
            ends = (
                [(place, box.top()), (place, box.bottom())]
                if axis == 0
                else [(box.left(), place), (box.right(), place)]
            )
            draw_segments(self.painter, np.array([ends]), pen(self.sheet.theme.text, opacity=0.07))
            self.painter.setPen(colour(self.sheet.theme.muted))
            if axis == 0:
                self.painter.drawText(QRectF(place - 30, box.bottom() + 1, 60, 15), _ALIGN.AlignCenter, text)
            else:
                self.painter.drawText(
                    QRectF(box.left() - 64, place - 8, 60, 16), _ALIGN.AlignRight | _ALIGN.AlignVCenter, text
                )
