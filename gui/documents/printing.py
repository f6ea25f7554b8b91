"""A document as a file: PDF pages that are set here, or LaTeX."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from core.text.document import Heading, Section
from core.text.formulas import prepare_formulas
from formats.exports.latex_document import encode_document
from gui.documents.layout import Line, height_of, lay_out, paint_lines
from gui.plot.figures.options import POINTS_PER_INCH
from gui.state.worker import on_gui_thread
from gui.theme import plot_font
from solver.monitor import Monitor

PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
RESOLUTION = 1200
# In points.
MARGIN = 54
TYPE_SIZE = 10
SECTION_GAP = 12
INK = "#000000"


def document_bytes(path: Path, sections: Iterable[Section], paper: str, monitor: Monitor) -> bytes:
    """The file that the path's suffix asks for: .tex, or else PDF. Call it on a worker."""
    if path.suffix.lower() == ".tex":
        return encode_document(sections, paper)
    pages = on_gui_thread(partial(Pages, paper))
    try:
        for section in sections:
            # A few blocks at a time, so that the window goes on.
            for run in _runs(section):
                prepare_formulas(run.blocks, monitor)
                on_gui_thread(partial(pages.add, run))
    finally:
        content = on_gui_thread(pages.close)
    return content


def _runs(section: Section) -> Iterator[Section]:
    """The section, cut before each heading unless it stays together."""
    starts = [index for index, block in enumerate(section.blocks) if index and isinstance(block, Heading)]
    edges = [0, *([] if section.stays_together else starts), len(section.blocks)]
    for start, end in pairwise(edges):
        yield section._replace(blocks=section.blocks[start:end])


class Pages:
    """Fills numbered pages from the top. It belongs to the GUI thread."""

    def __init__(self, paper: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._pdf = QPdfWriter(self._buffer)
        self._pdf.setResolution(RESOLUTION)
        self._pdf.setPageSize(QPageSize(PAGE_SIZES[paper]))
        self._pdf.setPageMargins(QMarginsF())
        self._pdf.setCreator("SVM Lab")
        self._room = self._pdf.pageLayout().fullRectPoints().toRectF().adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        self._painter = QPainter(self._pdf)
        self._painter.scale(RESOLUTION / POINTS_PER_INCH, RESOLUTION / POINTS_PER_INCH)
        self._top = self._room.top()
        self._number = 1

    def add(self, section: Section) -> None:
        lines = lay_out(section.blocks, self._room.width(), TYPE_SIZE)
        for group in [lines] if section.stays_together else _kept_together(lines):
            if self._top + height_of(group) > self._room.bottom() and self._top > self._room.top():
                self._write_number()
                self._pdf.newPage()
                self._number += 1
                self._top = self._room.top()
            self._painter.save()
            self._painter.translate(self._room.left(), self._top)
            paint_lines(self._painter, group, INK)
            self._painter.restore()
            self._top += height_of(group)
        self._top += SECTION_GAP

    def close(self) -> bytes:
        self._write_number()
        self._painter.end()
        content = bytes(self._buffer.data().data())
        del self._painter, self._pdf, self._buffer  # on this thread
        return content

    def _write_number(self) -> None:
        self._painter.setFont(plot_font(TYPE_SIZE - 1))
        foot = QRectF(self._room.left(), self._room.bottom(), self._room.width(), MARGIN)
        self._painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(self._number))


def _kept_together(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    start = 0
    for end, line in enumerate(lines, 1):
        if not line.keeps_with_next or end == len(lines):
            yield lines[start:end]
            start = end
