"""The rough boundary that stands in during a long solve."""

import numpy as np
import pytest

from core.plot.rough import rough_picture, sample_sizes
from core.project import Project, View
from solver.data.dataset import Dataset
from solver.data.generators import GENERATORS
from solver.monitor import Monitor
from solver.svm.settings import Settings
from tests.support.driver import colour_mask, wait_until
from tests.support.lenses import labels_on

MOONS = Project(GENERATORS["moons"].make(5000, 0.2, 0))


@pytest.fixture
def waiting(app, gate):
    gate.opened.set()
    app.open(MOONS)
    gate.opened.clear()
    app.document.set("", kernel_name="rbf")
    wait_until(lambda: app.window.rough.rough and app.window.rough.rough.sample_size == 1200)


def test_it_is_marked_has_no_numbers_and_gives_way_to_the_solution(app, gate, waiting):
    assert colour_mask(app.image(settle=False), app.theme.lens, 30).sum() > 300
    texts = labels_on(app.canvas.plot)
    assert texts == ["rough, from 1,200 of 5,000 points"]
    boundary = max(app.window.rough.rough.picture.centre_lines, key=len)
    gate.opened.set()
    among_the_points = boundary[(np.abs(boundary - (0.5, 0.25)) < (1, 0.5)).all(axis=1)]
    assert np.abs(app.fit.machine.values(among_the_points, Monitor())).max() < 1
    assert app.window.rough.rough is None
    app.image()
    assert "f = 0" in labels_on(app.canvas.plot)


@pytest.mark.parametrize("ending", ["cancel", "undo", "hide", "open"])
def test_it_goes_with_its_reason(app, waiting, ending):
    {
        "cancel": app.window.live.cancel,
        "undo": app.document.undo,
        "hide": lambda: app.document.set_view(hides_answer=True),
        "open": lambda: app.document.open(Project(), app.document.origin),
    }[ending]()
    assert app.window.rough.rough is None


@pytest.mark.parametrize("svm_type", ["c-svc", "nu-svc", "svr", "one-class"])
def test_every_task_has_one(svm_type):
    project = Project(MOONS.dataset, Settings("rbf")).with_type(svm_type)
    assert sample_sizes(project) == [300, 1200]
    assert rough_picture(project, 300, (400, 300), Monitor()).picture.centre_lines


def test_a_rare_class_and_a_chosen_pair_are_in_the_sample():
    labels = np.repeat([0, 1, 2], [2, 1500, 1500])
    x = np.random.default_rng(0).normal(size=(len(labels), 2)) + 8 * labels[:, None]
    dataset = Dataset(x, labels, np.arange(1, len(x) + 1), ("a", "b", "c"), ("x", "y"))
    rough = rough_picture(Project(dataset, Settings(), View(pair=(0, 1))), 300, (400, 300), Monitor())
    assert (rough.total, len(rough.picture.centre_lines)) == (1502, 1)
