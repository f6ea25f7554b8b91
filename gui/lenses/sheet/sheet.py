"""The surface that a lens draws on: small plots, words, and points that can be picked."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSizeF, Signal
from PySide6.QtGui import QPen

from core.project import Project
from core.text.document import Block, plain_text
from gui.documents.views import DocumentItem
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import BARE_MARGIN, AxisSpec, Hit, LensPlot
from gui.plot.marks import Mark, class_mark
from gui.plot.polylines import rectangle
from gui.plot.text import TextBlock, fits, text_size
from gui.theme import GRAB_RADIUS, LIGHT, RING_WIDTH, Theme, point_radius, qcolor
from solver.arrays import Floats, Ints, Mask
from solver.svm.fit import Subproblem

GAP = 12
MIN_PANEL = QSizeF(170, 125)
# The height that plots ask for, as a share of the sheet's width and within these limits.
PLOT_SHAPE = 0.3
PLOT_HEIGHTS = 200, 290
# Width over height. Words stand beside the plots on a sheet wider than the one, and plots narrower than the other
# stand in two rows.
WIDE = 1.9
NARROW = 0.72


class Sheet(pg.GraphicsWidget):  # type: ignore[misc]
    """Call `begin`, draw, and call `end`. It keeps its items, and so a zoom or a selection of text.

    `marked` has the ids of the selected and hovered points. `natural_height` is what the last drawing needed.
    In print, words that have no room beside the plots are left out; on screen they are set smaller.
    """

    plot_added = Signal(object)

    def __init__(self, is_print: bool = False, is_vector: bool = False) -> None:
        super().__init__()
        self.is_print = is_print
        self._is_vector = is_vector
        self._all_plots: list[LensPlot] = []
        self._all_blocks: list[TextBlock] = []
        self.document_item = DocumentItem(self)
        self.begin(Project(), LIGHT, np.empty(0, np.int64))

    @property
    def texts(self) -> list[str]:
        texts = [block.toPlainText() for block in self.blocks]
        return [plain_text(self.document_item.blocks), *texts] if self._has_document else texts

    def begin(self, project: Project, theme: Theme, marked: Ints) -> None:
        self.project = project
        self.theme = theme
        self.marked = marked
        self.box = QRectF(self.rect())
        self.natural_height = 0.0
        self._has_document = False
        self.plots: list[LensPlot] = []
        self.blocks: list[TextBlock] = []
        self._points: list[tuple[LensPlot, Ints, Floats]] = []
        self._rows: dict[tuple[LensPlot, int], int] = {}

    def end(self) -> None:
        self.document_item.setVisible(self._has_document)
        for plot in self.plots:
            plot.drawing.end()
        for plot in self._all_plots[len(self.plots) :]:
            plot.hide()
        for block in self._all_blocks[len(self.blocks) :]:
            block.hide()

    def reset_zoom(self) -> None:
        for plot in self._all_plots:
            plot.user_bounds = None

    def footnote(self, text: str, colour: str | None = None) -> None:
        """Write a note under the sheet. Call it first: it takes its lines from the bottom of the sheet."""
        if words := paragraphs(text.strip()):
            self.natural_height += self._write_beneath(words, self.box.height() / 2, colour or self.theme.muted)

    def panels(self, shares: Sequence[float], words: Sequence[str] = (), words_share: float = 1.0) -> list[QRectF]:
        """A box for each plot, in those shares of the width. The words go beside them, or else beneath."""
        width = self.box.width()
        plot_height = float(np.clip(PLOT_SHAPE * width, *PLOT_HEIGHTS))
        *beside, side = _columns(self.box, [*shares, words_share])
        has_room_beside = bool(words) and width >= MIN_PANEL.width() * (len(shares) + 1)
        if has_room_beside:
            self.natural_height += max(plot_height, text_size(words, side.width()).height())
        else:
            self.natural_height += plot_height + text_size(words, width).height()
        if has_room_beside and width >= WIDE * self.box.height():
            self.write(side, self._that_fit(words, side.size()))
            return beside
        max_height = max(self.box.height() - MIN_PANEL.height(), 0 if self.is_print else self.box.height() / 3)
        self._write_beneath(self._that_fit(words, QSizeF(width, max_height)), max_height)
        return _arranged(self.box, shares)

    def fill(self, words: Sequence[str], remarks: Sequence[str] = ()) -> None:
        """Fill a sheet that has no plots with words. The remarks go beside them, or else beneath."""
        size = text_size(words, self.box.width())
        beside = self.box.adjusted(size.width() + 2 * GAP, 0, 0, 0)
        beneath = self.box.adjusted(0, size.height(), 0, 0)
        rest = beside if beside.width() >= MIN_PANEL.width() else beneath
        needed = rest.top() - self.box.top() + text_size(remarks, rest.width()).height()
        self.natural_height += max(size.height(), needed)
        if rest is beside:
            self.write(self.box, words)
            self.write(beside, self._that_fit(remarks, beside.size()))
        else:
            self.write(self.box, [*words, *self._that_fit(remarks, beneath.size())])

    def write(self, box: QRectF, words: Sequence[str], colour: str | None = None) -> None:
        if not words:
            return
        if len(self.blocks) == len(self._all_blocks):
            self._all_blocks.append(TextBlock(self))
        self.blocks.append(self._all_blocks[len(self.blocks)])
        self.blocks[-1].show_text(words, box, colour or self.theme.text)

    def document(self, box: QRectF, parts: Sequence[Sequence[Block]], lit: tuple[int, ...]) -> None:
        """Set mathematics: the last part, and earlier ones while there is room. `lit` has the ids being pointed at."""
        self._has_document = True
        self.document_item.show_parts(parts, box, self.theme, lit or self.marked[self.marked > 0][-1:].tolist())

    def plot(
        self, box: QRectF, x: AxisSpec, y: AxisSpec, is_equal: bool = False, legend: Mapping[str, QPen] | None = None
    ) -> LensPlot:
        if len(self.plots) == len(self._all_plots):
            self._all_plots.append(LensPlot(self, self._is_vector))
            self.plot_added.emit(self._all_plots[-1])
        self.plots.append(self._all_plots[len(self.plots)])
        self.plots[-1].begin(box, x, y, self.theme, is_equal, legend or {})
        return self.plots[-1]

    def board(self) -> LensPlot:
        """One plot on all of the sheet that is left, which cannot be zoomed. A pixel (x, y) is at (x, −y) on it."""
        for plot in self._all_plots:
            plot.user_bounds = None
        width, height = (max(side - 2 * BARE_MARGIN, 1) for side in (self.box.width(), self.box.height()))
        return self.plot(self.box, AxisSpec((0, width)), AxisSpec((-height, 0)))

    def side_colour(self, subproblem: Subproblem, sign: float) -> str:
        return self.theme.class_colour(self.project.marks[subproblem.positive if sign > 0 else subproblem.negative])

    def points(
        self, plot: LensPlot, subproblem: Subproblem, xy: Floats, rows: Ints | None = None, rings: Mask | None = None
    ) -> None:
        """The pair's points, or those `rows` of them, in their classes' marks. `xy` and `rings` follow the pair."""
        radius = min(4.0, point_radius(4 * len(subproblem.ids)))
        rows = np.arange(len(subproblem.ids)) if rows is None else rows
        rows = rows[np.isfinite(xy[rows]).all(axis=1)]
        sides = (subproblem.signs > 0).astype(np.int64)
        ringed = rows[:0] if rings is None else rows[rings[rows]]
        marked = rows[np.isin(subproblem.ids[rows], self.marked)]
        marks = [
            *(
                class_mark(self.project.marks[label], self.theme, radius)
                for label in (subproblem.negative, subproblem.positive)
            ),
            *(Mark("circle", radius + 2.5, None, self.side_colour(subproblem, sign)) for sign in (-1, 1)),
            Mark("circle", radius + 5, None, self.theme.text, RING_WIDTH),
        ]
        indices = np.concatenate([sides[rows], 2 + sides[ringed], np.full(len(marked), 4)])
        plot.drawing.point_count = len(subproblem.ids)
        plot.drawing.marks(marks, indices, xy[np.concatenate([rows, ringed, marked])])
        self._points.append((plot, subproblem.ids[rows], xy[rows]))

    def rows(self, plot: LensPlot, ids: Ints, first: int) -> None:
        """Let rows of a plot stand for those points. Row k is at the height −k."""
        left, right = plot.x_spec.range
        for row, point_id in enumerate(ids.tolist(), first):
            self._rows[plot, row] = point_id
            if point_id in self.marked:
                plot.drawing.polygons([rectangle(left, right, -row - 0.5, -row + 0.5)], qcolor(self.theme.accent, 0.12))

    def point_at(self, hit: Hit) -> int | None:
        if (point_id := self._rows.get((hit.plot, -round(hit.xy[1])))) is not None:
            return point_id
        ids, xy = self.points_on(hit.plot)
        distances = np.hypot(*(hit.plot.view_box.viewport.to_pixels(xy) - hit.pixel).T)
        return int(ids[distances.argmin()]) if distances.min(initial=np.inf) <= GRAB_RADIUS - 2 else None

    def points_on(self, plot: LensPlot) -> tuple[Ints, Floats]:
        """The ids and coordinates of the points drawn on a plot."""
        drawn = [(ids, xy) for owner, ids, xy in self._points if owner is plot]
        ids, xy = zip((np.empty(0, np.int64), np.empty((0, 2))), *drawn, strict=True)
        return np.concatenate(ids), np.concatenate(xy)

    def _that_fit(self, words: Sequence[str], room: QSizeF) -> Sequence[str]:
        while self.is_print and words and not fits(words, room):
            words = words[:-1]
        return words

    def _write_beneath(self, words: Sequence[str], max_height: float, colour: str | None = None) -> float:
        """It returns the height that the words need."""
        needed = text_size(words, self.box.width()).height()
        height = min(needed, max_height)
        self.box.adjust(0, 0, 0, -height)
        self.write(QRectF(self.box.left(), self.box.bottom(), self.box.width(), height), words, colour)
        return needed


def _columns(box: QRectF, shares: Sequence[float]) -> list[QRectF]:
    widths = (box.width() - GAP * (len(shares) - 1)) * np.array(shares) / sum(shares)
    lefts = box.left() + np.cumsum(widths + GAP) - widths - GAP
    return [QRectF(left, box.top(), width, box.height()) for left, width in zip(lefts, widths, strict=True)]


def _arranged(box: QRectF, shares: Sequence[float]) -> list[QRectF]:
    """In a row, or with the first above the others."""
    if len(shares) == 1 or box.width() / len(shares) >= NARROW * box.height():
        return _columns(box, shares)
    half = (box.height() + GAP / 2) / 2
    return [box.adjusted(0, 0, 0, -half), *_columns(box.adjusted(0, half, 0, 0), shares[1:])]
