import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from formats.examples import FOLDER, example_groups
from gui.dialogs.classes import ClassesDialog
from gui.dialogs.hold_out import HoldOutDialog
from gui.dialogs.importing import ImportDialog
from gui.panels.details import CONFUSION, WEIGHTS
from gui.panels.view_bar import MARGIN_VIEW, SLICE, TWO_COLUMNS
from tests.support.driver import CONTROL, LEFT, PLAIN, RIGHT, colour_mask, pixels_of

PEOPLE = "id,age,salary,name,bought\n1,20,20000,a,no\n2,25,90000,b,no\n3,,1,c,no\n4,50,30000,d,yes\n5,60,80000,d,yes\n"


@pytest.fixture
def people(tmp_path):
    (tmp_path / "people.csv").write_text(PEOPLE)
    return tmp_path / "people.csv"


@pytest.fixture
def iris(app):
    app.window.opening.open(FOLDER / "iris.csv", ask=False)
    app.settle()
    app.document.set_view(axes=(2, 3), margin_view=False)
    app.settle()
    return app


def open_example(app, word):
    app.window.opening.open_example(next(each for each in example_groups()["Data sets"] if word in each.title))
    app.settle()


def test_a_dropped_file_is_previewed_with_its_guesses(app, people):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(people)])
    QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(9, 9), Qt.DropAction.CopyAction, content, LEFT, PLAIN))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, content, LEFT, PLAIN))
    dialog = app.dialog(ImportDialog)
    assert (dialog.label.currentText(), dialog.columns.ticked, dialog.classes.ticked) == (
        "bought",
        [1, 2],
        ["no", "yes"],
    )
    assert "Skipped 1 row with a missing or unreadable value in “age”: 3." in dialog.notes.toPlainText()
    assert dialog.table.cells.item(1, 2).text() == "90000"
    assert colour_mask(pixels_of(dialog.preview.grab().toImage()), app.theme.classes[1]).any()
    dialog.ok.click()
    assert (app.dataset.ids.tolist(), app.window.windowTitle()) == ([1, 2, 4, 5], "people.csv – SVM Lab")
    assert app.window.data.scaling.currentText() == "Z-scores"
    assert app.has_colour((60, 80000), app.theme.classes[1])


def test_the_choices_can_be_changed_later_without_the_file(app, people):
    app.window.opening.open(people, ask=False)
    app.settle()
    people.unlink()
    app.key(Qt.Key.Key_I, CONTROL)
    dialog = app.dialog(ImportDialog)
    app.choose(dialog.label, 3)
    assert dialog.columns.ticked == [1, 2, 4]
    dialog.columns.topLevelItem(4).setCheckState(0, Qt.CheckState.Unchecked)
    dialog.columns.topLevelItem(1).setCheckState(0, Qt.CheckState.Unchecked)
    app.choose(dialog.scaling, 3)
    app.settle()
    dialog.ok.click()
    assert (app.dataset.classes, app.dataset.features, len(app.dataset)) == (("a", "b", "c", "d"), ("salary",), 5)
    assert app.settings.pipeline.scaling.method == "minmax"
    app.undo()
    assert (app.dataset.features, len(app.fit.alpha)) == (("age", "salary"), 4)


def test_classes_can_be_left_out(app):
    app.window.opening.open(FOLDER / "iris.csv")
    dialog = app.dialog(ImportDialog)
    dialog.classes.item(0).setCheckState(Qt.CheckState.Unchecked)
    app.settle()
    dialog.ok.click()
    assert (app.dataset.classes, app.dataset.ids[0]) == (("versicolor", "virginica"), 51)


def test_a_continuous_label_is_offered_for_regression_and_refused_as_classes(app, tmp_path):
    (tmp_path / "curve.csv").write_text("t,y\n" + "".join(f"{k / 7},{k / 3}\n" for k in range(50)))
    app.window.opening.open(tmp_path / "curve.csv")
    dialog = app.dialog(ImportDialog)
    assert (dialog.task.currentText(), dialog.outcome.project.dataset.target_name) == ("Regression", "y")
    app.choose(dialog.task, 2)
    app.settle()
    assert dialog.outcome.project.dataset.features == ("t", "y")
    app.choose(dialog.task, 0)
    app.settle()
    assert "regress" in dialog.summary.text()
    assert not dialog.ok.isEnabled()


def test_pasted_cells_count_as_unsaved_work(app):
    QApplication.clipboard().setText("a\tb\tkind\n1,5\t2\tcat\n3\t4,5\tdog\n")
    app.key(Qt.Key.Key_V, CONTROL)
    app.dialog(ImportDialog).ok.click()
    assert app.dataset.x.tolist() == [[1.5, 2], [3, 4.5]]
    assert app.document.is_modified


def test_the_scale_stays_fixed_under_edits(app, people):
    app.window.opening.open(people, ask=False)
    app.settle()
    settings = app.settings
    app.drag((60, 80000), (55, 50000))
    assert app.dataset.x[-1] == pytest.approx([55, 50000], rel=0.01)
    assert app.settings == settings


def test_a_slice_follows_its_sliders_and_marks_the_full_models_errors(iris):
    before = iris.image()
    state = iris.canvas.state()
    (wrong,) = np.flatnonzero(iris.window.live.readout.is_wrong)
    iris.only_layers("errors")
    assert iris.has_colour(state.positions[wrong], iris.theme.text, reach=9)
    iris.document.set_view(layers={})
    iris.type_into(iris.window.slice.sliders[0].field, "7.9")
    assert (iris.image() != before).any(axis=2).sum() > 5000
    assert np.flatnonzero(iris.window.live.readout.is_wrong).tolist() == [wrong]


def test_where_a_click_defines_no_point_it_says_why_but_relabelling_and_deleting_work(iris):
    xy = iris.canvas.state().positions[118]
    iris.click((2.5, 2))
    assert "cannot fix 4 coordinates" in iris.window.status.message.text()
    iris.drag(xy, (2.5, 2))
    assert not iris.document.is_modified
    iris.key(Qt.Key.Key_X)
    assert iris.dataset.labels[118] == 1
    iris.key(Qt.Key.Key_Delete)
    assert 119 not in iris.dataset.ids


@pytest.mark.parametrize("kernel", [0, 2])
def test_the_margin_view_has_straight_margins_through_the_support_vectors(iris, kernel):
    iris.choose(iris.window.settings.kernel, kernel)
    iris.choose(iris.window.view_bar.mode, MARGIN_VIEW)
    iris.choose(iris.window.view_bar.pair, 3)
    fit = iris.fit
    state = iris.canvas.state()
    assert state.positions[50:, 0] == pytest.approx(fit.decision / fit.norm)
    assert state.curves(1.0)[0][:, 0] == pytest.approx(1 / fit.norm, abs=1e-9)
    assert iris.has_colour((0, state.viewport.from_pixels(np.array([0, 3.0]))[1]), iris.theme.text)


def test_training_on_the_two_plotted_columns(iris):
    bar = iris.window.view_bar
    iris.choose(bar.mode, TWO_COLUMNS)
    iris.choose(bar.axes[0], 0)
    iris.settle()
    assert iris.window.live.solution.model.features == ("sepal length (cm)", "petal width (cm)")
    bar.drop.click()
    iris.click((7.5, 0.5), RIGHT)
    assert iris.dataset.x.shape == (151, 2)
    for _ in range(4):
        iris.undo()
    iris.settle()
    assert (len(iris.window.live.solution.model.features), bar.mode.currentIndex()) == (4, SLICE)


def test_regions_show_the_vote_and_a_pair_dims_the_rest(app):
    open_example(app, "Iris")
    image = app.image()
    for label, xy in enumerate([(1.3, 1.3), (3.7, 0.6), (6.5, 1.3)]):
        tint = 255 - image[app.at(xy).y(), app.at(xy).x()]
        assert tint == pytest.approx(0.14 * (255 - np.array(QColor(app.theme.classes[label]).getRgb()[:3])), abs=2)
    assert app.has_colour((1, 0.2), app.theme.classes[0])
    app.choose(app.window.view_bar.pair, 3)
    assert len(app.fit.alpha) == 100
    assert not app.has_colour((1, 0.2), app.theme.classes[0])


def test_a_class_can_be_added_renamed_recoloured_and_weighed(app):
    app.window.classes.add.click()
    dialog = app.dialog(ClassesDialog)
    dialog.rows[0].name.setText("zebra")
    dialog.rows[2].name.setText("Zebra ")
    dialog.ok.click()
    assert "name of its own" in dialog.problem.text()
    dialog.rows[2].name.setText("<b>a&b")
    dialog.recolour(dialog.rows[2], QColor("#ff00ff"))
    app.type_into(dialog.rows[0].weight, "3")
    dialog.ok.click()
    app.click((1, 4))
    assert (app.dataset.classes, app.dataset.labels[[0, 8, 18]].tolist()) == (("1", "<b>a&b", "zebra"), [0, 2, 1])
    assert app.has_colour((1, 4), "#ff00ff")
    assert app.has_colour((0.5, 1.5), app.theme.classes[0])
    assert set(app.window.live.solution.of_classes(0, 2).fit.upper_bounds) == {1, 3}
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText
        for label in app.window.findChildren(QLabel)
        if "<b>" in label.text()
    )
    app.undo()
    app.undo()
    assert app.dataset.classes == ("-1", "1")
    assert app.has_colour((4, 0), app.theme.text)


def test_held_out_points_are_hollow_and_a_confusion_cell_selects_its_points(app):
    open_example(app, "penguins")
    app.window.data.hold_out.click()
    app.dialog(HoldOutDialog).ok.click()
    training = app.dataset.x[~app.dataset.held_out]
    assert np.bincount(app.dataset.labels[app.dataset.held_out]).tolist() == [38, 17, 31]
    assert app.settings.pipeline.scaling.offsets == pytest.approx(training.mean(axis=0))
    app.settle()
    assert "held-out points: accuracy" in app.window.solution.remarks.text()

    state = app.canvas.state()
    lonely = next(
        row
        for row in np.flatnonzero(app.dataset.held_out)
        if len(state.rows_near(state.pixels[row], 12)) == 1 and app.dataset.labels[row]
    )
    assert app.has_colour(state.positions[lonely], app.theme.surface, reach=1)
    assert app.has_colour(state.positions[lonely], app.theme.classes[app.dataset.labels[lonely]], reach=5)

    app.window.details.tabs.setCurrentIndex(CONFUSION)
    app.settle()
    matrix = app.window.details.confusion.matrix
    QTest.mouseClick(matrix.viewport(), LEFT, PLAIN, matrix.visualItemRect(matrix.item(1, 1)).center())
    rows = app.window.interaction.selected_rows
    assert len(rows) == int(matrix.item(1, 1).text()) > 10
    assert app.dataset.held_out[rows].all()
    assert set(app.dataset.labels[rows]) == {1}


def test_a_second_file_is_scored_and_changes_nothing(app, people, tmp_path):
    app.window.opening.open(people, ask=False)
    alpha = app.fit.alpha
    settings = app.settings
    (tmp_path / "test.csv").write_text("bought,salary,age\nYES,50000,70\nyes,50000,10\nmaybe,1,1\nno,1,1\n")
    app.window.opening.add_test_file(tmp_path / "test.csv")
    app.settle()
    solution = app.window.live.solution
    assert (solution.accuracy(held_out=True), app.settings) == (0.5, settings)
    assert app.fit.alpha == pytest.approx(alpha)


def test_text_shows_its_heaviest_words_and_each_points_text(app):
    open_example(app, "Spam")
    assert app.window.details.tabs.isTabVisible(WEIGHTS)
    (_, ordinary), (_, spam) = app.window.details.weights.sides()
    assert "the" in dict(ordinary[:5])
    assert "now" in dict(spam[:5])
    state = app.canvas.state()
    top = int(state.positions[:, 1].argmax())
    app.move(state.positions[top])
    assert app.dataset.texts[top] in app.window.explanation.title.text()
    assert "model-written" in app.window.status.message.text()


def test_a_test_files_points_never_become_training_points(app, people):
    app.window.opening.open(people, ask=False)
    for _ in range(2):
        app.settle()
        app.window.opening.add_test_file(people)
    app.settle()
    assert app.dataset.held_out.tolist() == [False] * 4 + [True] * 4
    app.window.opening.split(0.5, 0)
    assert (app.dataset.ids.tolist(), app.dataset.held_out.sum()) == ([1, 2, 4, 5], 2)


def test_undoing_an_import_brings_its_summary_back(iris):
    iris.window.opening.import_again()
    dialog = iris.dialog(ImportDialog)
    dialog.classes.item(0).setCheckState(Qt.CheckState.Unchecked)
    iris.settle()
    dialog.ok.click()
    assert iris.window.status.message.text().startswith("100 rows")
    iris.undo()
    assert iris.window.status.message.text().startswith("150 rows")


def test_the_pair_on_show_survives_renaming(iris):
    iris.document.set_view(pair=(0, 1))
    iris.document.edit("Rename", iris.document.project.with_classes(["zebra", "versicolor", "virginica"]))
    assert [iris.dataset.classes[label] for label in iris.document.project.pair] == ["versicolor", "zebra"]
    iris.undo()
    assert iris.document.project.pair == (0, 1)


def test_the_vote_has_support_vectors_to_filter_by(iris):
    iris.window.details.table.filter_by("support")
    assert f"{len(iris.window.details.table.points.rows)} of 150" == iris.window.solution.figures[1].text()


def test_a_file_of_one_class_can_be_previewed(app, tmp_path):
    (tmp_path / "one.csv").write_text("x,y\n1,a\n2,a\n")
    app.window.opening.open(tmp_path / "one.csv")
    dialog = app.dialog(ImportDialog)
    assert colour_mask(pixels_of(dialog.preview.grab().toImage()), app.theme.classes[0]).any()
