"""The worked solution, a hidden answer, practice, and writing a lesson, in the window."""

import json

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from core.project import Project
from formats.examples import FOLDER
from formats.native.lessons import read_lesson, shipped_lessons
from formats.native.project_file import encode_project, read_project
from gui.app.application import open_window
from gui.dialogs.exercises import DocumentDialog, ExercisesDialog
from gui.dialogs.lesson_step import StepDialog
from gui.lenses import LENSES
from solver.errors import InputError
from solver.svm.settings import Settings
from tests.support.driver import CONTROL, LEFT, colour_near, name_file
from tests.support.lenses import control, open_lens, sheet, words

THREE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
HARD = Settings(hard_margin=True)


def test_steps_are_revealed_one_at_a_time_and_a_term_lights_its_point(app):
    app.show(*THREE, HARD)
    open_lens(app, "worked")
    assert "1. The primal problem" in words(app)
    assert "Lagrangian" not in words(app)
    QTest.mouseClick(control(app, "step").step, LEFT)
    assert "2. The Lagrangian" in words(app)
    ring = app.pixel((1, 1)) + np.array([0, app.canvas.state().point_radius + 7])
    assert not colour_near(app.image(), ring, app.theme.lens, 1.5)
    QTest.mouseMove(app.window.drawer.view.viewport(), sheet(app).document_item.rect_of((3,)).center().toPoint())
    assert colour_near(app.image(), ring, app.theme.lens, 1.5)
    assert len(open_lens(app, "worked", step=4).plots) == 1
    app.drag((1, 1), (1, 3))
    open_lens(app, "worked", step=7)
    assert r"\alpha_{3} = \frac{1}{2}" in words(app)


def test_a_hidden_answer_is_nowhere_and_is_saved_hidden(app, tmp_path):
    app.show(*THREE, HARD)
    app.key(Qt.Key.Key_R, CONTROL)
    app.settle()
    app.window.interaction.select(np.array([1]))
    points = app.window.details.table.points
    cells = [points.text(row, column) for row in range(3) for column in points.columns if column.from_solution]
    texts = " ".join(label.text() for label in app.window.findChildren(QLabel) if label.isVisible())
    assert not any(cells)
    assert "The answer is hidden" in texts
    assert not any(part in texts for part in ("1/4", "1/2", "2.828", "Optimal"))
    assert not app.has_colour((2, 2), app.theme.text)
    app.window.exporting.copy_table()
    app.settle()
    assert "0.25" not in QApplication.clipboard().text()
    assert not app.window.commands.exports[".json"].isEnabled()
    for name, lens in LENSES.items():
        open_lens(app, name)
        assert ("give the answer away" in words(app)) == lens.gives_answer_away
    (tmp_path / "a.svmlab").write_bytes(encode_project(app.document.project))
    assert read_project(tmp_path / "a.svmlab").view.hides_answer
    QTest.mouseClick(app.window.solution.reveal, LEFT)
    assert app.has_colour((2, 2), app.theme.text)


def test_hiding_takes_the_answer_out_of_a_view_that_is_laid_out_by_it(app):
    app.window.opening.open(FOLDER / "iris.csv", ask=False)
    app.settle()
    app.document.set_view(hides_answer=True)
    app.settle()
    app.image()
    assert not app.canvas.state().chart.has_machine


def test_practice_checks_each_part_gives_hints_and_ends_with_the_working(app):
    app.show(*THREE, HARD)
    app.document.set_view(hides_answer=True)
    open_lens(app, "practice")
    for field, text, verdict in (
        ("w", "1 1", "points the right way"),
        ("w", "-1/2 -1/2", "points the wrong way"),
        ("w", "1/2 1/2", "✓ w is right."),
        ("b", "2", "✗ b is not right"),
        ("b", "-2.001", "✓ b is right, to within rounding"),
        ("alpha", "1/4 1/4 1/4", "Σ αy = 0"),
    ):
        app.type_into(control(app, field).field, text)
        assert verdict in words(app)
    QTest.mouseClick(control(app, "hints"), LEFT)
    assert "points 1, 3" in words(app)
    QTest.mouseClick(control(app, "reveal"), LEFT)
    assert "The decision function" in words(app)
    assert not app.document.project.view.hides_answer


@pytest.mark.parametrize("type_name", ["hard", "kernel"])
def test_a_practice_exercise_notices_the_right_answer_and_leaves_own_work_alone(app, type_name, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 7)
    mine = app.document.project
    app.window.opening.practise(type_name)
    app.settle()
    assert app.fit is None
    alpha = app.window.live.solution.subproblems[0].fit.alpha
    app.type_into(control(app, "alpha").field, " ".join(f"{each:.6f}" for each in alpha))
    app.settle()
    assert app.window.lesson.has_succeeded
    QTest.mouseClick(app.window.lesson.next, LEFT)
    app.settle()
    assert (app.window.lesson.has_succeeded, control(app, "alpha").field.text()) == (False, "")
    app.window.lesson.leave.click()
    assert app.document.project is mine


def test_a_sheet_with_its_key_and_a_worked_solution_are_exported(app, tmp_path):
    app.window.teaching.export_exercises()
    dialog = app.dialog(ExercisesDialog)
    app.type_into(dialog.count, "1")
    dialog.accept()
    name_file(app, tmp_path / "s.pdf")
    assert "s-key.pdf the worked solutions" in app.dialog(QMessageBox).text()
    app.dialog(QMessageBox).accept()
    assert all((tmp_path / name).read_bytes().startswith(b"%PDF") for name in ("s.pdf", "s-key.pdf"))
    app.show(*THREE, HARD)
    app.window.teaching.export_worked_solution()
    dialog = app.dialog(DocumentDialog)
    app.choose(dialog.format, 1)
    dialog.accept()
    name_file(app, tmp_path / "w.tex")
    app.settle()
    assert r"\alpha_{1} = \frac{1}{4}" in (tmp_path / "w.tex").read_text()


def test_views_become_the_steps_of_a_lesson(app, tmp_path):
    path = tmp_path / "Mine.svmlesson"
    app.show(*THREE, HARD)
    open_lens(app, "line", w=(1.0, 0.0), b=-2.0)
    app.document.set_view(hides_answer=True)
    app.window.teaching.add_step()
    dialog = app.dialog(StepDialog)
    dialog.text.setPlainText(r"$\frac{1$")
    assert not dialog.ok.isEnabled()
    dialog.text.setPlainText("Take $\\frac{2}{\\|w\\|}$.\n\n<b>Go</b>")
    app.choose(dialog.goal, 1)
    dialog.accept()
    name_file(app, path)
    app.settle()
    app.document.set("", kernel_name="rbf")
    app.window.teaching.add_step()
    dialog = app.dialog(StepDialog)
    dialog.text.setPlainText("Second")
    dialog.accept()
    app.settle()

    first, second = read_lesson(path).steps
    assert (second.project.settings, second.project.view) == (app.settings, app.document.project.view)
    app.open(Project())
    app.window.opening.open(path)
    app.settle()
    assert (first.goal[0].value, app.window.lenses.lens.w, app.fit) == ("widest", (1, 0), None)
    assert "<b>Go</b>" in app.window.lesson.text.accessibleName()


def test_the_first_lesson_is_offered_once_and_the_menu_remembers_what_is_done(app, qapp):
    offer = app.window.lesson_offer
    first, second, *_ = shipped_lessons()
    QTest.mouseClick(offer.start, LEFT)
    app.settle()
    assert (app.window.lesson.lesson.title, offer.isVisible()) == (first, False)
    for _ in range(3):
        app.key(Qt.Key.Key_PageDown)
        app.settle()
    assert second in offer.text.text()
    later = open_window(qapp)
    later.commands.menus[4].aboutToShow.emit()
    ticked = [title for title, action in later.commands.lessons.items() if action.text().endswith("✓")]
    assert (ticked, later.lesson_offer.isVisible()) == ([first], False)
    later.close_without_asking()
    later.deleteLater()


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"goal": {"beauty": "> 0"}}, "a goal cannot be about"),
        ({"goal": {"line": "narrowest"}}, "must be one of widest"),
        ({"goal": {"errors": "few"}}, "not a number"),
        ({"show": ["all"]}, '"show" takes'),
        ({"bounds": [1, 0, 0, 1]}, '"bounds"'),
        ({"task": "$x^$"}, "not complete TeX"),
    ],
)
def test_a_wrong_step_is_refused(tmp_path, step, cause):
    lesson = {"format": "svmlab-lesson", "version": 2, "title": "T", "steps": [{"text": "t", **step}]}
    (tmp_path / "a.svmlesson").write_text(json.dumps(lesson))
    with pytest.raises(InputError, match=cause):
        read_lesson(tmp_path / "a.svmlesson")


def test_a_version_1_formula_that_is_no_tex_still_opens_and_shows(app, tmp_path):
    lesson = {"format": "svmlab-lesson", "version": 1, "title": "T", "steps": [{"text": r"$x^$ $\sqrt$ $5% {$ $a$$b$"}]}
    (tmp_path / "a.svmlesson").write_text(json.dumps(lesson))
    app.window.opening.open(tmp_path / "a.svmlesson")
    app.settle()
    app.window.grab()
    assert app.window.lesson.text.accessibleName() == r"x^ \sqrt 5% { ab"
