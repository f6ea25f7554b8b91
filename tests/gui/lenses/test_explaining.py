"""The probe, and leaving a point out."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.project import Project
from gui.panels.table.columns import WRONG_WHEN_LEFT_OUT, filters_for
from gui.plot.items import Curve
from solver.data.splits import split
from solver.monitor import Monitor
from solver.svm.settings import Settings
from tests.support.driver import LEFT, PLAIN
from tests.support.lenses import MOONS, control, labels_on, open_lens, position_of, sheet, words
from tests.support.mixed_table import mixed_project

THREE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
HARD = Settings(hard_margin=True)


def select(app, point_id):
    app.window.interaction.select(np.array([point_id]))
    app.settle()
    return app.window.lenses.lens_result.result


def test_the_probe_is_dropped_dragged_and_nudged_and_never_trained_on(app):
    app.show(*THREE, HARD)
    open_lens(app, "probe")
    app.click((-2, 3))
    assert "The probe at (−2, 3): f = −1.5 → −1." in words(app)
    by_vector, by_feature = map(labels_on, sheet(app).plots)
    assert by_vector[1:] == ["#1", "1/4 × 3 = 3/4", "#3", "−1/4 × 1 = −1/4", "b", "−2", "f", "−3/2"]
    assert by_feature[1:] == ["x₂", "3/2", "x₁", "−1", "b", "−2", "f", "−3/2"]
    app.image()
    lines = [item for item in app.canvas.plot.drawing.items_of("lens") if isinstance(item, Curve)]
    assert [line.opts["pen"].widthF() for line in lines] == [1.5, 4]
    app.drag((-2, 3), (3, 2))
    assert "(3, 2): f = 0.5 → +1." in words(app)
    QTest.keyClick(app.window.drawer.view, Qt.Key.Key_Up)
    assert app.window.lenses.lens.at[1] > 2
    assert (len(app.dataset), app.document.is_modified) == (3, False)


def test_a_point_is_still_dragged_and_a_bar_selects_its_support_vector(app):
    app.show(*THREE, HARD)
    open_lens(app, "probe")
    app.drag((1, 1), (1, 0))
    assert "Point #3, of class −1: f = −1 → −1." in words(app)
    plot = sheet(app).plots[0]
    QTest.mouseClick(app.window.drawer.view.viewport(), LEFT, PLAIN, position_of(plot, (30, -1)))
    assert app.selection == [1]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("task", ["classify", "regress", "novelty"])
def test_a_held_out_row_is_explained_by_terms_that_add_up_to_its_f(app, task, kernel):
    project = mixed_project(task, kernel_name=kernel)
    app.open(project.with_held_out(split(project.dataset, 0.3, 0)))
    open_lens(app, "probe")
    row = int(np.flatnonzero(app.dataset.held_out)[0])
    found = select(app, app.dataset.ids[row])
    solution = app.window.live.solution
    values = solution.model.decision_function(app.dataset.x[[row]], Monitor())
    wanted = dict(zip(solution.model.machines, values, strict=True))[found.machine][0]
    assert [found.value, found.terms.sum() + found.machine.b] == pytest.approx([wanted] * 2, abs=1e-7)
    assert "held out" in words(app)
    assert any("Row 0." in label for label in labels_on(sheet(app).plots[0]))
    assert found.winner == (solution.predictions[row] if task == "classify" else None)
    if kernel == "linear":
        assert len(found.shares.values) == len(app.dataset.features)
        assert found.shares.values.sum() + found.shares.base == pytest.approx(wanted, abs=1e-7)
        assert task == "novelty" or any(" = " in label for label in labels_on(sheet(app).plots[1]))


@pytest.mark.parametrize("lens", ["probe", "leave-out"])
def test_names_stay_text(app, lens):
    names = np.array([f"$<b>{row}\\" for row in range(60)], object)
    app.open(replace(MOONS, dataset=replace(MOONS.dataset, names=names, classes=("$a", "b\\$"))))
    open_lens(app, lens)
    select(app, 1)
    assert "#1 $<b>0\\" in words(app)


def test_the_ghost_is_the_boundary_without_the_selected_point(app):
    app.show(*THREE, HARD)
    open_lens(app, "leave-out")
    assert "Leave-one-out errors 1 33.3% Their bound: support vectors 2 66.7%" in words(app)
    select(app, 1)
    assert "f there goes from 1 to 0.538, and the model rightly predicts +1" in words(app)
    assert app.has_colour((3.5, 0.5), app.theme.lens)
    select(app, 2)
    assert "nothing moves" in words(app)
    assert not app.has_colour((3.5, 0.5), app.theme.lens)
    select(app, 3)
    assert "there is no model of its class" in words(app)


def test_the_filter_opens_the_lens_lists_its_errors_and_goes_with_it(app):
    app.open(MOONS)
    details = app.window.details
    app.choose(details.filter, list(filters_for(MOONS)).index(WRONG_WHEN_LEFT_OUT))
    app.settle()
    wrong_ids = app.window.lenses.lens_result.result.errors.wrong_ids
    assert 0 < len(wrong_ids) < 20
    assert details.table.points.ids.tolist() == wrong_ids.tolist()
    app.window.lenses.open(None)
    assert (len(details.table.points.ids), details.filter.currentIndex()) == (60, 0)


def test_a_stopped_count_shows_no_final_number_and_goes_on(app):
    app.open(Project(MOONS.dataset))
    open_lens(app, "leave-out", is_stopped=True)
    assert "Leave-one-out errors ≥ 6" in words(app)
    assert "Stopped: 0 of" in words(app)
    control(app, "is_stopped").click()
    assert "≥" not in words(app)
