"""Size, noise and seed for a generated example."""

from PySide6.QtWidgets import QWidget

from core.project import Project
from gui.dialogs.base import Dialog
from gui.dialogs.preview import Preview
from gui.theme import Theme
from gui.widgets.basic import Label, button
from gui.widgets.layouts import column, row
from gui.widgets.numbers import MAX_SEED, NumberField, SliderField, whole_number
from solver.data.generators import MAX_POINTS, Generator
from solver.errors import InputError
from solver.parameters import Scale

MAX_NOISE = 1000


class GenerateDialog(Dialog):
    def __init__(self, parent: QWidget, generator: Generator, theme: Theme) -> None:
        super().__init__(parent, generator.title, "Create")
        self._generator = generator
        self._count = 120
        self._noise = generator.noise
        self._seed = 1
        self.preview = Preview(theme)
        self.count = SliderField("Points", Scale(1, 4.3, 330, is_logarithmic=True), self._set_count)
        self.noise = SliderField("Noise", Scale(0, 1.5, 150), self._set_noise)
        self.seed = NumberField("Seed", self._set_seed)
        another = button(
            "Next", "Try the next seed", lambda: self._set_seed((self._seed + 1) % MAX_SEED), style_class="link"
        )
        controls = column(
            self.count, self.noise, row(Label("Seed"), None, another, self.seed), None, self.buttons, spacing=12
        )
        layout = row(self.preview, controls, spacing=12, margin=12)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize_in_characters(90, 27)
        self._generate()

    @property
    def project(self) -> Project:
        return self.preview.project

    def _set_count(self, value: float) -> None:
        if not 2 <= value <= MAX_POINTS:
            raise InputError(f"The number of points must be from 2 to {MAX_POINTS:,}.")
        self._count = round(value)
        self._generate()

    def _set_noise(self, value: float) -> None:
        if not 0 <= value <= MAX_NOISE:
            raise InputError(f"The noise must be from 0 to {MAX_NOISE:,}.")
        self._noise = value
        self._generate()

    def _set_seed(self, value: float) -> None:
        self._seed = whole_number(value, "The seed", 0, MAX_SEED)
        self._generate()

    def _generate(self) -> None:
        for field, value in ((self.count, self._count), (self.noise, self._noise), (self.seed, self._seed)):
            field.show_value(value)
        dataset = self._generator.make(self._count, self._noise, self._seed)
        self.preview.show_project(Project(dataset, self._generator.settings.in_new_units(dataset)))
