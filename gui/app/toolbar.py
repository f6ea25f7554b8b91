"""The classes to paint with, the tools, and the commonest actions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from core.text.notation import class_title, decimal
from gui.app.actions import Actions
from gui.plot.marks import class_icon
from gui.state.editing import why_no_adding
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.widgets.basic import Choice, Label, button, elided_apart, tooltip, without_mnemonics
from gui.widgets.layouts import boxed, row
from gui.widgets.numbers import NumberField

MAX_BUTTONS = 4
# In widths of a digit.
MAX_NAME_WIDTH = 10


class ClassChooser(QWidget):
    """A button for each of a few classes, or a list of many. Over a regression's surface, the target to paint with."""

    def __init__(self, interaction: Interaction, live: LiveSolution, add_class: Callable[[], None]) -> None:
        super().__init__()
        self._interaction = interaction
        self._live = live
        self._shown: object = None
        self.buttons = [button("", action=partial(self._choose, index), checkable=True) for index in range(MAX_BUTTONS)]
        for each in self.buttons:
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list = Choice("Current class", characters=12)
        self.list.activated.connect(self._choose)
        self.add = button("+", "Add a class, or rename and recolour them", add_class)
        self.add.setAccessibleName("Add a class")
        self.target = NumberField("The target of new points", interaction.choose_target, interaction.target)
        self._classes = boxed(row(*self.buttons, self.list, self.add, spacing=4))
        self._target = boxed(row(Label("New points' target"), self.target, None))
        self.setLayout(row(self._classes, self._target))
        live.numbers_changed.connect(self._refresh)
        interaction.brush_changed.connect(self._refresh)
        self._refresh()

    def _choose(self, index: int) -> None:
        self._shown = None
        # The buttons follow an undo a moment late, and one may be for a class that has gone.
        order = self._live.readout.project.class_order
        self._interaction.choose_class(order[min(index, len(order) - 1)])

    def _refresh(self) -> None:
        project = self._live.readout.project
        theme = self._live.theme
        current, _ = self._interaction.classes
        self._classes.setVisible(project.svm_type.has_classes)
        self._target.setVisible(project.shows_surface and not why_no_adding(project))
        if project.shows_surface:
            self.target.show_value(self._interaction.target)
        if self._shown == (state := (project.dataset.classes, project.styles, theme, current)):
            return
        self._shown = state
        order = project.class_order
        titles = [class_title(project.dataset.classes, label) for label in order]
        self.list.setVisible(len(order) > MAX_BUTTONS)
        self.list.offer(titles, order.index(current))
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(order) <= MAX_BUTTONS)
        widest = MAX_NAME_WIDTH * self.fontMetrics().horizontalAdvance("0")
        short = elided_apart(titles, self.fontMetrics(), widest)
        for index, (label, title) in enumerate(zip(order, titles, strict=True)):
            icon = class_icon(project.class_styles[label], theme)
            self.list.setItemIcon(index, icon)
            for each in self.buttons[index : index + 1]:
                each.setIcon(icon)
                each.setText(without_mnemonics(short[index]))
                each.setToolTip(tooltip(f"Paint with the class {title}  ({index + 1})"))
                each.setChecked(label == current)


class MainToolBar(QToolBar):
    def __init__(self, actions: Actions, classes: ClassChooser, interaction: Interaction) -> None:
        super().__init__("Tools")
        self._actions = actions
        self._interaction = interaction
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        for action, text in ((actions.undo, "↶"), (actions.redo, "↷"), (actions.open, "Open…")):
            action.setIconText(text)
        self.addWidget(classes)
        for group in (actions.tools.values(), (actions.snap, actions.fit), (actions.undo, actions.redo)):
            self.addSeparator()
            self.addActions(list(group))
        for action in (actions.undo, actions.redo):
            self.widgetForAction(action).setAccessibleName(action.data())
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self.addAction(actions.open)
        export = button("Export ▾", "Figures, models and tables")
        export.setMenu(actions.export_menu)
        export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.addWidget(export)
        self.addAction(actions.present)
        interaction.snap_steps_changed.connect(self._show_snap_step)
        actions.snap.setIconText("Snap")

    def _show_snap_step(self) -> None:
        steps = " × ".join(dict.fromkeys(map(decimal, self._interaction.snap_steps)))
        self._actions.snap.setIconText(f"Snap {steps}".strip())
