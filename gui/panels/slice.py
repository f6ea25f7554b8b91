"""Sliders and choosers for the features that a slice holds fixed."""

from functools import partial
from math import isfinite

import numpy as np
from PySide6.QtWidgets import QWidget

from core.plot.framing import anchor_of
from core.project import Project
from core.text.notation import counted, feature_title, one_line
from gui.panels.base import ControlPanel
from gui.state.document import Document
from gui.widgets.basic import Choice, ElidedLabel, Label, heading
from gui.widgets.layouts import boxed, column, row
from gui.widgets.numbers import SliderField
from solver.data.dataset import MAX_COORDINATE, Dataset
from solver.errors import InputError
from solver.parameters import Scale

MAX_SLIDERS = 64


class SlicePanel(ControlPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sliders: dict[int, SliderField] = {}
        self.choosers: dict[int, Choice] = {}
        self._built_for: object = None
        self._box = boxed(column())
        self._layout = column(heading("Slice at"), self._box)
        self.setLayout(self._layout)
        self.follow(lambda project: (project.shows_slice, _columns_of(project), project.view.anchor))

    def show_project(self, project: Project) -> None:
        self.setVisible(project.shows_slice)
        if project.shows_slice:
            if (key := (self.document.epoch, _columns_of(project))) != self._built_for:
                self._built_for = key
                self._build(project)
            anchor = anchor_of(project)
            for feature, slider in self.sliders.items():
                slider.show_value(float(anchor[feature]))
            for feature, chooser in self.choosers.items():
                chooser.setCurrentIndex(int(anchor[feature]))

    def _build(self, project: Project) -> None:
        held = [feature for feature in range(len(project.dataset.features)) if feature not in project.axes]
        self.sliders = {}
        self.choosers = {}
        controls = [self._control(project.dataset, feature) for feature in held[:MAX_SLIDERS]]
        rest = len(held) - MAX_SLIDERS
        notes = (
            [
                Label(
                    f"{counted(rest, 'further feature')} stay at their medians or commonest categories.",
                    "muted",
                    wraps=True,
                )
            ]
            if rest > 0
            else []
        )
        old = self._box
        self._box = boxed(column(*controls, *notes))
        self._layout.replaceWidget(old, self._box)
        old.hide()
        old.deleteLater()

    def _control(self, dataset: Dataset, feature: int) -> QWidget:
        title = feature_title(dataset.features[feature])
        move = partial(self._move, feature)
        if categories := dataset.type_of(feature).categories:
            self.choosers[feature] = Choice(title, list(map(one_line, categories)))
            self.choosers[feature].activated.connect(lambda index: move(float(index)))
            parts = row(ElidedLabel(title), self.choosers[feature])
            parts.setStretch(0, 1)
            parts.setStretch(1, 1)
            return boxed(parts)
        values = dataset.column(feature)
        values = values[~np.isnan(values)]
        low, high = (float(values.min()), float(values.max())) if len(values) else (-1.0, 1.0)
        self.sliders[feature] = SliderField(title, Scale(low, high, 200), move)
        return self.sliders[feature]

    def _move(self, feature: int, value: float) -> None:
        if not (isfinite(value) and abs(value) <= MAX_COORDINATE):
            raise InputError("A slice needs a finite number.")
        anchor = anchor_of(self.document.project).tolist()
        anchor[feature] = value
        self.document.set_view(anchor=tuple(anchor))


def _columns_of(project: Project) -> object:
    return project.axes, project.dataset.features, project.dataset.feature_types
