import gc
import weakref

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from solver.svm.settings import Settings
from tests.support.driver import CONTROL, MIDDLE, RIGHT, SHIFT, SQUARE

HARD = Settings(hard_margin=True)


@pytest.fixture
def four(app):
    app.show([(1, 0), (-1, 0), (3, 2), (-3, -2)], [1, -1, 1, -1], HARD)
    return app


def test_it_opens_on_a_solved_example(app):
    assert app.window.solution.formula.text().replace("\xa0", " ") == "f(x) = (5/6)x₁ + (1/3)x₂ − 10/3"
    assert app.has_colour((4, 0), app.theme.text)
    assert app.window.windowTitle().endswith("example 21.4 – SVM Lab")


def test_clicks_add_both_classes_and_a_boundary_appears_between_them(app):
    app.key(Qt.Key.Key_N, CONTROL)
    app.key(Qt.Key.Key_G)
    app.settle()
    assert "Click to add a point of class +1" in app.window.notice.text.text()
    app.click((2, 1))
    app.settle()
    assert "Right-click to add a point of class −1" in app.window.notice.text.text()
    app.click((0, 1), RIGHT)
    assert app.dataset.x.tolist() == [[2, 1], [0, 1]]
    assert app.has_colour((1, -2), app.theme.text)
    assert app.has_colour((2, 1), app.theme.classes[1])
    assert app.has_colour((0, 1), app.theme.classes[0])
    assert not app.window.notice.isVisible()


def test_right_click_adds_the_class_chosen_before(four):
    four.key(Qt.Key.Key_2)
    four.click((-2, 3))
    four.click((2, 3), RIGHT)
    assert four.dataset.labels[-2:].tolist() == [0, 1]


def test_a_click_on_a_point_selects_it_and_adds_none(four):
    before = four.image()
    four.click((3, 2))
    assert (four.selection, len(four.dataset)) == ([3], 4)
    assert four.has_colour((3, 2), four.theme.text, reach=11)
    assert not four.has_colour((3, 2), four.theme.text, reach=11, image=before)
    assert not four.document.is_modified


def test_the_boundary_follows_while_the_button_is_still_down(four):
    four.press((1, 0))
    four.move((2, 0))
    assert four.has_colour((0.5, -3), four.theme.text)
    four.move((0, 0))
    assert four.has_colour((-0.5, -3), four.theme.text)
    assert not four.has_colour((0.5, -3), four.theme.text)
    four.release((0, 0))
    assert four.document.project.view.bounds == SQUARE


def test_a_drag_is_one_undo_step(four):
    four.drag((1, 0), (2, 0))
    assert len(four.document.history.past) == 1
    four.undo()
    assert four.has_colour((0, -3), four.theme.text)
    assert not four.document.is_modified
    four.key(Qt.Key.Key_Z, CONTROL | SHIFT)
    assert four.has_colour((0.5, -3), four.theme.text)


def test_escape_takes_a_drag_back(four):
    four.press((1, 0))
    four.move((2, 1))
    four.key(Qt.Key.Key_Escape)
    four.release((2, 1))
    assert four.has_colour((1, 0), four.theme.classes[1])
    assert len(four.document.history.past) == 0


def test_delete_removes_the_selected_point(four):
    four.click((3, 2))
    four.key(Qt.Key.Key_Delete)
    assert four.dataset.ids.tolist() == [1, 2, 4]
    assert not four.has_colour((3, 2), four.theme.classes[1], reach=4)


def test_flip_changes_the_class(four):
    four.click((3, 2))
    four.key(Qt.Key.Key_X)
    assert four.dataset.labels.tolist() == [1, 0, 0, 0]
    assert four.has_colour((3, 2), four.theme.classes[0])


def test_a_box_selects_a_group_that_then_moves_as_one(four):
    four.drag((0.5, -1), (3.5, 3), modifier=SHIFT)
    assert four.selection == [1, 3]
    four.drag((1, 0), (1.5, -1))
    assert four.dataset.x.tolist() == [[1.5, -1], [-1, 0], [3.5, 1], [-3, -2]]
    assert four.has_colour((3.5, 1), four.theme.classes[1])
    four.click((3.5, 1), modifier=SHIFT)
    assert four.selection == [1]


def test_the_select_tool_boxes_without_shift_and_adds_nothing(four):
    four.key(Qt.Key.Key_V)
    four.drag((-3.5, -3), (-0.5, 1))
    assert four.selection == [2, 4]
    four.click((2, -3))
    assert (four.selection, len(four.dataset)) == ([], 4)


def test_arrow_keys_nudge_by_the_snap_step(four):
    four.click((1, 0))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Up):
        four.key(key)
    assert four.dataset.x[0].tolist() == [1.5, 0.25]
    assert four.has_colour((1.5, 0.25), four.theme.classes[1])


def test_a_held_arrow_key_is_one_undo_step_of_round_numbers(four):
    four.click((1, 0))
    four.key(Qt.Key.Key_G)
    for _ in range(15):
        QTest.keyPress(four.canvas, Qt.Key.Key_Right)
    QTest.keyRelease(four.canvas, Qt.Key.Key_Right)
    assert (four.dataset.x[0, 0], len(four.document.history.past)) == (1.3, 1)


def test_snap_puts_a_click_on_the_grid(four):
    four.click((2.05, -1.2))
    four.key(Qt.Key.Key_G)
    four.click((2.05, -3.2))
    assert four.dataset.x[-2].tolist() == [2, -1.25]
    assert four.dataset.x[-1] == pytest.approx([2.05, -3.2], abs=0.02)


def test_spray_scatters_points_along_the_stroke_in_one_step(four):
    four.key(Qt.Key.Key_S)
    four.drag((-3, 3), (-3, 0), RIGHT)
    added = four.dataset.x[4:]
    assert len(added) > 15
    assert np.abs(added[:, 0] + 3).max() < 1.5
    assert not four.dataset.labels[4:].any()
    assert four.has_colour(added[-1], four.theme.classes[0], reach=3)
    four.undo()
    assert len(four.dataset) == 4


def test_erase_takes_what_a_quick_stroke_passes_over(four):
    four.key(Qt.Key.Key_E)
    four.drag((-3.9, 0), (3.9, 0))
    assert four.dataset.ids.tolist() == [3, 4]
    assert not four.has_colour((-1, 0), four.theme.classes[0], reach=3)
    assert len(four.document.history.past) == 1


def test_clear_leaves_a_hint_and_can_be_undone(four):
    four.window.commands.clear.trigger()
    assert not four.has_colour((0, -3), four.theme.text)
    assert four.window.notice.isVisible()
    four.undo()
    assert four.has_colour((0, -3), four.theme.text)


def test_the_wheel_zooms_about_the_pointer(four):
    fixed = four.pixel((1, 0))
    before = four.pixel((0, 0))
    four.wheel((1, 0), 2)
    assert four.pixel((1, 0)) == pytest.approx(fixed, abs=0.5)
    assert four.pixel((0, 0)) - fixed == pytest.approx(1.44 * (before - fixed), abs=0.5)
    assert four.has_colour((0, 2), four.theme.text)


@pytest.mark.parametrize(("tool", "button"), [("P", None), ("P", MIDDLE), ("S", MIDDLE), ("E", MIDDLE), ("V", MIDDLE)])
def test_dragging_pans_and_one_key_fits_again(four, tool, button):
    four.key(getattr(Qt.Key, f"Key_{tool}"))
    target = four.pixel((-1, 2))
    four.drag((2, -2), (-1, 2), *([button] if button else []))
    assert four.pixel((2, -2)) == pytest.approx(target, abs=1.5)
    assert not four.canvas.state().in_view.all()
    assert not four.document.is_modified
    four.key(Qt.Key.Key_F)
    assert four.canvas.state().in_view.all()
    assert four.has_colour((-3, -2), four.theme.classes[0])


def test_a_number_line_takes_clicks_and_draws_f(app):
    app.show([1, -1], [1, -1], HARD, bounds=None)
    app.click((1.25, 2))
    assert app.dataset.x.ravel() == pytest.approx([1, -1, 1.25], abs=0.07)
    assert app.has_colour((-0.5, -0.5), app.theme.text)
    assert app.has_colour((0, -2), app.theme.text)


def test_only_the_last_drag_keeps_the_points_from_its_middle(app):
    app.show([(0, 0), (2, 2)], [1, -1])
    app.press((0, 0))
    app.move((-1, 0))
    app.move((-1, 1))
    midway = weakref.ref(app.dataset)
    app.move((-2, 0))
    app.move((-3, 0))
    app.release((-3, 0))
    app.drag((-3, 0), (0, 0))
    app.settle()
    gc.collect()
    assert midway() is None
