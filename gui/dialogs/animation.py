"""Choose an animation, with a preview of any of its frames."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSlider, QWidget

from core.animation.limits import DEFAULT_FRAMES, DEFAULT_SIZE, GIF, MAX_FRAMES, MIN_FRAMES, PAGE
from core.project import Project
from gui.animations.base import Animation
from gui.animations.files import AnimationFile
from gui.animations.film import Film, why_no_film
from gui.animations.sweep import SweepAnimation
from gui.dialogs.base import Dialog
from gui.dialogs.figure_parts import ImageView, title_field
from gui.plot.figures.options import Figure
from gui.state.worker import Job, JobQueue
from gui.theme import THEMES
from gui.widgets.basic import Choice, Label, set_style_class
from gui.widgets.layouts import boxed, column, row
from gui.widgets.numbers import NumberField, whole_number
from solver.errors import InputError
from solver.monitor import Monitor

FORMATS = {GIF: "GIF", PAGE: "Web page"}
ABOUT = {
    GIF: "It plays in a loop, on a slide or in a message.",
    PAGE: "One file with a slider, that gives α and ξ for any point. It needs only a browser.",
}
SIZES = DEFAULT_SIZE, (640, 480), (1280, 720), (1920, 1080)


class AnimationDialog(Dialog):
    """It starts with the first of the `animations` that applies, and with the theme and title of `first`."""

    def __init__(self, parent: QWidget, project: Project, animations: list[Animation], first: Figure) -> None:
        super().__init__(parent, "Export an animation", "Save…")
        self._project = project
        self._animations = list(animations)
        # Its solver is warm, which makes the slider quick. Only the worker uses it.
        self._film: tuple[AnimationFile, Film] | None = None
        self.queue = JobQueue(self)
        self.finished.connect(self.queue.close)
        self.content = Choice("Content", [animation.title for animation in animations], 18)
        self.start = NumberField("From", partial(self._set_end, "start"))
        self.end = NumberField("To", partial(self._set_end, "end"))
        self.frame_count = NumberField("Frames", self._set_frame_count, DEFAULT_FRAMES)
        self.file_format = Choice("Format", list(FORMATS.values()))
        self.look = Choice("Look", [name.title() for name in THEMES])
        self.pixels = Choice("Pixels", [f"{width} × {height}" for width, height in SIZES])
        self.title = title_field(first.title)
        self.legend = QCheckBox("Legend")
        self.preview = ImageView()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("The frame in the preview")
        self.note = Label(style_class="muted", wraps=True)
        self._range = row(self.start, Label("to"), self.end, None)
        self._form = QFormLayout()
        self._lay_out()

        suitable = (index for index, animation in enumerate(animations) if not why_no_film(animation, project))
        self.content.setCurrentIndex(next(suitable, 0))
        self.look.setCurrentIndex(list(THEMES).index(first.theme.name))
        self.legend.setChecked(True)
        self.content.activated.connect(self._show_content)
        for choice in (self.file_format, self.look, self.pixels):
            choice.activated.connect(self._render)
        for signal in (self.title.textEdited, self.legend.toggled, self.slider.valueChanged):
            signal.connect(self._render)
        self._show_content()

    @property
    def file(self) -> AnimationFile:
        figure = Figure(
            SIZES[self.pixels.currentIndex()],
            theme=list(THEMES.values())[self.look.currentIndex()],
            legend=self.legend.isChecked(),
            title=self.title.text(),
        )
        suffix = list(FORMATS)[self.file_format.currentIndex()]
        return AnimationFile(self._animation, suffix, figure, int(self.frame_count.value))

    @property
    def _animation(self) -> Animation:
        return self._animations[self.content.currentIndex()]

    def _lay_out(self) -> None:
        self._form.addRow("Content", self.content)
        self._form.addRow("From", self._range)
        self._form.addRow("Frames", self.frame_count)
        self._form.addRow("Format", self.file_format)
        self._form.addRow("Look", self.look)
        self._form.addRow("Pixels", self.pixels)
        self._form.addRow("Title", self.title)
        layout = row(
            boxed(column(self.preview, self.slider, stretched=self.preview)),
            column(self._form, self.legend, 6, self.note, None, self.buttons),
            spacing=14,
            margin=12,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize_in_characters(125, 36)

    def _show_content(self) -> None:
        animation = self._animation
        self._form.setRowVisible(self._range, isinstance(animation, SweepAnimation))
        if isinstance(animation, SweepAnimation):
            self.start.show_value(animation.sweep.start)
            self.end.show_value(animation.sweep.end)
        self._render()

    def _set_end(self, which: str, value: float) -> None:
        animation = self._animation
        if isinstance(animation, SweepAnimation):
            sweep = replace(animation.sweep, start=value) if which == "start" else replace(animation.sweep, end=value)
            self._animations[self.content.currentIndex()] = SweepAnimation(sweep)
            self._render()

    def _set_frame_count(self, value: float) -> None:
        whole_number(value, "The number of frames", MIN_FRAMES, MAX_FRAMES)
        self._render()

    def _render(self) -> None:
        file = self.file
        if self.queue.running and self.queue.running.tag != file:
            self.queue.cancel_running()
        self.queue.submit(Job(partial(self._draw, file, self.slider.value()), self._show, self._refuse, tag=file))

    def _draw(self, file: AnimationFile, index: int, monitor: Monitor) -> tuple[QImage, int]:
        """On the worker: that frame, and how many there are. A page's is drawn as a GIF's, which has its words."""
        file.check(self._project)
        if self._film is None or self._film[0] != file:
            self._film = file, replace(file, suffix=GIF).film(self._project, monitor)
        _, film = self._film
        count = len(film.shots)
        [still] = film.stills([min(index, count - 1)], monitor)
        return QImage(still.pixels.data, *file.figure.size, QImage.Format.Format_RGBX8888).copy(), count

    def _show(self, drawn: tuple[QImage, int]) -> None:
        image, count = drawn
        self.slider.setMaximum(count - 1)
        self._tell(image, f"{count} frames. {ABOUT[self.file.suffix]}")

    def _refuse(self, error: InputError) -> None:
        self._tell(QImage(), str(error))

    def _tell(self, image: QImage, note: str) -> None:
        self.preview.show_image(image)
        self.note.setText(note)
        set_style_class(self.note, "bad" if image.isNull() else "muted")
        for widget in (self.ok, self.slider):
            widget.setEnabled(not image.isNull())
