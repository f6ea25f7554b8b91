"""What is done in the window of `svmlab.show` reaches its handle. Here that window is in the test's process."""

import pickle
from unittest.mock import Mock

import numpy as np
import pytest

import svmlab
from cli.python.opening import open_problem
from cli.python.window import Link, origin_of
from formats.examples import first_example
from formats.native.lessons import shipped_lessons
from svmlab._calls import _problem
from svmlab._process import _stop_worker
from tests.support.driver import wait_until


@pytest.fixture
def handle(app):
    problem, labels = _problem([[3, 3], [4, 3], [1, 1]], [1, 1, -1], None, None, {"C": np.inf})
    state = open_problem(problem, solves=False)
    app.document.open(state.opened.project, origin_of(state))
    app.settle()
    channel = Mock()
    Link(app.window, channel, state)

    def ask(request):
        channel.send.reset_mock()
        channel.listen.call_args.args[0]((1, pickle.dumps(request)))
        wait_until(lambda: channel.send.called)
        return channel.send.call_args.args[1]

    yield svmlab.Window(Mock(ask=ask), labels, None, None)
    _stop_worker()  # or its listening thread would count as leaked


def test_edits_come_back(app, handle):
    app.click((2, 1.5))
    app.document.change("Delete", dataset=app.dataset.without(np.array([1])))
    points = handle.points()
    assert points.X[-1] == pytest.approx([2, 1.5], abs=0.05)
    assert (points.y.tolist(), points.rows.tolist()) == ([1, -1, 1], [0, 2, -1])
    result = handle.result()
    assert (result.support.tolist(), result.predict(points.X).tolist()) == ([1, 2], [1, -1, 1])


def test_a_renamed_class_comes_back_by_its_name(app, handle):
    app.document.edit("Rename", app.document.project.with_classes(["-1", "cat"]))
    assert handle.points().y.tolist() == ["cat", "cat", -1]


def test_a_lesson_does_not_stand_in_for_the_work(app, handle):
    app.window.opening.open(next(iter(shipped_lessons().values())))
    app.settle()
    assert app.document.is_scratch
    assert handle.points().rows.tolist() == [0, 1, 2]
    assert handle.result().alpha == pytest.approx([0.25, 0, 0.25])


def test_points_from_elsewhere_are_none_of_the_caller_s_rows(app, handle):
    app.window.opening.open_example(first_example())
    assert set(handle.points().rows) == {-1}


def test_an_empty_window_has_no_points_and_no_model(app, handle):
    app.window.opening.new()
    assert (handle.points().X.shape, handle.result().status) == ((0, 2), "too-few-classes")
