"""Sliders for the features that a slice holds fixed."""

from functools import partial
from math import isfinite

from core.plot.framing import anchor_of
from core.project import Project
from core.text.notation import counted, feature_title
from gui.panels.base import ControlPanel
from gui.state.document import Document
from gui.widgets.basic import Label, heading
from gui.widgets.layouts import boxed, column
from gui.widgets.numbers import SliderField
from solver.data.dataset import MAX_COORDINATE
from solver.errors import InputError
from solver.parameters import Scale

MAX_SLIDERS = 64


class SlicePanel(ControlPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sliders: dict[int, SliderField] = {}
        self._built_for: object = None
        self._box = boxed(column())
        self._layout = column(heading("Slice at"), self._box)
        self.setLayout(self._layout)
        self.follow(lambda project: (project.shows_slice, project.axes, project.dataset.features, project.view.anchor))

    def show_project(self, project: Project) -> None:
        self.setVisible(project.shows_slice)
        if project.shows_slice:
            if (key := (self.document.epoch, project.axes, project.dataset.features)) != self._built_for:
                self._built_for = key
                self._build(project)
            anchor = anchor_of(project)
            for feature, slider in self.sliders.items():
                slider.show_value(float(anchor[feature]))

    def _build(self, project: Project) -> None:
        x = project.dataset.coordinates
        names = project.dataset.features
        held = [feature for feature in range(len(names)) if feature not in project.axes]
        self.sliders = {}
        for feature in held[:MAX_SLIDERS]:
            low, high = (float(x[:, feature].min()), float(x[:, feature].max())) if len(x) else (-1.0, 1.0)
            self.sliders[feature] = SliderField(
                feature_title(names[feature]), Scale(low, high, 200), partial(self._move, feature)
            )
        rest = len(held) - MAX_SLIDERS
        notes = (
            [Label(f"{counted(rest, 'further feature')} stay at their medians.", "muted", wraps=True)]
            if rest > 0
            else []
        )
        old = self._box
        self._box = boxed(column(*self.sliders.values(), *notes))
        self._layout.replaceWidget(old, self._box)
        old.hide()
        old.deleteLater()

    def _move(self, feature: int, value: float) -> None:
        if not (isfinite(value) and abs(value) <= MAX_COORDINATE):
            raise InputError("A slice needs a finite number.")
        anchor = anchor_of(self.document.project).tolist()
        anchor[feature] = value
        self.document.set_view(anchor=tuple(anchor))
