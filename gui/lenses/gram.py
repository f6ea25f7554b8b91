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
from core.plot.viewport import Bounds
from core.text.notation import counted, decimal, exact
from gui.lenses.base import Lens, LensInput
from gui.lenses.on_canvas import positions_by_id, ring_points
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec, Hit, span
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.shading import heat_map, shade_sides
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.boundary import name_curve
from gui.plot.marks import Mark
from gui.plot.polylines import rectangle
from gui.theme import MARGIN_WIDTH, Theme, pen, qcolor
from solver.analysis.gram_matrix import Spectrum, one_term, spectrum
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.svm.types import SVM_TYPES

MAX_POINTS = 200
MAX_FRAMED = 10
STRIP_SHARE = 0.04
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
        matrix_box, spectrum_box = sheet.panels((1, 1), self._words(found, sheet.theme))
        self._draw_matrix(sheet, matrix_box, found)
        _draw_eigenvalues(sheet, spectrum_box, found)

    def hovered(self, sheet: Sheet, hit: Hit | None, result: Matrix) -> Self:
        if hit is None or hit.plot is not sheet.plots[0]:
            return replace(self, cell=())
        x, y = hit.xy.tolist()
        pointed = replace(self, cell=(math.floor(-y), math.floor(x)))
        return pointed if pointed._is_on(result.spectrum) else replace(self, cell=())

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

    def _words(self, found: Spectrum, theme: Theme) -> list[str]:
        if found.negatives:
            lowest = decimal(found.eigenvalues[-1], 3)
            words = paragraphs("✗ Not positive semi-definite", colour=theme.bad)
            words += paragraphs(
                f"It has {counted(found.negatives, 'negative eigenvalue')} (▼), down to {lowest}. "
                "Mercer's condition fails: no feature space has these inner products."
            )
        else:
            words = paragraphs("✓ Positive semi-definite", colour=theme.good)
            words += paragraphs(
                "No eigenvalue is negative, so Mercer's condition holds on these points. "
                f"{found.rank} of {len(found.eigenvalues)} stand above rounding."
            )
        return words

    def _draw_matrix(self, sheet: Sheet, box: QRectF, found: Spectrum) -> None:
        """Row i runs from y = −i down to −i − 1. The classes are strips along the top and the left."""
        subproblem = found.subproblem
        theme = sheet.theme
        count = len(subproblem.ids)
        outer = STRIP_SHARE * count
        inner = outer / 4
        plot = sheet.plot(box, AxisSpec((-outer, count)), AxisSpec((-count, outer)), is_equal=True)
        drawing = plot.drawing
        drawing.image(heat_map(found.matrix, theme), Bounds(0, count, -count, 0))
        negatives = int((subproblem.signs < 0).sum())
        for sign, start, end in ((-1, 0, negatives), (1, negatives, count)):
            strips = rectangle(start, end, inner, outer), rectangle(-outer, -inner, -end, -start)
            drawing.polygons(strips, qcolor(sheet.side_colour(subproblem, sign)))
        marked = np.flatnonzero(np.isin(subproblem.ids, sheet.marked))[:MAX_FRAMED].tolist()
        frames = [rectangle(0, count, -row - 1, -row) for row in marked]
        if self._is_on(found):
            row, column = self.cell
            frames.append(rectangle(column, column + 1, -row - 1, -row))
            value = exact(float(found.matrix[row, column]), 1e-12)
            plot.label(
                (column + 1, -row),
                f"K({subproblem.ids[row]}, {subproblem.ids[column]}) = {value}",
                theme.text,
                theme.surface,
            )
        drawing.polygons(frames, None, pen(theme.text))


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
