"""Numbers that are typed or slid. Qt's spin boxes misread `1e-3` and `0,5`, so these use the files' parser."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSlider, QToolTip, QWidget

from core.text.notation import MAX_SHORT_DECIMAL, decimal, exact_fraction, typed
from core.text.numbers import is_formula, parse_number
from gui.widgets.basic import ElidedLabel, Label, tooltip
from gui.widgets.layouts import column, row
from solver.errors import InputError
from solver.parameters import Scale

MAX_SEED = 2**31
ROW_SLIDER_WIDTH = 120
WIDE_NUMBER = "0.0001234"
NARROW_NUMBER = "0.00123"


class Field(QLineEdit):
    """With nothing typed into it, undo belongs to the document. Ctrl+E, which X11 gives to a field, always does.

    It is as wide as the `sample`, in whatever font it comes to have.
    """

    def __init__(self, sample: str = "", hint: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent, placeholderText=hint)
        self._sample = sample
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        height = super().sizeHint().height()
        return QSize(self.fontMetrics().horizontalAdvance(self._sample) + 14, height)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            is_history = event.matches(keys.Undo) or event.matches(keys.Redo)
            if (is_history and not self.isModified()) or QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+E"):
                return False
        return super().event(event)


class NumberField(Field):
    """`accept` gets each typed number, and may refuse it with an InputError; the field then says why.

    A fraction or a root stays as it was typed, until the value changes.
    """

    def __init__(
        self, name: str, accept: Callable[[float], object], value: float = 0.0, sample: str = WIDE_NUMBER
    ) -> None:
        super().__init__(sample)
        self._accept = accept
        self.value = value
        self._formula = ""
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.editingFinished.connect(self._commit)
        self._restore()

    def show_value(self, value: float) -> None:
        if value != self.value:
            self.value = value
            self._formula = ""
            self._restore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.isModified():
            self._commit()  # and not the dialog round it as well
        else:
            super().keyPressEvent(event)

    def _commit(self) -> None:
        if not self.isModified():
            return
        before = self.value, self._formula
        text = self.text().strip()
        try:
            self.value = parse_number(text)
            self._formula = text if is_formula(text) else ""
            self._accept(self.value)
        except InputError as error:
            self.value, self._formula = before
            explain_refusal(self, error)
        self._restore()

    def _restore(self) -> None:
        text = typed(self.value)
        short = text if len(text) <= MAX_SHORT_DECIMAL else decimal(self.value)
        self.setText(self._formula or exact_fraction(self.value) or short)
        self.setToolTip(text)


def explain_refusal(field: QWidget, error: InputError) -> None:
    QToolTip.showText(field.mapToGlobal(QPoint(0, field.height() // 2)), tooltip(str(error)), field)


def whole_number(value: float, name: str, minimum: int, maximum: int) -> int:
    if not (minimum <= value <= maximum and value == int(value)):
        raise InputError(f"{name} must be a whole number from {minimum:,} to {maximum:,}.")
    return int(value)


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SliderField(QWidget):
    """A number with a slider. A typed one may lie beyond the slider's ends."""

    drag_began = Signal()
    drag_ended = Signal()

    def __init__(
        self,
        name: str,
        scale: Scale,
        accept: Callable[[float], object],
        ends: tuple[str, str] | None = None,
        extra: QWidget | None = None,
        tip: str = "",
        is_row: bool = False,
    ) -> None:
        super().__init__()
        self._scale = scale
        self._accept = accept
        self.field = NumberField(name, accept, math.nan, NARROW_NUMBER if is_row else WIDE_NUMBER)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(name)
        self.setToolTip(tooltip(tip))
        self.slider.setRange(0, scale.steps)
        self.slider.setSingleStep(max(1, scale.steps // 70))
        self.slider.setPageStep(max(1, scale.steps // 7))
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderPressed.connect(self.drag_began)
        self.slider.sliderReleased.connect(self.drag_ended)
        self._ends = [Label(text, "muted", 0.85) for text in ends or ()]
        extras = [extra] if extra else []
        if is_row:
            self.slider.setFixedWidth(ROW_SLIDER_WIDTH)
            self.setLayout(row(Label(name), self.slider, self.field, *extras))
            return
        top = row(ElidedLabel(name), None, *extras, self.field)
        hints = [row(self._ends[0], None, self._ends[1])] if ends else []
        self.setLayout(column(top, self.slider, *hints, spacing=2))

    def name_ends(self, ends: tuple[str, str]) -> None:
        for label, text in zip(self._ends, ends, strict=True):
            label.setText(text)

    def show_value(self, value: float, scale: Scale | None = None) -> None:
        self.field.show_value(value)
        if not self.slider.isSliderDown():
            self._scale = scale or self._scale
            self.slider.blockSignals(True)
            self.slider.setRange(0, self._scale.steps)
            self.slider.setValue(self._scale.stop_of(value))
            self.slider.blockSignals(False)

    def _slide(self, stop: int) -> None:
        self._accept(self._scale.value_at(stop))
