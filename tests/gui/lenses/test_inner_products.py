"""The inner product as a projection, and the kernel matrix as a table of them."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.plot.viewport import Bounds
from formats.examples import first_example
from solver.svm.settings import Settings
from tests.support.lenses import MOONS, control, labels_on, open_lens, sheet, words

POINTS = [(3, 4), (-1, 1), (-3, -2), (0, -3)], [1, 1, -1, -1]


def open_projections(app, w=(2, 0), b=0.0):
    app.show(*POINTS, bounds=Bounds(-5, 5, -5, 5))
    open_lens(app, "line", mode="projections", w=w, b=b)


def canvas_labels(app):
    app.image()
    return labels_on(app.canvas.plot)


def test_the_inner_product_is_of_the_selected_point_or_else_the_nearest(app):
    open_projections(app, b=2.5)
    assert "Point 2, nearest the line: w·x = ‖w‖ ‖x‖ cos θ = 2 × 1.41 × cos 135° = −2." in words(app)
    assert "‖x‖ cos θ = −1" in canvas_labels(app)
    app.click((3, 4))
    assert "Point 1, selected: w·x = ‖w‖ ‖x‖ cos θ = 2 × 5 × cos 53.1° = 6." in words(app)
    assert {"w", "x", "θ", "‖x‖ cos θ = 3"} <= set(canvas_labels(app))
    assert app.has_colour((2.4, 3.2), app.theme.text)


def test_w_has_its_true_length_which_the_slider_changes(app):
    open_projections(app)
    app.only_layers()

    def reaches(x):
        return app.has_colour((x, 0), app.theme.lens)

    assert (reaches(1.7), reaches(2.3)) == (True, False)
    slider = control(app, "multiplier").slider
    for _ in range(30):
        QTest.keyClick(slider, Qt.Key.Key_Right)
    assert app.window.lenses.lens.multiplier == 2
    assert "cos θ = 4 × 3 × cos 90° = 0." in words(app)
    assert (reaches(3.7), reaches(4.3)) == (True, False)


def test_the_sheet_says_when_the_plot_cannot_show_the_vectors(app):
    open_projections(app)
    assert "out of view" not in words(app)
    app.wheel((4.5, 4.5), 10)
    assert "The origin, where w and x start, is out of view" in words(app)
    app.document.set_view(bounds=None, equal_axes=False)
    assert "out of view" not in words(app)
    assert "distorts" in words(app)


def test_a_point_at_the_origin_has_no_angle(app):
    app.show([(0, 0), (3, 3)], [-1, 1])
    open_lens(app, "line", mode="projections", w=(1, 1))
    assert "it is the origin" in words(app)
    assert "θ" not in canvas_labels(app)


def entries(app):
    count = len(app.dataset)
    return np.reshape(labels_on(sheet(app).plots[0])[2 * count :], (count, count))


def test_a_small_matrix_has_its_entries_in_the_order_of_the_numbers(app):
    app.show([(3, 3), (1, -1), (4, 0.5)], [1, -1, 1])
    matrix, scale, _ = open_lens(app, "gram").plots
    assert labels_on(matrix)[:6] == ["1", "1", "2", "2", "3", "3"]
    assert entries(app).tolist() == [["18", "0", "27/2"], ["0", "2", "7/2"], ["27/2", "7/2", "65/4"]]
    assert labels_on(scale) == ["0", "18"]


def test_entries_are_rounded_to_fit_their_cells(app):
    app.open(replace(first_example().load(), settings=Settings.of("rbf", gamma=0.2)))
    labels = open_lens(app, "gram").plots[0].drawing.labels
    written = np.char.replace(entries(app), "≈", "").astype(float)
    assert written == pytest.approx(app.settings.kernel.matrix(app.dataset.x, app.dataset.x), abs=0.005)
    assert not any(one.box.intersects(other.box) for k, one in enumerate(labels) for other in labels[:k])


def test_entries_too_long_for_their_cells_wait_for_a_zoom(app):
    app.window.resize(1100, 730)
    app.open(replace(first_example().load(), settings=Settings.of("poly", degree=4, gamma=1.0)))
    assert labels_on(open_lens(app, "gram").plots[0])[-1] == "Zoom in to read the entries"
    sheet(app).plots[0].user_bounds = Bounds(0, 3, -3, 0)
    assert "531441" in labels_on(sheet(app).plots[0])


def test_a_large_matrix_has_only_its_scale(app):
    app.open(replace(MOONS, settings=Settings.of("sigmoid", gamma=10.0)))
    matrix, scale, _ = open_lens(app, "gram").plots
    assert labels_on(matrix) == []
    assert (np.diff(app.window.lenses.lens_result.result.spectrum.subproblem.signs) >= 0).all()
    assert labels_on(scale) == ["−1", "0", "1"]
