from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt

from formats.examples import first_example
from gui.plot.figures.files import figure_export
from gui.plot.figures.options import Figure
from tests.support.lenses import MOONS, open_lens

TEN = [str(number) for number in range(1, 11)]


@pytest.fixture
def opening_example():
    return first_example()


def labels(app):
    app.image()
    return list(app.canvas.plot.drawing.labels)


def texts(app):
    return [line for label in labels(app) for line in label.lines]


def numbers(app):
    return [text for text in texts(app) if text.isdigit()]


def test_each_number_stands_nearest_its_own_point(app):
    assert numbers(app) == TEN
    for label in labels(app)[-10:]:
        distances = np.hypot(*(app.canvas.state().pixels - label.box.center().toTuple()).T)
        assert [str(app.dataset.ids[distances.argmin()])] == label.lines


@pytest.mark.parametrize("lens", [None, "line"])
def test_the_numbers_move_no_other_label_and_touch_none(app, lens):
    if lens:
        open_lens(app, lens, mode="projections")
    with_numbers = labels(app)
    app.key(Qt.Key.Key_I)
    without = labels(app)
    assert numbers(app) == []
    assert with_numbers[: len(without)] == without
    assert len(with_numbers) > len(without)
    for number in with_numbers[len(without) :]:
        assert not any(number.box.adjusted(-6, 0, 6, 0).intersects(other.box) for other in without)


def test_a_point_keeps_its_number_when_another_is_deleted(app):
    app.click((4, 4))
    app.key(Qt.Key.Key_Delete)
    assert numbers(app) == [number for number in TEN if number != "3"]


def test_points_in_one_place_share_a_label(app):
    app.show([(1, 1), (1, 1), (-2, 0)], [1, 1, -1])
    assert texts(app)[-2:] == ["1, 2", "3"]


def test_a_name_stands_for_the_number_and_only_once(app):
    names = np.array(["<b>Ann</b>", *[""] * 9], object)
    app.open(replace(app.document.project, dataset=replace(app.dataset, names=names)))
    assert numbers(app) == TEN[1:]
    assert texts(app).count("<b>Ann</b>") == 1
    app.click((5, 1))
    assert texts(app).count("<b>Ann</b>") == 1


def test_a_crowd_has_numbers_only_where_selected_or_zoomed_in(app):
    app.open(MOONS)
    assert numbers(app) == []
    row = int(app.dataset.x[:, 0].argmax())
    app.click(app.dataset.x[row])
    assert numbers(app) == [str(app.dataset.ids[row])]
    app.wheel(app.dataset.x[row], 7)
    assert len(numbers(app)) > 1


def test_a_worksheet_has_the_numbers_and_no_solution(app):
    project = replace(app.document.project, dataset=replace(app.dataset, ids=app.dataset.ids + 100))
    output = figure_export(".svg", Figure(points_only=True)).encode(Path("sheet.svg"), project, project.solve())
    svg = output.content.decode()
    assert all(f">{number}<" in svg for number in range(101, 111))
    assert "α" not in svg
