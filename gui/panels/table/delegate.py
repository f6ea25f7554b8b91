"""Paints and edits the point table's cells. Qt's own delegate asks Python seven questions a cell, on every frame."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from core.text.notation import one_line
from gui.panels.table.model import Index, PointsModel
from gui.plot.marks import class_icon
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.theme import pen, qcolor
from gui.widgets.basic import Choice
from gui.widgets.numbers import Field

PADDING = 4
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class ClassEditor(Choice):
    """The classes or categories by their plain names, so that typing 1 or -1 picks one; and so does +1."""

    def event(self, event: QEvent) -> bool:
        # A letter typed here begins a class's name, and is no shortcut for a tool.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.text().isalpha():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "+" and self.findText("1") >= 0:
            self.setCurrentText("1")
        else:
            super().keyPressEvent(event)


class PointDelegate(QStyledItemDelegate):
    def __init__(self, parent: QWidget, model: PointsModel, live: LiveSolution, interaction: Interaction) -> None:
        super().__init__(parent)
        self._model = model
        self._live = live
        self._interaction = interaction

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = self._model
        theme = self._live.theme
        box = option.rect
        state = option.state
        table_row = index.row()
        column = model.columns[index.column()]
        readout = model.readout
        colour = theme.muted
        if table_row < len(model.rows):
            row = model.rows[table_row]
            dataset = readout.project.dataset
            if state & QStyle.StateFlag.State_Selected:
                painter.fillRect(box, theme.highlight)
            elif dataset.ids[row] == self._interaction.hover:
                painter.fillRect(box, theme.window)
            alpha = readout.numbers("alpha")[row]
            colour = (
                theme.faint if readout.is_stale and column.from_solution else theme.muted if alpha == 0 else theme.text
            )
            if column.name == "id":
                icon = class_icon(readout.project.marks[readout.marks[row]], theme)
                icon.paint(painter, QRect(box.left() + 4, box.center().y() - 5, 12, 12))
            elif alpha > 0 and column.name == readout.project.wording.quantities[0].field:
                own = theme.class_colour(readout.project.marks[readout.marks[row]])
                length = max(1, round((box.width() - 6) * alpha / readout.largest_alpha))
                painter.fillRect(QRect(box.left() + 4, box.top() + 3, length, box.height() - 6), qcolor(own, 0.2))
        if state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(pen(theme.accent))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        text = model.text(table_row, column)
        if model.is_gap(table_row, column):
            colour = theme.caution
            painter.fillRect(box.adjusted(2, 2, -1, -2), qcolor(colour, 0.14))
        inside = box.adjusted(0, 0, -PADDING, 0) if column.is_number else box.adjusted(2 * PADDING, 0, 0, 0)
        painter.setPen(colour)
        if len(text) > 4:
            text = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, inside.width() + 1)
        painter.drawText(inside, RIGHT if column.is_number else LEFT, text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.columns[index.column()]
        if not (names := self._model.choices(column)):
            return Field(parent=parent)
        choice = ClassEditor(column.title, [one_line(name) for name in names], 2)
        choice.setParent(parent)
        choice.activated.connect(lambda: self.commitData.emit(choice))
        return choice

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect.adjusted(0, 0, max(0, 56 - option.rect.width()), 0))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(index.data(Qt.ItemDataRole.EditRole))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentIndex())
        else:
            super().setModelData(editor, model, index)
