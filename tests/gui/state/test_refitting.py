"""The scaling and an automatic γ let go of a stray value that has been removed."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from core.project import Project
from formats.examples import example_groups
from solver.svm.settings import Settings
from tests.support.export_cases import blobs, project_of

IRIS = example_groups()["Data sets"][0].load().dataset


def with_stray_value(dataset, scaling, **settings):
    return project_of(dataset.with_moved(np.array([3]), (1,), np.array([[-999.0]])), "rbf", scaling, **settings)


def is_fitted(project):
    return project.settings == project.settings.fitted_to(project.dataset)


@pytest.mark.parametrize(("scaling", "said"), [("standard", "the scaling"), ("minmax", "the scaling"), ("none", "γ")])
def test_deleting_a_stray_row_refits_in_the_same_step(app, scaling, said):
    project = with_stray_value(IRIS, scaling)
    app.open(project)
    app.window.interaction.select(np.array([4]))
    app.key(Qt.Key.Key_Delete)
    app.settle()
    assert is_fitted(app.document.project)
    assert app.window.live.solution.accuracy(held_out=False) > 0.96
    assert f"Refitted {said}" in app.window.status.message.text()
    app.undo()
    assert (len(app.dataset), app.settings) == (150, project.settings)


def test_erasing_it_refits_when_the_stroke_ends(app):
    app.open(with_stray_value(blobs(), "standard"))
    xy = app.dataset.x[3]
    app.key(Qt.Key.Key_E)
    app.press(xy)
    assert not is_fitted(app.document.project)
    app.release(xy)
    assert is_fitted(app.document.project)
    assert (len(app.dataset), len(app.document.history.past)) == (59, 1)


def test_correcting_it_refits_but_typing_it_does_not(app):
    app.open(with_stray_value(blobs(), "standard"))
    points = app.window.details.table.points
    cell = points.index(3, [column.feature for column in points.columns].index(1))
    points.setData(cell, "0.5")
    assert is_fitted(app.document.project)
    fitted = app.settings
    points.setData(cell, "-999")
    assert app.settings == fitted


def test_a_chosen_gamma_stays(app):
    app.open(with_stray_value(IRIS, "standard", gamma=3.0, gamma_is_auto=False))
    app.window.editor.delete(np.array([3]))
    assert is_fitted(app.document.project)
    assert app.settings["gamma"] == 3


@pytest.mark.parametrize("rows", [[5], range(59), range(60)])
def test_an_ordinary_deletion_or_one_that_leaves_no_spread_changes_no_setting(app, rows):
    drawn_by_hand = Project(blobs(), Settings.of("rbf", gamma=9.0))
    for project in (project_of(blobs(), "rbf", "standard"), drawn_by_hand):
        app.open(project)
        app.window.editor.delete(np.array(rows))
        assert app.settings == project.settings
