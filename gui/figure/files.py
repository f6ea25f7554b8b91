"""A figure as PNG, SVG or PDF. Qt's painter writes all three, so vectors stay vectors and text stays text."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from formats.exports.base import Export, Output
from formats.project import Project
from gui.figure.layout import Figure, paint_figure
from solver.errors import InputError
from solver.monitor import Monitor
from solver.solution import Solution

INCHES_PER_METRE = 1 / 0.0254
POINTS_PER_INCH = 72
WORKSHEET = "-worksheet"

Paint = Callable[[QPainter], None]


def figure_image(figure: Figure, project: Project, solution: Solution, monitor: Monitor) -> QImage:
    return _image(figure, lambda painter: paint_figure(painter, figure, project, solution, monitor))


def png_bytes(image: QImage) -> bytes:
    buffer = _buffer()
    if not image.save(buffer, "PNG"):  # type: ignore[call-overload]
        raise InputError("Qt could not encode the image.")
    return bytes(buffer.data().data())


def _image(figure: Figure, paint: Paint) -> QImage:
    image = QImage(*figure.size, QImage.Format.Format_ARGB32_Premultiplied)
    if image.isNull():
        raise InputError(f"There is not enough memory for {figure.size[0]} × {figure.size[1]} pixels.")
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint(painter)
    image.setDotsPerMeterX(round(figure.dpi * INCHES_PER_METRE))
    image.setDotsPerMeterY(round(figure.dpi * INCHES_PER_METRE))
    return image


def _svg(figure: Figure, paint: Paint) -> bytes:
    buffer, svg = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the older version cannot clip
    svg.setOutputDevice(buffer)
    svg.setResolution(round(figure.dpi))
    svg.setSize(QSize(*figure.size))
    svg.setViewBox(QRectF(0, 0, *figure.size))
    svg.setTitle("Support vector machine")
    svg.setDescription("Drawn by SVM Lab")
    with QPainter(svg) as painter:
        paint(painter)
    return bytes(buffer.data().data())


def _pdf(figure: Figure, paint: Paint) -> bytes:
    buffer = _buffer()
    pdf = QPdfWriter(buffer)
    points = QSizeF(*figure.size) * POINTS_PER_INCH / figure.dpi
    pdf.setPageSize(QPageSize(points, QPageSize.Unit.Point, matchPolicy=QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    pdf.setCreator("SVM Lab")
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(pdf.width() / figure.size[0], pdf.height() / figure.size[1])
        paint(painter)
    return bytes(buffer.data().data())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


ENCODERS: dict[str, Callable[[Figure, Paint], bytes]] = {
    ".png": lambda figure, paint: png_bytes(_image(figure, paint)),
    ".svg": _svg,
    ".pdf": _pdf,
}


def worksheet_path(path: Path) -> Path:
    return path.with_stem(path.stem + WORKSHEET)


def figure_export(suffix: str, figure: Figure, with_worksheet: bool = False) -> Export:
    """The worksheet goes beside the figure: the same frame, with the points alone."""

    def encode(path: Path, project: Project, solution: Solution) -> Output:
        def content(wanted: Figure) -> bytes:
            paint = partial(paint_figure, figure=wanted, project=project, solution=solution, monitor=Monitor())
            return ENCODERS[suffix](wanted, paint)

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
