"""The canvas as a pyqtgraph plot: its items, its axes, and its independence of the solver."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.plot.framing import framed
from core.plot.viewport import Bounds
from core.project import Project
from gui.dialogs.preview import Preview
from gui.state.document import Document, Origin
from gui.state.live import LiveSolution
from gui.state.live_picture import LivePicture
from gui.theme import DARK, LIGHT
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings
from tests.support.cases import dataset_of
from tests.support.driver import LEFT, PLAIN, colour_mask, pixels_of, tick_labels, wait_until

NO_BUTTON = Qt.MouseButton.NoButton
TWO = [(1, 0), (-1, 0)], [1, -1]


def curve_of(app, layer):
    app.image()
    (item,) = app.canvas.plot.drawing.items_of(layer)
    return item, np.array([item.mapToView(QPointF(x, y)).toTuple() for x, y in zip(*item.getData(), strict=True)])


def test_the_layers_are_pyqtgraphs_items_and_follow_a_drag_in_place(app):
    app.show(*TWO, Settings(hard_margin=True))
    boundary, xy = curve_of(app, "boundary")
    drawing = app.canvas.plot.drawing
    assert isinstance(app.canvas, pg.PlotWidget)
    assert isinstance(boundary, pg.PlotCurveItem)
    assert isinstance(drawing.items_of("regions")[0], pg.ImageItem)
    assert isinstance(drawing.items_of("points")[0], pg.ScatterPlotItem)
    assert xy[:, 0] == pytest.approx(0, abs=1e-9)

    app.drag((1, 0), (3, 0))
    moved, xy = curve_of(app, "boundary")
    assert moved is boundary
    assert xy[:, 0] == pytest.approx(1)
    assert sorted(x for item in drawing.items_of("points") for x in item.getData()[0]) == [-1, 3]


def test_the_view_box_and_the_project_agree_on_the_range(app):
    app.show(*TWO)
    app.wheel((1, 1), 3)
    app.settle()
    (left, right), (bottom, top) = app.canvas.plot.view_box.viewRange()
    assert app.document.project.view.bounds == pytest.approx((left, right, bottom, top))
    assert app.window.picture.frame.picture.grid.viewport.bounds == pytest.approx((left, right, bottom, top))


def test_a_point_among_many_leaves_no_trace_where_it_was(app):
    crowd = np.random.default_rng(0).uniform(-4, -1, (5000, 2))
    app.show([*crowd, (2, 2)], [-1] * 5000 + [1])
    app.only_layers()
    app.press((2, 2))
    for xy in ((2, 1), (2, 0), (2, -1)):
        app.move(xy)
        image = app.image()
    assert app.has_colour((2, -1), app.theme.classes[1], image=image)
    assert not app.has_colour((2, 0), app.theme.classes[1], image=image)
    assert app.has_colour((-2, -2), app.theme.classes[0], reach=5, image=image)
    app.release((2, -1))
    app.document.set_view(bounds=Bounds(-8, 0, -8, 0))
    assert app.has_colour((-2, -2), app.theme.classes[0], reach=5)
    assert not app.has_colour((-6, -6), app.theme.classes[0], reach=5)


def test_zoom_stops_before_pixels_run_out_of_digits(app):
    app.show(*TWO)
    for _ in range(80):
        app.wheel((1, 1), 4)
    viewport = app.canvas.state().viewport
    assert abs(viewport.pixel[0]) < 1e-12
    assert len(set(viewport.from_pixels(np.outer(np.arange(500), (1, 1)))[:, 0])) == 500


@pytest.mark.parametrize(("turn", "zooms"), [(120, True), (-240, True), (37, False)])
def test_a_wheel_that_is_reported_as_a_touchpad_zooms(app, turn, zooms):
    app.show(*TWO)
    before = app.canvas.state().viewport
    touchpad = QPointingDevice(
        "touchpad",
        7,
        QInputDevice.DeviceType.TouchPad,
        QPointingDevice.PointerType.Generic,
        QInputDevice.Capability.Scroll,
        1,
        3,
    )
    where = QPointF(app.at((1, 1)))
    source = Qt.MouseEventSource.MouseEventNotSynthesized
    arguments = Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False, source, touchpad
    QApplication.sendEvent(app.canvas.viewport(), QWheelEvent(where, where, QPoint(), QPoint(0, turn), *arguments))
    after = app.canvas.state().viewport
    assert after.bounds != before.bounds
    assert before.pixel / after.pixel == pytest.approx(1.2 ** (turn / 120) if zooms else 1)


def test_salaries_are_written_out_and_the_last_tick_is_whole(app):
    dataset = dataset_of([(0, 20_000), (100_000, 80_000)], [1, -1])
    project = Project(dataset)
    app.open(replace(project, view=replace(project.view, bounds=Bounds(0, 1e5, 0, 1e5), equal_axes=False)))
    plot = app.canvas.plot
    for axis in (plot.x_axis, plot.y_axis):
        labels = tick_labels(axis)
        assert {"0", "20,000", "100,000"} <= set(labels)
        assert all(app.canvas.sceneRect().contains(axis.mapRectToScene(box)) for box in labels.values())


def test_timestamps_are_ticked_from_an_offset(app):
    app.open(Project(dataset_of([(1.7e9, 0), (1.7e9 + 8, 5)], [1, -1])))
    axis = app.canvas.plot.x_axis
    assert "x₁ − 1" in axis.label.toPlainText()
    assert all(len(text) <= 4 for text in tick_labels(axis))


def test_solving_needs_no_canvas_and_two_models_have_a_picture_each(qapp):
    made = []
    for kernel in ("linear", "rbf"):
        document = Document(qapp)
        live = LiveSolution(document, LIGHT)
        document.open(Project(GENERATORS["moons"].make(40, 0.1, 0), Settings(kernel)), Origin())
        made.append((document, live, LivePicture(document, live)))
    wait_until(lambda: all(live.solution for _, live, _ in made))
    assert [picture.frame for *_, picture in made] == [None, None]

    for *_, picture in made:
        picture.set_size((300, 200), 1)
    wait_until(lambda: all(picture.frame and picture.is_at_rest for *_, picture in made))
    assert [picture.frame.solution.settings.kernel_name for *_, picture in made] == ["linear", "rbf"]
    for document, live, picture in made:
        live.close()
        picture.queue.close()
        document.deleteLater()


def test_painting_starts_no_solve(app):
    app.window.live.queue.busy_changed.connect(pytest.fail)
    app.window.resize(1200, 650)
    app.canvas.zoom(2)
    assert app.has_colour((3, 2), app.theme.classes[0], reach=3)


def test_another_plot_beside_the_canvas_has_its_own_points_and_theme(app, qtbot):
    before = app.image()
    preview = Preview(DARK)
    qtbot.addWidget(preview)
    preview.show()
    preview.show_project(framed(Project(dataset_of(*TWO))))
    assert colour_mask(pixels_of(preview.grab().toImage()), DARK.classes[1], 20).any()
    assert np.array_equal(app.image(), before)


def test_a_press_between_pixels_takes_the_point_that_the_pointer_rings(app):
    app.show(*TWO, snap=False)
    step = app.canvas.state().viewport.pixel[0]
    app.show([(1, 0), (1 + 0.5 * step, 0), (-1, 0)], [1, 1, -1], snap=False)
    for row in (0, 1):
        where = QPointF(*app.pixel(app.dataset.x[row]))
        for svm_type, buttons in ((QEvent.Type.MouseButtonPress, LEFT), (QEvent.Type.MouseButtonRelease, NO_BUTTON)):
            QApplication.sendEvent(
                app.canvas.viewport(), QMouseEvent(svm_type, where, app.canvas.mapToGlobal(where), LEFT, buttons, PLAIN)
            )
        assert app.selection == [row + 1]
        app.key(Qt.Key.Key_Escape)


def test_tab_passes_through_the_plots_and_a_drop_passes_to_the_window(app):
    app.window.lenses.open("loss")
    app.settle()
    app.key(Qt.Key.Key_Tab)
    visited = [app.window.focusWidget()]
    while visited[-1] is not app.canvas and len(visited) < 200:
        QTest.keyClick(visited[-1], Qt.Key.Key_Tab)
        visited.append(app.window.focusWidget())
    assert len(set(visited)) == len(visited) > 20
    assert app.window.drawer.view in visited
    app.window.settings.parameters["c"].field.setFocus()
    app.click((2, 3))
    assert app.canvas.hasFocus()
    for view in (app.canvas, app.window.drawer.view):
        assert not (view.acceptDrops() or view.viewport().acceptDrops())
