"""Pins, and the other linear classifiers."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from core.pins import MAX_PINS
from formats.examples import example_groups
from formats.native.project_file import encode_project, read_project
from solver.svm.settings import Settings
from tests.support.driver import SHIFT
from tests.support.lenses import MOONS, labels_on

THREE = [(3, 3), (3.5, 3), (1, 1)], [1, 1, -1]
HARD = Settings(hard_margin=True)
EXAMPLES = [example for group in example_groups().values() for example in group]


def pin(app):
    app.settle()
    app.key(Qt.Key.Key_K)
    app.settle()


def ghosts(app):
    app.settle()
    return list(app.window.picture.frame.pins.values())


def outline(picture):
    """The box round all of its curves."""
    vertices = np.concatenate([line for lines in (picture.curves or picture.isolines).values() for line in lines])
    return np.concatenate([vertices.min(axis=0), vertices.max(axis=0)])


def texts(app):
    app.image()
    return labels_on(app.canvas.plot)


def test_a_pin_stays_through_edits_undo_scaling_and_zoom(app):
    app.show(*THREE, HARD)
    assert not app.window.layers.switches["pins"].isVisible()
    pin(app)
    app.drag((1, 1), (-2, -2))
    assert app.has_colour((1, 3), app.theme.muted)
    assert "pin 1" in texts(app)
    app.undo()
    app.document.change("", settings=app.settings.fitted_to(app.dataset, "standard").with_penalty(0.1))
    app.wheel((0, 0), -3)
    (ghost,) = ghosts(app)
    for level, total in ((-1, 2), (0, 4), (1, 6)):
        assert np.concatenate(ghost.curves[level]).sum(axis=1) == pytest.approx(total)
    assert "pin 1: hard margin, unscaled" in texts(app)
    app.key(Qt.Key.Key_K, SHIFT)
    assert ghosts(app) == []


def test_a_drag_does_not_trace_a_pin_again(app):
    app.open(MOONS)
    pin(app)
    (before,) = ghosts(app)
    app.drag(app.dataset.x[0], (0, 0))
    assert ghosts(app)[0] is before


def test_a_model_is_pinned_once_and_there_is_a_limit(app):
    said = []
    app.document.announced.connect(said.append)
    for c in (1, 1, 2, 3, 4, 5, 6):
        app.document.set("", c=c)
        pin(app)
    assert [each.settings["c"] for each in app.document.project.pins] == [1, 2, 3, 4, 5]
    assert "pinned already" in said[1]
    assert f"There can be {MAX_PINS} pins" in said[-1]


def test_a_hidden_answer_hides_the_pins_and_the_other_lines(app):
    pin(app)
    app.window.commands.baselines["logistic"].trigger()
    app.document.set_view(hides_answer=True)
    assert (ghosts(app), app.window.picture.frame.baselines) == ([], {})


@pytest.mark.parametrize("example", [EXAMPLES[0], *EXAMPLES[-7:]], ids=lambda example: example.title)
def test_a_saved_pin_is_drawn_as_it_was(app, tmp_path, example):
    app.open(example.load())
    pin(app)
    app.document.set("", kernel_name="laplacian")
    before = ghosts(app)
    project = app.document.project
    assert len(before) == (not project.shows_margin_view)
    (tmp_path / "a.svmlab").write_bytes(encode_project(project))
    app.open(read_project(tmp_path / "a.svmlab"))
    assert encode_project(app.document.project) == encode_project(project)
    for one, other in zip(before, ghosts(app), strict=True):
        assert list(one.curves) == list(other.curves)
        assert outline(other) == pytest.approx(outline(one), abs=2 * np.abs(one.grid.viewport.pixel).max())


def test_a_far_point_pulls_least_squares_but_not_the_svm(app):
    def crossings():
        app.settle()
        frame = app.window.picture.frame
        curves = {**frame.baselines, "svm": frame.picture.curves[0.0]}
        return {name: np.concatenate(lines)[:, 0].mean() for name, lines in curves.items()}

    app.show([(-2, 1), (-2, -1), (-1, 0), (2, 1), (2, -1), (1, 0), (2, 0), (-2, 0)], [-1, -1, -1, 1, 1, 1, 1, -1])
    assert not app.window.layers.switches["squares"].isVisible()
    for action in app.window.commands.baselines.values():
        action.trigger()
    assert crossings() == pytest.approx({"logistic": 0, "squares": 0, "svm": 0}, abs=1e-9)
    assert {"least squares", "logistic, C = 1"} <= set(texts(app))
    app.drag((2, 0), (4, 0))
    moved = crossings()
    assert moved["svm"] == pytest.approx(0, abs=1e-9)
    assert moved["squares"] == pytest.approx(0.25)  # the mean, as the classes are even
    assert 0.01 < moved["logistic"] < moved["squares"]
    app.document.set("", kernel_name="rbf")
    assert list(crossings()) == ["svm"]
