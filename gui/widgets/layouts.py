"""Rows and columns of widgets, in a line of code each."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | int | None


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    """Lay the parts side by side. A number is a gap, and None takes up the spare room."""
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0, stretched: QWidget | None = None) -> QBoxLayout:
    layout = _filled(QVBoxLayout(), parts, spacing, margin)
    if stretched:
        layout.setStretchFactor(stretched, 1)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """A widget round a layout, so that a layout can be hidden as a whole."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolled(widget: QWidget) -> QScrollArea:
    """The widget in a scroll area, which scrolls up and down where the screen is too small for it."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area


def _filled(layout: QBoxLayout, parts: Sequence[Part], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
