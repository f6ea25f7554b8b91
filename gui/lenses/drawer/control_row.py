"""The widgets for a lens's controls."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QSlider, QToolButton, QWidget

from core.project import View
from gui.lenses.base import Lens
from gui.lenses.controls import Button, Control, Entry, Modes, Player, Slide
from gui.widgets.basic import Choice, Label, button, tooltip
from gui.widgets.layouts import row
from gui.widgets.text_field import TextField
from gui.widgets.wrapping_row import WrappingRow
from solver.svm.settings import Settings

Change = Callable[[dict[str, Any] | Settings | View], None]


class ModesWidget(Choice):
    def __init__(self, control: Modes, change: Change) -> None:
        super().__init__(
            control.title, list(control.options.values()), round(0.75 * max(map(len, control.options.values())))
        )
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.activated.connect(lambda index: change({control.field: list(control.options)[index]}))

    def show_control(self, control: Modes, value: str) -> None:
        self.setCurrentIndex(list(control.options).index(value))


class SlideWidget(QWidget):
    def __init__(self, control: Slide, change: Change) -> None:
        super().__init__()
        self._label = Label()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(control.scale.steps)
        self.slider.setAccessibleName(control.title)
        self.slider.setMinimumWidth(60)
        self.slider.valueChanged.connect(lambda stop: change({control.field: control.scale.value_at(stop)}))
        self.setLayout(row(self._label, self.slider))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_control(self, control: Slide, value: float) -> None:
        self._label.setText(f"{control.title} {control.shown}")
        self._label.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{control.title} 00.00"))
        # Neighbouring stops can round to one value, and an arrow key must get past them.
        if not self.slider.isSliderDown() and control.scale.value_at(self.slider.value()) != value:
            _set_quietly(self.slider, control.scale.stop_of(value))


class EntryWidget(QWidget):
    def __init__(self, control: Entry, change: Change) -> None:
        super().__init__()
        self._control = control
        sample = "0" * (control.characters - 2)
        self.field = TextField(control.title, lambda text: change(self._control.parse(text)), sample, control.hint)
        self.field.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setLayout(row(Label(control.title), self.field, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_control(self, control: Entry, value: object) -> None:
        self._control = control
        self.field.show_text(control.shown)


class PlayerWidget(QWidget):
    def __init__(self, control: Player, change: Change) -> None:
        super().__init__()
        self.slider = slider = QSlider(Qt.Orientation.Horizontal)
        self._timer = QTimer(self, interval=control.period)
        self._timer.timeout.connect(self._advance)
        self.play = button(control.title, action=self._toggle)
        self._title = control.title
        self.rewind = button("Rewind", action=lambda: self._go_to(0))
        self.back = button("Back", action=lambda: self._go_to(slider.value() - 1))
        self.step = button("Step", action=lambda: self._go_to(slider.value() + 1))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        slider.setAccessibleName(control.title)
        slider.valueChanged.connect(lambda value: change({control.field: value}))
        self.setLayout(
            row(*([self.rewind, self.back, self.step] if control.has_steps else []), self.play, slider, spacing=4)
        )

    def show_control(self, control: Player, value: int) -> None:
        self.play.setMinimumWidth(self.fontMetrics().horizontalAdvance("Pause") + 30)
        _set_quietly(self.slider, value, control.last)

    def _toggle(self) -> None:
        if self._timer.isActive():
            self._go_to(self.slider.value())
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self._timer.start()
        self.play.setText("Pause")

    def _advance(self) -> None:
        if self.slider.value() >= self.slider.maximum() or not self.isVisible():
            self._go_to(self.slider.value())
        else:
            self.slider.setValue(self.slider.value() + 1)

    def _go_to(self, value: int) -> None:
        self._timer.stop()
        self.play.setText(self._title)
        self.slider.setValue(value)


class ButtonWidget(QToolButton):
    def __init__(self, control: Button, change: Change) -> None:
        super().__init__()
        self._control = control
        self.setToolTip(tooltip(control.title))
        self.clicked.connect(lambda: change(self._control.outcome or {}))

    def show_control(self, control: Button, value: object) -> None:
        self._control = control
        self.setText(control.shown)
        self.setEnabled(control.outcome is not None)


WIDGETS: dict[type[Control], Callable[[Any, Change], Any]] = {
    Modes: ModesWidget,
    Slide: SlideWidget,
    Entry: EntryWidget,
    Player: PlayerWidget,
    Button: ButtonWidget,
}


class ControlRow(QWidget):
    """`widgets` holds each control's widget by its field."""

    changed = Signal(object)
    height_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.widgets: dict[str, Any] = {}
        self._controls: list[Control] = []
        self._box = WrappingRow([], spacing=10)
        self._layout = row(self._box)
        self.setLayout(self._layout)

    def show_controls(self, lens: Lens[Any], controls: list[Control]) -> None:
        if controls != self._controls:
            kept = {control.field: self.widgets[control.field] for control in controls if control in self._controls}
            self._controls = controls
            self.widgets = {c.field: kept.get(c.field) or WIDGETS[type(c)](c, self.changed.emit) for c in controls}
            old = self._box
            self._box = WrappingRow(list(self.widgets.values()), spacing=10)
            self._layout.replaceWidget(old, self._box)
            old.hide()
            old.deleteLater()
            self._box.height_changed.connect(self.height_changed)
            self.height_changed.emit()
        self.setVisible(bool(controls))
        for control in controls:
            self.widgets[control.field].show_control(control, getattr(lens, control.field, None))


def _set_quietly(slider: QSlider, value: int, last: int | None = None) -> None:
    slider.blockSignals(True)
    slider.setMaximum(slider.maximum() if last is None else last)
    slider.setValue(value)
    slider.blockSignals(False)
