"""A table with categories, gaps and names, from the import dialog to the panels."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.dialogs.column_list import ROLE, TYPE
from gui.dialogs.importing import ImportDialog
from solver.monitor import Monitor
from tests.support.mixed_table import HEADER, as_csv, mixed_project, mixed_rows


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mixed.csv").write_text(as_csv(mixed_rows()), "utf-8")
    return tmp_path / "mixed.csv"


@pytest.fixture
def mixed(app):
    app.open(mixed_project())
    return app


def listed(dialog, section):
    return [dialog.columns.topLevelItem(index).text(section) for index in range(dialog.columns.topLevelItemCount())]


def cell(app, row, title):
    model = app.window.details.table.points
    return model.index(row, [column.title for column in model.columns].index(title))


def test_the_dialog_lists_each_columns_type_and_role(app, path):
    app.window.opening.open(path)
    dialog = app.dialog(ImportDialog)
    assert listed(dialog, TYPE)[2:7] == ["category", "category", "number (mm) ▾", "date ▾", "number, −999 a gap ▾"]
    assert listed(dialog, ROLE)[0] == "unused: nearly all different words"
    assert listed(dialog, ROLE)[-3:] == ["row weights", "feature", "label"]
    pulse = dialog.columns.model().index(6, TYPE)
    dialog.columns.edit(pulse)
    app.choose(dialog.columns.indexWidget(pulse), 1)
    app.choose(dialog.gaps, 2)
    app.choose(dialog.weights, 0)
    app.settle()
    dialog.ok.click()
    assert (np.nanmin(app.dataset.column(5)), len(app.dataset), app.dataset.weights) == (-999, 45, None)


def test_an_uncertain_label_is_asked_for(app, path):
    path.write_text(as_csv([row[2:] for row in mixed_rows()], [*HEADER[2:-1], "grade"]), "utf-8")
    app.window.opening.open(path, ask=False)
    dialog = app.dialog(ImportDialog)
    assert not dialog.ok.isEnabled()
    next(each for each in dialog.candidates if each.text() == "sex").click()
    app.settle()
    dialog.ok.click()
    assert (app.dataset.label_name, app.dataset.features[-1]) == ("sex", "grade")


def test_the_header_and_the_encoding_can_be_set(app, path):
    path.write_bytes("1,2,3\n0,0,да\n1,0,да\n5,5,нет\n6,5,нет\n".encode("cp1251"))
    app.window.opening.open(path)
    dialog = app.dialog(ImportDialog)
    app.choose(dialog.table.encoding, dialog.table.encoding.findText("Cyrillic"))
    app.settle()
    if not dialog.table.header.isChecked():
        dialog.table.header.click()
    app.settle()
    dialog.ok.click()
    assert (app.dataset.features, app.dataset.classes) == (("1", "2"), ("да", "нет"))


def test_the_notes_stay_until_they_are_hidden(app, path):
    bar = app.window.notes
    assert not bar.isVisible()
    assert not app.window.data.notes.isVisible()
    app.window.opening.open(path, ask=False)
    app.settle()
    app.window.editor.delete(np.array([0]))
    assert bar.isVisible()
    assert "9 in “age”" in bar.notes.toPlainText()
    bar.dismiss.click()
    app.undo()
    assert not bar.isVisible()
    app.window.data.notes.click()
    assert bar.isVisible()


def test_the_table_shows_names_categories_dates_and_filled_gaps(mixed):
    median = np.nanmedian(mixed.dataset.column(0))
    first = mixed_rows()[0]
    assert [cell(mixed, 0, title).data() for title in ("name", "sex", "seen")] == [first[0], first[2], first[5]]
    assert float(cell(mixed, 3, "age").data()) == median
    assert "filled" in cell(mixed, 3, "age").data(Qt.ItemDataRole.ToolTipRole)
    assert cell(mixed, 4, "town").data() == "(gap)"
    assert mixed.window.data.steps.text().splitlines()[1] == "2 columns as 7 indicators"
    mixed.window.interaction.point_at(4)
    assert "Row 0.3" in mixed.window.explanation.title.text()


def test_categories_dates_and_gaps_can_be_edited(mixed):
    table = mixed.window.details.table
    table.edit(cell(mixed, 4, "town"))
    mixed.choose(table.indexWidget(cell(mixed, 4, "town")), 2)
    QTest.keyClick(table.indexWidget(cell(mixed, 4, "town")), Qt.Key.Key_Return)
    table.points.setData(cell(mixed, 0, "seen"), "2020-02-29")
    table.points.setData(cell(mixed, 3, "age"), "31")
    mixed.settle()
    assert [cell(mixed, *at).data() for at in ((4, "town"), (0, "seen"), (3, "age"))] == ["Ayr", "2020-02-29", "31"]
    mixed.undo()
    assert np.isnan(mixed.dataset.x[3, 0])


def test_a_slice_has_a_chooser_for_each_category(mixed):
    mixed.document.set_view(axes=(0, 3), pair=(0, 1), margin_view=False)
    bar = mixed.window.view_bar
    assert [bar.axes[0].itemText(k) for k in range(bar.axes[0].count())] == ["age", "depth", "seen", "pulse"]
    middles = []
    for sex in range(2):
        mixed.choose(mixed.window.slice.choosers[1], sex)
        mixed.settle()
        middles.append(mixed.canvas.state().chart.values(mixed.fit.machine, np.array([[40.0, 5]]), Monitor())[0])
    weights = dict(pair for _, side in mixed.window.details.weights.sides() for pair in side)
    assert middles[1] - middles[0] == pytest.approx(weights["sex = male"] - weights["sex = female"])


def test_training_on_two_is_one_click_and_invents_no_point(mixed):
    mixed.document.set_view(axes=(0, 3))
    mixed.window.view_bar.train_on_two.click()
    mixed.settle()
    assert np.isnan(mixed.canvas.state().positions[:, 0]).sum() == 9
    assert "Skipped 9 points" in mixed.window.solution.notes.text()
    assert cell(mixed, 3, "predicted").data() == ""
    mixed.window.view_bar.drop.click()
    assert (len(mixed.dataset), mixed.dataset.features) == (51, ("age", "depth"))


def test_categories_alone_open_in_the_margin_view(app):
    app.open(mixed_project(features=["sex", "town"]))
    assert app.document.project.shows_margin_view
    assert not app.window.view_bar.train_on_two.isVisible()
    assert np.isfinite(app.canvas.state().positions).all()
