"""Fractions and roots stay as they were typed."""

import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.lenses import control, open_lens


@pytest.fixture(autouse=True)
def three_points(app):
    app.show([(3, 3), (4, 1 / 3), (1, 1)], [1, 1, -1])


def editor_of(app, row, column):
    table = app.window.details.table
    table.setFocus()
    table.setCurrentIndex(table.points.index(row, column))
    QTest.keyClick(table, Qt.Key.Key_F2)
    return table.indexWidget(table.currentIndex())


def type_cell(app, row, column, text):
    app.type_into(editor_of(app, row, column), text)
    app.settle()


def cell(app, row, column):
    return app.window.details.table.points.index(row, column).data()


@pytest.mark.parametrize(("text", "value"), [("1/3", 1 / 3), ("2/4", 0.5), ("1/sqrt(2)", 1 / math.sqrt(2))])
def test_a_number_field(app, text, value):
    field = app.window.settings.parameters["c"].field
    app.type_into(field, text)
    app.type_into(field, "-1/7")
    app.click((0, 0))
    assert (field.text(), app.settings["c"]) == (text, value)
    app.undo()
    app.undo()
    assert field.text() == "1"


def test_table_cells(app):
    assert cell(app, 1, 2) == "1/3"
    type_cell(app, 0, 1, "1/sqrt(2)")
    assert (cell(app, 0, 1), app.dataset.x[0, 0]) == ("1/sqrt(2)", 1 / math.sqrt(2))
    editor = editor_of(app, 0, 1)
    assert editor.text() == "1/sqrt(2)"
    app.type_into(editor, "0.5")
    app.settle()
    assert cell(app, 0, 1) == "0.5"
    app.undo()
    app.settle()
    assert cell(app, 0, 1) == "1/sqrt(2)"


def test_a_new_row(app):
    type_cell(app, 3, 1, "1/2")
    assert cell(app, 3, 1) == "1/2"
    type_cell(app, 3, 2, "sqrt(4)")
    assert (cell(app, 3, 1), cell(app, 3, 2), app.dataset.x[3].tolist()) == ("1/2", "sqrt(4)", [0.5, 2])


def test_your_line(app):
    texts = {"w": "1/sqrt(2) 1/sqrt(2)", "b": "-1/2"}
    open_lens(app, "line", mode="check")
    for name, text in texts.items():
        app.type_into(control(app, name).field, text)
    app.choose(control(app, "mode"), 4)
    app.settle()
    app.type_into(control(app, "alpha").field, "1/4, 0, 2/8")
    app.settle()
    assert control(app, "alpha").field.text() == "1/4, 0, 2/8"
    app.choose(control(app, "mode"), 0)
    app.settle()
    assert {name: control(app, name).field.text() for name in texts} == texts
    open_lens(app, "line", w=(1.0, 2.0), w_text=texts["w"])
    assert control(app, "w").field.text() == "1  2"
