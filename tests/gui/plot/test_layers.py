import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.theme import DARK
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings
from tests.support.driver import LEFT, colour_mask

XOR = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]


@pytest.mark.parametrize(
    "name", ["regions", "boundary", "margins", "slack", "alpha", "numbers", "names", "normal", "hulls"]
)
def test_each_switch_changes_the_picture_and_changes_it_back(app, name):
    before = app.image()
    switch = app.window.layers.switches[name]
    QTest.keyClick(switch, Qt.Key.Key_Space)
    assert (app.image() != before).any(axis=2).sum() > 100
    QTest.keyClick(switch, Qt.Key.Key_Space)
    assert (app.image() == before).all()


def test_each_side_is_shaded_in_its_colour_and_more_so_further_out(app):
    app.show([(1, 0), (-1, 0)], [1, -1])
    image = app.image()
    far_left, near_left, far_right = (image[app.at((x, -1.6)).y(), app.at((x, -1.6)).x()] for x in (-3.4, -0.4, 3.4))
    assert far_left[0] - far_left[2] > near_left[0] - near_left[2] > 0
    assert far_right[2] > far_right[0]


def test_slack_runs_straight_to_the_points_own_margin(app):
    app.only_layers("slack")
    image = app.image()
    # Point 16 is at (2, 3), with ξ = 5/3 and w = (5/6, 1/3), so its foot is ξ w / ‖w‖² away.
    step = np.array([5 / 6, 1 / 3]) * (5 / 3) / (29 / 36)
    for share, is_drawn in ((0.3, True), (0.7, True), (1, True), (1.1, False)):
        assert app.has_colour((2, 3) + share * step, app.theme.classes[1], image=image) == is_drawn


def test_a_rings_area_follows_alpha(app):
    app.show([(0, 0), (2, 0), (1, 1)], [1, 1, -1], Settings(hard_margin=True))
    app.only_layers("alpha")
    image = app.image()
    inner = app.canvas.state().point_radius + 1.5

    def area(xy, colour):
        rows, columns = np.nonzero(colour_mask(image, colour))
        distances = np.hypot(columns + 0.5 - app.pixel(xy)[0], rows + 0.5 - app.pixel(xy)[1])
        return np.median(distances[(distances > inner + 1) & (distances < 25)]) ** 2 - inner**2

    assert app.fit.alpha == pytest.approx([1, 1, 2])
    assert area((1, 1), app.theme.classes[0]) / area((0, 0), app.theme.classes[1]) == pytest.approx(2, rel=0.1)


def test_labels_thin_out_in_a_crowd_and_never_overlap(app):
    dataset = GENERATORS["overlap"].make(400, 0.9, 3)
    app.show(dataset.x, 2 * dataset.labels - 1, bounds=None)
    app.only_layers("numbers")
    app.image()
    boxes = [label.box for label in app.canvas.plot.drawing.labels]
    assert 3 <= len(boxes) <= 10 < app.fit.support_count
    assert not any(one.intersects(other) for k, one in enumerate(boxes) for other in boxes[:k])


def test_a_hard_margin_shows_the_hulls_nearest_points(app):
    app.show([(1, -2), (1, 2), (3, 0), (-1, 1), (-3, 0)], [1, 1, 1, -1, -1], Settings(hard_margin=True))
    app.only_layers("hulls")
    image = app.image()
    assert app.has_colour((1, 1), app.theme.text, image=image)
    assert app.has_colour((0, 1), app.theme.text, image=image)
    assert not app.has_colour((0, -1), app.theme.text, image=image)


def test_inseparable_points_show_the_overlap_and_offer_a_soft_margin(app):
    corners = np.array([(0, 0), (3, 0), (0, 3), (3, 3)]) - 2
    app.show([*corners, *(corners + 1)], [1] * 4 + [-1] * 4, Settings(hard_margin=True))
    assert "no hard margin" in app.window.notice.text.text()
    assert app.window.notice.height() < 70
    assert app.has_colour((1, 0.3), app.theme.bad)
    QTest.mouseClick(app.window.notice.soften, LEFT)
    assert app.fit is not None
    assert not app.window.notice.isVisible()


def test_one_click_separates_xor_with_a_kernel(app):
    app.show(*XOR, Settings(hard_margin=True))
    assert app.has_colour((0, 0), app.theme.bad)
    QTest.mouseClick(app.window.notice.use_kernel, LEFT)
    assert app.fit.margins.tolist() == [1, 1, 1, 1]
    assert app.has_colour((0, 2), app.theme.text)


def test_no_kernel_is_offered_for_one_place_with_both_labels(app):
    app.show([(1, 1), (1, 1)], [1, -1], Settings(hard_margin=True))
    assert app.window.notice.soften.isVisible()
    assert not app.window.notice.use_kernel.isVisible()


def test_with_w_zero_no_curve_is_made_of_rounding_noise(app):
    app.show(*XOR)
    assert not colour_mask(app.image()[30:-50, 70:], app.theme.text)[:150].any()
    assert "w = 0" in app.window.solution.notes.text()
    assert [label.text() for label in app.window.solution.figures] == ["–", "4 of 4", "2"]


def test_the_boundary_stays_exact_at_a_millionfold_zoom(app):
    app.show(*XOR, Settings("rbf", hard_margin=True))
    app.document.set_view(bounds=app.document.project.view.bounds._make([-2e-6, 1e-6, 1 - 1e-6, 1 + 1e-6]))
    assert app.has_colour((0, 1), app.theme.text, reach=1)
    assert not app.has_colour((1e-7, 1), app.theme.text)


def test_the_dark_theme_reaches_the_plot(app):
    app.window.commands.themes["dark"].trigger()
    assert app.image().mean() < 70
    assert app.has_colour((4, 0), DARK.text)
    assert app.window.palette().window().color().name() == DARK.window
