"""A small plot on a lens's sheet."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QGraphicsItem

from core.plot.viewport import Bounds
from core.text.notation import tick_text
from gui.plot.axis import Axis, label_width
from gui.plot.items import Label, text_width
from gui.plot.legend import ROW_HEIGHT, Legend, entry_width, legend_height
from gui.plot.plot import Plot
from gui.theme import Theme, pen
from solver.arrays import Floats

LEFT = 50
TOP = 18
RIGHT = 14
BOTTOM = 36
BARE_MARGIN = 1
TICK_GAP = 8
TITLE_GAP = 16
TICK_SPACING = 90, 52
# Between the names of ticks.
NAME_SPACING = {"bottom": 22, "left": 12}
# Between a label and the place that it is about.
LABEL_GAP = 6

Values = Floats | Sequence[float]


class AxisSpec(NamedTuple):
    """A logarithmic axis is given, and drawn on, in powers of ten. One with no title has no ticks.

    `names` stand in place of the numbers 0, 1, 2 and so on.
    """

    range: tuple[float, float]
    title: str = ""
    is_log: bool = False
    is_whole: bool = False
    names: Sequence[str] = ()


def span(values: Values, room: float = 0.06) -> tuple[float, float]:
    """The finite values' extent, with some room at both ends."""
    finite = np.asarray(values)[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    if high - low > 1e-9 * abs(high) + 1e-90:
        extra = room * (high - low)
    else:
        extra = 0.5 * abs(high) if abs(high) >= 1e-90 else 0.5
    return low - extra, high + extra


class LensPlot(Plot):
    """It shows the ranges that it is given, until the user zooms or pans it. The y axis has its title above."""

    def __init__(self, parent: QGraphicsItem, is_vector: bool) -> None:
        super().__init__(TICK_SPACING, is_vector)
        self.setParentItem(parent)
        self.x_spec = AxisSpec((0, 1))
        self.y_spec = AxisSpec((0, 1))
        self.user_bounds: Bounds | None = None
        self.key = Legend(self)
        self.view_box.sigRangeChangedManually.connect(self._keep_bounds)

    def begin(
        self, box: QRectF, x: AxisSpec, y: AxisSpec, theme: Theme, is_equal: bool, legend: Mapping[str, QPen]
    ) -> None:
        if (x.title, y.title) != (self.x_spec.title, self.y_spec.title):
            self.user_bounds = None
        self.x_spec = x
        self.y_spec = y
        bounds = self.user_bounds or Bounds(*x.range, *y.range)
        self.show()  # first, as a hidden axis takes no room
        self.setGeometry(box)
        self.view_box.show_bounds(bounds, (1.0, 1.0) if is_equal else None)
        self._place_margins(bounds, theme, legend)
        _style_axis(self.x_axis, x, x.title, theme)
        _style_axis(self.y_axis, y, "", theme)
        self.set_caption(self.y_axis.with_offset(y.title), theme.text, TOP / 2)
        self.show_grid(bool(x.title) and not x.names)
        self.view_box.setBorder(pen(theme.border) if x.title and not x.names else None)
        self.drawing.begin()

    def curve(self, xs: Values, ys: Values, line: QPen) -> None:
        """Draw a polyline. It has a gap where a value is not finite."""
        self.drawing.curves([np.column_stack([xs, ys])], line)

    def label(self, xy: Values, text: str, colour: str, backing: str | None = None) -> None:
        """Write text above and to the right of a point, or wherever keeps it inside the view."""
        viewport = self.drawing.viewport
        x, y = viewport.to_pixels(np.asarray(xy)).tolist()
        label = Label(QPointF(), [text], colour, backing)
        width, height = label.box.size().toTuple()
        left = x + LABEL_GAP if x + LABEL_GAP + width < viewport.width - 2 else x - LABEL_GAP - width
        top = min(y - LABEL_GAP / 2, viewport.height - 1) - height
        if viewport.contains(np.array([x, y]), room=1):
            self.drawing.labels.append(label._replace(corner=QPointF(max(left, 2), max(top, 1))))

    def values_at(self, pixel: Floats) -> str:
        """The coordinates as text, to the digits that a pixel resolves. Empty for a plot whose axes are not numbers."""
        viewport = self.view_box.viewport
        values = viewport.from_pixels(pixel).tolist()
        steps = np.abs(viewport.pixel).tolist()
        specs = self.x_spec, self.y_spec
        if any(spec.names or not spec.title for spec in specs):
            return ""
        return f"({', '.join(map(_value_text, specs, values, steps, strict=True))})"

    def _place_margins(self, bounds: Bounds, theme: Theme, legend: Mapping[str, QPen]) -> None:
        """The legend shares the title's line, or has lines of its own under it."""
        if not self.x_spec.title:
            self.key.hide()
            self.set_margins(*[BARE_MARGIN] * 4)
            return
        names = self.y_spec.names
        widest = (
            max(map(text_width, names)) + TICK_GAP
            if names
            else label_width(bounds.bottom, bounds.top, self.y_spec.is_log)
        )
        left = max(LEFT, widest + TICK_GAP) if self.y_spec.title else RIGHT
        room = self.width() - left
        width = sum(map(entry_width, legend))
        shares_line = text_width(self.y_axis.with_offset(self.y_spec.title)) + TITLE_GAP + width <= room
        top = TOP if shares_line else TOP + legend_height(list(legend), self.width())
        self.set_margins(left, top, RIGHT, BOTTOM)
        self.key.setVisible(bool(legend))
        if legend:
            self.key.show_entries(list(legend.items()), theme, self.width())
            self.key.setPos(
                max(self.width() - self.key.geometry().width(), 0), (TOP - ROW_HEIGHT) / 2 if shares_line else TOP - 2
            )

    def _keep_bounds(self) -> None:
        self.user_bounds = self.view_box.viewport.bounds


class Hit(NamedTuple):
    """Where the pointer is: a plot, and a pixel of its view."""

    plot: LensPlot
    pixel: Floats

    @property
    def xy(self) -> Floats:
        return self.plot.view_box.viewport.from_pixels(self.pixel)


def _style_axis(axis: Axis, spec: AxisSpec, title: str, theme: Theme) -> None:
    if axis.logMode != spec.is_log:
        axis.setLogMode(spec.is_log)
    axis.is_whole = spec.is_whole
    axis.name_ticks(spec.names, NAME_SPACING[axis.orientation])
    axis.restyle(theme, title, has_values=bool(spec.title))


def _value_text(spec: AxisSpec, value: float, step: float) -> str:
    if spec.is_log:
        return tick_text(10 ** min(value, 308), max(2, -math.floor(math.log10(step))))
    return tick_text(round(value, 0 if spec.is_whole else -math.floor(math.log10(step))), 15)
