"""The legend and the caption under a figure."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from formats.captions import pair_title, settings_caption
from formats.class_style import ClassStyle
from formats.project import Project
from gui.canvas import axes
from gui.canvas.marks import Mark, class_mark
from gui.theme import Theme, colour, plot_font

LINE = 19
WIDEST_NAME = 220
MARK_WIDTH, GAP = 17, 18


class Footer:
    def __init__(self, project: Project, theme: Theme, width: float, legend: bool, caption: bool) -> None:
        metrics, room, self._theme = QFontMetricsF(plot_font()), width - axes.LEFT - axes.RIGHT, theme
        entries: list[tuple[Mark | None, str]] = []
        order = project.class_order if project.kind.has_classes else range(len(project.marks))
        for label in order if legend and not project.shows_surface else ():
            title = metrics.elidedText(project.mark_titles[label], Qt.TextElideMode.ElideMiddle, WIDEST_NAME)
            entries.append((class_mark(project.marks[label], theme, 4.5), title))
        if legend and project.dataset.held_out.any():
            shape, title = ("diamond", "held out") if project.shows_surface else ("circle", "hollow: held out")
            entries.append((class_mark(ClassStyle(1, theme.muted, shape), theme, 4, hollow=True), title))
        if project.pair and project.has_many_machines:
            entries.append(
                (None, metrics.elidedText(pair_title(project, project.pair), Qt.TextElideMode.ElideMiddle, room))
            )
        if caption:
            entries.append(
                (None, metrics.elidedText(settings_caption(project.settings), Qt.TextElideMode.ElideRight, room))
            )

        self._placed: list[tuple[float, int, Mark | None, str]] = []
        across, line = 0.0, 0
        for mark, title in entries:
            length = metrics.horizontalAdvance(title) + MARK_WIDTH * (mark is not None)
            if across and across + length > room:
                across, line = 0.0, line + 1
            self._placed.append((axes.LEFT + across, line, mark, title))
            across += length + GAP
        self.height = LINE * (line + 1) + 4 if entries else 0

    def paint(self, painter: QPainter, top: float) -> None:
        painter.setFont(plot_font())
        for across, line, mark, title in self._placed:
            middle = top + LINE * (line + 0.5)
            if mark:
                mark.paint(painter, [(across + 6, middle)])
            painter.setPen(colour(self._theme.text if mark else self._theme.muted))
            painter.drawText(QPointF(across + MARK_WIDTH * (mark is not None), middle + 4), title)
