"""Legends and colour bars. They stand outside the view, where they cover nothing."""

import math
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QGraphicsItem

from gui.plot.axis import Axis, as_html, label_width
from gui.plot.items import text_width
from gui.plot.marks import Mark, symbol_of
from gui.plot.plot import TITLE_EDGE
from gui.theme import RAMP, TEXT_SIZE, Theme, plot_font

ROW_HEIGHT = 20
# Of an entry, besides its text.
ENTRY_WIDTH = 36
BAR_WIDTH = 10
BAR_GAP = 10
TITLE_WIDTH = 22

Entry = tuple[str, QPen | Mark]


class Legend(pg.LegendItem):  # type: ignore[misc]
    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(frame=False, horSpacing=0, labelTextSize=f"{TEXT_SIZE}px")
        self._shown: object = None
        # It grows with a figure, or in present mode.
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations, False)
        self.setEnabled(False)  # a click would hide an entry, and a drag move the legend
        self.layout.setContentsMargins(0, 0, 0, 0)
        self.setParentItem(parent)

    def show_entries(self, entries: Sequence[Entry], theme: Theme, width: float) -> None:
        """In as few rows as the width allows."""
        columns = column_count([title for title, _ in entries], width)
        if self._shown == (shown := (entries, theme, columns)):
            return
        self._shown = shown
        self.clear()
        self.setLabelTextColor(theme.text)
        self.setColumnCount(columns)
        for title, style in entries:
            self.addItem(_sample(style), as_html(title))
        for _, label in self.items:
            label.item.document().setDocumentMargin(2)
            label.item.setFont(plot_font())
            label.updateMin()
            label.setFixedWidth(label.itemRect().width() + ENTRY_WIDTH - 24)
        self.resize(self.layout.preferredSize())


def column_count(titles: Sequence[str], width: float) -> int:
    widths = [entry_width(title) for title in titles]
    fitting = (count for count in range(len(titles), 0, -1) if _table_width(widths, count) <= width)
    return next(fitting, 1)


def legend_height(titles: Sequence[str], width: float) -> float:
    return ROW_HEIGHT * math.ceil(len(titles) / column_count(titles, width))


def entry_width(title: str) -> float:
    return text_width(title) + ENTRY_WIDTH


def _table_width(widths: Sequence[float], columns: int) -> float:
    return sum(max(widths[column::columns]) for column in range(columns))


def _sample(style: QPen | Mark) -> pg.GraphicsObject:
    if isinstance(style, QPen):
        return pg.PlotCurveItem(pen=style, antialias=True)
    return pg.ScatterPlotItem(antialias=True, **symbol_of(style)._asdict())


class ColourBar(pg.ColorBarItem):  # type: ignore[misc]
    """What the colours of a regression's surface and points stand for."""

    def __init__(self, parent: QGraphicsItem) -> None:
        colours = pg.ColorMap(None, RAMP)
        super().__init__(width=BAR_WIDTH, colorMap=colours, interactive=False, colorMapMenu=False)
        self.axis = Axis("right", max_spacing=110)
        self.setAxisItems({"right": self.axis})
        self.axis.unlinkFromView()
        for side in ("left", "top", "bottom"):
            self.hideAxis(side)
        self.layout.setContentsMargins(BAR_GAP, 0, TITLE_EDGE, 0)
        self.setParentItem(parent)

    @staticmethod
    def width_for(low: float, high: float) -> float:
        return BAR_GAP + BAR_WIDTH + max(label_width(low, high), 36) + 8 + TITLE_WIDTH

    def show_range(self, low: float, high: float, title: str, theme: Theme) -> None:
        """Call it once it is placed."""
        self.axis.setWidth(self.width_for(low, high) - BAR_GAP - BAR_WIDTH - TITLE_EDGE)
        self.layout.activate()
        self.setLevels((low, high))
        self.axis.restyle(theme, title)
