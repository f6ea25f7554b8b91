import json
import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from cli.arguments import LENS_NAMES
from core.project import Project
from formats.examples import example_groups
from formats.native.lessons import read_lesson, shipped_lessons
from gui.lenses import LENSES
from gui.lenses.line.on_canvas import handles
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings
from tests.support.cases import dataset_of
from tests.support.driver import CONTROL, LEFT, PLAIN, colour_mask, pixels_of, wait_until
from tests.support.lenses import control, drawn_at, labels_on, open_lens, position_of, sheet, words

THREE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
HARD = Settings(hard_margin=True)


def test_a_tab_opens_its_lens_and_closes_it_again_and_a_closed_lens_does_no_work(app):
    assert tuple(LENSES) == (*LENS_NAMES, "practice")
    height = app.canvas.height()
    QTest.mouseClick(app.window.drawer.tabs["loss"], LEFT)
    assert "29/72 + 17/3 = 437/72" in words(app)
    QTest.mouseClick(app.window.drawer.tabs["loss"], LEFT)
    app.window.lenses.queue.busy_changed.connect(pytest.fail)
    app.click((1, 4))
    app.settle()
    assert app.canvas.height() == height


PROJECTS = {
    "empty": Project(),
    "inseparable": Project(dataset_of([0, 1, 2], [1, -1, 1]), HARD),
    "flat": Project(dataset_of([(1, 1), (1, 1)], [1, -1])),
    "swamped": Project(dataset_of([1e90, -1e90], [1, -1]), Settings.of("poly", degree=20)),
    "sigmoid": Project(GENERATORS["moons"].make(30, 0.2, 0), Settings("sigmoid", intercept=False)),
    "large": Project(GENERATORS["overlap"].make(2500, 1, 0)),
    "vote": example_groups()["Data sets"][0].load(),
    "text": example_groups()["Data sets"][2].load(),
}


OWN_LINE = "line:margins line:projections line:norms line:check"
ONE_MACHINE = "line loss path steps lift gram perceptron worked practice"
# For each project, a part of each reason, and the lenses or modes that give it. The first that names one counts.
REFUSALS = {
    "empty": {"at least two classes": ONE_MACHINE + " tune probe leave-out compare"},
    "inseparable": {
        "no hard margin exists": "line:check loss lift:surface probe leave-out worked",
        "only 1 training point": "tune",
    },
    "flat": {"only 1 training point": "tune"},
    "swamped": {
        "linear kernel": OWN_LINE + " loss:sum perceptron",
        "beyond 64-bit arithmetic": "line path steps gram",
        "would swamp the solution": "loss lift probe leave-out worked",
        "only 1 training point": "tune",
    },
    "sigmoid": {"linear kernel": OWN_LINE + " loss:sum perceptron", "indefinite kernel": "line path leave-out worked"},
    "large": {"at most 16 support vectors": "worked"},
    "vote": {"Choose a pair of classes": ONE_MACHINE},
    "text": {
        "at most 12 features": OWN_LINE,
        "table of numbers": "loss:sum",
        "at most 16 support vectors": "worked",
        "one or two features": "lift:surface",
    },
}
# What each lens speaks of when it does apply.
TOPICS = {
    "line": r"geometric margin|projections|dual norm|KKT|values of α",
    "loss": r"Dual, greatest",
    "path": r"w and b|hard margin",
    "steps": r"The dual is",
    "lift": r"feature space|leaves the points|The height is f",
    "gram": r"ositive semi-definite",
    "perceptron": r"adds yx to w",
    "tune": r"gives the accuracy",
    "probe": r"The probe at|Point #1",
    "leave-out": r"Leave-one-out errors",
    "worked": r"The primal problem",
    "compare": r"Scores are|Pin these settings",
}


@pytest.mark.parametrize("name", PROJECTS)
def test_every_lens_shows_its_topic_or_gives_the_right_reason(app, name):
    app.open(PROJECTS[name])
    for lens in LENSES.values():
        for mode in lens.modes or [None]:
            open_lens(app, lens.name, **({"mode": mode} if mode else {}))
            app.canvas.viewport().repaint()
            names = {lens.name, f"{lens.name}:{mode}"}
            reasons = [reason for reason, refusing in REFUSALS[name].items() if names & set(refusing.split())]
            reasons += ["for a hidden answer"] if lens.name == "practice" else []
            if reasons:
                assert app.window.lenses.lens_result is None
                assert reasons[0] in words(app), names
                continue
            assert app.window.lenses.lens_result.lens == app.window.lenses.lens
            assert re.search(TOPICS[lens.name], words(app)), names
            takes_all = lens.name in ("line", "tune", "probe", "leave-out", "compare") or mode == "sum"
            assert name != "large" or takes_all or "On a sample of" in words(app)


def test_your_line_is_typed_dragged_turned_and_multiplied(app):
    app.show(*THREE, HARD, bounds=None)
    open_lens(app, "line")
    app.type_into(control(app, "w").field, "(1, 0)")
    app.type_into(control(app, "b").field, "-3/2")
    assert "geometric margin, min(d1, d2) 1/2 1.41" in words(app)
    assert app.has_colour((1.5, 2), app.theme.lens)

    app.drag((1.5, 2), (2, 2))
    control(app, "multiplier").slider.setValue(200)
    app.settle()
    yours = app.window.lenses.lens_result.result.yours
    assert (yours.geometric_margin, yours.functional_margin) == pytest.approx((1, 10), rel=0.02)

    lens_result = app.window.lenses.lens_result
    grip = app.canvas.position_of(handles(app.canvas.state(), lens_result.lens_input.plane, yours.line)[0])
    QTest.mousePress(app.canvas.viewport(), LEFT, PLAIN, grip)
    QTest.mouseMove(app.canvas.viewport(), grip + QPoint(40, 0))
    QTest.mouseRelease(app.canvas.viewport(), LEFT, PLAIN, grip + QPoint(40, 0))
    assert app.window.lenses.lens.w[1] > 0.1
    assert not app.document.is_modified


def test_an_answer_is_checked_and_the_failing_point_is_ringed(app):
    app.show(*THREE, HARD, bounds=None)
    open_lens(app, "line", mode="alpha")
    app.type_into(control(app, "alpha").field, "0, 2/13, 2/13")
    assert "y·f ≥ 1: at point 1 (y·f = 7/13)" in words(app)
    assert app.has_colour((3, 3), app.theme.bad, reach=14)
    app.type_into(control(app, "alpha").field, "0,25 0 1/4")
    assert "✓ Optimal" in words(app)


def test_a_lens_shares_the_selection_and_follows_a_drag(app):
    view = app.window.drawer.view.viewport()
    plot = open_lens(app, "loss").plots[0]
    before = drawn_at(app, 16)
    QTest.mouseClick(view, LEFT, PLAIN, position_of(plot, before))
    assert app.selection == [16]
    app.press((2, 3))
    app.move((3, 3))
    assert drawn_at(app, 16)[0] > before[0] + 0.2
    app.release((3, 3))


def test_the_loss_in_the_form_for_y_zero_or_one(app):
    open_lens(app, "loss")
    app.choose(control(app, "mode"), 1)
    # Point 18 has y = 0 and f = 11/6, and point 16 has y = 1 and f = −2/3.
    assert drawn_at(app, 18, 1) == pytest.approx([11 / 6, 17 / 6])
    assert drawn_at(app, 16) == pytest.approx([-2 / 3, 5 / 3])


def test_scrubbing_the_path_sets_c_in_one_undo_step(app):
    plot = open_lens(app, "path").plots[0]
    view = app.window.drawer.view.viewport()
    start, end = (position_of(plot, (log_c, plot.y_spec.range[1] - 0.3)) for log_c in (1, -2))
    path = app.window.lenses.lens_result.result
    QTest.mousePress(view, LEFT, PLAIN, start)
    for xy in ((start + end) / 2, end):
        QTest.mouseMove(view, xy)
    QTest.mouseRelease(view, LEFT, PLAIN, end)
    assert (app.fit.upper_bounds[0], len(app.document.history.past)) == (pytest.approx(0.01, rel=0.1), 1)
    assert app.window.lenses.lens_result.result is path
    assert "From C ≈ 0.917" in words(app)


def test_steps_are_played_stepped_and_rewound(app):
    app.show(*THREE, HARD, bounds=None)
    open_lens(app, "steps")
    player = control(app, "step")
    player.rewind.click()
    assert "At the start every α is 0" in words(app)
    assert not colour_mask(app.image(), app.theme.lens, 40).any()
    player.step.click()
    assert "The dual is 0.25" in words(app)
    assert app.has_colour((2, 2), app.theme.lens)
    player.play.click()
    assert (player.play.text(), app.window.lenses.lens.step) == ("Pause", 0)
    wait_until(lambda: player.play.text() == "Play")
    assert app.window.lenses.lens.step == 1


def test_the_lift_turns_with_the_mouse_and_starts_flat(app):
    app.show([0, 1, 2], [1, -1, 1], Settings.of("poly", hard_margin=True, degree=2), bounds=None)
    open_lens(app, "lift", tilt=0, turn=0, raised=0)
    assert drawn_at(app, 3)[1] == pytest.approx(drawn_at(app, 1)[1])
    open_lens(app, "lift", tilt=0, turn=0)
    assert drawn_at(app, 3)[1] > drawn_at(app, 1)[1] + 0.5
    view = app.window.drawer.view.viewport()
    QTest.mousePress(view, LEFT, PLAIN, QPoint(20, 20))
    QTest.mouseMove(view, QPoint(320, 20))
    QTest.mouseRelease(view, LEFT, PLAIN, QPoint(320, 20))
    assert drawn_at(app, 3)[0] < drawn_at(app, 1)[0]


def test_a_cell_links_its_points_and_a_support_vector_shows_its_term(app):
    app.show(*THREE, Settings.of("rbf", hard_margin=True, gamma=0.5), bounds=None)
    matrix = open_lens(app, "gram").plots[0]
    QTest.mouseMove(app.window.drawer.view.viewport(), position_of(matrix, (2.5, -0.5)))
    assert labels_on(sheet(app).plots[0])[-1] == "K(1, 3) = 0.01832"
    assert app.has_colour((2, 2), app.theme.lens)
    app.click((1, 1))
    app.settle()
    curves = app.window.lenses.lens_result.result.term.curves
    level = min(curves)
    assert np.hypot(*(curves[level][0] - 1).T) == pytest.approx(
        np.sqrt(2 * np.log(-app.fit.alpha[2] / level)), rel=0.01
    )


def test_the_perceptron_is_set_beside_the_hard_margin_whatever_c_is(app):
    app.show(*THREE, Settings.of(c=0.001), bounds=None)
    open_lens(app, "perceptron")
    assert "R = max ‖xi‖ = 5" in words(app)
    assert "(2R/δ)2 = 50 mistakes" in words(app)
    assert app.has_colour((1.5, 2.5), app.theme.text)


@pytest.mark.parametrize("title", shipped_lessons())
def test_every_step_of_a_lesson_has_its_numbers_and_its_lens(app, title):
    card = app.window.lesson
    lesson = read_lesson(shipped_lessons()[title])
    app.window.opening.open(shipped_lessons()[title])
    for step in lesson.steps:
        app.settle()
        assert card.task.text()
        assert not re.search(r"–|\[\[", card.text.text() + card.task.text())
        assert (app.window.lenses.lens_result is not None, app.selection) == (
            step.lens is not None,
            list(step.selection),
        )
        assert colour_mask(pixels_of(app.window.grab().toImage()), app.theme.classes[1]).any()
        app.key(Qt.Key.Key_PageDown)
    app.settle()
    assert not card.isVisible()


def test_a_lesson_leaves_the_users_work_and_history_alone(app):
    app.click((1, 4))
    mine = app.document.project
    app.window.opening.open(shipped_lessons()["Which line is best?"])
    app.settle()
    app.key(Qt.Key.Key_PageDown)
    app.settle()
    assert "width 2.83" in app.window.lesson.text.text()
    app.click((2, 1.75))
    app.settle()
    assert "width 2.83" in app.window.lesson.text.text()
    assert app.fit.margin_width < 2
    app.window.close()
    box = app.dialog(QMessageBox)
    assert "example 21.4" in box.text()
    box.reject()
    assert app.document.is_scratch
    app.window.lesson.leave.click()
    assert app.document.project is mine
    app.undo()
    assert len(app.dataset) == 18


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"text": "$x"}, "not closed"),
        ({"text": "[[wdth]]"}, "half_width"),
        ({"text": "", "lense": "loss"}, "lense"),
        ({"text": "", "lens": "lose"}, "perceptron"),
        ({"text": "", "lens": "line", "lens_settings": {"w": "abc"}}, "“w”"),
        ({"text": "", "points": [[1, 2, 3]]}, "label 1 or -1"),
        ({"text": "", "settings": {"C": -1}}, "positive"),
    ],
)
def test_a_lecturers_mistake_is_named_with_its_step(app, tmp_path, step, cause):
    content = {"format": "svmlab-lesson", "version": 1, "title": "Mine", "steps": [{"text": "Fine"}, step]}
    (tmp_path / "a.svmlesson").write_text(json.dumps(content))
    app.window.opening.open(tmp_path / "a.svmlesson")
    message = app.dialog(QMessageBox).text()
    assert cause in message and "step 2" in message
    assert not app.document.is_scratch


def test_present_mode_hides_the_panels_enlarges_the_marks_and_keeps_the_keys(app):
    app.key(Qt.Key.Key_F5)
    app.settle()
    assert app.window.isFullScreen()
    assert not any(each.isVisible() for each in (app.window.settings, app.window.solution, app.window.menuBar()))
    assert app.canvas.state().size[0] < app.canvas.width() / 1.29
    app.key(Qt.Key.Key_H)
    app.key(Qt.Key.Key_2, CONTROL)
    assert (app.document.project.view.layers, app.window.lenses.lens.name) == ({"hulls": True}, "loss")
    app.key(Qt.Key.Key_C)
    assert app.window.settings.isVisible()
    app.key(Qt.Key.Key_Escape)
    assert app.window.statusBar().isVisible()


def test_a_drag_never_carries_over_into_another_project(app):
    app.window.lesson.begin(read_lesson(shipped_lessons()["The three KKT cases"]))
    app.settle()
    app.press((4, 4))
    app.move((3, 4))
    app.key(Qt.Key.Key_PageDown)
    assert app.window.lesson.step_index == 0
    app.document.leave_scratch()
    app.move((1, 4))
    app.release((1, 4))
    assert not app.document.is_modified


def test_a_typed_line_survives_a_lesson(app):
    open_lens(app, "line", w=(3.0, 7.0))
    app.window.lesson.begin(read_lesson(shipped_lessons()["Slack and C"]))
    app.window.lesson.leave.click()
    app.settle()
    assert app.window.lenses.lens.w == (3, 7)


def test_without_an_intercept_your_line_has_none_either(app):
    app.show([(3, 3), (1, -2)], [1, -1], replace(HARD, intercept=False))
    open_lens(app, "line", w=(1.0, 1.0), b=-2.0)
    assert app.window.lenses.lens_result.result.yours.line.b == 0
    assert "b" not in app.window.drawer.controls.widgets


@pytest.mark.parametrize(("w", "b", "verdict"), [("0.5,0.5", "-2", "✓ Optimal"), ("1,1", "-4", "divide w and b by 2")])
def test_an_answer_with_commas_or_at_another_scale_is_understood(app, w, b, verdict):
    app.show(*THREE, HARD)
    open_lens(app, "line", mode="check")
    for field, text in (("w", w), ("b", b)):
        app.type_into(control(app, field).field, text)
        app.settle()
    assert verdict in words(app)
