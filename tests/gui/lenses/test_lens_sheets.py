"""A lens's plots, its text, and the room that it takes."""

from functools import partial

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFontInfo, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit

from formats.examples import example_groups
from formats.native.lessons import read_lesson, shipped_lessons
from gui.lenses import LENSES
from gui.theme import DARK
from tests.support.driver import CONTROL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, colour_mask, pixels_of, tick_labels
from tests.support.lenses import labels_on, open_lens, position_of, sheet


def viewport(app):
    return app.window.drawer.view.viewport()


def stroke(widget, start, end, button=LEFT):
    QTest.mousePress(widget, button, PLAIN, start)
    QTest.mouseMove(widget, (start + end) / 2)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, button, PLAIN, end)


def turn_wheel(app, position):
    where = QPointF(position)
    arguments = QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(viewport(app), QWheelEvent(where, where, *arguments))


def x_range(app):
    return sheet(app).plots[0].view_box.viewRange()[0]


def test_a_plot_zooms_pans_keeps_its_range_through_an_edit_and_is_reset(app):
    plot = open_lens(app, "loss").plots[0]
    assert isinstance(plot, pg.PlotItem)
    left, right = whole = x_range(app)
    middle = position_of(plot, (0.5, 2))
    turn_wheel(app, middle)
    zoomed = x_range(app)
    assert zoomed[1] - zoomed[0] == pytest.approx((right - left) / 1.2**4)
    stroke(viewport(app), middle, middle + QPoint(30, 0))
    panned = x_range(app)
    assert panned[0] == pytest.approx(zoomed[0] - 30 * plot.view_box.viewport.pixel[0])
    app.click((1, 4))
    assert x_range(app) == panned
    app.undo()
    app.key(Qt.Key.Key_F)
    assert x_range(app) == pytest.approx(whole)
    turn_wheel(app, middle)
    QTest.mouseClick(viewport(app), RIGHT, PLAIN, middle)
    assert x_range(app) == pytest.approx(whole)


def test_the_middle_button_pans_where_a_drag_sets_c(app):
    start = position_of(open_lens(app, "path").plots[0], (0, 0))
    before = x_range(app)
    stroke(viewport(app), start, start + QPoint(30, 0), MIDDLE)
    assert x_range(app)[0] < before[0] - 0.5
    assert not app.document.is_modified


def test_the_values_under_the_pointer_are_shown(app):
    errors = open_lens(app, "path").plots[2]
    QTest.mouseMove(viewport(app), position_of(errors, (2, 4)))
    (text,) = labels_on(sheet(app).plots[2])
    c, count = map(float, text.strip("()").split(", "))
    assert (c, count) == (pytest.approx(100, rel=0.1), 4)
    QTest.mouseMove(viewport(app), QPoint(1, 1))
    assert labels_on(sheet(app).plots[2]) == []


def test_text_is_selected_with_the_mouse_and_copied(app):
    app.key(Qt.Key.Key_A, CONTROL)
    box = open_lens(app, "loss").blocks[0].sceneBoundingRect().toRect()
    stroke(viewport(app), box.topLeft() + QPoint(1, 4), box.bottomRight() - QPoint(2, 2))
    sheet(app)
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_C, CONTROL)
    copied = QApplication.clipboard().text()
    assert copied.startswith("Primal")
    assert "½‖w‖^2 + C Σ max(0, 1 − y_if(x_i)) = 29/72 + 17/3 = 437/72\nDual" in copied


def test_a_table_is_copied_in_rows_and_columns(app):
    block = open_lens(app, "line").blocks[0]
    cursor = block.textCursor()
    cursor.select(cursor.SelectionType.Document)
    block.setTextCursor(cursor)
    rows = [line.split("\t") for line in block.selected_text().splitlines()]
    assert rows[0] == ["", "yours", "optimum"]
    assert rows[6] == ["errors", "2", "2"]


def test_a_maximised_lens_stays_on_show_into_present_mode_and_out(app):
    open_lens(app, "loss")
    app.window.drawer.toggle_maximised()
    for step in (
        partial(app.window.present, True),
        *[app.window.toggle_presented_panels] * 2,
        partial(app.window.present, False),
    ):
        step()
        assert sheet(app).plots[0].height() > 200
        assert viewport(app).isVisible()


def test_the_scores_of_a_narrow_heat_map_are_all_there(app):
    app.document.set("", kernel_name="rbf")
    app.window.splitter.setSizes([200, 450, 716])
    assert len(labels_on(open_lens(app, "tune").plots[0])) == 110


@pytest.mark.parametrize("name", LENSES)
def test_legends_ticks_and_words_keep_off_the_plots_and_inside_the_sheet(app, name):
    drawn = open_lens(app, name)
    whole = app.window.drawer.view.sceneRect()
    for plot in drawn.plots:
        view = plot.view_box.mapRectToScene(plot.view_box.rect()).adjusted(0, 2, 0, 0)
        others = [*drawn.blocks, *([plot.key] if plot.key.isVisible() else [])]
        assert not any(item.sceneBoundingRect().intersects(view) for item in others)
        assert all(whole.contains(item.sceneBoundingRect()) for item in others)
        if plot.x_spec.title:
            assert len(tick_labels(plot.x_axis)) >= 2


def test_a_logarithmic_axis_has_every_tick(app):
    axis = open_lens(app, "path").plots[0].y_axis
    assert list(tick_labels(axis)) == ["0.01", "1", "100", "10,000"]


def test_two_lines_of_text_leave_the_plot_most_of_its_height(app):
    whole = app.canvas.height()
    open_lens(app, "loss")
    with_plot = app.canvas.height()
    open_lens(app, "line", mode="alpha")
    assert with_plot + 150 < app.canvas.height()
    assert app.canvas.height() > 0.8 * whole


def test_the_splitter_keeps_its_place_until_another_lens_opens(app):
    open_lens(app, "loss")
    natural = app.canvas.height()
    handle = app.window.middle.handle(1)
    QTest.mousePress(handle, LEFT, PLAIN, QPoint(50, 3))
    QTest.mouseMove(handle, QPoint(50, 63))
    QTest.mouseRelease(handle, LEFT, PLAIN, QPoint(50, 3))
    app.click((1, 4))
    sheet(app)
    assert app.canvas.height() == natural + 60
    open_lens(app, "path")
    open_lens(app, "loss")
    assert app.canvas.height() == natural


def test_the_plot_keeps_its_size_while_a_point_is_dragged(app):
    app.show([(1, 0), (-1, 0), (2, 2)], [1, -1, 1])
    open_lens(app, "line", mode="check", w=(1.0, 0.0))
    height = app.canvas.height()
    app.press((2, 2))
    app.move((-3, 2))
    assert "Not optimal" in sheet(app).texts[0]
    app.settle()
    assert app.canvas.height() == height
    app.release((-3, 2))
    sheet(app)
    assert app.canvas.height() < height


def test_a_maximised_lens_has_the_plots_room_and_still_follows_the_settings(app):
    open_lens(app, "loss")
    app.key(Qt.Key.Key_M, CONTROL | SHIFT)
    assert sheet(app).plots[0].height() > 400
    assert not app.canvas.isVisible()
    app.type_into(app.window.settings.parameters["c"].field, "0.01")
    assert "437/72" not in sheet(app).texts[0]
    app.window.lenses.toggle("loss")
    assert app.canvas.isVisible()


def test_only_the_lenses_of_the_task_have_tabs(app):
    app.choose(app.window.task.svm_type, app.window.task.svm_type.findText("Novelty", Qt.MatchFlag.MatchStartsWith))
    assert [name for name, tab in app.window.drawer.tabs.items() if tab.isVisible()] == ["compare", "probe", "gram"]


def test_present_mode_has_the_formula_the_sliders_and_the_lens_in_large_type(app):
    window = app.window
    usual = QFontInfo(window.font()).pixelSize()
    window.lesson.begin(read_lesson(shipped_lessons()["Kernels and γ"]))
    app.settle()
    sizes = window.splitter.sizes()
    window.present(True)
    app.settle()
    window.resize(1366, 768)
    assert sheet(app).scale() >= 1.3
    bar = window.present_bar
    assert bar.formula.text() == window.solution.formula.text()
    assert window.drawer.mapTo(window, QPoint()).x() > app.canvas.width()
    for svm_type in (QLabel, QAbstractButton, QComboBox, QLineEdit):
        shown = [each for each in window.findChildren(svm_type) if each.isVisible()]
        assert shown
        assert all(QFontInfo(each.font()).pixelSize() >= 1.25 * usual for each in shown)

    app.open(example_groups()["Data sets"][0].load())
    assert QFontInfo(window.view_bar.pair.font()).pixelSize() >= 1.25 * usual
    assert QFontInfo(window.notice.text.font()).pixelSize() >= 1.25 * usual
    app.choose(bar.settings.kernel, 2)
    gamma = bar.settings.parameters["gamma"]
    assert gamma.isVisible()
    gamma.slider.setValue(400)
    assert app.settings["gamma"] == 10
    window.present(False)
    app.settle()
    window.resize(1366, 730)
    app.settle()
    assert not bar.isVisible()
    assert window.splitter.sizes() == sizes
    assert QFontInfo(window.drawer.about.font()).pixelSize() == usual


def test_a_dark_menu_has_a_border(app):
    app.window.choose_theme(DARK)
    image = pixels_of(app.window.commands.export_menu.grab().toImage())
    is_border = colour_mask(image, DARK.faint, 4)
    assert is_border[0].all() and is_border[:, -1].all()
