"""Add, rename, recolour and weigh the classes."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QColorDialog, QGridLayout, QLineEdit, QToolButton, QWidget

from core.class_style import ClassStyle
from core.project import Project
from formats.tables import class_name
from formats.tables.infer.labels import class_key
from gui.dialogs.base import Dialog
from gui.plot.marks import class_icon
from gui.theme import Theme
from gui.widgets.basic import Label, button
from gui.widgets.layouts import boxed, column, row, scrolled
from gui.widgets.numbers import NumberField
from solver.data.dataset import MAX_CLASSES
from solver.svm.settings import Settings


@dataclass
class ClassRow:
    style: ClassStyle
    swatch: QToolButton
    name: QLineEdit
    weight: NumberField


class ClassesDialog(Dialog):
    """`project` has the changes once the dialog is accepted."""

    def __init__(self, parent: QWidget, project: Project, theme: Theme) -> None:
        super().__init__(parent, "Classes", "Apply")
        self.project = project
        self._theme = theme
        self.rows: list[ClassRow] = []
        self._grid = QGridLayout()
        for index, title in enumerate(("Colour", "Name", "Weight on C")):
            self._grid.addWidget(Label(title, "muted"), 0, index)
        self.balanced = QCheckBox("Balanced: weigh each class by 1 / its size")
        self.balanced.setChecked(project.settings.balanced)
        self.balanced.toggled.connect(self._enable_weights)
        self.add = button("Add a class", action=self.add_class)
        self.problem = Label(style_class="bad", wraps=True)
        rows = scrolled(boxed(column(self._grid, None)))
        self.setLayout(column(rows, row(self.add, None), self.balanced, self.problem, self.buttons, margin=12))
        for name, style in zip(project.dataset.classes, project.class_styles, strict=True):
            self._add_row(name, style, project.settings.class_weights.get(name, 1.0))
        self.resize_in_characters(54, 14 + 2 * min(len(self.rows) + 1, 10))

    def add_class(self) -> None:
        if len(self.rows) < MAX_CLASSES:
            names = {each.name.text() for each in self.rows}
            slots = {each.style.slot for each in self.rows}
            name = next(str(k) for k in range(len(names), 3 * MAX_CLASSES) if str(k) not in names)
            self._add_row(name, ClassStyle(min(set(range(len(slots) + 1)) - slots)), 1.0)
            self.rows[-1].name.setFocus(Qt.FocusReason.TabFocusReason)

    def accept(self) -> None:
        old_names = self.project.dataset.classes
        names = [
            each.name.text() if each.name.text() in old_names else class_name(each.name.text()) for each in self.rows
        ]
        # A and a may have come as two classes, but a new name must not pass for another.
        keys = [class_key(name) for name in names]
        is_clashing = any(keys.count(key) > 1 and name not in old_names for name, key in zip(names, keys, strict=True))
        if not all(names) or len(set(names)) < len(names) or is_clashing:
            self.problem.setText("Every class needs a name of its own.")
            return
        project = self.project if tuple(names) == old_names else self.project.with_classes(names)
        by_name = dict(zip(names, self.rows, strict=True))
        weights = {name: each.weight.value for name, each in by_name.items() if each.weight.value != 1}
        styles = tuple(by_name[name].style for name in project.dataset.classes)
        self.project = replace(
            project,
            settings=replace(project.settings, class_weights=weights, balanced=self.balanced.isChecked()),
            styles=project.styles if styles == project.class_styles else styles,
        )
        super().accept()

    def recolour(self, entry: ClassRow, chosen: QColor) -> None:
        entry.style = entry.style._replace(colour=chosen.name())
        entry.swatch.setIcon(class_icon(entry.style, self._theme))

    def _add_row(self, name: str, style: ClassStyle, weight: float) -> None:
        field = NumberField("Weight on C", lambda value: Settings(class_weights={"": value}), weight)
        entry = ClassRow(style, button("", "Choose a colour"), QLineEdit(name), field)
        entry.swatch.setIcon(class_icon(style, self._theme))
        entry.swatch.setAccessibleName("Colour")
        entry.swatch.clicked.connect(partial(self._choose_colour, entry))
        entry.name.setAccessibleName("Name")
        self.rows.append(entry)
        for index, widget in enumerate((entry.swatch, entry.name, entry.weight)):
            self._grid.addWidget(widget, len(self.rows), index)
            widget.show()
        self.add.setEnabled(len(self.rows) < MAX_CLASSES)
        self._enable_weights()

    def _choose_colour(self, entry: ClassRow) -> None:
        dialog = QColorDialog(QColor(self._theme.class_colour(entry.style)), self)
        dialog.colorSelected.connect(partial(self.recolour, entry))
        dialog.open()

    def _enable_weights(self) -> None:
        for each in self.rows:
            each.weight.setEnabled(not self.balanced.isChecked())
