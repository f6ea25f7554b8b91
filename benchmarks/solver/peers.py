"""Other solvers, timed in a child process so that a slow one can be stopped."""

import logging
import multiprocessing
import warnings
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from multiprocessing.pool import Pool
from typing import Any

from benchmarks.timing import median_seconds
from solver.data.dataset import Dataset
from solver.svm.settings import Settings

LIBRARIES = [name for name in ("sklearnex", "sklearn") if find_spec(name)]
# A quick peer is run several times, and must be given the time for that.
GRACE = 0.6


def svc(library: str, settings: Settings) -> Any:
    kernel = settings.kernel
    return import_module(f"{library}.svm").SVC(
        C=settings["c"], kernel=kernel.name, gamma=settings["gamma"], coef0=settings["coef0"]
    )


def _prepare() -> None:
    warnings.simplefilter("ignore")
    logging.disable()
    for library in LIBRARIES:
        svc(library, Settings()).fit([[0.0], [1.0]], [0, 1])


def _fit(library: str, dataset: Dataset, settings: Settings) -> float:
    return median_seconds(lambda: svc(library, settings).fit(dataset.x, dataset.labels))


class Peers:
    """Each `SVC` at its default tolerance, and with as many threads as it likes."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._context: Any = multiprocessing.get_context("spawn")
        if "forkserver" in multiprocessing.get_all_start_methods():
            # A new child then has nothing to import.
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([__name__, *(f"{library}.svm" for library in LIBRARIES)])

    def fit_seconds(self, dataset: Dataset, settings: Settings, cap: float) -> float:
        """Of the faster, or `cap` if both take longer. The second is stopped as soon as it cannot win."""
        for library in LIBRARIES:
            cap = self._within(cap, _fit, library, dataset, settings)
        return cap

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool = None

    def _within(self, seconds: float, timed: Callable[..., float], *arguments: object) -> float:
        if self._pool is None:
            self._pool = self._context.Pool(1)
            self._pool.apply(_prepare)
        try:
            return min(seconds, self._pool.apply_async(timed, arguments).get(seconds + GRACE))
        except multiprocessing.TimeoutError:
            self.close()
            return seconds
