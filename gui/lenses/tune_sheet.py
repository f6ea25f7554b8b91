"""The sheet of the lens “Tune”: the heat map, and one cell's ROC curve."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from formats.explanations import edge_note
from formats.notation import counted, decimal, power_of_two, score_text
from gui.canvas.marks import Mark
from gui.lenses.plot import Plot
from gui.lenses.sheet import Sheet, paragraphs
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, colour, pen, plot_font
from solver.analysis.roc import Roc
from solver.analysis.tuning import Place, Search
from solver.arrays import Floats
from solver.fit import Status

SMALL_TYPE = 10
LONE_ROW_HEIGHT = 110
# The good cells differ little, and it is they that must be told apart.
CONTRAST = 6
_ALIGN = Qt.AlignmentFlag


def paint_search(sheet: Sheet, search: Search, hovered: tuple[int, ...], share_done: float | None) -> None:
    """`share_done` is None while the search is stopped."""
    plan, applied = search.plan, _applied(sheet, search)
    place = next((each for each in (hovered, applied, search.best) if each in search.cells), None)
    cell = search.cells[place[0], place[1]] if place else None
    has_roc = sheet.project.kind.has_classes and not sheet.project.has_many_machines
    grid, side = sheet.columns(1.7, 1)
    _paint_grid(
        sheet,
        grid if plan.gammas else QRectF(grid.topLeft(), QPointF(grid.right(), grid.top() + LONE_ROW_HEIGHT)),
        search,
        applied,
    )
    lines = [_progress(search, share_done)]
    words_height = (62 if lines[0] else 46) if has_roc else side.height()
    if place and cell:
        which = "Best" if place == search.best else "In use" if place == applied else "This cell"
        lines.append(f"{which}: {_describe(search, (place[0], place[1]))}")
    sheet.write(QRectF(side.left(), side.top(), side.width(), words_height), paragraphs(*lines))
    if cell and cell.roc:
        _paint_roc(sheet, side.adjusted(0, words_height, 0, 0), cell.roc)


def place_at(sheet: Sheet, pixel: Floats) -> tuple[int, ...]:
    """The row and column of the heat map there, or nothing."""
    if not sheet.plots or not sheet.plots[0].box.adjusted(0.5, 0.5, -1.5, -1.5).contains(QPointF(*pixel)):
        return ()
    return tuple(int(each) for each in sheet.plots[0].place_of(pixel)[::-1])


def _applied(sheet: Sheet, search: Search) -> Place | None:
    settings, plan = sheet.project.settings, search.plan
    if settings.alpha_limit not in plan.cs or (plan.gammas and settings.gamma not in plan.gammas):
        return None
    return plan.gammas.index(settings.gamma) if plan.gammas else 0, plan.cs.index(settings.c)


def _paint_grid(sheet: Sheet, box: QRectF, search: Search, applied: Place | None) -> None:
    plan, theme, painter = search.plan, sheet.theme, sheet.painter
    plot = Plot(sheet, box.adjusted(22, -14, 0, 2), (0, len(plan.cs)), (0, plan.rows), ("", ""))
    font = plot_font()
    font.setPixelSize(SMALL_TYPE)
    painter.setFont(font)

    def area(row: int, column: int) -> QRectF:
        corner, opposite = plot.pixels([column, column + 1], [row + 1, row])
        return QRectF(QPointF(*corner), QPointF(*opposite))

    merits = {place: search.direction * cell.score for place, cell in search.cells.items() if cell.score is not None}
    worst, best = min(merits.values(), default=0.0), max(merits.values(), default=0.0)
    for place, cell in search.cells.items():
        share = ((merits[place] - worst) / (best - worst)) ** CONTRAST if place in merits and best > worst else 0.0
        painter.fillRect(area(*place).adjusted(0.5, 0.5, -0.5, -0.5), colour(theme.lens, 0.08 + 0.87 * share))
        text = (
            "–"
            if cell.score is None
            else f"{100 * cell.score:.3g}"
            if search.measure == "accuracy"
            else decimal(cell.score, 3)
        )
        if (
            QFontMetricsF(font).horizontalAdvance(text) < area(*place).width() - 1
            and area(*place).height() >= SMALL_TYPE
        ):
            painter.setPen(colour(theme.surface if share > 0.6 else theme.text))
            painter.drawText(area(*place), _ALIGN.AlignCenter, text)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for marked, line in ((applied, pen(theme.text, MARGIN_WIDTH)), (search.best, pen(theme.good, 3))):
        if marked:
            painter.setPen(line)
            painter.drawRect(area(*marked))

    painter.setFont(plot_font())
    painter.setPen(colour(theme.muted))
    for column, c in list(enumerate(plan.cs))[:: 1 + (area(0, 0).width() < 22)]:
        below = QRectF(area(0, column).center().x() - 30, plot.box.bottom() + 2, 60, 15)
        painter.drawText(below, _ALIGN.AlignCenter, power_of_two(c))
    for row, gamma in list(enumerate(plan.gammas))[:: 1 + (area(0, 0).height() < 12)]:
        beside = QRectF(box.left() - 20, area(row, 0).center().y() - 8, plot.box.left() - box.left() + 17, 16)
        painter.drawText(beside, _ALIGN.AlignRight | _ALIGN.AlignVCenter, power_of_two(gamma))
    axes = f"C across{', γ up' * bool(plan.gammas)}. {'Accuracy in %' if search.measure == 'accuracy' else 'RMSE'}"
    caption = QRectF(box.left(), plot.box.bottom() + 17, box.width(), 16)
    painter.drawText(caption, _ALIGN.AlignCenter, f"{axes}{'; the best is framed in green' * (box.width() > 360)}.")


def _progress(search: Search, share_done: float | None) -> str:
    total = search.plan.rows * len(search.plan.cs)
    if search.is_finished:
        inexact = sum(cell.status is Status.APPROXIMATE for cell in search.cells.values())
        return f"{counted(inexact, 'cell')} ended approximate. " * bool(inexact) + edge_note(search)
    return f"Stopped: {len(search.cells)} of {total} cells." if share_done is None else f"Searching: {share_done:.0%}."


def _describe(search: Search, place: Place) -> str:
    plan, cell = search.plan, search.cells[place]
    settings = f"$C = {decimal(plan.cs[place[1]])}$" + (
        f", $γ = {decimal(plan.gammas[place[0]])}$" if plan.gammas else ""
    )
    if cell.score is None:
        return f"{settings} has no solution in 64-bit arithmetic."
    return (
        f"{settings} gives the {search.measure.replace('rmse', 'RMSE')} "
        f"{score_text(cell.score, search.measure)} over {plan.folds} folds."
    )


def _paint_roc(sheet: Sheet, box: QRectF, roc: Roc) -> None:
    theme, titles = sheet.theme, ("false positive rate", "ROC: true positive rate")
    plot = Plot(sheet, box, (-0.02, 1.0), (0.0, 1.03), titles)
    plot.curve([0, 1], [0, 1], pen(theme.faint, dashed=True))
    plot.curve(roc.corners[:, 0], roc.corners[:, 1], pen(theme.lens, BOUNDARY_WIDTH))
    Mark("circle", 3.5, theme.text, None).paint(sheet.painter, plot.pixels(*np.array([roc.at_zero]).T).tolist())
    plot.label(plot.pixels([1.0], [0.0])[0], f"area {decimal(roc.area)}", theme.text)
