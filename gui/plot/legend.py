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
LABEL_MARGIN = 2
BAR_WIDTH = 10
BAR_GAP = 10
TITLE_WIDTH = 22

Entry = tuple[str, QPen | Mark]


class Legend(pg.GraphicsWidget):  # type: ignore[misc]
    """Entries that run on like words, in a LegendItem for each row: one table would be as wide as its longest names."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__()
        self.rows: list[pg.LegendItem] = []
        self._shown: object = None
        self.setEnabled(False)  # a click would hide an entry, and a drag move the legend
        self.setParentItem(parent)

    def show_entries(self, entries: Sequence[Entry], theme: Theme, width: float) -> None:
        rows = _rows([title for title, _ in entries], width)
        if self._shown == (shown := (entries, theme, rows)):
            return
        self._shown = shown
        for row in self.rows:
            row.clear()
        while len(self.rows) < len(rows):
            self.rows.append(self._new_row())
        for number, (row, indices) in enumerate(zip(self.rows, rows, strict=False)):
            _fill(row, [entries[index] for index in indices], theme)
            row.setPos(0, ROW_HEIGHT * number)
        self.resize(max(row.width() for row in self.rows[: len(rows)]), ROW_HEIGHT * len(rows))

    def _new_row(self) -> pg.LegendItem:
        row = pg.LegendItem(frame=False, horSpacing=0, labelTextSize=f"{TEXT_SIZE}px")
        # It grows with a figure, or in present mode.
        row.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations, False)
        row.layout.setContentsMargins(0, 0, 0, 0)
        row.setParentItem(self)
        return row


def legend_height(titles: Sequence[str], width: float) -> float:
    return ROW_HEIGHT * len(_rows(titles, width))


def entry_width(title: str) -> float:
    return text_width(title) + ENTRY_WIDTH


def _rows(titles: Sequence[str], width: float) -> list[list[int]]:
    rows: list[list[int]] = []
    used = math.inf
    for index, title in enumerate(titles):
        if used + entry_width(title) > width:
            rows.append([])
            used = 0.0
        rows[-1].append(index)
        used += entry_width(title)
    return rows


def _fill(row: pg.LegendItem, entries: Sequence[Entry], theme: Theme) -> None:
    row.setLabelTextColor(theme.text)
    row.setColumnCount(len(entries))
    for title, style in entries:
        row.addItem(_sample(style), as_html(title))
    for sample, label in row.items:
        label.item.document().setDocumentMargin(LABEL_MARGIN)
        label.item.setFont(plot_font())
        label.updateMin()
        label.setFixedWidth(label.itemRect().width() - 2 * LABEL_MARGIN + ENTRY_WIDTH - sample.minimumWidth())
    row.resize(row.layout.preferredSize())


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
        """Label the bar. Call it once it is placed."""
        self.axis.setWidth(self.width_for(low, high) - BAR_GAP - BAR_WIDTH - TITLE_EDGE)
        self.layout.activate()
        self.setLevels((low, high))
        self.axis.restyle(theme, title)
