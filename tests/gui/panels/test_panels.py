import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from formats.native.project_file import read_project
from gui.panels.table.columns import filters_for
from solver.svm.settings import Settings
from tests.support.driver import CONTROL, LEFT, PLAIN


@pytest.fixture
def three(app):
    app.show([(3, 3), (4, 3), (1, 1)], [1, 1, -1], Settings(hard_margin=True), bounds=None)
    return app


def table_of(app):
    app.settle()
    return app.window.details.table


def place_of(table, name):
    return [column.name for column in table.points.columns].index(name)


def cells(app, name):
    model = table_of(app).points
    return [model.index(row, place_of(table_of(app), name)).data() for row in range(len(model.rows))]


def click_cell(app, row, name):
    table = table_of(app)
    table.scrollTo(index := table.points.index(row, place_of(table, name)))
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(index).center())
    table.setFocus()


def click_header(app, name):
    header = table_of(app).horizontalHeader()
    QTest.mouseClick(
        header.viewport(), LEFT, PLAIN, QPoint(header.sectionViewportPosition(place_of(table_of(app), name)) + 15, 8)
    )


def type_keys(text):
    for character in text:
        key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(character, character)
        QTest.keyClick(QApplication.focusWidget(), key)
        QApplication.processEvents()


@pytest.mark.parametrize(("text", "value"), [("1e-3", 0.001), ("0,5", 0.5), ("1/4", 0.25), ("123456", 123456)])
def test_c_and_gamma_take_numbers_as_people_type_them(app, text, value):
    panel = app.window.settings
    app.choose(panel.kernel, 2)
    app.type_into(panel.parameters["c"].field, text)
    app.type_into(panel.parameters["gamma"].field, text)
    assert (app.fit.upper_bounds[0], app.fit.machine.kernel.gamma) == (value, value)
    assert "exp(" in panel.formula.text()


@pytest.mark.parametrize("text", ["-1", "0", "abc", "nan", "1e999999/1e999999"])
def test_a_bad_number_changes_nothing(app, text):
    app.type_into(app.window.settings.parameters["c"].field, text)
    assert (app.window.settings.parameters["c"].field.text(), app.document.is_modified) == ("1", False)


def test_an_infinite_c_is_the_hard_margin(app):
    app.type_into(app.window.settings.parameters["c"].field, "inf")
    assert (app.settings.upper_bound, app.window.settings.parameters["c"].isVisible()) == (math.inf, False)
    app.undo()
    assert app.window.settings.parameters["c"].field.text() == "1"


def test_a_slider_solves_as_it_moves_and_is_one_undo_step(app):
    slider = app.window.settings.parameters["c"].slider
    handle = QPoint(8 + (slider.width() - 16) * 3 // 7, slider.height() // 2)
    QTest.mousePress(slider, LEFT, PLAIN, handle)
    widths = []
    for step in (25, 50):
        QTest.mouseMove(slider, handle - QPoint(step, 0))
        widths.append(app.fit.margin_width)
    QTest.mouseRelease(slider, LEFT, PLAIN, handle - QPoint(50, 0))
    assert 2.23 < widths[0] < widths[1]
    assert len(app.document.history.past) == 1


def test_undo_covers_every_setting(app):
    panel = app.window.settings
    start = app.settings
    app.choose(panel.kernel, 1)
    for name, text in (("degree", "2"), ("coef0", "-1/2"), ("gamma", "3")):
        app.type_into(panel.parameters[name].field, text)
    for switch in (panel.intercept, panel.balanced, panel.margin.buttons[0]):
        switch.click()
    app.choose(app.window.data.scaling, 1)
    kernel = app.settings.kernel
    assert (kernel.degree, kernel.coef0, kernel.gamma, app.settings.intercept) == (2, -0.5, 3, False)
    for _ in range(8):
        app.undo()
    assert app.settings == start
    assert panel.intercept.isChecked()


def test_undo_from_a_field_reaches_the_document(app):
    app.key(Qt.Key.Key_Escape)
    app.type_into(app.window.settings.parameters["c"].field, "5")
    QTest.keyClick(app.window.settings.parameters["c"].field, Qt.Key.Key_Z, CONTROL)
    assert app.settings["c"] == 1


def test_the_solution_is_shown_in_fractions(three):
    panel = three.window.solution
    assert panel.formula.text().replace("\xa0", " ") == "f(x) = (1/2)x₁ + (1/2)x₂ − 2"
    assert [label.text() for label in panel.figures] == ["2.828", "2 of 3", "0"]
    assert [panel.details[name].text() for name in ("primal", "dual")] == ["1/4", "1/4"]
    assert cells(three, "alpha") == ["1/4", "0", "1/4"]


def test_notes_say_when_alpha_or_b_is_not_unique(app):
    assert "α is not unique" in app.window.solution.notes.text()
    app.show([1, 5, 0], [1, 1, -1], Settings.of(c=0.1))
    assert "any value from 1/2 to 9/10" in app.window.solution.notes.text()


def test_further_columns(app):
    app.window.details.further.click()
    found = [cells(app, name)[17] for name in ("signed_alpha", "slack_multipliers", "margins", "geometric_margins")]
    assert found == ["−1", "0", "−11/6", "−2.04"]


def test_table_and_canvas_share_the_selection_and_the_sentence(app):
    click_cell(app, 15, "alpha")
    assert app.selection == [16]
    assert app.has_colour((2, 3), app.theme.text, reach=22)
    assert "y·f = −2/3, so its slack is ξ = 1 − y·f = 5/3" in app.window.explanation.sentence.text()
    app.click((4, 4))
    assert [index.row() for index in table_of(app).selectionModel().selectedRows()] == [2]
    app.move((5.5, 3.5))
    assert app.window.explanation.title.text() == "Point 8  (5.5, 3.5)"
    assert "y·f = 29/12 > 1" in app.window.explanation.sentence.text()


def test_sorting_and_filtering(app):
    click_header(app, "slack")
    assert cells(app, "id")[:4] == ["18", "16", "17", "15"]
    app.choose(app.window.details.filter, list(filters_for(app.document.project)).index("misclassified"))
    assert cells(app, "id") == ["18", "16"]
    click_header(app, "slack")
    assert cells(app, "id") == ["16", "18"]


def test_rows_stay_put_under_the_hand(three):
    click_header(three, "x0")
    three.press((4, 3))
    three.move((2.5, 3.5))
    assert (cells(three, "id"), cells(three, "x0")) == (["3", "1", "2"], ["1", "3", "2.5"])
    three.release((2.5, 3.5))
    assert cells(three, "id") == ["3", "2", "1"]


def test_cells_can_be_edited(three):
    three.key(Qt.Key.Key_Escape)
    click_cell(three, 2, "x0")
    type_keys("3/2\t1,5\n")
    assert three.dataset.x[2].tolist() == [1.5, 1.5]
    click_cell(three, 1, "class")
    QTest.keyClick(table_of(three), Qt.Key.Key_F2)
    type_keys("-")
    assert three.dataset.labels.tolist() == [1, 0, 0]


def test_a_mistyped_cell_is_refused_with_a_reason(three):
    three.key(Qt.Key.Key_Escape)
    click_cell(three, 0, "x0")
    type_keys("3o\n")
    assert not three.document.is_modified
    assert "“3o” is not a number" in three.window.status.message.text()


def test_an_exercise_can_be_typed_into_the_blank_row(app):
    app.key(Qt.Key.Key_N, CONTROL)
    click_cell(app, 0, "x0")
    type_keys("3\t3\t\t" + "4\t3\t\t" + "1\t1\t-\t")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    assert np.column_stack([app.dataset.x, app.dataset.labels]).tolist() == [[3, 3, 1], [4, 3, 1], [1, 1, 0]]
    assert cells(app, "alpha") == ["1/4", "0", "1/4"]


def test_a_typed_point_outside_the_view_is_brought_into_it(three):
    three.key(Qt.Key.Key_Escape)
    click_cell(three, 3, "x0")
    type_keys("40\n30\n")
    assert three.dataset.x[-1].tolist() == [40, 30]
    assert three.canvas.state().in_view.all()


def test_the_window_fits_a_small_laptop(app):
    app.choose(app.window.settings.kernel, 1)
    needed = app.window.minimumSizeHint()
    assert needed.width() <= 1366
    assert needed.height() <= 700


@pytest.mark.parametrize("typed", ["1", "+1"])
def test_the_positive_class_can_be_typed_either_way(three, typed):
    three.key(Qt.Key.Key_Escape)
    click_cell(three, 2, "class")
    type_keys(typed + "\n")
    assert three.dataset.labels.tolist() == [1, 1, 1]


def test_enter_steps_through_a_new_point_as_tab_does(app):
    app.key(Qt.Key.Key_N, CONTROL)
    click_cell(app, 0, "id")
    type_keys("1\n2\n-\n" + "3\n4\n")
    assert np.column_stack([app.dataset.x, app.dataset.labels]).tolist() == [[1, 2, 0], [3, 4, 1]]


def test_what_is_typed_but_not_entered_is_saved_too(three, tmp_path):
    three.key(Qt.Key.Key_Escape)
    click_cell(three, 0, "x0")
    type_keys("9")
    three.window.saving.save_to(tmp_path / "a.svmlab")
    three.window.settings.margin.buttons[1].click()
    three.window.settings.parameters["c"].field.setFocus()
    three.window.settings.parameters["c"].field.selectAll()
    type_keys("50")
    three.window.saving.save_to(tmp_path / "b.svmlab")
    three.settle()
    assert read_project(tmp_path / "a.svmlab").dataset.x[0, 0] == 9
    assert read_project(tmp_path / "b.svmlab").settings["c"] == 50


def test_a_filter_does_not_outlive_its_project(app):
    app.choose(app.window.details.filter, list(filters_for(app.document.project)).index("misclassified"))
    app.show([1, -1], [1, -1])
    assert (cells(app, "id"), app.window.details.filter.currentIndex()) == (["1", "2"], 0)


def test_a_class_is_typed_by_its_first_letter(three):
    three.document.edit("Rename", three.document.project.with_classes(["small", "big"]))
    three.key(Qt.Key.Key_Escape)
    click_cell(three, 0, "class")
    QTest.keyClick(table_of(three), Qt.Key.Key_F2)
    type_keys("s\n")
    assert (three.dataset.labels.tolist(), three.window.interaction.tool) == ([1, 0, 1], "point")
