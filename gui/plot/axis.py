"""How an axis is labelled."""

import html
import math
from collections.abc import Sequence
from itertools import count, pairwise
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from core.plot.viewport import snap_step
from core.text.notation import decimal, tick_text
from gui.plot.items import text_width
from gui.theme import Theme, pen, plot_font

# Ticks that need more digits than this to be told apart are given relative to an offset.
MAX_DIGITS = 4
GRID_ALPHA = 20
# A low plot still needs two ticks, and may have them this close.
LOW_PLOT_SPACING = 44
# How far a label at either end may stand out.
OVERHANG = 14
MAX_LABEL_REACH = 50
# In powers of ten: a logarithmic axis that spans less has round numbers between them, and then even steps.
FEW_DECADES = 2.0
PART_OF_A_DECADE = 0.7

Levels = list[tuple[float, list[float]]]


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Its ticks are at most `max_spacing` pixels apart. With `is_whole` they are whole numbers."""

    def __init__(self, orientation: str, max_spacing: float) -> None:
        self.max_spacing = max_spacing
        self.is_whole = False
        self.shows_snap_steps = False
        self._named_ticks: list[tuple[int, str]] = []
        self._look: object = None
        super().__init__(orientation, pen=QPen(Qt.PenStyle.NoPen), maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, maxTextLevel=0, autoExpandTextSpace=False, tickFont=plot_font())
        self.label.setFont(plot_font())

    @property
    def length(self) -> float:
        return max(float(self.width() if self.orientation == "bottom" else self.height()), 1.0)

    @property
    def step(self) -> float:
        """The distance between labelled ticks."""
        low, high = self.range
        return self.tickSpacing(low, high, self.length)[0][0]

    @property
    def offset(self) -> float:
        low, high = self.range
        if self.logMode or self._named_ticks or max(abs(low), abs(high)) < 10**MAX_DIGITS * self.step:
            return 0.0
        coarse = 10.0 ** (math.floor(math.log10(self.step)) + 2)
        return float(round(low / coarse) * coarse)

    def with_offset(self, title: str) -> str:
        offset = self.offset
        return f"{title} {'−' if offset > 0 else '+'} {decimal(abs(offset), 15)}" if title and offset else title

    def restyle(self, theme: Theme, title: str, has_values: bool = True, shows_snap_steps: bool = False) -> None:
        """Set the colours and the title.

        Call it once the range and the size are set, since the title may have to name an offset.
        """
        room = self.length + 2 * OVERHANG
        title = QFontMetricsF(plot_font()).elidedText(self.with_offset(title), Qt.TextElideMode.ElideMiddle, room)
        if self._look == (look := (theme, title, has_values, shows_snap_steps, self.is_whole)):
            return
        self._look = look
        self.shows_snap_steps = shows_snap_steps
        self.setStyle(showValues=has_values)
        self.setTextPen(pen(theme.muted))
        self.setTickPen(pen(theme.text))
        self.setLabel(as_html(title))
        self.resizeEvent()  # it centres the title

    def name_ticks(self, names: Sequence[str], min_spacing: float) -> None:
        """Show words in place of the numbers 0, 1, 2 and so on: as many as have room. With none it is numbers again."""
        stride = math.ceil(min_spacing * abs(self.range[1] - self.range[0]) / self.length)
        ticks = list(enumerate(names))[:: max(stride, 1)] if names else []
        if ticks != self._named_ticks:
            self._named_ticks = ticks
            self.setTicks([ticks] if ticks else None)

    def tickSpacing(self, low: float, high: float, _: float) -> list[tuple[float, float]]:
        # This density undoes pyqtgraph's wider spacing on a longer axis, so that equal axes get a square grid.
        self._tickDensity = self.length / self._spacing(low, high) / (2.25 * math.sqrt(self.length / 300))
        ((step, _),) = super().tickSpacing(low, high, self.length)
        if self.is_whole or (self.logMode and high - low >= FEW_DECADES):
            step = max(step, 1.0)
        return [(step, 0.0), (snap_step(step), 0.0)] if self.shows_snap_steps else [(step, 0.0)]

    def logTickValues(self, low: float, high: float, size: float, levels: Levels) -> Levels:
        if not PART_OF_A_DECADE <= high - low < FEW_DECADES:
            return levels
        powers = range(math.floor(low), math.ceil(high))
        return [(1.0, [power + math.log10(digit) for power in powers for digit in (1, 2, 5)])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            digits = 2 - min(0, math.floor(math.log10(spacing)))
            return [tick_text(10 ** min(value, 308), digits) for value in values]
        offset = self.offset
        return [tick_text(round((value - offset) / spacing) * spacing) for value in values]

    def labelString(self) -> str:
        """The title, without the space that pyqtgraph keeps for a unit."""
        return str(super().labelString()).replace(" </span>", "</span>")

    def boundingRect(self) -> QRectF:
        """The room for the axis. pyqtgraph leaves out a label that does not fit within this."""
        return QRectF(super().boundingRect().adjusted(-MAX_LABEL_REACH, -OVERHANG, MAX_LABEL_REACH, OVERHANG))

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        """A long last label moves in from the edge, and labels that would touch are thinned out."""
        specs = super().generateDrawSpecs(painter)
        if specs and (labels := specs[2]):
            if self.orientation == "bottom":
                last = labels[-1][0]
                last.moveRight(min(last.right(), self.width() + OVERHANG - 1))
            boxes = [box.adjusted(-2, 0, 2, 0) for box, *_ in labels]
            stride = next(k for k in count(1) if not any(one.intersects(other) for one, other in pairwise(boxes[::k])))
            labels[:] = labels[::stride]
        return specs

    def paint(self, painter: QPainter, option: Any, widget: Any) -> None:
        """Paint the axis directly.

        For a figure, Qt would stretch the stock item's QPicture, and its labels would escape the clip.
        """
        if widget is not None:
            super().paint(painter, option, widget)
        elif specs := self.generateDrawSpecs(painter):
            line, ticks, labels = specs
            painter.save()
            self.drawPicture(painter, line, ticks, [])
            painter.restore()
            painter.setClipPath(painter.clipPath())  # Qt's SVG writer does not restore it
            painter.setPen(self.textPen())
            for box, flags, text in labels:
                painter.drawText(box, int(flags), text)

    def _spacing(self, low: float, high: float) -> float:
        """Ticks can be 2.5 times closer than this, and their labels must not touch even then."""
        if self.orientation != "bottom":
            return min(self.max_spacing, max(self.length / 2.5, LOW_PLOT_SPACING))
        if self.logMode:
            return self.max_spacing
        widest = max(text_width(tick_text(end, 2)) for end in (low, high))
        return max(self.max_spacing, 2.5 * (widest + 8))


def label_width(low: float, high: float, is_log: bool = False) -> float:
    """About that of the widest whole number, or power of ten, on such an axis."""
    if is_log:
        powers = range(math.ceil(max(low, -4)), math.floor(min(high, 8)) + 1)
        return max((text_width(tick_text(10.0**power)) for power in powers), default=0.0)
    return max(text_width(tick_text(float(f"{end:.0f}"), 1)) for end in (low, high))


def as_html(text: str) -> str:
    """The text, escaped. pyqtgraph takes every title for HTML."""
    return f"<span style='white-space: pre'>{html.escape(text)}</span>" if text else ""
