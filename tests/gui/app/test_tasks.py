"""ν-SVC, regression, novelty detection and tuning in the window."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from formats.examples import example_groups
from gui.lenses import LENSES, tune
from gui.theme import RAMP
from solver.svm.settings import Settings
from solver.svm.types import SVM_TYPES
from tests.support.driver import LEFT, PLAIN, wait_until
from tests.support.lenses import MOONS, control, open_lens, position_of, sheet, words

EXAMPLES = example_groups()["Other tasks"]


def switch(app, name):
    app.choose(app.window.task.svm_type, list(SVM_TYPES).index(name))
    app.settle()


def test_a_regression_is_clicked_dragged_and_undone(app):
    app.show([(-2, -3), (2, 3)], [1, -1])
    switch(app, "svr")
    app.document.set("", c=10, epsilon=1)
    assert app.fit.machine.w == pytest.approx([1])
    theme = app.theme
    app.only_layers("boundary", "margins", "slack")
    assert app.has_colour((1, 1), theme.text)
    assert app.has_colour((-1, 0), theme.classes[1], reach=5)
    assert app.has_colour((1, 0), theme.classes[0], reach=5)
    app.click((0, 0.5))
    assert (app.dataset.x[-1, 0], app.dataset.targets[-1], app.fit.alpha[-1]) == (0, 0.5, 0)
    app.drag((0, 0.5), (0, 3.5))
    assert app.dataset.targets[-1] == 3.5
    assert app.fit.signed_alpha[-1] > 0
    assert [label.text() for label in app.window.solution.captions[:2]] == ["training RMSE", "training R²"]
    for _ in range(4):
        app.undo()
    assert (app.settings.svm_type_name, app.dataset.x.tolist()) == ("c-svc", [[-2, -3], [2, 3]])


def test_slack_runs_straight_to_the_tube(app):
    app.show([(0, -3), (0, 0), (0, 3)], [1, 1, -1])
    switch(app, "svr")
    app.document.set("", epsilon=1)
    app.settle()
    segments = app.window.picture.frame.picture.slack
    np.testing.assert_allclose(segments, [[(0, -3), (0, -1)], [(0, 3), (0, 1)]])


def test_a_target_is_typed_into_the_table(app):
    app.open(EXAMPLES[1].load())
    model = app.window.details.table.points
    assert [column.title for column in model.columns] == ["#", "x₁", "y", "β", "ξ", "role"]
    for index, text in ((1, "5"), (2, "1/4")):
        model.setData(model.index(len(model.rows), index), text)
    assert (app.dataset.x[-1, 0], app.dataset.targets[-1]) == (5, 0.25)


def test_two_features_give_a_surface_and_new_points_take_the_chosen_target(app):
    app.show([(-3, 0, -1), (3, 0, 1)], [1, -1])
    switch(app, "svr")
    app.document.set("", c=100, epsilon=0)
    app.document.set_view(bounds=None)
    assert app.has_colour((-2.9, 1), RAMP[0])
    assert app.has_colour((2.9, 1), RAMP[-1])
    app.type_into(app.window.classes.target, "7")
    app.click((1, 1))
    assert (app.dataset.x[-1].tolist(), app.dataset.targets[-1]) == ([1, 1], 7)


def test_switching_to_nu_keeps_the_classifier_and_the_slider_stops_at_the_limit(app):
    before = app.fit.decision
    switch(app, "nu-svc")
    np.testing.assert_allclose(app.fit.decision, before, atol=0.35)
    assert "≤ ν" in app.window.solution.remarks.text()
    QTest.keyClick(app.window.settings.parameters["nu"].slider, Qt.Key.Key_End)
    assert app.settings["nu"] == 16 / 18
    assert app.fit is not None
    app.type_into(app.window.settings.parameters["nu"].field, "0.95")
    assert app.settings["nu"] == 16 / 18


def test_an_edit_that_makes_nu_too_large_offers_the_way_out(app):
    app.show([(0, 1), (1, 1), (0, -1), (1, -1)], [1, 1, -1, -1], Settings.of(svm_type_name="nu-svc", nu=1))
    app.click((3, 3))
    assert app.fit is None
    assert "at most 0.8" in app.window.notice.text.text()
    app.window.notice.lower_nu.click()
    assert app.fit is not None


def test_nu_says_when_there_is_no_margin(app):
    app.show([(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1], Settings(svm_type_name="nu-svc"))
    assert "no margin" in app.window.solution.notes.text()


def test_novelty_marks_its_outliers(app):
    app.open(EXAMPLES[3].load())
    outliers = app.fit.slack > 0
    assert app.window.solution.figures[0].text() == f"{outliers.sum()} of 50"
    assert len(app.window.picture.frame.picture.slack) == outliers.sum()
    app.only_layers()
    assert app.has_colour(app.dataset.x[-1], app.theme.classes[0])
    assert app.has_colour(app.dataset.x[~outliers][0], app.theme.classes[1])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_every_lens_shows_something_or_says_that_it_does_not_apply(app, example):
    project = example.load()
    app.open(replace(project, dataset=project.dataset.subset(np.arange(18))))
    for name, lens in LENSES.items():
        open_lens(app, name)
        applies = app.settings.svm_type_name in lens.svm_types
        assert (app.window.lenses.lens_result is not None) == applies
        assert applies or "does not apply" in words(app)


def test_a_click_on_the_heat_map_applies_its_cell_without_a_new_search(app):
    app.open(MOONS)
    grid = open_lens(app, "tune").plots[0]
    search = app.window.lenses.lens_result.result.search
    assert search.is_finished
    QTest.mouseClick(app.window.drawer.view.viewport(), LEFT, PLAIN, position_of(grid, (3, 8)))
    assert (app.settings["c"], app.settings["gamma"]) == (search.plan.values[3], search.plan.gammas[8])
    control(app, "best").click()
    assert app.settings == search.settings_at(search.best, app.settings)
    assert "Best" in words(app)
    assert len(sheet(app).plots) == 2
    assert app.window.lenses.lens_result.result.search is search


def test_the_heat_map_fills_in_while_editing_stays_live_and_can_be_cancelled(app, monkeypatch):
    real = tune.searches
    go_on = threading.Event()

    def held_halfway(dataset, settings, so_far, monitor):
        for search in real(dataset, settings, so_far, monitor):
            yield search
            while len(search.cells) >= 22 and not go_on.wait(0.002):
                monitor.check()

    monkeypatch.setattr(tune, "searches", held_halfway)
    app.open(MOONS)
    lenses = app.window.lenses
    lenses.open("tune")
    app.click((0.5, 1.5))
    wait_until(lambda: app.window.live.solution and len(app.window.live.solution.dataset) == 61)
    wait_until(
        lambda: (
            lenses.lens_result
            and len(lenses.lens_result.result.search.cells) >= 22
            and lenses.lens_result.lens_input.solution is app.window.live.solution
        )
    )
    control(app, "is_stopped").click()
    assert "Stopped: 22 of 110" in words(app)
    go_on.set()
    control(app, "is_stopped").click()
    app.settle()
    assert lenses.lens_result.result.search.is_finished


def test_tuning_names_a_class_that_is_too_small(app):
    app.show([(k, 0) for k in range(7)], [1, 1, *[-1] * 5])
    open_lens(app, "tune")
    assert "has only 2 training points" in words(app)
    app.type_into(control(app, "folds").field, "2")
    app.settle()
    assert len(app.window.lenses.lens_result.result.search.cells) == 11


def test_the_only_feature_is_not_offered_as_the_target(app):
    app.show([0, 1, 2], [1, -1, 1])
    switch(app, "svr")
    assert [app.window.task.target.itemText(k) for k in range(app.window.task.target.count())] == ["y"]


def test_each_task_starts_at_its_own_scale_and_gets_its_settings_back(app):
    app.show([(0, 1e5), (1, 3e5), (2, 4e5), (3, 7e5)], [1, 1, -1, -1], Settings.of(c=8), bounds=None)
    switch(app, "svr")
    assert app.window.live.solution.scores(held_out=False)["r2"] > 0.9
    app.type_into(app.window.settings.parameters["c"].field, "1")
    app.settle()
    assert "C is too small" in app.window.solution.notes.text()
    switch(app, "c-svc")
    assert (app.settings["c"], app.settings.pipeline.scaling.method) == (8, "standard")


def test_switching_from_nu_to_c_keeps_w(app):
    app.open(EXAMPLES[0].load())
    w = app.fit.machine.w
    switch(app, "c-svc")
    assert app.fit.machine.w == pytest.approx(w)


def test_a_search_is_kept_while_its_lens_is_closed(app):
    app.open(MOONS)
    open_lens(app, "tune")
    search = app.window.lenses.lens_result.result.search
    app.window.lenses.open(None)
    open_lens(app, "tune")
    assert app.window.lenses.lens_result.result.search is search


def test_a_label_from_the_middle_of_a_table_is_asked_about(app, tmp_path):
    (tmp_path / "a.csv").write_text("area,rooms,price\n" + "".join(f"{k * 3.7},{k % 4},{k * k}\n" for k in range(50)))
    app.window.opening.open(tmp_path / "a.csv", ask=False)
    dialog = app.dialog()
    assert [each.text() for each in dialog.candidates if each.isVisible()] == ["rooms"]
    assert not dialog.ok.isEnabled()
