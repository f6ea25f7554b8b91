"""Choose a figure's size and look, with a live preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QWidget

from formats.about import LARGEST_SIDE, LEAST_DPI, MOST_DPI, SMALLEST_SIDE
from formats.exports.base import Export
from formats.notation import decimal
from formats.project import Project
from gui.canvas.painting import SMOOTH
from gui.dialogs.base import Dialog
from gui.figure.files import ENCODERS, figure_export, figure_image
from gui.figure.layout import Figure
from gui.theme import DARK, LIGHT
from gui.widgets.basic import Choice, Label, set_kind
from gui.widgets.layouts import column, row
from gui.widgets.numbers import NumberField, whole_number
from gui.worker import Job, Lane
from solver.errors import InputError
from solver.monitor import Monitor
from solver.solution import Solution

PREVIEW_SIDE = 1100
CENTIMETRES_PER_INCH = 2.54
# Pixels, dots per inch and text size. The paper ones have type of about 8 points.
PRESETS = {
    "Slide, 16:9": ((1920, 1080), 144, 1.1),
    "Slide, 4:3": ((1600, 1200), 160, 1.1),
    "Paper column": ((1020, 960), 300, 1.9),
    "Paper, full width": ((2100, 1400), 300, 1.12),
}
CUSTOM = "Custom"
LOOKS = {"Light": LIGHT, "Dark": DARK, "Transparent": LIGHT.transparent, "Transparent, for dark": DARK.transparent}
PLOT, WORKSHEET, LENS = range(3)


class ImageView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(480, 360)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(
            self.rect().topLeft(), QSizeF(self.image.size()).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.fillRect(box, QBrush(self.palette().mid().color(), Qt.BrushStyle.Dense6Pattern))
            painter.drawImage(box, self.image)


class FigureDialog(Dialog):
    """`solve` gives the project's solution, on a worker. `first` has the lens that is open, if any."""

    copy_wanted = Signal()

    def __init__(self, parent: QWidget, project: Project, solve: Callable[[Monitor], Solution], first: Figure) -> None:
        super().__init__(parent, "Export a figure", "Save…")
        self._project, self._solve, self._first = project, solve, first
        self.lane = Lane(self)
        self.finished.connect(self.lane.close)
        contents = ["The plot", "A worksheet pair", *([f"The lens: {first.lens.title}"] if first.lens else [])]
        self.content, self.kind = (
            Choice("Content", contents),
            Choice("Format", [suffix[1:].upper() for suffix in ENCODERS]),
        )
        self.preset, self.look = Choice("Size", [*PRESETS, CUSTOM]), Choice("Look", list(LOOKS), 16)
        self.sides = [
            NumberField(name, partial(self._typed, name, SMALLEST_SIDE, LARGEST_SIDE))
            for name in ("The width", "The height")
        ]
        self.dpi = NumberField("Dots per inch", partial(self._typed, "The resolution", LEAST_DPI, MOST_DPI))
        self.text_size = NumberField("Text and lines, in percent", partial(self._typed, "The percentage", 40, 250))
        self.legend, self.caption = QCheckBox("Legend"), QCheckBox("Caption with the settings")
        self.preview, self.note = ImageView(), Label(kind="muted", wraps=True)
        self.copy = self.buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.clicked.connect(self.copy_wanted)
        self.legend.setChecked(True)
        self.content.setCurrentIndex(LENS if first.lens else PLOT)
        self.look.setCurrentIndex(int(first.theme == DARK))

        form = QFormLayout()
        for title, control in (
            ("Content", self.content),
            ("Format", self.kind),
            ("Look", self.look),
            ("Size", self.preset),
        ):
            form.addRow(title, control)
        form.addRow("Pixels", row(self.sides[0], Label("×"), self.sides[1], None))
        form.addRow("Dots per inch", self.dpi)
        form.addRow("Text, in %", self.text_size)
        layout = row(
            self.preview,
            column(form, self.legend, self.caption, 6, self.note, None, self.buttons),
            spacing=14,
            margin=12,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize_in_characters(125, 36)
        self.preset.activated.connect(self._use_preset)
        for signal in (
            self.content.activated,
            self.kind.activated,
            self.look.activated,
            self.legend.toggled,
            self.caption.toggled,
        ):
            signal.connect(self._render)
        self._use_preset()

    @property
    def figure(self) -> Figure:
        return replace(
            self._first,
            size=(int(self.sides[0].value), int(self.sides[1].value)),
            dpi=self.dpi.value,
            text_size=self.text_size.value / 100,
            theme=LOOKS[self.look.currentText()],
            legend=self.legend.isChecked(),
            caption=self.caption.isChecked(),
            lens=self._first.lens if self.content.currentIndex() == LENS else None,
        )

    @property
    def suffix(self) -> str:
        return list(ENCODERS)[self.kind.currentIndex()]

    @property
    def export(self) -> Export:
        return figure_export(self.suffix, self.figure, self.content.currentIndex() == WORKSHEET)

    def _use_preset(self) -> None:
        if preset := PRESETS.get(self.preset.currentText()):
            size, dpi, text_size = preset
            for field, value in zip(
                (*self.sides, self.dpi, self.text_size), (*size, dpi, round(100 * text_size)), strict=True
            ):
                field.show_value(value)
        self._render()

    def _typed(self, name: str, least: int, most: int, value: float) -> None:
        whole_number(value, name, least, most)
        self.preset.setCurrentText(CUSTOM)
        self._render()

    def _render(self) -> None:
        figure, project, solve = self.figure, self._project, self._solve
        shrink = min(1.0, PREVIEW_SIDE / max(figure.size))
        small = replace(
            figure,
            size=(round(figure.size[0] * shrink), round(figure.size[1] * shrink)),
            points_only=self.content.currentIndex() == WORKSHEET,
        )
        self.lane.submit(
            Job(lambda monitor: figure_image(small, project, solve(monitor), monitor), self._show, self._refuse)
        )

    def _show(self, image: QImage) -> None:
        on_paper = " × ".join(decimal(CENTIMETRES_PER_INCH * side / self.dpi.value, 3) for side in self.figure.size)
        pair = " Two files are written: this one, and the same frame solved." * (
            self.content.currentIndex() == WORKSHEET
        )
        self._tell(image, f"{on_paper} cm on paper.{pair}")

    def _refuse(self, error: InputError) -> None:
        self._tell(QImage(), str(error))

    def _tell(self, image: QImage, note: str) -> None:
        self.preview.image = image
        self.preview.update()
        self.note.setText(note)
        set_kind(self.note, "bad" if image.isNull() else "muted")
        for each in (self.ok, self.copy):
            each.setEnabled(not image.isNull())
