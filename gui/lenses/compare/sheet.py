"""Lays out a comparison's small plots, each under its settings and over its numbers."""

import math
from collections.abc import Sequence
from itertools import batched, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.plot.viewport import Bounds
from core.text.captions import differences
from core.text.comparisons import baseline_note, tile_phrases
from gui.lenses.base import LensInput
from gui.lenses.compare.tiles import USUAL_SHAPE, Tile
from gui.lenses.sheet.markup import plain_paragraph
from gui.lenses.sheet.plot import LensPlot
from gui.lenses.sheet.sheet import GAP, PLOT_HEIGHTS, Sheet
from gui.plot.canvas.frames import Frame, Request
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.shading import shade
from gui.plot.canvas.state import PlotState
from gui.plot.items import text_width
from gui.plot.layers import shown_layers
from gui.state.readout import Readout
from gui.theme import pen
from solver.svm.settings import Settings

# The layers that still read at this size.
LAYER_NAMES = "regions", "number line", "class map", "alpha", "points", "margins", "boundary"
LINE = 16
MAX_PHRASES = 3
# The numbers under a plot are taken to be this wide, so that the layout stays put while they change.
LONGEST_PHRASE = "100 support vectors"


def draw_tiles(
    sheet: Sheet, lens_input: LensInput, wanted: Sequence[Settings], tiles: Sequence[Tile], hint: str
) -> None:
    theme = sheet.theme
    solutions = [tile.solution for tile in tiles]
    sheet.footnote(hint or baseline_note(solutions, lens_input.solution))
    viewport = tiles[0].picture.grid.viewport if tiles else None
    shape = viewport.width / viewport.height if viewport else USUAL_SHAPE
    sheet.natural_height += _best_grid(QSizeF(sheet.box.width(), PLOT_HEIGHTS[1]), len(wanted), shape).height
    grid = _best_grid(sheet.box.size(), len(wanted), shape)
    for index, (settings, tile) in enumerate(zip_longest(wanted, tiles)):
        cell = grid.cell_in(sheet.box, index)
        is_chosen = settings == sheet.project.settings and not sheet.is_print
        title = plain_paragraph(_title(settings, wanted))
        sheet.write(QRectF(cell.left(), cell.top(), cell.width(), LINE), [title], theme.accent if is_chosen else None)

        box = QRectF(cell.left(), cell.top() + LINE + 1, grid.plot_width, grid.plot_width / shape)
        bounds = tile.picture.grid.viewport.bounds if tile else Bounds(0, 1, 0, 1)
        plot = sheet.tile(box, bounds, pen(theme.accent, 4) if is_chosen else pen(theme.faint))
        if tile:
            _draw_model(sheet, plot, tile)

        phrases = tile_phrases(tile.solution, tile.project.pair, lens_input.solution) if tile else ["Solving…"]
        lines = map(", ".join, batched(phrases, math.ceil(MAX_PHRASES / grid.lines), strict=False))
        beneath = QRectF(cell.left(), box.bottom() + 1, cell.width(), grid.lines * LINE)
        sheet.write(beneath, [plain_paragraph("\n".join(lines))], theme.muted)


def _title(settings: Settings, wanted: Sequence[Settings]) -> str:
    if len({each.kernel_name for each in wanted}) == len(wanted) > 2:
        return settings.kernel.title
    return differences(settings, wanted) or differences(settings, [])


class Grid(NamedTuple):
    """`lines` is how many the numbers under each plot take."""

    plot_width: float
    columns: int
    rows: int
    cell: QSizeF
    lines: int

    @property
    def height(self) -> float:
        return self.rows * self.cell.height()

    def cell_in(self, box: QRectF, index: int) -> QRectF:
        row, column = divmod(index, self.columns)
        top = box.top() + max(box.height() - self.height, 0) / 2 + row * self.cell.height()
        return QRectF(QPointF(box.left() + column * (self.cell.width() + GAP), top), self.cell)


def _best_grid(room: QSizeF, count: int, shape: float) -> Grid:
    """The one that gives the largest plots. `shape` is their width over their height."""
    grids = []
    for columns in range(count, 0, -1):
        rows = math.ceil(count / columns)
        width = (room.width() + GAP) / columns - GAP
        lines = math.ceil(MAX_PHRASES / max(width // text_width(LONGEST_PHRASE), 1))
        around = (1 + lines) * LINE + GAP / 2
        plot_width = max(min(width, (room.height() / rows - around) * shape), GAP)
        grids.append(Grid(plot_width, columns, rows, QSizeF(width, plot_width / shape + around), lines))
    return max(grids, key=lambda grid: grid.plot_width)


def _draw_model(sheet: Sheet, plot: LensPlot, tile: Tile) -> None:
    """With the main plot's own layers, but without their labels."""
    project = tile.project
    drawing = plot.drawing
    viewport = drawing.viewport
    request = Request(project, tile.solution, (viewport.width, viewport.height), sheet.theme)
    frame = Frame(request, tile.chart, tile.picture, shade(tile.picture, project, sheet.theme))
    state = PlotState(Readout(project, tile.solution), frame, tile.chart, viewport, (1.0, 1.0), sheet.theme)
    labels = Labels(state)
    labels.is_muted = True
    drawing.point_count = len(project.dataset)
    for layer in shown_layers(project, None):
        if layer.name in LAYER_NAMES:
            drawing.start_layer(layer.name)
            layer.draw(drawing, state, labels)
