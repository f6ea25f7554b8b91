"""Kernel matrix: the Gram matrix, its eigenvalues, and one support vector's term of f."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from formats.notation import counted, decimal, exact
from gui.canvas.labels import Labels
from gui.canvas.layers.boundary import name_curve
from gui.canvas.layers.regions import draw_shading
from gui.canvas.marks import Mark
from gui.canvas.scene import Scene
from gui.canvas.shading import heat_map, shade_sides
from gui.canvas.strokes import draw_curves, draw_segments
from gui.lenses.base import Lens, Subject
from gui.lenses.on_canvas import pixels_by_id, ring_points
from gui.lenses.plot import Plot, span
from gui.lenses.sheet import Sheet, paragraphs
from gui.theme import MARGIN_WIDTH, colour, pen
from solver.analysis.charts import Graph, Plane
from solver.analysis.drawing import outline
from solver.analysis.gram_matrix import Spectrum, one_term, spectrum
from solver.analysis.picture import Picture
from solver.arrays import Floats
from solver.kinds import KINDS
from solver.monitor import Monitor

MOST_POINTS = 200
STRIP = 6
TERM_SHARES = (-0.5, -0.2, 0.2, 0.5, 0.9)


class Matrix(NamedTuple):
    """`term` is the field of the selected support vector's own term."""

    spectrum: Spectrum
    term: Picture | None


@dataclass(frozen=True)
class GramLens(Lens[Matrix]):
    """`cell` is the row and column under the pointer, or empty."""

    cell: tuple[int, ...] = ()

    name, title, uses_canvas = "gram", "Kernel matrix", True
    kinds = tuple(KINDS)
    about = "Point at a cell to see its two points. Select a support vector to see its term of f."

    def for_figure(self) -> Self:
        return replace(self, cell=())

    def why_not(self, subject: Subject) -> str:
        return subject.why_out_of_range

    def needs(self, subject: Subject) -> object:
        return subject.solved, subject.selected and (subject.selected, subject.viewport, subject.project.view.anchor)

    def compute(self, subject: Subject, earlier: Matrix | None, monitor: Monitor) -> Matrix:
        pair, fit, term = subject.pair, subject.solved.fit, None
        if fit and isinstance(subject.chart, Plane) and not isinstance(subject.chart, Graph):
            for place in np.flatnonzero((pair.ids == subject.selected) & (fit.alpha > 0)).tolist():
                term = outline(one_term(pair, fit, place), subject.chart, subject.viewport, monitor, _term_levels)
        return Matrix(spectrum(pair.sampled(MOST_POINTS), subject.settings.kernel), term)

    def paint(self, sheet: Sheet, subject: Subject, result: Matrix) -> None:
        found, theme, painter = result.spectrum, sheet.theme, sheet.painter
        sheet.footnote(subject.sample_note(found.pair))
        side = _square(sheet).width() + STRIP + 2
        _, middle, words = sheet.columns(side, *[(sheet.box.width() - side - 28) / 2] * 2)
        self._paint_matrix(sheet, found)

        sizes = np.log10(np.maximum(np.abs(found.eigenvalues), max(found.rounding, 1e-300)))
        ranks = np.arange(1.0, len(sizes) + 1)
        plot = Plot(
            sheet,
            middle,
            span(ranks),
            span([*sizes, sizes.max() - 1]),
            ("from the largest to the smallest", "|eigenvalue|"),
            logs="y",
            whole="x",
        )
        pixels, radius = plot.pixels(ranks, sizes), 3 if len(sizes) < 40 else 1.7
        for shape, ink, which in (
            ("circle", theme.faint, np.abs(found.eigenvalues) <= found.rounding),
            ("circle", theme.text, found.eigenvalues > found.rounding),
            ("wedge", theme.bad, found.eigenvalues < -found.rounding),
        ):
            Mark(shape, radius, ink, None).paint(painter, pixels[which].tolist())

        if found.negatives:
            lowest = decimal(found.eigenvalues[-1], 3)
            html = paragraphs("✗ Not positive semi-definite", ink=theme.bad)
            html += paragraphs(
                f"It has {counted(found.negatives, 'negative eigenvalue')} (▼), down to {lowest}. "
                "Mercer's condition fails: no feature space has these inner products."
            )
        else:
            html = paragraphs("✓ Positive semi-definite", ink=theme.good)
            html += paragraphs(
                "No eigenvalue is negative, so Mercer's condition holds on these points. "
                f"{found.rank} of {len(sizes)} stand above rounding."
            )
        if self._is_on(found):
            one, other = found.pair.ids[list(self.cell)]
            html += paragraphs(
                f"$K(x_{{{one}}}, x_{{{other}}}) = {exact(float(found.matrix[self.cell]), 1e-12)}$", ink=theme.lens
            )
        sheet.write(words, html)

    def hovered(self, sheet: Sheet, pixel: Floats | None, result: Matrix) -> Self:
        square, count = _square(sheet), len(result.spectrum.matrix)
        if pixel is None or not square.contains(QPointF(*pixel)):
            return replace(self, cell=())
        column, row = (
            np.minimum((pixel - square.topLeft().toTuple()) / square.width() * count, count - 1).astype(int).tolist()
        )
        return replace(self, cell=(row, column))

    def dims_solution(self, result: Matrix) -> bool:
        return result.term is not None

    def paint_canvas(self, painter: QPainter, scene: Scene, labels: Labels, subject: Subject, result: Matrix) -> None:
        ink, term = scene.theme.lens, result.term
        if term and term.values is not None:
            vivid = 4 * term.values / (np.abs(term.values).max() or 1.0)
            draw_shading(painter, scene, shade_sides(vivid, scene.project, scene.theme.transparent, faintest=0), term)
            for level, lines in term.curves.items():
                curves = [scene.viewport.to_pixels(line) for line in lines]
                draw_curves(painter, curves, pen(ink, MARGIN_WIDTH))
                for curve in curves:
                    labels.keep_off(curve)
                name_curve(labels, scene, curves, f"term = {decimal(level, 2)}", ink)
        if self._is_on(result.spectrum):
            ids = result.spectrum.pair.ids[list(self.cell)]
            ring_points(painter, scene, ids, ink)
            if len(ends := pixels_by_id(scene, ids)) == 2:
                draw_segments(painter, ends[None], pen(ink, MARGIN_WIDTH))

    def _is_on(self, found: Spectrum) -> bool:
        return len(self.cell) == 2 and all(isinstance(k, int) and 0 <= k < len(found.matrix) for k in self.cell)

    def _paint_matrix(self, sheet: Sheet, found: Spectrum) -> None:
        square, pair, painter = _square(sheet), found.pair, sheet.painter
        step = square.width() / len(pair.ids)
        painter.drawImage(square, heat_map(found.matrix, sheet.theme))
        negatives = step * int((pair.signs < 0).sum())
        for sign, start, length in ((-1, 0, negatives), (1, negatives, square.width() - negatives)):
            painter.fillRect(
                QRectF(square.left() + start, square.top() - STRIP - 2, length, STRIP),
                colour(sheet.side_colour(pair, sign)),
            )
            painter.fillRect(
                QRectF(square.left() - STRIP - 2, square.top() + start, STRIP, length),
                colour(sheet.side_colour(pair, sign)),
            )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(sheet.theme.text))
        for place in np.flatnonzero(np.isin(pair.ids, sheet.marked))[:10].tolist():
            painter.drawRect(QRectF(square.left(), square.top() + place * step, square.width(), step))
        if self._is_on(found):
            painter.drawRect(
                QRectF(
                    square.left() + self.cell[1] * step - 1, square.top() + self.cell[0] * step - 1, step + 2, step + 2
                )
            )


def _square(sheet: Sheet) -> QRectF:
    side = min(sheet.box.height(), 0.36 * sheet.box.width()) - STRIP - 2
    return QRectF(sheet.box.left() + STRIP + 2, sheet.box.top() + STRIP + 2, side, side)


def _term_levels(values: Floats) -> tuple[float, ...]:
    extreme = float(values.flat[np.abs(values).argmax()])
    return tuple(float(f"{share * extreme:.2g}") for share in TERM_SHARES) if extreme else ()
