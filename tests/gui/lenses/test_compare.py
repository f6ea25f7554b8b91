from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.project import Project
from formats.examples import example_groups
from gui.lenses.compare import tiles
from gui.lenses.compare.lens import CompareLens
from gui.lenses.compare.sheet import tile_at
from gui.lenses.sheet.plot import Hit
from solver.data.splits import split
from solver.svm.training import train
from tests.support.driver import LEFT, PLAIN
from tests.support.lenses import MOONS, control, labels_on, open_lens, position_of, sheet, words

EXAMPLES = [example for group in example_groups().values() for example in group]


def comparison(app):
    app.settle()
    return app.window.lenses.lens_result.result


def texts(app):
    return labels_on(sheet(app).plots[0])


def click_tile(app, index):
    board = sheet(app).plots[0]
    viewport = board.view_box.viewport
    pixels = np.mgrid[: viewport.width : 15, : viewport.height : 15].reshape(2, -1).T
    inside = [pixel for pixel in pixels if tile_at(Hit(board, pixel), comparison(app)) == index]
    middle = position_of(board, viewport.from_pixels(np.mean(inside, axis=0)))
    QTest.mouseClick(app.window.drawer.view.viewport(), LEFT, PLAIN, middle)
    app.settle()


def test_each_plot_has_its_own_numbers_and_a_click_adopts_it(app):
    app.show([(3, 3), (3.5, 3), (1, 1)], [1, 1, -1])
    open_lens(app, "compare")
    app.type_into(control(app, "c").field, "1/8, inf")
    assert texts(app) == [
        *("C = 0.125", "width 5.66, 2 support vectors, accuracy 100%"),
        *("hard margin", "width 2.83, 2 support vectors, accuracy 100%"),
    ]
    assert "3 training points; their baseline is 66.7%" in words(app)
    click_tile(app, 1)
    assert app.settings.hard_margin
    QTest.keyClick(app.window.drawer.view, Qt.Key.Key_Left)
    assert app.settings.upper_bound == 0.125
    app.undo()
    assert app.settings.hard_margin


def test_all_follow_a_drag_from_warm_starts_and_equal_cold_solves(app, monkeypatch):
    app.open(MOONS)
    open_lens(app, "compare", mode="gamma", gamma=(0.1, 0.3, 2, 3, 10, 30))
    starts = []
    monkeypatch.setattr(tiles, "train", lambda *given: starts.append(given[1:3]) or train(*given))
    app.press(app.dataset.x[0])
    app.move((0.5, 0.2))
    during = comparison(app)
    assert len(during.tiles) == 6
    for tile in during.tiles:
        cold = train(app.dataset, tile.solution.settings).subproblems[0].fit
        assert tile.solution.subproblems[0].fit.decision == pytest.approx(cold.decision, abs=1e-7)
        assert tile.picture.grid.viewport == during.tiles[0].picture.grid.viewport
    app.release((0.5, 0.2))
    assert len(starts) >= 6
    assert all(start.settings == settings for settings, start in starts)


def test_the_values_suit_the_points_and_stay_when_one_is_adopted(app):
    app.open(Project(replace(MOONS.dataset, x=MOONS.dataset.x * 100), MOONS.settings))
    open_lens(app, "compare", mode="gamma")
    titles = comparison(app).titles
    assert [settings["gamma"] for settings in comparison(app).settings] == [1e-5, 1e-4, 1e-3, 1e-2]
    click_tile(app, 3)
    assert (app.settings["gamma"], comparison(app).titles) == (0.01, titles)


def test_pinned_settings_are_solved_on_the_present_points(app):
    app.open(MOONS)
    open_lens(app, "compare", mode="pins")
    assert "Pin these settings" in words(app)
    QTest.mouseClick(control(app, "pin"), LEFT)
    app.document.set("", kernel_name="linear")
    app.click((0, 0))
    assert comparison(app).titles == ["RBF (Gaussian) kernel, γ = 1", "Linear kernel"]
    assert all(tile.solution.dataset is app.dataset for tile in comparison(app).tiles)


def test_held_out_points_score_it_and_a_plot_with_no_model_says_so(app):
    app.open(Project(split(MOONS.dataset, 0.25, 0)))
    open_lens(app, "compare", c=(1, np.inf))
    assert "held-out points" in words(app)
    assert "no model: not separable" in texts(app)


@pytest.mark.parametrize("text", ["1 2 3 4 5 6 7", "0", "-1", "a"])
def test_bad_values_are_refused_and_the_old_ones_stay(app, text):
    open_lens(app, "compare", c=(1, 2))
    app.type_into(control(app, "c").field, text)
    assert comparison(app).titles == ["C = 1", "C = 2"]


@pytest.mark.parametrize("example", EXAMPLES[-7:], ids=lambda example: example.title)
def test_every_task_and_view_has_a_comparison(app, example):
    app.open(example.load())
    for mode in CompareLens.modes:
        open_lens(app, "compare", mode=mode)
        assert len(comparison(app).tiles) == len(comparison(app).settings)
        assert any("support vector" in text for text in texts(app))


def test_a_figures_caption_leaves_out_what_is_compared():
    captions = [CompareLens(mode).caption(MOONS.settings) for mode in CompareLens.modes]
    assert captions == ["RBF (Gaussian) kernel, γ = 1", "RBF (Gaussian) kernel, C = 1", "γ = 1, C = 1", ""]
