"""The dual over its feasible set, with its maximum."""

import numpy as np
from PySide6.QtCore import QRectF

from core.plot.contours import trace
from core.text.notation import exact, subscripted
from gui.lenses.sheet.plot import AxisSpec, LensPlot, span
from gui.lenses.sheet.sheet import Sheet
from gui.plot.marks import Mark
from gui.plot.polylines import rectangle
from gui.theme import BOUNDARY_WIDTH, pen, qcolor
from solver.analysis.by_hand.dual_landscape import NODES, Landscape

# The level lines, as shares of the maximum.
LEVELS = (-2.0, -1.0, 0.0, 0.4, 0.7, 0.9, 1.0, 1.1, 1.4, 2.0)
PRECISION = 1e-11


def draw_dual(sheet: Sheet, box: QRectF, dual: Landscape) -> None:
    """The feasible set is shaded."""
    names = [subscripted("α", point) for point in dual.ids]
    plot = _draw_curve(sheet, box, dual, names[0]) if len(names) == 1 else _draw_levels(sheet, box, dual, names)
    best = dual.best if len(names) == 2 else np.array([dual.best[0], dual.maximum])
    plot.drawing.mark(Mark("circle", 4, sheet.theme.text, None), best[None])
    plot.label(best, f"maximum {exact(dual.maximum, PRECISION)}", sheet.theme.text, sheet.theme.surface)


def _draw_curve(sheet: Sheet, box: QRectF, dual: Landscape, name: str) -> LensPlot:
    assert dual.rest is not None
    heights = span([*dual.values, 1.3 * dual.values.max()])
    x = AxisSpec(span([0, dual.reach]), f"{name} = {subscripted('α', dual.rest)}")
    plot = sheet.plot(box, x, AxisSpec(heights, "W; feasible where shaded"))
    plot.drawing.polygons([rectangle(0, float(dual.feasible[1]), *heights)], qcolor(sheet.theme.lens, 0.12))
    plot.curve(np.linspace(0, dual.reach, NODES), dual.values, pen(sheet.theme.lens, BOUNDARY_WIDTH))
    return plot


def _draw_levels(sheet: Sheet, box: QRectF, dual: Landscape, names: list[str]) -> LensPlot:
    rest = ""
    if dual.rest is not None:
        relation = "at its best" if dual.rest_is_held else f"= {' + '.join(names)}"
        rest = f", with {subscripted('α', dual.rest)} {relation}"
    extent = span([0, dual.reach])
    plot = sheet.plot(
        box, AxisSpec(extent, names[0] + rest), AxisSpec(extent, f"{names[1]}: levels of W; feasible if shaded")
    )
    plot.drawing.polygons([dual.feasible], qcolor(sheet.theme.lens, 0.12))
    traced = trace(dual.values, tuple(share * dual.maximum for share in LEVELS))
    lines = [line * dual.reach / (NODES - 1) for level in traced.values() for line in level]
    plot.drawing.curves(lines, pen(sheet.theme.lens, opacity=0.8))
    return plot
