"""The calls leave the caller's process as it was, and outlast whatever befalls their child."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import svmlab
from svmlab import _process
from tests.support.paths import ROOT

CALLER = """
import os, sys
before = list(sys.path), dict(os.environ)
import svmlab
assert "numpy" not in sys.modules
import solver
result = svmlab.fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
result.save("figure.png")
window = svmlab.show([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
window.close()
assert (list(sys.path), dict(os.environ)) == before
loaded = {name.partition(".")[0] for name in sys.modules}
assert loaded.isdisjoint(["PySide6", "numba", "scipy", "sklearn", "pandas", "cli", "core", "formats", "gui"])
print(solver.OWNER, *window.result().predict([[9, 9]]))
"""


def test_a_caller_with_modules_of_our_names_is_left_alone():
    for name in ("solver", "main", "cli", "core", "gui", "formats"):
        Path(f"{name}.py").write_text("OWNER = 'caller'")
    Path("script.py").write_text(CALLER)
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path.cwd()), str(ROOT)])
    command = [sys.executable, "-W", "error", "script.py"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("caller 1\n", "")


def test_the_caller_s_data_is_unchanged(clouds):
    x, y = clouds
    x[0, 0] = np.inf
    frame = pd.DataFrame(x, columns=[*"abc"]).assign(y=y)
    repeated = sparse.coo_array(([1.0, 2.0, 3.0], ([1, 0, 1], [0, 0, 0])))
    copies = x.copy(), frame.copy()
    svmlab.fit(x, y, scale="standard").predict(x)
    svmlab.fit(frame, "y")
    assert svmlab.fit(repeated, [0, 1], C=np.inf).b == pytest.approx(-3)
    assert np.array_equal(x, copies[0])
    assert frame.equals(copies[1])
    assert (repeated.data.tolist(), x.flags.writeable) == ([1, 2, 3], True)


def test_threads_each_get_their_own_answer(clouds):
    penalties = [0.01 * k for k in range(1, 9)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda c: svmlab.fit(*clouds, C=c).alpha.max(), penalties)) == penalties


def test_an_interrupt_stops_the_solve_and_earlier_results_still_serve(clouds, monkeypatch):
    x, y = clouds
    earlier = svmlab.fit(x, y)
    expected = earlier.predict(x)
    child = _process._workers[os.getpid()]._child

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(child, "_reply_to", interrupt)
    with pytest.raises(KeyboardInterrupt):
        svmlab.fit(x, y, C=5)
    assert child.ended.is_set()
    assert earlier.predict(x).tolist() == expected.tolist()


def test_a_child_that_dies_says_why(monkeypatch):
    Path("broken.py").write_text("raise SystemExit('no room')")
    monkeypatch.setattr(_process, "_SCRIPT", Path("broken.py"))
    with pytest.raises(RuntimeError, match=r"status 1\.\s+no room"):
        svmlab.show(np.zeros((100_000, 2)), np.zeros(100_000))


def test_the_worker_ends_with_its_caller():
    """A caller that is killed runs no clean-up, but its end of the pipe closes."""
    child = _process.Child("worker")
    child._input.close()
    assert child.ended.wait(120)
