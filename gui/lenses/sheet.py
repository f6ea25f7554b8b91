"""The surface that a lens paints on: boxes of text, small plots, and points that can be picked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPalette, QTextDocument

from formats.project import Project
from formats.typesetting import typeset
from gui.canvas.marks import Mark, class_mark, stamp
from gui.theme import GRAB_RADIUS, RING_WIDTH, Theme, colour, plot_font, point_radius
from solver.arrays import Floats, Ints
from solver.fit import Pair

if TYPE_CHECKING:
    from gui.lenses.plot import Plot

GAP = 14
NOTE_HEIGHT = 16


class Sheet:
    """`marked` has the ids of the selected and hovered points.

    After painting, it knows where its points and plots are.
    """

    def __init__(self, painter: QPainter, box: QRectF, project: Project, theme: Theme, marked: Ints) -> None:
        self.painter, self.box, self.project, self.theme, self.marked = painter, box, project, theme, marked
        self.plots: list[Plot] = []
        self.texts: list[str] = []
        self._ids: Ints = np.empty(0, np.int64)
        self._pixels: Floats = np.empty((0, 2))

    def columns(self, *shares: float) -> list[QRectF]:
        widths = (self.box.width() - GAP * (len(shares) - 1)) * np.array(shares) / sum(shares)
        lefts = self.box.left() + np.cumsum(widths + GAP) - widths - GAP
        return [
            QRectF(left, self.box.top(), width, self.box.height()) for left, width in zip(lefts, widths, strict=True)
        ]

    def side_colour(self, pair: Pair, sign: float) -> str:
        return self.theme.class_colour(self.project.marks[pair.positive if sign > 0 else pair.negative])

    def footnote(self, text: str) -> None:
        """Call it first: it takes its line from the bottom of the sheet."""
        if text:
            self.box = self.box.adjusted(0, 0, 0, -NOTE_HEIGHT - 2)
            self.write(
                QRectF(self.box.left(), self.box.bottom() + 2, self.box.width(), NOTE_HEIGHT),
                paragraphs(text),
                self.theme.muted,
            )

    def write(self, box: QRectF, html: str, ink: str | None = None) -> None:
        """Text that would overflow its box is set smaller."""
        document = QTextDocument(defaultFont=plot_font(), documentMargin=0, useDesignMetrics=True)
        document.setHtml(html)
        for scale in (1.0, 0.93, 0.86, 0.79, 0.72, 0.64):
            document.setTextWidth(box.width() / scale)
            if document.size().height() * scale <= box.height() and document.idealWidth() * scale <= box.width() + 1:
                break
        self.texts.append(document.toPlainText())
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, colour(ink or self.theme.text))
        context.palette = palette
        with self.clipped(box):
            self.painter.translate(box.topLeft())
            self.painter.scale(scale, scale)
            document.documentLayout().draw(self.painter, context)

    def points(self, pair: Pair, pixels: Floats, rows: Ints | None = None, rings: np.ndarray | None = None) -> None:
        """The pair's points, or those `rows` of them, in their classes' marks. `pixels` and `rings` follow the pair."""
        radius = min(4.0, point_radius(4 * len(pair.ids)))
        rows = np.arange(len(pair.ids)) if rows is None else rows
        rows = rows[np.isfinite(pixels[rows]).all(axis=1)]
        marks = [class_mark(self.project.marks[label], self.theme, radius) for label in (pair.negative, pair.positive)]
        sides = (pair.signs > 0).astype(np.int64)
        stamp(self.painter, marks, sides[rows], pixels[rows])
        if rings is not None:
            outlines = [Mark("circle", radius + 2.5, None, self.side_colour(pair, sign)) for sign in (-1, 1)]
            stamp(self.painter, outlines, sides[rows[rings[rows]]], pixels[rows[rings[rows]]])
        marked = rows[np.isin(pair.ids[rows], self.marked)]
        stamp(self.painter, [Mark("circle", radius + 5, None, self.theme.text, RING_WIDTH)], 0 * marked, pixels[marked])
        self._ids, self._pixels = np.append(self._ids, pair.ids[rows]), np.concatenate([self._pixels, pixels[rows]])

    def point_at(self, pixel: Floats) -> int | None:
        distances = np.hypot(*(self._pixels - pixel).T)
        return int(self._ids[distances.argmin()]) if distances.min(initial=np.inf) <= GRAB_RADIUS - 2 else None

    def pixel_of(self, point_id: int) -> Floats:
        return np.asarray(self._pixels[self._ids == point_id][0])

    @contextmanager
    def clipped(self, box: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(box)
        try:
            yield
        finally:
            self.painter.restore()


def paragraphs(*texts: str, ink: str = "") -> str:
    """Each may hold $formulas$."""
    style = "margin: 0 0 5px 0" + f"; color: {ink}" * bool(ink)
    return "".join(f'<p style="{style}">{typeset(text)}</p>' for text in texts if text)


def table(rows: Sequence[Sequence[str]], muted: str) -> str:
    """The first row and the first column are headings."""

    def cell(text: str, is_heading: bool, is_first: bool) -> str:
        style = f"padding-left: {0 if is_first else 12}px; white-space: nowrap" + f"; color: {muted}" * is_heading
        return f'<td align="{"left" if is_first else "right"}" style="{style}">{typeset(text)}</td>'

    lines = ("".join(cell(text, 0 in (i, j), j == 0) for j, text in enumerate(row)) for i, row in enumerate(rows))
    return (
        '<table cellspacing="0" cellpadding="1" style="margin-bottom: '
        f'6px">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'
    )
