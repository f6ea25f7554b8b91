"""`svmlab.show` opens the window, and its handle gives the work back."""

import pickle
import sys
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.svm import SVC

import svmlab
from cli.python.opening import open_problem
from cli.python.window import Link, origin_of
from formats.examples import first_example
from gui.app.application import open_window
from svmlab._calls import _problem
from tests.support.driver import Driver, wait_until

X = np.array([[3.0, 3], [4, 3], [1, 1]])
Y = np.array([1, 1, -1])


def test_the_handle_serves_while_the_window_is_open_and_after(show):
    window = show(X, Y, model=SVC(kernel="linear", C=100).fit(X, Y))
    assert repr(window.comparison) == "0 of the SVC's 3 predictions differ from the exact ones."
    assert not window.wait(0.01)
    for is_open in (True, False):
        assert window.is_open == is_open
        points = window.points()
        assert (points.X.tolist(), points.y.tolist(), points.rows.tolist()) == (X.tolist(), Y.tolist(), [0, 1, 2])
        assert window.result().alpha == pytest.approx([0.25, 0, 0.25])
        window.close()


def test_a_frame_comes_back_as_a_frame(show):
    frame = pd.DataFrame({"a": [1.5, None, 2, 7, 3], "b": [4.5, 1, 2, 2, 0], "c": ["u", "v", None, "u", "v"]})
    points = show(frame, [True, False, True, None, False]).points()
    pd.testing.assert_frame_equal(points.X, frame.drop(3).reset_index(drop=True))
    assert (points.y.tolist(), points.rows.tolist()) == ([True, False, True, False], [0, 1, 2, 4])


def test_sparse_rows_come_back_sparse(show):
    x = sparse.random_array((20, 500), density=0.05, rng=0)
    points = show(x, np.linspace(0, 1, 20), task="regress").points()
    assert (x != points.X).nnz == 0
    assert points.y.tolist() == np.linspace(0, 1, 20).tolist()


def test_bad_input_is_raised_in_the_caller():
    with pytest.raises(svmlab.InputError, match="C must be positive"):
        svmlab.show(X, Y, C=0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_an_error(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(svmlab.InputError, match=r"no display|system libraries"):
        svmlab.show(X, Y)


@pytest.fixture
def linked(qapp):
    """The window's side in this process, where it can be edited, and a handle on it."""
    problem, labels = _problem(X, Y, None, None, {"C": np.inf})
    state = open_problem(problem, solves=False)
    window = open_window(qapp, (state.opened.project, origin_of(state)))
    channel = Mock()
    Link(window, channel, state)

    def ask(request):
        channel.send.reset_mock()
        channel.listen.call_args.args[0]((1, pickle.dumps(request)))
        wait_until(lambda: channel.send.called)
        return channel.send.call_args.args[1]

    app = Driver(window)
    app.settle()
    yield app, svmlab.Window(Mock(ask=ask), labels, None, None)
    window.close_without_asking()
    window.deleteLater()


def test_edits_come_back(linked):
    app, handle = linked
    app.click(2, 1.5)
    app.document.change("Delete", dataset=app.document.project.dataset.without(np.array([1])))
    points = handle.points()
    assert points.X[-1] == pytest.approx([2, 1.5], abs=0.05)
    assert (points.y.tolist(), points.rows.tolist()) == ([1, -1, 1], [0, 2, -1])
    result = handle.result()
    assert (result.support.tolist(), result.predict(points.X).tolist()) == ([1, 2], [1, -1, 1])


def test_a_renamed_class_comes_back_by_its_name(linked):
    app, handle = linked
    app.document.edit("Rename", app.document.project.with_classes(["-1", "cat"]))
    assert handle.points().y.tolist() == ["cat", "cat", -1]


def test_points_from_elsewhere_are_none_of_the_caller_s_rows(linked):
    app, handle = linked
    app.window.opening.open_example(first_example())
    assert set(handle.points().rows) == {-1}
