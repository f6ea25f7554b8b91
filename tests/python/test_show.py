"""`svmlab.show` opens the window, and its handle gives the work back."""

import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.svm import SVC

import svmlab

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
