"""The kernel and the margin. Every control is live."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from core.plot.fitted import colour_range
from core.plot.viewport import round_step
from core.project import Project
from core.text.notation import decimal
from gui.panels.base import ControlPanel
from gui.panels.feature_map import FeatureMapField
from gui.state.document import Document
from gui.widgets.basic import Choice, Label, Segments, button, heading, tooltip
from gui.widgets.layouts import column
from gui.widgets.numbers import SliderField
from gui.widgets.wrapping_row import WrappingRow
from solver.analysis.scales import NaturalSizes, natural_sizes
from solver.errors import InputError
from solver.kernels import KERNELS
from solver.kernels.custom import DEFAULT_MAP, DEFAULT_MAP_OF_ONE, Custom
from solver.parameters import Parameter, Scale, parameters_of
from solver.svm.settings import all_parameters
from solver.svm.solution import nu_limit

STEPS = 200
# This keeps a slider's ends within the parameter's range.
MAX_SIZE = 1e40


class SettingsPanel(ControlPanel):
    """A slider for each parameter that a kernel or an SVM type declares, shown where it applies.

    As a row, it has only the kernel, the margin and the sliders.
    """

    def __init__(self, document: Document, is_row: bool = False) -> None:
        super().__init__(document)
        self._sizes: tuple[object, NaturalSizes] | None = None
        self.kernel = Choice("Kernel", [kernel.title for kernel in KERNELS.values()])
        self.kernel.activated.connect(self._choose_kernel)
        self.kernel.setToolTip(tooltip("How alike two points count as being, and so which shapes f can take"))
        self.formula = Label(style_class="muted", wraps=True)
        self.feature_map = FeatureMapField(document, is_row)
        self.auto_gamma = button(
            "Auto", "Set γ to 1 / the sum of the features' variances", self._set_auto_gamma, style_class="link"
        )
        self.parameters = {name: self._slider(parameter, is_row) for name, parameter in all_parameters().items()}
        self.margin = Segments(
            {"Hard": "No point may be inside the margin: C = ∞", "Soft": "Slack is allowed, at the price C"}
        )
        self.margin.chosen.connect(lambda index: document.set("Change margin", hard_margin=index == 0))
        self.balanced = QCheckBox("Balance the classes")
        self.balanced.setToolTip(
            tooltip("Multiply each class's C by n / (classes × its size), so that a small class counts as much")
        )
        self.balanced.clicked.connect(lambda is_on: document.set("Change class weights", balanced=is_on))
        self.intercept = QCheckBox("Intercept  b")
        self.intercept.setToolTip(tooltip("Without it, b = 0"))
        self.intercept.clicked.connect(lambda is_on: document.set("Change intercept", intercept=is_on))
        self._switches: dict[str, QWidget] = {"hard_margin": self.margin}

        of_kernels = [self.parameters[name] for name in parameters_of(KERNELS.values())]
        of_types = [slider for slider in self.parameters.values() if slider not in of_kernels]
        if is_row:
            self.kernel.setMinimumContentsLength(11)
            parts = [self.kernel, self.feature_map, *of_kernels, self.margin, *of_types]
            self.setLayout(column(WrappingRow(parts, spacing=14)))
        else:
            self._switches |= {"intercept": self.intercept, "balanced": self.balanced}
            kernel_part = heading("Kernel"), self.kernel, self.formula, self.feature_map, *of_kernels
            margin_part = heading("Margin"), self.margin, *of_types, self.intercept, self.balanced
            self.setLayout(column(*kernel_part, 6, *margin_part))
        self.follow(lambda project: (project.settings, self._scales(project), project.dataset.features))

    def show_project(self, project: Project) -> None:
        settings = project.settings
        self.kernel.setCurrentIndex(list(KERNELS).index(settings.kernel_name))
        self.formula.setText(f"K(x, z) = {settings.kernel.formula}")
        self.feature_map.setVisible(isinstance(settings.kernel, Custom))
        self.feature_map.show_project(project)
        self.margin.show_choice(0 if settings.hard_margin else 1)
        self.balanced.setChecked(settings.balanced)
        self.intercept.setChecked(settings.intercept)
        scales = self._scales(project)
        moot = ("c", "balanced") if settings.hard_margin else ()
        for name, slider in self.parameters.items():
            slider.setVisible(name in scales and name not in moot)
            slider.show_value(settings[name], scales.get(name))
        for name, switch in self._switches.items():
            switch.setVisible(name in project.svm_type.switches and name not in moot)
        self.parameters["c"].name_ends(project.wording.c_ends)
        if "nu" in scales:
            self.parameters["nu"].name_ends(("few violations", f"at most {decimal(scales['nu'].high, 3)}"))

    def _scales(self, project: Project) -> dict[str, Scale]:
        """The sizes are kept while points only move, so that no slider shifts during a drag."""
        settings = project.settings
        dataset = project.dataset
        units = settings.pipeline, settings.columns, settings.kernel.is_linear, dataset.target_name
        key = self.document.epoch, len(dataset), units
        if self._sizes is None or self._sizes[0] != key:
            self._sizes = key, natural_sizes(dataset, settings)
        return slider_scales(project, self._sizes[1])

    def _slider(self, parameter: Parameter[Any], is_row: bool) -> SliderField:
        slider = SliderField(
            parameter.title or parameter.symbol,
            parameter.scale,
            partial(self._choose, parameter),
            ends=("", "") if parameter.name in ("c", "nu") else None,
            extra=self.auto_gamma if parameter.name == "gamma" else None,
            tip=parameter.help,
            is_row=is_row,
        )
        slider.drag_began.connect(self.document.begin_gesture)
        slider.drag_ended.connect(self.document.end_gesture)
        return slider

    def _choose_kernel(self, index: int) -> None:
        project = self.document.project
        settings = project.settings.changed(kernel_name=list(KERNELS)[index])
        is_untouched = isinstance(settings.kernel, Custom) and settings.feature_map == DEFAULT_MAP
        if is_untouched and len(settings.input_names(project.dataset)) == 1:
            settings = settings.changed(feature_map=DEFAULT_MAP_OF_ONE)
        self.document.change("Change kernel", settings=settings)

    def _choose(self, parameter: Parameter[Any], value: float) -> None:
        project = self.document.project
        settings = project.settings.with_chosen(parameter.name, value)
        if parameter.name == "nu" and not settings.svm_type.is_feasible(project.dataset):
            raise InputError(nu_limit(settings.svm_type.largest_nu(project.dataset)))
        self.document.change(f"Change {parameter.symbol}", settings=settings)

    def _set_auto_gamma(self) -> None:
        project = self.document.project
        self.document.change("Change γ", settings=project.settings.with_auto_gamma(project.dataset))


def slider_scales(project: Project, sizes: NaturalSizes) -> dict[str, Scale]:
    """The scale of each parameter that applies. Those of C, γ, ν and ε follow the points."""
    settings = project.settings
    scales = {name: parameter.scale for name, parameter in settings.parameters.items()}
    for name, size in (("c", sizes.c), ("gamma", 1.0 if sizes.is_ordinary else sizes.gamma)):
        if name in scales:
            scales[name] = _shifted(scales[name], size, settings[name])
    if "nu" in scales:
        largest = project.svm_type.largest_nu(project.dataset)
        scales["nu"] = Scale(largest / STEPS, largest, STEPS - 1)
    if project.svm_type.has_targets:
        low, high = colour_range(project.dataset)
        # At its end the tube holds every point.
        scales["epsilon"] = Scale(0, round_step((high - low) / 2), STEPS)
    return scales


def _shifted(scale: Scale, size: float, value: float) -> Scale:
    """A logarithmic scale for sizes near 1, shifted to that size. It reaches the value, so a touch makes no jump."""
    shift = round(math.log10(min(max(size, 1 / MAX_SIZE), MAX_SIZE)))
    low = min(scale.low + shift, math.floor(math.log10(value)))
    high = max(scale.high + shift, math.ceil(math.log10(value)))
    return replace(scale, low=low, high=high)
