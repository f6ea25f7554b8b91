"""The paths that wide problems take: mirrored panels, threads, and SMO with no factor."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from solver import threads
from solver.data.dataset import Dataset
from solver.errors import CancelledError
from solver.kernels.functions import Gaussian
from solver.kernels.gram import expand, symmetric_matrix
from solver.monitor import Monitor
from solver.qp import block
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train

SETTINGS = Settings.of("rbf", gamma=1 / 40, c=10)


def clouds(count, classes):
    rng = np.random.default_rng(0)
    labels = np.arange(count) % classes
    x = rng.normal(size=(count, 40)) + 0.3 * rng.normal(size=(classes, 40))[labels]
    features = tuple(f"x{k}" for k in range(40))
    return Dataset(x, labels, np.arange(1, count + 1), tuple(map(str, range(classes))), features)


@pytest.mark.parametrize("as_rows", [np.asarray, csr_array])
@pytest.mark.parametrize("count", [100, 512, 1300])
def test_panels_and_parts_give_every_value(count, as_rows):
    x = clouds(count, 2).x
    kernel = Gaussian({"gamma": 0.02})
    expected = np.exp(-0.02 * cdist(x, x, "sqeuclidean"))
    assert np.abs(symmetric_matrix(kernel, as_rows(x), Monitor()) - expected).max() < 1e-14
    assert expand(kernel, as_rows(x), as_rows(x), x[:, 0], Monitor()) == pytest.approx(expected @ x[:, 0], abs=1e-11)


def test_no_digit_depends_on_the_number_of_cores(monkeypatch):
    def alphas(cores):
        monkeypatch.setattr(threads.os, "process_cpu_count", lambda: cores)
        return [solved.fit.alpha.tolist() for solved in train(clouds(1800, 3), SETTINGS).subproblems]

    assert alphas(1) == alphas(4)


def test_smo_alone_reaches_the_optimum_that_the_factor_does(monkeypatch):
    dataset = clouds(1600, 2)
    narrow = SETTINGS.with_gamma(0.08)
    sizes = []
    extend = block.extend
    monkeypatch.setattr(block, "extend", lambda **given: sizes.append(len(given["candidates"])) or extend(**given))
    quick = train(dataset, narrow)
    assert quick.status is Status.OPTIMAL
    assert max(sizes, default=0) <= block.MANY_FREE
    monkeypatch.setattr(block, "MANY_FREE", 10**6)
    factored = train(dataset, narrow)
    assert max(sizes) > 500
    assert quick.subproblems[0].fit.alpha == pytest.approx(factored.subproblems[0].fit.alpha, abs=1e-9)


def test_votes_that_are_left_out_change_no_prediction():
    points = clouds(400, 6)
    dataset = replace(points, x=points.x[:, :3].copy(), features=points.features[:3])
    solution = train(dataset, Settings("rbf"))
    assert 0.2 < solution.accuracy(held_out=False) < 0.9
    assert solution.predictions.tolist() == solution.model.predict(dataset.x, Monitor()).tolist()


def test_a_cancelled_part_ends_all_the_threads(monkeypatch):
    monkeypatch.setattr(threads.os, "process_cpu_count", lambda: 4)
    before = set(threading.enumerate())
    monitor = Monitor()

    def work(item):
        assert threads.thread_count() == 1
        if item == 3:
            monitor.cancel()
        monitor.check()

    with pytest.raises(CancelledError):
        threads.map_on_threads(work, range(100), limit=4)
    assert set(threading.enumerate()) <= before


def test_threads_ignore_the_overflows_that_their_caller_does(monkeypatch):
    monkeypatch.setattr(threads.os, "process_cpu_count", lambda: 2)
    with np.errstate(over="ignore"):
        assert threads.map_on_threads(np.exp, [0.0, 1000.0], limit=2) == [1, np.inf]
