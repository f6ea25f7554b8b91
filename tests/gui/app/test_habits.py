"""What people expect of a desktop program."""

from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QHeaderView, QMessageBox, QWidget

from core.about import VERSION
from formats.examples import FOLDER, example_groups
from formats.native.lessons import read_lesson, shipped_lessons
from gui.dialogs.help import ShortcutsDialog
from gui.lenses import LENSES
from solver.data.generators import GENERATORS
from tests.support.driver import CONTROL, PLAIN
from tests.support.lenses import MOONS, open_lens


@pytest.fixture
def large_font(qapp):
    usual = qapp.font()
    large = qapp.font()
    large.setPointSize(14)
    qapp.setFont(large)
    yield
    qapp.setFont(usual)


def trigger(app, name):
    next(action for action in app.window.findChildren(QAction) if action.data() == name).trigger()


def nameless(root):
    def has_name(widget):
        return widget.accessibleName() or (isinstance(widget, QAbstractButton) and any(map(str.isalnum, widget.text())))

    reachable = [w for w in root.findChildren(QWidget) if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    return [w for w in reachable if not has_name(w) and not isinstance(w, QHeaderView)]


def test_the_sheet_lists_every_shortcut_and_none_is_used_twice(app):
    app.key(Qt.Key.Key_F1)
    sheet = app.dialog(ShortcutsDialog).sheet
    groups = [sheet.topLevelItem(k) for k in range(sheet.topLevelItemCount())]
    listed = {
        key for group in groups for k in range(group.childCount()) for key in group.child(k).text(1).split(" or ")
    }
    keys = Counter(key.toString() for action in app.window.actions() for key in action.shortcuts())
    assert {"Ctrl+S", "Ctrl+Z", "Ctrl+O", "F5"} <= set(keys) <= listed
    assert max(keys.values()) == 1


def test_the_about_box_has_the_icon_and_the_version(app):
    trigger(app, "About SVM Lab")
    box = app.dialog(QMessageBox)
    assert VERSION in box.text()
    assert not box.iconPixmap().isNull()


def test_whatever_takes_the_focus_has_a_name(app):
    app.open(MOONS)
    for name in LENSES:
        open_lens(app, name)
        assert nameless(app.window) == []
    for example in (*example_groups()["Other tasks"], *example_groups()["Data sets"]):
        app.window.lenses.open(None)
        app.open(example.load())
        assert nameless(app.window) == []
    window = app.window
    for show in (
        window.edit_classes,
        window.opening.hold_out,
        window.exporting.choose_figure,
        lambda: window.opening.generate(GENERATORS["moons"]),
        lambda: window.opening.open(FOLDER / "iris.csv"),
    ):
        show()
        dialog = app.dialog()
        assert nameless(dialog) == []
        dialog.reject()


def test_points_are_picked_and_moved_by_keyboard_alone(app):
    app.show([(0, 0), (1, 1), (2, 2)], [1, 1, -1])
    for key, selected in ((Qt.Key.Key_Period, 1), (Qt.Key.Key_Period, 2), (Qt.Key.Key_Comma, 1), (Qt.Key.Key_Comma, 3)):
        app.key(key)
        assert app.selection == [selected]
    app.key(Qt.Key.Key_Up)
    assert app.dataset.x[2, 1] > 2


def test_f6_goes_round_the_areas_and_arrows_work_on_a_lens(app):
    app.open(MOONS)
    open_lens(app, "tune")
    app.key(Qt.Key.Key_F6)
    assert app.window.focusWidget() is app.window.drawer.view
    QTest.keyClick(app.window.drawer.view, Qt.Key.Key_Right)
    assert (app.settings["c"], app.settings["gamma"]) == (4, 1)
    app.window.focus_next_area()
    assert app.window.focusWidget() is app.window.details.table


def scroll(app, pixels, modifier):
    where = QPointF(app.at((1, 1)))
    phase = Qt.ScrollPhase.ScrollUpdate
    event = QWheelEvent(where, where, pixels, 2 * pixels, Qt.MouseButton.NoButton, modifier, phase, False)
    QApplication.sendEvent(app.canvas.viewport(), event)


def test_two_fingers_pan_and_a_pinch_zooms_about_the_pointer(app):
    app.show([(0, 0), (2, 2)], [1, -1])
    start = app.pixel((1, 1))
    size = app.canvas.state().viewport.pixel
    scroll(app, QPoint(30, -20), PLAIN)
    np.testing.assert_allclose(app.pixel((1, 1)) - start, (30, -20), atol=1e-6)
    where = QPointF(*app.pixel((1, 1)))
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, where, where, where, 0.2, QPointF())
    QApplication.sendEvent(app.canvas.viewport(), pinch)
    scroll(app, QPoint(0, 60), CONTROL)
    np.testing.assert_allclose(app.pixel((1, 1)), where.toTuple(), atol=1)
    assert size / app.canvas.state().viewport.pixel == pytest.approx(1.2 * np.exp(0.2))


def test_a_german_locale_changes_no_number(app):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        for text, value in (("0,5", 0.5), ("0.25", 0.25), ("1e-3", 0.001)):
            app.type_into(app.window.settings.parameters["c"].field, text)
            assert app.settings["c"] == value
        model = app.window.details.table.points
        app.window.details.table.edit(model.index(0, 1))
        app.type_into(app.window.details.table.focusWidget(), "1,5")
        app.settle()
        assert app.dataset.x[0, 0] == 1.5
    finally:
        QLocale.setDefault(QLocale.system())


def test_a_large_font_still_fits_a_small_screen(large_font, app):
    app.window.lesson.begin(read_lesson(shipped_lessons()["Slack and C"]))
    for name in LENSES:
        open_lens(app, name)
        assert (app.window.width(), app.window.height()) == (1366, 730)
        drawer = app.window.drawer
        shown = [tab for tab in (*drawer.tabs.values(), drawer.more) if tab.isVisible()]
        assert drawer.tabs[name] in shown
        assert all(drawer.tab_row.rect().contains(tab.geometry()) for tab in shown)
