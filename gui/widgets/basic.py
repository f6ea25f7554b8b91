"""Labels, choices and buttons. Users' text stays text in all of them."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QFontMetricsF, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QComboBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from core.text.notation import told_apart
from gui.widgets.layouts import row

# A long list is measured, and its names are told apart, among this many.
MAX_COMPARED = 200
# What a choice's text cannot have of its width.
ARROW_WIDTH = 40
ICON_WIDTH = 20


def tooltip(text: str) -> str:
    """The text as a tooltip. Qt guesses whether a tooltip is HTML, so it is always given as HTML, escaped."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


def elided_apart(names: Sequence[str], metrics: QFontMetrics | QFontMetricsF, width: int) -> list[str]:
    """Each name within the width, and still unlike the others."""
    return told_apart(names, lambda name: metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, width))


def set_style_class(widget: QWidget, style_class: str) -> None:
    """Give the widget that rule of the style sheet."""
    if widget.property("styleClass") != style_class:
        widget.setProperty("styleClass", style_class)
        widget.style().polish(widget)


def magnify_type(widget: QWidget, factor: float) -> None:
    """Enlarge the type of the widget and all in it. Under a style sheet, a font would not reach the children."""
    widget.setStyleSheet("" if factor == 1 else f"* {{ font-size: {factor * QApplication.font().pointSizeF():.1f}pt }}")


class Label(QLabel):
    """Plain text. One that wraps never asks for width, so that new text cannot resize the plot."""

    def __init__(self, text: str = "", style_class: str = "", size: float = 1.0, wraps: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("styleClass", style_class)
        if size != 1:
            font = self.font()
            font.setPointSizeF(size * font.pointSizeF())
            self.setFont(font)
        if wraps:
            self.setWordWrap(True)
            self.setAlignment(Qt.AlignmentFlag.AlignTop)
            policy = self.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            self.setSizePolicy(policy)

    def sizeHint(self) -> QSize:
        # Qt would guess at a width, and ask for the height that goes with it.
        return QSize(0, self.heightForWidth(self.width())) if self.wordWrap() else super().sizeHint()

    def reserve_lines(self, count: int) -> None:
        self.setMinimumHeight(count * self.fontMetrics().lineSpacing() + 2)


class ElidedLabel(Label):
    """One line that gives way when there is no room. The tooltip has all of it."""

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        with QPainter(self) as painter:
            painter.drawText(
                box,
                self.alignment(),
                self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width()),
            )


class Choice(QComboBox):
    """`activated` comes only from the user, so `offer` is safe to call on every change."""

    _max_characters = 0

    def __init__(self, name: str, titles: Sequence[str] = (), characters: int = 8) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.setMinimumContentsLength(characters)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._titles: Sequence[str] = ()
        self.offer(titles, 0)

    def offer(self, titles: Sequence[str], current: int) -> None:
        if titles != self._titles:
            self._titles = titles
            self.clear()
            self.addItems(titles)
            widest = max(map(self.fontMetrics().horizontalAdvance, titles[:MAX_COMPARED]), default=0)
            self.view().setMinimumWidth(min(widest + 50, 480))
        self.setCurrentIndex(current)

    def widen_to_fit(self, max_characters: int) -> None:
        """Take the width of the longest choice, up to a limit. Qt's own sizes would have no limit."""
        self._max_characters = max_characters
        metrics = self.fontMetrics()
        widest = max(map(metrics.horizontalAdvance, self._titles[:MAX_COMPARED]), default=0)
        self.setFixedWidth(min(widest, max_characters * metrics.horizontalAdvance("0")) + ARROW_WIDTH + 2)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._max_characters:
            self.widen_to_fit(self._max_characters)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a long choice without its middle.

        Qt would cut a long choice off; names that begin alike mostly differ at the end.
        """
        option = QStyleOptionComboBox()
        painter = QStylePainter(self)
        self.initStyleOption(option)
        option.currentText = self.shown_text or self.placeholderText()
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()

    @property
    def shown_text(self) -> str:
        has_icon = not self.itemIcon(self.currentIndex()).isNull()
        room = self.width() - ARROW_WIDTH - (ICON_WIDTH if has_icon else 0)
        if self.fontMetrics().horizontalAdvance(self.currentText()) <= room:
            return self.currentText()
        return elided_apart([self.currentText(), *self._titles[:MAX_COMPARED]], self.fontMetrics(), room)[0]

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change a setting that passes under the pointer.
        event.ignore()


class Segments(QWidget):
    """A row of buttons, of which one is down."""

    chosen = Signal(int)

    def __init__(self, titles: dict[str, str]) -> None:
        """`titles` maps each button's text to its tooltip."""
        super().__init__()
        self.buttons = [button(title, tip, checkable=True) for title, tip in titles.items()]
        group = QButtonGroup(self)
        for index, each in enumerate(self.buttons):
            each.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            group.addButton(each, index)
        group.idClicked.connect(self.chosen)
        self.setLayout(row(*self.buttons, spacing=4))

    def show_choice(self, index: int) -> None:
        self.buttons[index].setChecked(True)


def button(
    text: str, tip: str = "", action: Callable[[], object] | None = None, checkable: bool = False, style_class: str = ""
) -> QToolButton:
    result = QToolButton()
    result.setText(without_mnemonics(text))
    result.setToolTip(tooltip(tip))
    result.setCheckable(checkable)
    result.setProperty("styleClass", style_class)
    if action:
        result.clicked.connect(lambda: action())
    return result


def heading(text: str) -> Label:
    return Label(text.upper(), "heading", 0.9)


def finish_typing(window: QWidget) -> None:
    """A field or a cell takes what was typed into it when it loses the focus, which a shortcut does not cause."""
    if isinstance(field := window.focusWidget(), QLineEdit) and field.isModified():
        QApplication.sendEvent(field, QFocusEvent(QEvent.Type.FocusOut, Qt.FocusReason.OtherFocusReason))
        field.clearFocus()


def message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> QMessageBox:
    """A box of plain text. Show it with `open`, which does not nest an event loop."""
    box = QMessageBox(icon, "SVM Lab", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
