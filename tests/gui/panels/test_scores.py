"""Scores, warnings, sliders, the pointer's reading and the map of classes, in the window."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from core.project import Project
from formats.examples import FOLDER
from gui.panels.details import CONFUSION
from gui.plot.layers import shown_layers
from solver.data.splits import split
from solver.monitor import Monitor
from solver.svm.settings import Settings
from tests.support.cases import rare_class
from tests.support.lenses import control, open_lens, words


def reading_at(app, xy):
    QTest.mouseMove(app.canvas.viewport(), app.at(xy))
    return " ".join(app.window.pointer_label.text().split())


def test_a_model_that_never_names_a_class_says_so_and_one_click_balances_it(app):
    app.open(Project(rare_class(), Settings.of(c=0.01)))
    notice = app.window.notice
    assert notice.isVisible()
    assert "for every training point" in notice.text.text()
    assert "300 training points: accuracy 92.0% (baseline 92.0%), balanced 50.0%" in app.window.solution.remarks.text()
    app.window.details.tabs.setCurrentIndex(CONFUSION)
    matrix = app.window.details.confusion.matrix
    cells = [[matrix.item(row, column).text() for column in range(5)] for row in range(2)]
    assert cells == [["276", "0", "92.0%", "100%", "95.8%"], ["24", "0", "–", "0%", "0%"]]
    notice.balance.click()
    app.settle()
    assert app.settings.balanced
    assert not notice.isVisible()


def test_the_best_cell_brings_its_weights_and_the_chooser_overrules_the_score(app):
    app.open(Project(rare_class()))
    open_lens(app, "tune")
    search = app.window.lenses.lens_result.result.search
    control(app, "best").click()
    assert "with balanced weights gives the balanced accuracy" in words(app)
    assert app.settings.balanced
    assert app.window.lenses.lens_result.result.search is search
    app.choose(control(app, "measure"), 1)
    assert "gives the accuracy" in words(app)
    assert "(baseline 92.00%)" in words(app)


def test_nu_is_tuned(app):
    app.open(Project(rare_class(60, 0.4), Settings.of("rbf", svm_type_name="nu-svc")))
    open_lens(app, "tune")
    search = app.window.lenses.lens_result.result.search
    control(app, "best").click()
    assert app.settings["nu"] == search.plan.values[search.best[1]]


@pytest.mark.parametrize(("kernel", "name"), [("rbf", "gamma"), ("linear", "c")])
@pytest.mark.parametrize("size", [1e-4, 1e4])
def test_a_slider_reaches_the_scale_of_the_points_and_a_step_makes_no_jump(app, kernel, name, size):
    dataset = rare_class(40, 0.5, size)
    app.open(Project(dataset, Settings(kernel).with_auto_gamma(dataset)))
    before = app.settings[name]
    slider = app.window.settings.parameters[name].slider
    slider.setValue(slider.value() + (5 if slider.value() < 100 else -5))
    assert 0.5 < app.settings[name] / before < 2
    ends = []
    for stop in (0, slider.maximum()):
        slider.setValue(stop)
        ends.append(app.settings[name])
    assert ends[0] < 0.1 / size**2 < 10 / size**2 < ends[1]


def test_a_held_out_row_has_its_f_in_the_table(app):
    dataset = split(rare_class(40, 0.5), 0.25, 0)
    app.open(Project(dataset))
    points = app.window.details.table.points
    (column,) = (each for each in points.columns if each.title == "f")
    wanted = app.fit.machine.values(dataset.x, Monitor())
    assert column.sort_keys(points.readout) == pytest.approx(wanted)
    assert points.text(int(np.flatnonzero(dataset.held_out)[0]), column)


def test_pointing_shows_the_place_f_and_the_class(app):
    app.show([(3, 3), (4, 3), (1, 1)], [1, 1, -1], Settings(hard_margin=True))
    assert reading_at(app, (-2, 3)) == "(−2, 3) f = −1.5 → −1"
    assert reading_at(app, (3, 2)) == "(3, 2) f = 0.5 → +1"
    QTest.mouseMove(app.canvas.viewport(), app.canvas.rect().bottomLeft())
    assert not app.window.pointer_label.isVisible()


def test_the_reading_is_of_the_model_on_show_while_new_units_are_solved(app, gate):
    gate.opened.set()
    app.show([(3, 3), (4, 3), (1, 1)], [1, 1, -1])
    app.window.live._overdue_timer.setInterval(60_000)
    gate.opened.clear()
    app.document.change("", settings=app.settings.fitted_to(app.dataset, "standard"))
    assert reading_at(app, (3, 2)) == "(3, 2) f = 0.5 → +1"


def test_many_classes_open_on_the_map_and_a_cell_goes_to_its_pair(app):
    app.window.opening.open(FOLDER / "iris.csv", ask=False)
    app.settle()
    shown = {layer.name for layer in shown_layers(app.document.project, None)}
    assert {"class map", "errors"} <= shown
    assert not {"regions", "boundary"} & shown
    assert reading_at(app, app.canvas.state().positions[0]).startswith("setosa, with a lead of")
    app.window.details.tabs.setCurrentIndex(CONFUSION)
    matrix = app.window.details.confusion.matrix
    matrix.cellClicked.emit(1, 2)
    assert (app.document.project.pair, app.document.project.shows_margin_view) == ((1, 2), True)
    fit = app.fit
    assert app.canvas.state().positions[50:, 0] == pytest.approx(fit.decision / fit.norm)
    matrix.cellClicked.emit(1, 1)
    assert app.document.project.shows_class_map
