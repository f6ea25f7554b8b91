"""A comparison's small plots, each under its settings and over its numbers.

They share one plot and its few items: a plot for each would take several frames to paint.
"""

import math
from collections.abc import Sequence
from itertools import batched, zip_longest
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF

from core.plot.viewport import Bounds
from core.text.captions import plot_caption
from core.text.comparisons import Scoring, baseline_note, tile_phrases
from core.text.typesetting import literal
from gui.lenses.compare.tiles import USUAL_SHAPE, Comparison, Tile
from gui.lenses.sheet.plot import Hit
from gui.lenses.sheet.sheet import GAP, PLOT_HEIGHTS, Sheet
from gui.plot.canvas.shading import shade
from gui.plot.drawing import Drawing
from gui.plot.items import LINE_HEIGHT, Label, text_width
from gui.plot.layers.points import point_marks
from gui.plot.marks import Mark
from gui.plot.polylines import rectangle
from gui.theme import TEXT_SIZE, Theme, pen, plot_font, point_radius
from solver.arrays import Floats
from solver.svm.solution import Solution

MAX_PHRASES = 3
# The numbers under a plot are taken to be this wide, so that the layout stays put while they change.
LONGEST_PHRASE = "100 support vectors"
SMALLEST_TYPE = 9
# Between a plot and its words, and round the whole for the frames.
SPACE = 3
# A plot this wide has marks and lines of full size.
FULL_WIDTH = 420


class Layout(NamedTuple):
    """`corners` has each plot's top left, in pixels. The numbers under a plot take so many `lines`."""

    corners: Floats
    size: Floats
    cell_width: float
    lines: int
    height: float

    def place(self, index: int, shares: Floats) -> Floats:
        """Convert shares of a plot to the board's coordinates."""
        return np.asarray((self.corners[index] + shares * self.size) * (1, -1))


def draw_comparison(sheet: Sheet, comparison: Comparison, present: Solution, hint: str) -> None:
    theme = sheet.theme
    tiles = comparison.tiles
    project = sheet.project
    caption = plot_caption(project, None) if project.has_hidden_features else ""
    scoring = Scoring.of(present)
    note = hint or baseline_note([tile.solution for tile in tiles], present, scoring)
    sheet.footnote(literal("  ·  ".join(filter(None, (caption, note)))))
    sheet.natural_height += _layout(sheet.box.width(), PLOT_HEIGHTS[1], comparison).height + 2 * SPACE
    drawing = sheet.board().drawing
    layout = _layout(drawing.viewport.width, drawing.viewport.height, comparison)
    if tiles:
        _draw_tiles(drawing, layout, tiles, theme)

    chosen = (
        [] if sheet.is_print else [k for k, each in enumerate(comparison.settings) if each == sheet.project.settings]
    )
    outline = rectangle(0, 1, 0, 1)[[0, 1, 2, 3, 0, 1]]
    drawing.curves([layout.place(index, outline) for index in range(len(comparison.settings))], pen(theme.faint))
    drawing.curves([layout.place(index, outline) for index in chosen], pen(theme.accent, 2.5))
    for index, (title, tile) in enumerate(zip_longest(comparison.titles, tiles)):
        left, top = layout.corners[index].tolist()
        phrases = tile_phrases(tile.solution, tile.project.pair, scoring) if tile else ["Solving…"]
        lines = list(map(", ".join, batched(phrases, math.ceil(MAX_PHRASES / layout.lines), strict=False)))
        above = QPointF(left, top - SPACE - LINE_HEIGHT)
        beneath = QPointF(left, top + layout.size[1] + SPACE)
        drawing.labels.append(_label(above, [title], theme.accent if index in chosen else theme.text, layout))
        drawing.labels.append(_label(beneath, lines, theme.muted, layout, LONGEST_PHRASE))


def tile_at(hit: Hit, comparison: Comparison) -> int | None:
    viewport = hit.plot.view_box.viewport
    layout = _layout(viewport.width, viewport.height, comparison)
    shares = (hit.pixel - layout.corners) / layout.size
    indices = np.flatnonzero(((shares >= 0) & (shares <= 1)).all(axis=1))
    return int(indices[0]) if len(indices) else None


def _layout(width: float, height: float, comparison: Comparison) -> Layout:
    """The grid that gives the largest plots."""
    count = len(comparison.settings)
    shape = comparison.tiles[0].shape if comparison.tiles else USUAL_SHAPE
    grids = []
    for columns in range(1, count + 1):
        rows = math.ceil(count / columns)
        cell_width = max((width - 2 * SPACE + GAP) / columns - GAP, GAP)
        lines = math.ceil(MAX_PHRASES / max(cell_width // text_width(LONGEST_PHRASE), 1))
        words = (1 + lines) * LINE_HEIGHT + 3 * SPACE
        plot_width = max(min(cell_width, (height / rows - words) * shape), GAP)
        grids.append((plot_width, columns, rows, cell_width, plot_width / shape + words, lines))
    plot_width, columns, rows, cell_width, cell_height, lines = max(grids)
    top = max(height - rows * cell_height, 0) / 2 + LINE_HEIGHT + SPACE
    row, column = np.divmod(np.arange(count), columns)
    corners = np.column_stack([SPACE + column * (cell_width + GAP), top + row * cell_height])
    return Layout(corners, np.array([plot_width, plot_width / shape]), cell_width, lines, rows * cell_height)


def _draw_tiles(drawing: Drawing, layout: Layout, tiles: Sequence[Tile], theme: Theme) -> None:
    project = tiles[0].project
    for index, tile in enumerate(tiles):
        if shading := shade(tile.picture, tile.project, theme):
            (left, top), (right, bottom) = layout.place(index, np.array([(0, 0), (1, 1)])).tolist()
            drawing.image(shading, Bounds(left, right, bottom, top))

    scale = min(1.0, float(layout.size[0] / FULL_WIDTH) ** 0.5)
    radius = round(max(scale * point_radius(round(len(project.dataset) / scale**2)), 1.2), 1)
    ring = Mark("circle", radius + 2.5 * round(scale, 1), None, theme.muted, 0.7)
    marks = [ring, *point_marks(project, theme, radius)]
    rings = np.concatenate([layout.place(index, tile.support) for index, tile in enumerate(tiles)])
    points = np.concatenate([layout.place(index, tile.points) for index, tile in enumerate(tiles)])
    indices = np.concatenate([np.zeros(len(rings), np.int64), *(1 + tile.marks for tile in tiles)])
    drawing.marks(marks, indices, np.concatenate([rings, points]))

    negative, positive = (theme.class_colour(project.marks[label]) for label in project.pair or (0, 1))
    pens = {
        -1.0: pen(negative, dashed=True),
        1.0: pen(positive, dashed=True),
        0.0: pen(theme.on_surface, opacity=0.45) if project.shows_surface else pen(theme.text, max(2.4 * scale, 1.3)),
    }
    for level, line in pens.items():
        drawing.curves(
            [layout.place(k, tile.curves[level]) for k, tile in enumerate(tiles) if level in tile.curves], line
        )


def _label(corner: QPointF, lines: list[str], colour: str, layout: Layout, sample: str = "") -> Label:
    """Text that is too wide for its cell is set smaller, and then cut short."""
    room = layout.cell_width + GAP / 2
    widest = max(map(text_width, (*lines, sample)))
    size = max(min(int(TEXT_SIZE * room / widest), TEXT_SIZE), SMALLEST_TYPE)
    if widest * size > TEXT_SIZE * room:
        lines = [QFontMetricsF(plot_font(size)).elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines]
    return Label(corner, lines, colour, size=size)
