"""Kernel matrix: the Gram matrix, its eigenvalues, and one support vector's term of f."""

import math
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QRectF

from core.plot.charts import Graph, Plane
from core.plot.drawing import outline
from core.plot.picture import Picture
from core.text.notation import counted, decimal
from gui.lenses.base import Lens, LensInput
from gui.lenses.gram_sheet import draw_matrix, shows_entries
from gui.lenses.on_canvas import positions_by_id, ring_points
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec, Hit, span
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.shading import shade_sides
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.boundary import name_curve
from gui.plot.marks import Mark
from gui.theme import MARGIN_WIDTH, Theme, pen
from solver.analysis.gram_matrix import Spectrum, one_term, spectrum
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.svm.types import SVM_TYPES

MAX_POINTS = 200
# Of a small matrix, against the width of the eigenvalues' plot.
SHARE_PER_COLUMN = 0.25
TERM_SHARES = (-0.5, -0.2, 0.2, 0.5, 0.9)


class Matrix(NamedTuple):
    """`term` is the field of the selected support vector's own term."""

    spectrum: Spectrum
    term: Picture | None


@dataclass(frozen=True)
class GramLens(Lens[Matrix]):
    """`cell` is the row and column under the pointer, or empty."""

    cell: tuple[int, ...] = ()

    name = "gram"
    title = "Kernel matrix"
    uses_canvas = True
    gives_answer_away = False
    svm_types = tuple(SVM_TYPES)
    about = "Point at a cell to see its two points. Select a support vector to see its term of f."

    def for_figure(self) -> Self:
        return replace(self, cell=())

    def why_not(self, lens_input: LensInput) -> str:
        return lens_input.why_out_of_range

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.solved, lens_input.selected and (
            lens_input.selected,
            lens_input.viewport,
            lens_input.project.view.anchor,
        )

    def compute(self, lens_input: LensInput, earlier: Matrix | None, monitor: Monitor) -> Matrix:
        subproblem = lens_input.subproblem
        fit = lens_input.solved.fit
        term = None
        if fit and isinstance(lens_input.chart, Plane) and not isinstance(lens_input.chart, Graph):
            for index in np.flatnonzero((subproblem.ids == lens_input.selected) & (fit.alpha > 0)).tolist():
                term = outline(
                    one_term(subproblem, fit, index), lens_input.chart, lens_input.viewport, monitor, _term_levels
                )
        return Matrix(spectrum(subproblem.sampled(MAX_POINTS), lens_input.settings.kernel), term)

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Matrix) -> None:
        found = result.spectrum
        sheet.footnote(lens_input.sample_note(found.subproblem))
        verdict, colour, reason = _verdict(found, sheet.theme)
        is_table = shows_entries(sheet, found)
        if is_table:
            # The entries need the width, so the words go beneath.
            sheet.footnote(reason, sheet.theme.text)
            sheet.footnote(verdict, colour)
            matrix_box, spectrum_box = sheet.panels((max(1, SHARE_PER_COLUMN * len(found.matrix)), 1))
        else:
            words = [*paragraphs(verdict, colour=colour), *paragraphs(reason)]
            matrix_box, spectrum_box = sheet.panels((1.25, 1), words)
        draw_matrix(sheet, matrix_box, found, is_table, self.cell if self._is_on(found) else ())
        _draw_eigenvalues(sheet, spectrum_box, found)

    def hovered(self, sheet: Sheet, hit: Hit | None, result: Matrix) -> Self:
        if hit is None or hit.plot is not sheet.plots[0]:
            return replace(self, cell=())
        x, y = hit.xy.tolist()
        pointed = replace(self, cell=(math.floor(-y), math.floor(x)))
        return pointed if pointed._is_on(result.spectrum) else replace(self, cell=())

    def facts(self, lens_input: LensInput, result: Matrix) -> dict[str, float | str]:
        return {"term": "shown"} if result.term else {}

    def dims_solution(self, result: Matrix) -> bool:
        return result.term is not None

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Matrix
    ) -> None:
        colour = state.theme.lens
        term = result.term
        if term and term.values is not None:
            vivid = 4 * term.values / (np.abs(term.values).max() or 1.0)
            drawing.image(shade_sides(vivid, state.project, state.theme, faintest=0), term.grid.cell_bounds)
            drawing.curves(chain.from_iterable(term.curves.values()), pen(colour, MARGIN_WIDTH))
            for level, curves in term.curves.items():
                for curve in curves:
                    labels.keep_off(curve)
                name_curve(labels, state, curves, f"term = {decimal(level, 2)}", colour)
        if self._is_on(result.spectrum):
            ids = result.spectrum.subproblem.ids[list(self.cell)]
            ring_points(drawing, state, ids, colour)
            drawing.curves([positions_by_id(state, ids)], pen(colour, MARGIN_WIDTH))

    def _is_on(self, found: Spectrum) -> bool:
        return len(self.cell) == 2 and all(isinstance(k, int) and 0 <= k < len(found.matrix) for k in self.cell)


def _verdict(found: Spectrum, theme: Theme) -> tuple[str, str, str]:
    """Whether Mercer's condition holds, the colour to say it in, and why."""
    if found.negatives:
        lowest = decimal(found.eigenvalues[-1], 3)
        reason = (
            f"It has {counted(found.negatives, 'negative eigenvalue')} (▼), down to {lowest}. "
            "Mercer's condition fails: no feature space has these inner products."
        )
        return "✗ Not positive semi-definite", theme.bad, reason
    reason = (
        "No eigenvalue is negative, so Mercer's condition holds on these points. "
        f"{found.rank} of {len(found.eigenvalues)} stand above rounding."
    )
    return "✓ Positive semi-definite", theme.good, reason


def _draw_eigenvalues(sheet: Sheet, box: QRectF, found: Spectrum) -> None:
    theme = sheet.theme
    sizes = np.log10(np.maximum(np.abs(found.eigenvalues), max(found.rounding, 1e-300)))
    ranks = np.arange(1.0, len(sizes) + 1)
    x = AxisSpec(span(ranks), "largest to smallest", is_whole=True)
    y = AxisSpec(span([*sizes, sizes.max() - 1]), "|eigenvalue|", is_log=True)
    radius = 3 if len(sizes) < 40 else 1.7
    looks = ("wedge", theme.bad), ("circle", theme.faint), ("circle", theme.text)
    marks = [Mark(shape, radius, colour, None) for shape, colour in looks]
    indices = (found.eigenvalues >= -found.rounding).astype(np.int64) + (found.eigenvalues > found.rounding)
    sheet.plot(box, x, y).drawing.marks(marks, indices, np.column_stack([ranks, sizes]))


def _term_levels(values: Floats) -> tuple[float, ...]:
    extreme = float(values.flat[np.abs(values).argmax()])
    return tuple(float(f"{share * extreme:.2g}") for share in TERM_SHARES) if extreme else ()
