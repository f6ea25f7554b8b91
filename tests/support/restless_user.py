"""What a user who seldom waits can do to the window, as Hypothesis rules.

No draw depends on the window's state, which follows the threads' timing: a rule takes any number and wraps it round.
"""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider
from shiboken6 import isValid

from gui.dialogs.classes import ClassesDialog
from gui.lenses import LENSES
from gui.plot.tools import TOOLS
from gui.theme import THEMES
from gui.widgets.numbers import SliderField
from solver.kernels import KERNELS
from tests.support.driver import LEFT, MIDDLE, PLAIN, RIGHT, SHIFT

ANY = st.integers(0, 9999)
SPOT = st.tuples(st.integers(2, 98), st.integers(2, 98))
TYPED = st.sampled_from(["1", "0", "-2", "0.3", "1/4", "0,5", "7", "1e-3", "250", "1e6", "inf", "1 0", "x"])
MAPS = st.sampled_from(
    ["x1, x1*(2-x1)", "x1^2, x2^2, sqrt(2)x1x2", "1/x1, x2", "sqrt(x1+3), x2", "x, abs(x)", "x9", "x1 +"]
)
KEYS = Qt.Key


def one_of(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


def usable(parent, svm_type):
    return [each for each in parent.findChildren(svm_type) if each.isVisible() and each.isEnabled()]


class RestlessUser(RuleBasedStateMachine):
    def __init__(self, app):
        super().__init__()
        self.app = app
        self.window = app.window
        self.document = app.document

    def pixel(self, spot, widget=None):
        size = (widget or self.app.canvas).size()
        return QPoint(size.width() * spot[0] // 100, size.height() * spot[1] // 100)

    def pixel_of_point(self, number):
        state = self.app.canvas.state()
        pixel = one_of(state.pixels[state.in_view], number)
        return self.pixel((50, 50)) if pixel is None else self.app.canvas.position_of(pixel)

    def stroke(self, widget, start, end, button=LEFT, modifier=PLAIN, key=None):
        """Events are handled on the way, so that results arrive in mid-gesture."""
        viewport = widget.viewport()
        QTest.mousePress(viewport, button, modifier, start)
        QTest.mouseMove(viewport, (start + end) / 2)
        QTest.qWait(0)
        QTest.mouseMove(viewport, end)
        if key:
            QTest.keyClick(widget, key)
        QTest.mouseRelease(viewport, button, modifier, end)

    def pick(self, choice, number):
        if choice is not None and choice.isVisible() and choice.count():
            choice.setFocus()
            self.app.choose(choice, number % choice.count())

    def operate(self, panel, number, value, text):
        """Any control that the panel shows."""
        controls = [
            each for svm_type in (QComboBox, QAbstractButton, QSlider, QLineEdit) for each in usable(panel, svm_type)
        ]
        match control := one_of(controls, number):
            case QComboBox():
                self.pick(control, value)
            case QAbstractButton():
                control.setFocus()
                control.click()
            case QSlider():
                control.setValue(value % (control.maximum() + 1))
            case QLineEdit():
                self.app.type_into(control, text)

    @rule(spot=SPOT, button=st.sampled_from([LEFT, RIGHT]))
    def click(self, spot, button):
        self.window.commands.tools["point"].trigger()
        QTest.mouseClick(self.app.canvas.viewport(), button, PLAIN, self.pixel(spot))

    @rule(point=ANY, end=SPOT, key=st.sampled_from([None, None, None, KEYS.Key_Escape, KEYS.Key_Delete, KEYS.Key_X]))
    def drag_a_point(self, point, end, key):
        self.window.commands.tools["point"].trigger()
        self.stroke(self.app.canvas, self.pixel_of_point(point), self.pixel(end), key=key)

    @rule(tool=st.sampled_from(list(TOOLS)), point=ANY, end=SPOT, button=st.sampled_from([LEFT, RIGHT, MIDDLE]))
    def spray_erase_or_select(self, tool, point, end, button):
        self.window.commands.tools[tool].trigger()
        start = self.pixel_of_point(point)
        self.stroke(self.app.canvas, start, start + (self.pixel(end) - start) * 0.4, button)

    @rule(start=SPOT, end=SPOT, key=st.sampled_from([KEYS.Key_X, KEYS.Key_Delete, KEYS.Key_Left, KEYS.Key_3]))
    def relabel_delete_or_nudge_a_box(self, start, end, key):
        self.window.commands.tools["point"].trigger()
        self.stroke(self.app.canvas, self.pixel(start), self.pixel(end), modifier=SHIFT)
        QTest.keyClick(self.app.canvas, key)

    @rule(row=st.just(-1) | ANY, column=ANY, texts=st.lists(TYPED, min_size=1, max_size=3), is_finished=st.booleans())
    def type_in_the_table(self, row, column, texts, is_finished):
        table = self.window.details.table
        model = table.points
        if table.isVisible() and model.rowCount():
            table.setFocus()
            table.setCurrentIndex(model.index(row % model.rowCount(), 1 + column % min(3, model.columnCount() - 1)))
            QTest.keyClick(table, KEYS.Key_F2)
            for index, text in enumerate(texts, 1):
                if (editor := table.indexWidget(table.currentIndex())) is not None:
                    QTest.keyClicks(editor, text)
                    if is_finished or index < len(texts):
                        QTest.keyClick(editor, KEYS.Key_Tab)

    @rule(row=ANY, weight=st.sampled_from(["3", "1", "0.1"]), name=st.sampled_from(["", "z", "-5"]), adds=st.booleans())
    def weigh_rename_or_add_a_class(self, row, weight, name, adds):
        if self.window.commands.classes.isEnabled():
            self.app.canvas.setFocus()
            self.window.edit_classes(adds)
            (dialog,) = usable(self.window, ClassesDialog)
            entry = one_of(dialog.rows, row)
            self.app.type_into(entry.weight, weight)
            entry.name.setText(name or entry.name.text())
            dialog.accept()
            dialog.close()

    @rule(number=ANY)
    def change_kernel(self, number):
        self.pick(self.window.settings.kernel, number)

    @rule(text=MAPS)
    def type_a_feature_map(self, text):
        panel = self.window.settings
        self.pick(panel.kernel, list(KERNELS).index("custom"))
        if panel.feature_map.isVisible():
            self.app.type_into(panel.feature_map.field, text)

    @rule(number=ANY, value=ANY, text=TYPED)
    def change_a_setting(self, number, value, text):
        self.operate(self.window.settings, number, value, text)

    @rule(number=ANY, stops=st.lists(ANY, min_size=1, max_size=3))
    def drag_a_slider(self, number, stops):
        if field := one_of(usable(self.window, SliderField), number):
            field.slider.setFocus()
            field.slider.setSliderDown(True)
            for stop in stops:
                field.slider.setValue(stop % (field.slider.maximum() + 1))
            QTest.qWait(0)
            if isValid(field):  # a file may have opened meanwhile
                field.slider.setSliderDown(False)

    @rule(number=ANY)
    def change_scaling(self, number):
        self.pick(self.window.data.scaling, number)

    @rule(number=ANY, is_target=st.booleans())
    def change_task_or_target(self, number, is_target):
        task = self.window.task
        self.pick(task.target if is_target and task.target.isVisible() else task.svm_type, number)

    @rule(back=st.integers(1, 4), forward=st.integers(0, 3))
    def undo_and_redo(self, back, forward):
        for action in [self.window.commands.undo] * back + [self.window.commands.redo] * forward:
            action.trigger()

    @rule(command=st.sampled_from(["pin", "pin", "unpin", "logistic", "squares", "hide_answer"]))
    def pin_compare_or_hide(self, command):
        commands = self.window.commands
        (commands.baselines.get(command) or getattr(commands, command)).trigger()

    @rule(name=st.sampled_from(list(LENSES)))
    def toggle_a_lens(self, name):
        self.window.lenses.toggle(name)

    @rule(number=ANY, value=ANY, text=TYPED)
    def use_a_lens_control(self, number, value, text):
        self.operate(self.window.drawer.controls, number, value, text)

    @rule(start=SPOT, end=st.none() | SPOT)
    def click_or_drag_in_the_lens(self, start, end):
        if (view := self.window.drawer.view).isVisible():
            self.stroke(view, self.pixel(start, view), self.pixel(end or start, view))

    @rule(panel=st.sampled_from(["view_bar", "slice", "layers", "details", "notice", "classes"]), number=ANY, value=ANY)
    def use_a_panel(self, panel, number, value):
        self.operate(getattr(self.window, panel), number, value, "2")

    @rule(number=ANY)
    def change_the_view(self, number):
        window = self.window
        commands = self.window.commands
        details = self.window.details
        changes = [
            commands.fit.trigger,
            commands.snap.trigger,
            window.drawer.toggle_maximised,
            commands.equal_axes.trigger,
            lambda: self.app.canvas.zoom(3),
            lambda: self.app.canvas.zoom(1 / 3),
            lambda: window.resize(1100 + number % 300, 600 + number % 130),
            lambda: window.live.set_theme(one_of(THEMES.values(), number // 10)),
            lambda: details.tabs.setCurrentIndex(one_of(filter(details.tabs.isTabVisible, range(3)), number // 10)),
            lambda: details.table.horizontalHeader().sectionClicked.emit(number % details.table.points.columnCount()),
        ]
        one_of(changes, number)()
