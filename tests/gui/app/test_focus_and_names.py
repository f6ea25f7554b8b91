"""Where the keyboard goes, and whether shortened names can be read."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.project import Project
from formats.examples import example_groups
from formats.native.lessons import shipped_lessons
from formats.opening import project_for
from tests.support.driver import wait_until
from tests.support.export_cases import blobs

EXAMPLES = {example.title: example for group in example_groups().values() for example in group}


def activate(app):
    app.window.activateWindow()
    wait_until(app.window.isActiveWindow)


def test_the_focus_frame_leaves_the_plot_as_it_is(app):
    app.window.opening.open_example(EXAMPLES["Regression: a penguin's mass"])
    activate(app)
    app.window.task.svm_type.setFocus()
    before = app.image()
    app.window.focus_next_area()
    assert app.canvas.hasFocus()
    assert 0.001 < (app.image() != before).any(axis=2).mean() < 0.03


def test_a_lesson_step_gives_the_arrow_keys_to_the_plot(app):
    activate(app)
    app.window.opening.open(shipped_lessons()["The three KKT cases"])
    app.settle()
    for elsewhere in (app.window.lesson.next, app.window.details.table):
        elsewhere.setFocus()
        app.window.lesson.next.click()
        app.settle()
        before = app.dataset.x
        QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Right)
        assert np.count_nonzero(app.dataset.x != before) == 1


def test_the_axis_choices_show_their_whole_names(app):
    names = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm")
    project = project_for(replace(blobs("abc", columns=3), features=names))
    app.open(replace(project, view=replace(project.view, axes=(0, 1), margin_view=False)))
    assert [choice.shown_text for choice in app.window.view_bar.axes] == ["bill_length_mm", "bill_depth_mm"]


def test_long_names_that_are_much_alike_can_be_told_apart(app):
    names = tuple(f"temperature of the {part} bearing at full load" for part in ("front", "middle", "rear"))
    app.open(Project(replace(blobs(names, columns=3), features=names)))
    for texts in (
        [choice.shown_text for choice in app.window.view_bar.axes],
        [button.text() for button in app.window.classes.buttons[:2]],
    ):
        assert texts == ["…front…", "…middle…"]
