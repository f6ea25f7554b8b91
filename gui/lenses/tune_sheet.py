"""The sheet of the lens “Tune”: the heat map, and one cell's ROC curve."""

from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.text.notation import counted, decimal, power_of_two
from core.text.scores import MEASURE_TITLES, axis_names, edge_note, score_with_baseline
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec, Hit
from gui.lenses.sheet.sheet import Sheet
from gui.plot.drawing import Drawing
from gui.plot.items import Label, text_width
from gui.plot.marks import Mark
from gui.plot.polylines import rectangle
from gui.plot.text import text_size
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, TEXT_SIZE, Theme, pen, qcolor
from solver.analysis.grid import CellIndex, Search
from solver.analysis.roc import Roc
from solver.arrays import Ints
from solver.svm.fit import Status
from solver.svm.settings import all_parameters

SMALL_TYPE = 10
CELL_PADDING = 7
CORNER = 6
LONE_ROW_HEIGHT = 110
# The good cells differ little, and it is they that must be told apart.
CONTRAST = 6
MIN_ROC_HEIGHT = 85
SPARE = "0000"
IN_PER_CENT = "accuracy", "balanced_accuracy"


def draw_search(
    sheet: Sheet, search: Search, class_sizes: Ints, hovered: tuple[int, ...], share_done: float | None
) -> None:
    """Draw the grid of scores. `share_done` is None while the search is stopped."""
    plan = search.plan
    applied = _applied(sheet, search)
    cell_index = next((each for each in (hovered, applied, search.best) if each in search.cells), None)
    cell = search.cells[cell_index[0], cell_index[1]] if cell_index else None
    has_roc = sheet.project.svm_type.has_classes and not sheet.project.has_many_machines
    lines = [_progress(search, share_done)]
    if cell_index and cell:
        which = "Best" if cell_index == search.best else "In use" if cell_index == applied else "This cell"
        lines.append(f"{which}: {_describe(search, (cell_index[0], cell_index[1]), class_sizes)}")
    grid, side = sheet.panels((1.7, 1))
    if not plan.gammas:
        grid.setHeight(min(grid.height(), LONE_ROW_HEIGHT))
    _draw_grid(sheet, grid, search, applied)
    words = paragraphs(*lines)
    # Room to spare, so that the curve stays put while the pointer goes from cell to cell.
    longest = paragraphs(
        lines[0], f"This cell: {_describe(search, search.best, class_sizes)} {SPARE}" if search.best else ""
    )
    height = text_size(longest, side.width()).height() if has_roc else side.height()
    sheet.write(QRectF(side.left(), side.top(), side.width(), height), words)
    if cell and cell.roc and side.height() - height >= MIN_ROC_HEIGHT:
        _draw_roc(sheet, side.adjusted(0, height, 0, 0), cell.roc)


def cell_index_at(hit: Hit) -> CellIndex | None:
    """The row and column of the heat map there."""
    column, row = map(round, hit.xy.tolist())
    is_inside = 0 <= column < len(hit.plot.x_spec.names) and 0 <= row < len(hit.plot.y_spec.names)
    return (row, column) if is_inside else None


def _applied(sheet: Sheet, search: Search) -> CellIndex | None:
    settings = sheet.project.settings
    plan = search.plan
    value = settings.upper_bound if plan.parameter == "c" else settings[plan.parameter]
    if value not in plan.values or (plan.gammas and settings["gamma"] not in plan.gammas):
        return None
    index = plan.gammas.index(settings["gamma"]) if plan.gammas else 0, plan.values.index(value)
    is_weighed_otherwise = plan.tries_balanced and search.settings_at(index, settings).balanced != settings.balanced
    return None if is_weighed_otherwise else index


def _draw_grid(sheet: Sheet, box: QRectF, search: Search, applied: CellIndex | None) -> None:
    """A cell's middle is at its column and row."""
    plan = search.plan
    theme = sheet.theme
    symbol = all_parameters()[plan.parameter].symbol
    measure = MEASURE_TITLES[plan.measure] + (" in %" if plan.measure in IN_PER_CENT else "")
    title = f"{measure[0].upper()}{measure[1:]}" + (f", by γ and {symbol}" if plan.gammas else "")
    key = "green: the best; corner: balanced weights" if plan.tries_balanced else "the best is framed in green"
    x = AxisSpec((-0.5, len(plan.values) - 0.5), f"{symbol} ({key})", names=axis_names(plan))
    y = AxisSpec((-0.5, plan.rows - 0.5), title, names=[*map(power_of_two, plan.gammas)] or [""])
    drawing = sheet.plot(box, x, y).drawing
    shades = _shades(search)
    middles = np.array(list(shades), np.float64).reshape(-1, 2)[:, ::-1]
    half = 0.5 - 0.5 * np.abs(drawing.viewport.pixel)
    fills = [qcolor(theme.lens, 0.08 + 0.87 * shade) for shade in shades.values()]
    drawing.bars(np.stack([middles - half, middles + half], axis=1), fills)
    balanced = middles[[search.cells[index].is_balanced for index in shades]]
    corner = half - CORNER * np.abs(drawing.viewport.pixel) * np.array([(0, 0), (1, 0), (0, 1)])
    drawing.polygons(balanced[:, None] + corner, qcolor(theme.text, 0.7))
    for marked, line in ((applied, pen(theme.text, MARGIN_WIDTH)), (search.best, pen(theme.good, 3))):
        if marked:
            row, column = marked
            drawing.polygons([rectangle(column - 0.5, column + 0.5, row - 0.5, row + 0.5)], None, line)

    _label_cells(drawing, search, shades, theme, TEXT_SIZE if sheet.is_print else SMALL_TYPE)


def _label_cells(drawing: Drawing, search: Search, shades: dict[CellIndex, float], theme: Theme, min_size: int) -> None:
    """All with the same digits and type, or none."""
    cell_width, cell_height = (1 / np.abs(drawing.viewport.pixel)).tolist()
    for digits, size in product((3, 2), range(TEXT_SIZE, min_size - 1, -1)):
        texts = {cell_index: _cell_text(search, cell_index, digits) for cell_index in shades}
        padding = CELL_PADDING if size > min_size else 2
        if size <= cell_height and all(text_width(text, size) + padding <= cell_width for text in texts.values()):
            break
    else:
        return
    for (row, column), text in texts.items():
        label = Label(QPointF(), [text], theme.surface if shades[row, column] > 0.6 else theme.text, size=size)
        middle = QPointF(*drawing.viewport.to_pixels(np.array([column, row])))
        drawing.labels.append(label._replace(corner=middle - label.box.center()))


def _shades(search: Search) -> dict[CellIndex, float]:
    """From 0 for the worst cell to 1 for the best."""
    merits = {
        cell_index: search.merit(cell)
        for cell_index, cell in search.cells.items()
        if search.score_at(cell_index) is not None
    }
    worst = min(merits.values(), default=0.0)
    spread = max(merits.values(), default=0.0) - worst
    return {
        cell_index: ((merits.get(cell_index, worst) - worst) / (spread or 1.0)) ** CONTRAST
        for cell_index in search.cells
    }


def _cell_text(search: Search, cell_index: CellIndex, digits: int) -> str:
    score = search.score_at(cell_index)
    if score is None:
        return "–"
    if search.plan.measure not in IN_PER_CENT:
        return decimal(score, digits)
    # 100 must mean that nothing was wrong.
    return "100" if score == 1 else f"{min(100 * score, 100 - 10.0 ** (2 - digits)):.{digits}g}"


def _progress(search: Search, share_done: float | None) -> str:
    total = search.plan.size
    if search.is_finished:
        inexact = sum(cell.status is Status.APPROXIMATE for cell in search.cells.values())
        return (f"{counted(inexact, 'cell')} ended approximate. " if inexact else "") + edge_note(search)
    return f"Stopped: {len(search.cells)} of {total} cells." if share_done is None else f"Searching: {share_done:.0%}."


def _describe(search: Search, cell_index: CellIndex, class_sizes: Ints) -> str:
    plan = search.plan
    cell = search.cells[cell_index]
    parts = [f"${all_parameters()[plan.parameter].symbol} = {decimal(plan.values[cell_index[1]])}$"]
    if plan.gammas:
        parts.append(f"$γ = {decimal(plan.gammas[cell_index[0]])}$")
    settings = ", ".join(parts) + (" with balanced weights" if cell.is_balanced else "")
    if cell.status is Status.INFEASIBLE:
        return f"{settings} is too large for the classes of some fold."
    if search.score_at(cell_index) is None:
        return f"{settings} has no solution in 64-bit arithmetic."
    return (
        f"{settings} gives the {score_with_baseline(cell.scores, plan.measure, class_sizes)} over {plan.folds} folds."
    )


def _draw_roc(sheet: Sheet, box: QRectF, roc: Roc) -> None:
    theme = sheet.theme
    plot = sheet.plot(
        box, AxisSpec((-0.02, 1.0), "false positive rate"), AxisSpec((0.0, 1.03), "ROC: true positive rate")
    )
    plot.curve([0, 1], [0, 1], pen(theme.faint, dashed=True))
    plot.drawing.curves([roc.corners], pen(theme.lens, BOUNDARY_WIDTH))
    plot.drawing.mark(Mark("circle", 3.5, theme.text, None), np.array([roc.at_zero]))
    plot.label((1.0, 0.0), f"area {decimal(roc.area)}", theme.text)
