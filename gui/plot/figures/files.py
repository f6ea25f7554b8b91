"""A figure as PNG, SVG or PDF. Qt's painter writes all three, so vectors stay vectors and text stays text."""

import re
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QFontInfo, QImage, QPageSize, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from core.project import Project
from core.text.notation import one_line
from formats.exports.base import Export, Output
from gui.plot.figures.options import POINTS_PER_INCH, Figure
from gui.plot.figures.painting import paint_figure
from gui.theme import plot_font
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.solution import Solution

INCHES_PER_METRE = 1 / 0.0254
WORKSHEET = "-worksheet"
FONT_FAMILY = re.compile(rb"""(font-family=")[^"']*(?="[^<]*>)""")
FALLBACK_FONTS = "'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"


def figure_image(figure: Figure, project: Project, solution: Solution, monitor: Monitor) -> QImage:
    width, height = figure.size
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    if image.isNull():
        raise InputError(f"There is not enough memory for {width} × {height} pixels.")
    paint_figure(image, figure, project, solution, monitor)
    image.setDotsPerMeterX(round(figure.dpi * INCHES_PER_METRE))
    image.setDotsPerMeterY(round(figure.dpi * INCHES_PER_METRE))
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = _buffer()
    if not image.save(buffer, "PNG"):  # type: ignore[call-overload]
        raise InputError("Qt could not encode the image.")
    return bytes(buffer.data().data())


def _png(figure: Figure, project: Project, solution: Solution) -> bytes:
    return png_bytes(figure_image(figure, project, solution, Monitor()))


def _svg(figure: Figure, project: Project, solution: Solution) -> bytes:
    buffer = _buffer()
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the older version cannot clip
    svg.setOutputDevice(buffer)
    svg.setResolution(round(figure.dpi))
    svg.setSize(QSize(*figure.size))
    svg.setViewBox(QRectF(0, 0, *figure.size))
    svg.setTitle(one_line(figure.title) or "Support vector machine")
    svg.setDescription("Drawn by SVM Lab")
    paint_figure(svg, figure, project, solution, Monitor())
    # Qt names only this machine's font, or an alias of it, and macOS's has no name that works elsewhere.
    families = f"'{QFontInfo(plot_font()).family()}', {FALLBACK_FONTS}".encode()
    return FONT_FAMILY.sub(lambda match: match[1] + families, buffer.data().data())


def _pdf(figure: Figure, project: Project, solution: Solution) -> bytes:
    buffer = _buffer()
    pdf = QPdfWriter(buffer)
    pdf.setResolution(round(figure.dpi))
    points = QSizeF(*figure.size) * POINTS_PER_INCH / figure.dpi
    pdf.setPageSize(QPageSize(points, QPageSize.Unit.Point, matchPolicy=QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    pdf.setCreator("SVM Lab")
    pdf.setTitle(one_line(figure.title))
    paint_figure(pdf, figure, project, solution, Monitor())
    return bytes(buffer.data().data())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


ENCODERS = {".png": _png, ".svg": _svg, ".pdf": _pdf}


def worksheet_path(path: Path) -> Path:
    return path.with_stem(path.stem + WORKSHEET)


def figure_export(suffix: str, figure: Figure, with_worksheet: bool = False) -> Export:
    """The export that writes a figure. The worksheet goes beside the figure: the same frame, with the points alone."""

    def encode(path: Path, project: Project, solution: Solution) -> Output:
        def content(wanted: Figure) -> bytes:
            return ENCODERS[suffix](wanted, project, solution)

        if not with_worksheet:
            return Output(path, content(figure))
        worksheet = worksheet_path(path)
        note = f"{path.name} has the solution, and {worksheet.name} the points alone."
        return Output(path, content(figure), note, {worksheet: content(replace(figure, points_only=True))})

    return Export(f"{suffix[1:].upper()} figure", encode)


def start_without_a_window() -> None:
    if QApplication.instance() is None:
        # The offscreen platform finds no fonts on Windows and macOS, which need no display anyway.
        QApplication(["svmlab", "-platform", "offscreen"] if sys.platform == "linux" else ["svmlab"])
