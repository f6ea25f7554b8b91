"""Choose a figure's size and look, with a live preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QWidget

from core.about import MAX_DPI, MAX_SIDE, MIN_DPI, MIN_SIDE
from core.project import Project
from core.text.notation import decimal
from formats.exports.base import Export
from gui.dialogs.base import Dialog
from gui.dialogs.figure_parts import ImageView, title_field
from gui.plot.figures.files import ENCODERS, figure_export, figure_image, worksheet_path
from gui.plot.figures.options import Figure
from gui.state.worker import Job, JobQueue
from gui.theme import DARK, LIGHT
from gui.widgets.basic import Choice, ElidedLabel, Label, set_style_class
from gui.widgets.layouts import boxed, column, row
from gui.widgets.numbers import NumberField, whole_number
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.solution import Solution

PREVIEW_SIDE = 1100
CENTIMETRES_PER_INCH = 2.54
# Pixels, dots per inch and text size. The paper ones have type of about 8 points.
PRESETS = {
    "Slide, 16:9": ((1920, 1080), 144, 1.1),
    "Slide, 4:3": ((1600, 1200), 160, 1.1),
    "Paper column": ((1020, 960), 300, 1.9),
    "Paper, full width": ((2100, 1400), 300, 1.12),
}
LOOKS = {"Light": LIGHT, "Dark": DARK, "Transparent": LIGHT.transparent, "Transparent, for dark": DARK.transparent}
PLOT, WORKSHEET, LENS = range(3)


class FigureDialog(Dialog):
    """`solve` gives the project's solution, on a worker. `first` has the lens that is open, if any.

    `stem` is the file name that will be suggested.
    """

    copy_wanted = Signal()

    def __init__(
        self, parent: QWidget, project: Project, solve: Callable[[Monitor], Solution], first: Figure, stem: str
    ) -> None:
        super().__init__(parent, "Export a figure", "Save…")
        self._project = project
        self._solve = solve
        self._first = first
        self._stem = stem
        self.queue = JobQueue(self)
        self.finished.connect(self.queue.close)
        contents = ["The plot", "A worksheet pair", *([f"The lens: {first.lens.title}"] if first.lens else [])]
        self.content = Choice("Content", contents)
        self.file_format = Choice("Format", [suffix[1:].upper() for suffix in ENCODERS])
        self.preset = Choice("Size", [*PRESETS, "Custom"])
        self.look = Choice("Look", list(LOOKS), 16)
        self.sides = [
            NumberField(name, partial(self._typed, name, MIN_SIDE, MAX_SIDE)) for name in ("The width", "The height")
        ]
        self.dpi = NumberField("Dots per inch", partial(self._typed, "The resolution", MIN_DPI, MAX_DPI))
        self.text_size = NumberField("Text and lines, in percent", partial(self._typed, "The percentage", 40, 250))
        self.title = title_field(first.title)
        self.legend = QCheckBox("Legend")
        self.caption = QCheckBox("Caption with the settings")
        self.preview = ImageView()
        self.note = Label(style_class="muted", wraps=True)
        self.worksheet_preview = ImageView()
        self.file_names = ElidedLabel(style_class="strong"), ElidedLabel(style_class="strong")
        previews = column(self.file_names[0], self.preview, self.file_names[1], self.worksheet_preview)
        for view in (self.preview, self.worksheet_preview):
            previews.setStretchFactor(view, 1)
        for label in self.file_names:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.copy = self.buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.clicked.connect(self.copy_wanted)
        self.legend.setChecked(True)
        self.content.setCurrentIndex(LENS if first.lens else PLOT)
        self.look.setCurrentIndex(int(first.theme == DARK))

        form = QFormLayout()
        for title, control in (
            ("Content", self.content),
            ("Format", self.file_format),
            ("Look", self.look),
            ("Size", self.preset),
        ):
            form.addRow(title, control)
        form.addRow("Pixels", row(self.sides[0], Label("×"), self.sides[1], None))
        form.addRow("Dots per inch", self.dpi)
        form.addRow("Text, in %", self.text_size)
        form.addRow("Title", self.title)
        layout = row(
            boxed(previews),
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
            self.file_format.activated,
            self.look.activated,
            self.title.textEdited,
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
            theme=list(LOOKS.values())[self.look.currentIndex()],
            legend=self.legend.isChecked(),
            caption=self.caption.isChecked(),
            title=self.title.text(),
            lens=self._first.lens if self.content.currentIndex() == LENS else None,
        )

    @property
    def suffix(self) -> str:
        return list(ENCODERS)[self.file_format.currentIndex()]

    @property
    def export(self) -> Export:
        return figure_export(self.suffix, self.figure, self._is_pair)

    @property
    def _is_pair(self) -> bool:
        return self.content.currentIndex() == WORKSHEET

    def _use_preset(self) -> None:
        if self.preset.currentIndex() < len(PRESETS):
            size, dpi, text_size = list(PRESETS.values())[self.preset.currentIndex()]
            for field, value in zip(
                (*self.sides, self.dpi, self.text_size), (*size, dpi, round(100 * text_size)), strict=True
            ):
                field.show_value(value)
        self._render()

    def _typed(self, name: str, minimum: int, maximum: int, value: float) -> None:
        whole_number(value, name, minimum, maximum)
        self.preset.setCurrentIndex(len(PRESETS))
        self._render()

    def _render(self) -> None:
        figure = self.figure
        project = self._project
        solve = self._solve
        shrink = min(1.0, PREVIEW_SIDE / max(figure.size))
        size = round(figure.size[0] * shrink), round(figure.size[1] * shrink)
        small = replace(figure, size=size, dpi=figure.dpi * shrink)
        figures = [small, replace(small, points_only=True)] if self._is_pair else [small]

        def draw(monitor: Monitor) -> list[QImage]:
            return [figure_image(each, project, solve(monitor), monitor) for each in figures]

        self._name_files()
        self.queue.submit(Job(draw, self._show, self._refuse))

    def _name_files(self) -> None:
        path = Path(self._stem + self.suffix)
        self.file_names[0].setText(f"Solved: {path.name}")
        self.file_names[1].setText(f"The points alone: {worksheet_path(path).name}")
        for widget in (*self.file_names, self.worksheet_preview):
            widget.setVisible(self._is_pair)

    def _show(self, images: list[QImage]) -> None:
        on_paper = " × ".join(decimal(CENTIMETRES_PER_INCH * side / self.dpi.value, 3) for side in self.figure.size)
        note = f"{on_paper} cm on paper."
        if self._is_pair:
            note += "\n\nTwo files are written. The name that you choose gets the solved figure, "
            note += "and the same name with “-worksheet” gets the points alone."
        self._tell(images, note)

    def _refuse(self, error: InputError) -> None:
        self._tell([], str(error))

    def _tell(self, images: list[QImage], note: str) -> None:
        for view, image in zip((self.preview, self.worksheet_preview), [*images, QImage(), QImage()], strict=False):
            view.show_image(image)
        self.note.setText(note)
        set_style_class(self.note, "muted" if images else "bad")
        self.ok.setEnabled(bool(images))
        self.copy.setEnabled(len(images) == 1)
