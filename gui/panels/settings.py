"""The kernel and the margin. Every control is live."""

import math
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from core.plot.fitted import colour_range
from core.plot.viewport import round_step
from core.project import Project
from core.text.notation import decimal
from gui.panels.base import ControlPanel
from gui.state.document import Document
from gui.widgets.basic import Choice, Label, Segments, button, heading, tooltip
from gui.widgets.layouts import column
from gui.widgets.numbers import Scale, SliderField, whole_number
from gui.widgets.wrapping_row import WrappingRow
from solver.errors import InputError
from solver.kernels.functions import KERNELS
from solver.svm.settings import MAX_DEGREE
from solver.svm.solution import nu_limit

STEPS = 200


class SettingsPanel(ControlPanel):
    """As a row, it has only the kernel, the margin and the sliders."""

    def __init__(self, document: Document, is_row: bool = False) -> None:
        super().__init__(document)
        slider_field = partial(SliderField, is_row=is_row)
        self.kernel = Choice("Kernel", [kind.title for kind in KERNELS.values()])
        self.kernel.activated.connect(lambda place: document.set("Change kernel", kernel_name=list(KERNELS)[place]))
        self.kernel.setToolTip(tooltip("How alike two points count as being, and so which shapes f can take"))
        self.formula = Label(kind="muted", wraps=True)
        self.auto_gamma = button(
            "Auto", "Set γ to 1 / the sum of the features' variances", self._set_auto_gamma, kind="link"
        )
        self.parameters = {
            "gamma": slider_field(
                "γ",
                Scale(-3, 3, 600, True),
                self._set_gamma,
                extra=self.auto_gamma,
                tip="The kernel's scale. A larger γ bends f more sharply",
            ),
            "degree": slider_field(
                "Degree d", Scale(1, 10, 9), self._set_degree, tip="The degree of f, as a polynomial"
            ),
            "coef0": slider_field(
                "r",
                Scale(-3, 3, 60),
                lambda value: document.set("Change r", coef0=value),
                tip="The kernel's constant. With r = 0 a polynomial has only its highest terms",
            ),
        }
        self.margin = Segments(
            {"Hard": "No point may be inside the margin: C = ∞", "Soft": "Slack is allowed, at the price C"}
        )
        self.margin.chosen.connect(lambda place: document.set("Change margin", hard_margin=place == 0))
        self.c = slider_field(
            "C",
            _c_scale(1),
            self._set_c,
            ("wide margin", "few violations"),
            tip="The price of each unit of slack",
        )
        self.nu = slider_field(
            "ν",
            _nu_scale(1),
            self._set_nu,
            ("", ""),
            tip="At most this share of the points has slack, and at least this share are support vectors",
        )
        self.epsilon = slider_field(
            "Tube  ε",
            Scale(0, 1, STEPS),
            lambda value: document.set("Change ε", epsilon=value),
            tip="An error up to this size costs nothing",
        )
        # Each is shown where the kind of SVM takes the setting of that name.
        self._of_the_kind: dict[str, QWidget] = {
            "hard_margin": self.margin,
            "c": self.c,
            "nu": self.nu,
            "epsilon": self.epsilon,
        }
        for slider in (self.c, self.nu, self.epsilon, *self.parameters.values()):
            slider.drag_began.connect(document.begin_gesture)
            slider.drag_ended.connect(document.end_gesture)
        self.balanced = QCheckBox("Balance the classes")
        self.balanced.setToolTip(
            tooltip("Multiply each class's C by n / (classes × its size), so that a small class counts as much")
        )
        self.balanced.clicked.connect(lambda is_on: document.set("Change class weights", balanced=is_on))
        self.intercept = QCheckBox("Intercept  b")
        self.intercept.setToolTip(tooltip("Without it, b = 0"))
        self.intercept.clicked.connect(lambda is_on: document.set("Change intercept", intercept=is_on))
        if is_row:
            self.kernel.setMinimumContentsLength(11)
            parts = [self.kernel, *self.parameters.values(), *self._of_the_kind.values()]
            self.setLayout(column(WrappingRow(parts, spacing=14)))
        else:
            self._of_the_kind |= {"intercept": self.intercept, "balanced": self.balanced}
            kernel_part = heading("Kernel"), self.kernel, self.formula, *self.parameters.values()
            self.setLayout(column(*kernel_part, 6, heading("Margin"), *self._of_the_kind.values()))
        self.follow(lambda project: (project.settings, _scales(project)))

    def show_project(self, project: Project) -> None:
        settings = project.settings
        kernel = project.settings.kernel
        self.kernel.setCurrentIndex(list(KERNELS).index(kernel.name))
        self.formula.setText(f"K(x, z) = {kernel.formula}")
        for name, slider in self.parameters.items():
            slider.setVisible(name in kernel.parameters)
            slider.show_value(getattr(kernel, name))
        self.margin.show_choice(0 if settings.hard_margin else 1)
        self.balanced.setChecked(settings.balanced)
        self.intercept.setChecked(settings.intercept)
        nu_scale, epsilon_scale, c_scale = _scales(project)
        self.c.show_value(settings.c, c_scale)
        self.nu.show_value(settings.nu, nu_scale)
        self.nu.name_ends(("few violations", f"at most {decimal(nu_scale.high, 3)}"))
        self.epsilon.show_value(settings.epsilon, epsilon_scale)
        self.c.name_ends(project.wording.c_ends)
        for name, control in self._of_the_kind.items():
            is_moot = settings.hard_margin and name in ("c", "balanced")
            control.setVisible(name in project.kind.parameters and not is_moot)

    def _set_nu(self, value: float) -> None:
        project = self.document.project
        if project.kind.largest_nu(project.dataset) < value <= 1:
            raise InputError(nu_limit(project.kind.largest_nu(project.dataset)))
        self.document.set("Change ν", nu=value)

    def _set_c(self, value: float) -> None:
        self.document.change("Change C", settings=self.document.project.settings.with_penalty(value))

    def _set_gamma(self, value: float) -> None:
        self.document.change("Change γ", settings=self.document.project.settings.with_gamma(value))

    def _set_auto_gamma(self) -> None:
        project = self.document.project
        self.document.change("Change γ", settings=project.settings.with_auto_gamma(project.dataset))

    def _set_degree(self, value: float) -> None:
        self.document.set("Change degree", degree=whole_number(value, "The degree", 1, MAX_DEGREE))


def _nu_scale(largest: float) -> Scale:
    return Scale(largest / STEPS, largest, STEPS - 1)


def _c_scale(target_range: float) -> Scale:
    """A regression's C is in the units of its targets."""
    shift = math.floor(math.log10(min(max(target_range, 1e-40), 1e40)))
    return Scale(shift - 3, shift + 4, 700, is_logarithmic=True)


def _scales(project: Project) -> tuple[Scale, Scale, Scale]:
    """ν stops at its largest feasible value, and ε where the tube would hold every point."""
    low, high = colour_range(project.dataset) if project.kind.has_targets else (0.0, 1.0)
    return (
        _nu_scale(project.kind.largest_nu(project.dataset)),
        Scale(0, round_step((high - low) / 2), STEPS),
        _c_scale(high - low),
    )
