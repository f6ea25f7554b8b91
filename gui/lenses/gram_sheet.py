"""The kernel matrix as a heat map with its colour scale. A small one has its numbers too."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.plot.viewport import Bounds
from core.text.notation import decimal, exact, shortened
from gui.lenses.sheet.plot import AxisSpec, LensPlot
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.shading import heat_map
from gui.plot.items import LINE_HEIGHT, Label, text_width
from gui.plot.layers.names import short_name
from gui.plot.polylines import rectangle
from gui.theme import TEXT_SIZE, pen, qcolor
from solver.analysis.gram_matrix import Spectrum
from solver.arrays import Floats, Ints

MAX_FRAMED = 10
MAX_NAME_LENGTH = 10
PRECISION = 1e-12
# The classes' strips, as a share of a large matrix's side.
STRIP_SHARE = 0.04
# Past this share of the deepest colour, a cell needs the other ink.
DEEP = 0.68
SHADES = 128
# What a table's heading and the words under it take.
OTHER_LINES = 4.5
# In pixels.
STRIP_WIDTH = 4
BAR_WIDTH = 10
GAP = 4
SMALL_TEXT_SIZE = 10
MAX_CELL = 64, 44


def shows_entries(sheet: Sheet, found: Spectrum) -> bool:
    """Whether to set the matrix as a table. The drawer grows to suit it, but a figure does not."""
    needed = TEXT_SIZE * len(found.matrix) + OTHER_LINES * LINE_HEIGHT
    return found.is_small and (not sheet.is_print or sheet.box.height() >= needed)


def draw_matrix(sheet: Sheet, box: QRectF, found: Spectrum, is_table: bool, cell: tuple[int, ...]) -> None:
    """Row i runs from y = −i down to −i − 1. `cell` is the row and column under the pointer, or empty."""
    theme = sheet.theme
    ids = found.subproblem.ids
    count = len(ids)
    levels = _scale_levels(found.matrix)
    scale_width = 3 * GAP + BAR_WIDTH + max(text_width(decimal(level, 3)) for level in levels)
    frame = _table_frame if is_table else _square_frame
    plot = frame(sheet, box.adjusted(0, 0, -scale_width, -GAP), found)
    plot.drawing.image(heat_map(found.matrix, theme), Bounds(0, count, -count, 0))
    if is_table:
        _write_entries(sheet, plot, found.matrix)

    marked = np.flatnonzero(np.isin(ids, sheet.marked))[:MAX_FRAMED].tolist()
    frames = [rectangle(0, count, -row - 1, -row) for row in marked]
    if cell:
        row, column = cell
        frames.append(rectangle(column, column + 1, -row - 1, -row))
        value = exact(float(found.matrix[row, column]), PRECISION)
        plot.label((column + 1, -row), f"K({ids[row]}, {ids[column]}) = {value}", theme.text, theme.surface)
    plot.drawing.polygons(frames, None, pen(theme.text))
    placed = plot.geometry()
    _draw_scale(sheet, QRectF(placed.right(), placed.top(), scale_width, placed.height()), levels)


def _square_frame(sheet: Sheet, box: QRectF, found: Spectrum) -> LensPlot:
    count = len(found.matrix)
    outer = STRIP_SHARE * count
    side = min(box.width(), box.height())
    plot = sheet.plot(_centred(box, side, side), AxisSpec((-outer, count)), AxisSpec((-count, outer)), is_equal=True)
    _draw_strips(sheet, plot, found, outer, outer)
    return plot


def _table_frame(sheet: Sheet, box: QRectF, found: Spectrum) -> LensPlot:
    """Cells as wide as there is room for, under and beside the points' numbers."""
    ids = found.subproblem.ids
    count = len(ids)
    titles = _row_titles(sheet, ids)
    left = max(map(text_width, titles)) + STRIP_WIDTH + 2 * GAP
    top = LINE_HEIGHT + STRIP_WIDTH + GAP
    width = float(np.clip((box.width() - left) / count, 1, MAX_CELL[0]))
    height = float(np.clip((box.height() - top) / count, 1, min(width, MAX_CELL[1])))
    plot = sheet.plot(
        _centred(box, left + count * width, top + count * height),
        AxisSpec((-left / width, count)),
        AxisSpec((-count, top / height)),
    )
    _draw_strips(sheet, plot, found, STRIP_WIDTH / width, STRIP_WIDTH / height)
    if height >= SMALL_TEXT_SIZE:
        for index, title in enumerate(titles):
            beside = -(STRIP_WIDTH + GAP + text_width(title) / 2) / width
            above = (STRIP_WIDTH + 1 + LINE_HEIGHT / 2) / height
            _write(plot, (beside, -index - 0.5), title, sheet.theme.muted)
            _write(plot, (index + 0.5, above), str(ids[index]), sheet.theme.muted)
    return plot


def _row_titles(sheet: Sheet, ids: Ints) -> list[str]:
    """A row has room for a name too, which is what the plot shows of a named point."""
    dataset = sheet.project.dataset
    names = {int(dataset.ids[row]): short_name(dataset, row) for row in dataset.rows_of(ids).tolist()}
    return [f"{shortened(names.get(point, ''), MAX_NAME_LENGTH)}  {point}".lstrip() for point in ids.tolist()]


def _draw_strips(sheet: Sheet, plot: LensPlot, found: Spectrum, width: float, height: float) -> None:
    """The points' classes, along the top and the left."""
    signs = found.subproblem.signs
    for sign in (-1, 1):
        runs = np.flatnonzero(np.diff(signs == sign, prepend=False, append=False)).reshape(-1, 2).tolist()
        above = [rectangle(start, end, height / 4, height) for start, end in runs]
        beside = [rectangle(-width, -width / 4, -end, -start) for start, end in runs]
        plot.drawing.polygons([*above, *beside], qcolor(sheet.side_colour(found.subproblem, sign)))


def _write_entries(sheet: Sheet, plot: LensPlot, matrix: Floats) -> None:
    """With as many digits as fit in every cell; none, if even the fewest do not."""
    theme = sheet.theme
    width, height = (1 / np.abs(plot.drawing.viewport.pixel)).tolist()
    largest = float(np.abs(matrix).max())
    for texts, size in _spellings(matrix.ravel().tolist(), largest, sheet.is_print):
        if size <= height and max(text_width(text, size) for text in texts) <= width - GAP - 2:
            for ((row, column), value), text in zip(np.ndenumerate(matrix), texts, strict=True):
                ink = theme.window if abs(value) > DEEP * largest else theme.text
                _write(plot, (column + 0.5, -row - 0.5), text, ink, size)
            return
    if not sheet.is_print:
        plot.label((0, -len(matrix)), "Zoom in to read the entries", theme.muted, theme.surface)


def _spellings(values: Sequence[float], largest: float, is_print: bool) -> Iterator[tuple[list[str], int]]:
    """Texts for the entries with a size of type, from the best. On paper the type is as small as it may be already."""
    magnitude = math.floor(math.log10(largest)) if largest else 0
    spellers = [partial(exact, precision=PRECISION), *(partial(_rounded, places=k - magnitude) for k in (3, 2))]
    for spell in spellers:
        texts = list(map(spell, values))
        yield texts, TEXT_SIZE
    if not is_print:
        yield texts, SMALL_TEXT_SIZE


def _rounded(value: float, places: int) -> str:
    """Whole digits are kept: 1234 must not read 1230."""
    rounded = round(value, max(places, 0))
    return decimal(rounded) if rounded or not value else "≈0"


def _scale_levels(matrix: Floats) -> list[float]:
    """The ends of the colour scale, and 0."""
    return sorted({min(float(matrix.min()), 0.0), 0.0, max(float(matrix.max()), 0.0)})


def _draw_scale(sheet: Sheet, box: QRectF, levels: Sequence[float]) -> None:
    """Its plot counts pixels across, and shares of the scale upwards."""
    theme = sheet.theme
    low = levels[0]
    high = levels[-1]
    room = LINE_HEIGHT / max(box.height(), LINE_HEIGHT)
    plot = sheet.plot(box, AxisSpec((0, box.width())), AxisSpec((-room, 1 + room)))
    bar = Bounds(GAP, GAP + BAR_WIDTH, 0, 1)
    plot.drawing.image(heat_map(np.linspace(high, low, SHADES)[:, None], theme), bar)
    plot.drawing.polygons([rectangle(*bar)], None, pen(theme.border))
    for level in levels:
        share = (level - low) / (high - low or 1.0)
        # A 0 between the ends gives way to them.
        if level in (low, high) or room < share < 1 - room:
            text = decimal(level, 3)
            _write(plot, (bar.right + GAP + text_width(text) / 2, share), text, theme.muted)


def _write(plot: LensPlot, middle: tuple[float, float], text: str, colour: str, size: int = TEXT_SIZE) -> None:
    x, y = plot.drawing.viewport.to_pixels(np.array(middle)).tolist()
    corner = QPointF(x - text_width(text, size) / 2, y - LINE_HEIGHT / 2)
    plot.drawing.labels.append(Label(corner, [text], colour, size=size))


def _centred(box: QRectF, width: float, height: float) -> QRectF:
    inner = QRectF(0, 0, width, height)
    inner.moveCenter(box.center())
    return inner
