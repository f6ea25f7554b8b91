"""Each lesson's goals, missed and then met with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from formats.native.lessons import read_lesson, shipped_lessons
from gui.dialogs.hold_out import HoldOutDialog
from solver.kernels import KERNELS
from solver.svm.types import SVM_TYPES
from tests.support.driver import LEFT, PLAIN
from tests.support.lenses import control, position_of, sheet

PATHS = list(shipped_lessons().values())


def place_of(app, point):
    return app.canvas.state().positions[app.dataset.rows_of(np.array([point]))[0]]


def drag(point, *xy):
    return lambda app: app.drag(place_of(app, point), xy)


def click(point):
    return lambda app: app.click(place_of(app, point))


def delete(point):
    def move(app):
        click(point)(app)
        app.key(Qt.Key.Key_Delete)

    return move


def undo_and(move):
    def both(app):
        app.undo()
        app.settle()
        move(app)

    return both


def enter(**texts):
    def move(app):
        for field, text in texts.items():
            app.type_into(control(app, field).field, text)
            app.settle()

    return move


def set_to(name, text):
    return lambda app: app.type_into(app.window.settings.parameters[name].field, text)


def slide(field, key):
    return lambda app: QTest.keyClick(control(app, field).slider, key)


def step(times):
    def move(app):
        for _ in range(times):
            QTest.mouseClick(control(app, "step").step, LEFT)
            app.settle()

    return move


def kernel(name):
    return lambda app: app.choose(app.window.settings.kernel, list(KERNELS).index(name))


def task(name):
    return lambda app: app.choose(app.window.task.svm_type, list(SVM_TYPES).index(name))


def scaling(index):
    return lambda app: app.choose(app.window.data.scaling, index)


def feature_map(text):
    return lambda app: app.type_into(app.window.settings.feature_map.field, text)


def message(is_support):
    def move(app):
        row = int(np.flatnonzero((app.fit.alpha > 0) == is_support)[0])
        table = app.window.details.table
        table.scrollTo(table.points.index(row, 0))
        QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(table.points.index(row, 0)).center())

    return move


def hold_out(accepts):
    def move(app):
        app.window.opening.hold_out()
        dialog = app.dialog(HoldOutDialog)
        QTest.mouseClick(dialog.ok, LEFT) if accepts else QTest.keyClick(dialog, Qt.Key.Key_Escape)

    return move


def first_cell(app):
    QTest.mouseClick(app.window.drawer.view.viewport(), LEFT, PLAIN, position_of(sheet(app).plots[0], (0, 0)))


# By lesson and step: a wrong move, and then the right one.
MOVES = {
    (1, 1): (enter(w="1 0"), enter(w="1 1", b="-4")),
    (1, 2): (drag(3, 4, 3.5), drag(3, 2, 3)),
    (1, 3): (drag(1, 2.5, 2.5), drag(1, 0.5, 0.5)),
    (2, 2): (
        slide("multiplier", Qt.Key.Key_Right),
        lambda app: [slide("multiplier", Qt.Key.Key_Left)(app) for _ in range(31)],
    ),
    (2, 3): (slide("sharpness", Qt.Key.Key_Home), slide("sharpness", Qt.Key.Key_End)),
    (3, 1): (slide("multiplier", Qt.Key.Key_Home), slide("multiplier", Qt.Key.Key_End)),
    (3, 2): (enter(w="0 1"), enter(w="4/9 1/9")),
    (4, 1): (enter(b="-1"), enter(w="1 1", b="-4")),
    (4, 2): (drag(2, 5, 2), drag(2, 3, 3)),
    (4, 3): (step(1), step(1)),
    (4, 4): (enter(alpha="1 0 1"), enter(alpha="1/4 0 1/4")),
    (4, 5): (step(3), step(1)),
    (5, 1): (delete(6), lambda app: QTest.mouseClick(app.window.notice.soften, LEFT)),
    (5, 2): (drag(3, 3.5, 3.5), drag(3, 0, 3)),
    (5, 3): (set_to("c", "0.1"), set_to("c", "10")),
    (6, 1): (click(4), delete(5)),
    (6, 2): (drag(7, 1.5, 4), drag(7, 0.5, 4)),
    (6, 3): (drag(8, 4.5, 5), lambda app: [app.wheel((4, 3), -16), app.settle(), drag(8, 30, 20)(app)]),
    (7, 1): (drag(2, 1.5, 0), drag(2, 2.25, 0)),
    (7, 4): (set_to("gamma", "2"), set_to("coef0", "1")),
    (7, 5): (feature_map("x1^2, x2^2, x1"), feature_map("x1^2, x2^2, sqrt(2)*x1*x2")),
    (8, 1): (message(is_support=False), message(is_support=True)),
    (8, 2): (set_to("gamma", "1"), set_to("gamma", "0.01")),
    (8, 3): (kernel("linear"), kernel("rbf")),
    (9, 2): (drag(13, 3, 2), drag(13, 4.5, 3.5)),
    (10, 1): (set_to("c", "10"), set_to("c", "10000")),
    (10, 2): (scaling(2), scaling(0)),
    (11, 1): (message(is_support=False), message(is_support=True)),
    (12, 1): (step(1), step(2)),
    (13, 1): (hold_out(accepts=False), hold_out(accepts=True)),
    (13, 2): (first_cell, lambda app: QTest.mouseClick(control(app, "best"), LEFT)),
    (14, 1): (set_to("nu", "0.4"), set_to("nu", "0.7")),
    (14, 2): (set_to("nu", "0.6"), task("c-svc")),
    (14, 3): (set_to("nu", "0.15"), set_to("nu", "0.5")),
    (15, 1): (drag(2, 1, 1.75), drag(2, 1, 2.75)),
    (15, 3): (set_to("epsilon", "1"), set_to("epsilon", "0")),
    (16, 2): (set_to("nu", "0.1"), set_to("nu", "0.2")),
    (16, 3): (set_to("gamma", "0.08"), set_to("gamma", "0.3")),
}


@pytest.mark.parametrize("number", range(1, len(PATHS) + 1))
def test_a_wrong_move_misses_each_goal_and_the_right_one_meets_it(app, number):
    card = app.window.lesson
    steps = read_lesson(PATHS[number - 1]).steps
    assert any(each.goal for each in steps)
    app.window.opening.open(PATHS[number - 1])
    for index, each in enumerate(steps, 1):
        app.settle()
        assert bool(each.goal) == ((number, index) in MOVES)
        for move, succeeds in zip(MOVES.get((number, index), ()), (False, True), strict=False):
            assert not card.has_succeeded, index
            app.image()
            move(app)
            app.settle()
            assert card.has_succeeded == card.success.isVisible() == succeeds, index
        QTest.mouseClick(card.next, LEFT)
    app.settle()
    assert not app.document.is_scratch
    assert app.window.lesson_offer.isVisible() == (number < len(PATHS))
