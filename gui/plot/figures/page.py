"""A figure's items in a scene that no window shows. All of it belongs to the GUI thread."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from core.class_style import ClassStyle
from core.plot.charts import Chart
from core.project import Project
from core.text.captions import pair_title, settings_caption
from gui.lenses.result import LensResult
from gui.lenses.sheet.markup import plain_paragraph
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.frames import Frame
from gui.plot.canvas.plot import LEFT, RIGHT, ModelPlot
from gui.plot.canvas.state import PlotState
from gui.plot.figures.header import Header
from gui.plot.figures.options import Figure
from gui.plot.legend import ROW_HEIGHT, Entry, Legend, legend_height
from gui.plot.marks import class_mark
from gui.plot.text import TextBlock, text_size
from gui.state.readout import Readout
from gui.theme import Theme, plot_font
from gui.widgets.basic import elided_apart
from solver.arrays import Floats, Ints

MAX_NAME_WIDTH = 220
MARGIN = 8
# However many classes there are, the legend leaves the rest this share of the height.
MAX_FOOTER_SHARE = 0.5
MAX_HEADER_SHARE = 0.3


class Page:
    """From the top: the header, the plot, the lens's sheet, the legend and the caption. Close it after use.

    It is laid out once, for the project that it is made with, and can then draw one frame after another.
    """

    def __init__(self, figure: Figure, project: Project, is_vector: bool) -> None:
        self._figure = figure
        self._project = project
        self._state: PlotState | None = None
        self._view = pg.GraphicsView(background=None)
        self._view.resize(*figure.size)
        self._root = pg.GraphicsWidget()
        self._root.setScale(figure.scale)
        self._view.addItem(self._root)
        self.plot = ModelPlot(is_vector, is_tight=bool(figure.lens or figure.title or figure.banner))
        self.sheet = Sheet(is_print=True, is_vector=is_vector)
        self._footer = pg.GraphicsWidget()
        self.legend = Legend(self._footer)
        self._caption = TextBlock(self._footer)
        self._reason = TextBlock(self.plot)
        for item in (self.plot, self.sheet, self._footer):
            item.setParentItem(self._root)

        width, height = (side / figure.scale for side in figure.size)
        left = MARGIN if figure.lens else LEFT
        self.header = Header(self._root, figure, QRectF(left, 0, width - left - RIGHT, MAX_HEADER_SHARE * height))
        top = self.header.bottom
        footer_height = self._add_footer(left, width - left - RIGHT, height)
        room = QRectF(0, top, width, height - top - footer_height)
        plot_box, sheet_box = figure.split(room)
        # A hidden plot still gives the lens its viewport.
        self.plot.setGeometry(room if plot_box.isEmpty() else plot_box)
        self.plot.setVisible(not plot_box.isEmpty())
        self.sheet.setGeometry(sheet_box.adjusted(MARGIN, MARGIN / 2, -MARGIN, -MARGIN / 2))

    def view_size(self, project: Project, chart: Chart) -> tuple[float, float]:
        self.plot.lay_out(project, chart, self._figure.theme)
        return self.plot.box.width(), self.plot.box.height()

    def draw(self, frame: Frame | None, lens_result: LensResult | None) -> None:
        """Make the page's items. With no frame it has the points alone."""
        theme = self._figure.theme
        solution = frame.solution if frame else None
        project = frame.request.project if frame else self._project
        self._state = state = self.plot.state_of(Readout(project, solution), frame, theme)
        self._reason.hide()
        if self.plot.isVisible():
            self.plot.draw(state, [lens_result.layer] if lens_result else [])
            if solution and solution.model is None:
                box = self.plot.box.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
                self._reason.show_text([plain_paragraph(solution.reason, "center")], box, theme.bad)
        if lens_result:
            self.sheet.begin(project, theme, np.empty(0, np.int64))
            lens_result.draw(self.sheet)
            self.sheet.end()

    def points(self) -> tuple[Ints, Floats]:
        """The ids of the points in view, and their places in the figure's pixels. The page must have been drawn."""
        assert self._state is not None
        if self.plot.isVisible():
            view_box = self.plot.view_box
            ids = self._state.project.dataset.ids
            xy = self._state.positions
        elif self.sheet.plots:
            view_box = self.sheet.plots[0].view_box
            ids, xy = self.sheet.points_on(self.sheet.plots[0])
        else:
            return np.empty(0, np.int64), np.empty((0, 2))
        pixels = view_box.viewport.to_pixels(xy)
        in_view = view_box.viewport.contains(pixels)
        return ids[in_view], self._figure.scale * pixels[in_view] + view_box.scenePos().toTuple()

    def painting(self, painter: QPainter, part: QRectF) -> Iterator[None]:
        """Paint the page in steps.

        It yields after each item. The scene's own `render` is one long step, and in an SVG it mixes up the clips.
        """
        scene = self._view.scene()
        scene.prepareForPaint()
        items = [item for item in scene.items(Qt.SortOrder.AscendingOrder) if item.isVisible()]
        view_boxes = [item for item in items if isinstance(item, pg.ViewBox)]
        for item in items:
            clips = (part & box.sceneBoundingRect() for box in view_boxes if box.isAncestorOf(item))
            option = QStyleOptionGraphicsItem()
            option.exposedRect = item.boundingRect()
            painter.save()
            try:
                painter.setClipRect(next(clips, part))
                painter.setTransform(item.sceneTransform())
                painter.setOpacity(item.effectiveOpacity())
                item.paint(painter, option, None)
            finally:
                painter.restore()
            yield

    def close(self) -> None:
        self._view.close()
        self._view.deleteLater()

    def _add_footer(self, left: float, room: float, height: float) -> float:
        """It returns the height that it takes."""
        figure = self._figure
        project = self._project
        entries = _legend_entries(project, figure.theme) if figure.legend else []
        if figure.lens and project.pair and legend_height([title for title, _ in entries], room) > 2 * ROW_HEIGHT:
            entries = _legend_entries(
                project, figure.theme, project.pair
            )  # the lens needs the room, and shows no others
        notes = [pair_title(project, project.pair)] if project.pair and project.has_many_machines else []
        caption = figure.lens.caption if figure.lens else settings_caption
        notes += [caption(project.settings)] if figure.caption else []
        words = [plain_paragraph("    ".join(notes))] if notes else []
        key_height = legend_height([title for title, _ in entries], room)
        needed = key_height + text_size(words, room).height() + MARGIN / 2
        if not (entries or words):
            return 0.0

        footer = self._footer
        footer.setScale(min(1.0, MAX_FOOTER_SHARE * height / needed))
        footer.setPos(left, height - needed * footer.scale())
        if entries:
            self.legend.show_entries(entries, figure.theme, room)
        if words:
            self._caption.show_text(words, QRectF(0, key_height, room, needed), figure.theme.muted)
        return float(needed * footer.scale())


def _legend_entries(project: Project, theme: Theme, only: tuple[int, int] | None = None) -> Sequence[Entry]:
    entries: list[Entry] = []
    if not project.shows_surface:
        titles = elided_apart(project.mark_titles, QFontMetricsF(plot_font()), MAX_NAME_WIDTH)
        order = project.class_order if project.svm_type.has_classes else range(len(project.marks))
        entries += [(titles[label], class_mark(project.marks[label], theme, 4.5)) for label in only or order]
    if project.dataset.held_out.any():
        shape, title = ("diamond", "held out") if project.shows_surface else ("circle", "hollow: held out")
        entries.append((title, class_mark(ClassStyle(1, theme.muted, shape), theme, 4, hollow=True)))
    return entries
