"""Peak memory, and the longest wait for a cancellation, on the largest solves. Each runs in a new process."""

import multiprocessing
import sys
import time
from collections.abc import Iterator

from benchmarks.cases import clouds, shape
from benchmarks.timing import heading
from solver.monitor import Monitor
from solver.svm.fit import Role
from solver.svm.settings import Settings
from solver.svm.training import load_compiled_code, train

CASES = {
    "moons, 100,000 points, RBF": lambda: (shape("moons", 100_000), Settings("rbf")),
    "clouds in 10 features, 20,000 points, narrow RBF, C = 10": lambda: (clouds(20_000, 10), Settings.of("rbf", c=10)),
    "clouds in 5 features, 5,000 points, RBF, C = 10": lambda: (clouds(5000, 5), Settings.of("rbf", c=10)),
}


class Stopwatch(Monitor):
    """Notes the longest time between two chances to cancel."""

    def __init__(self) -> None:
        super().__init__()
        self.longest = 0.0
        self._last = time.perf_counter()

    def check(self) -> None:
        now = time.perf_counter()
        self.longest = max(self.longest, now - self._last)
        self._last = now


def _measure(name: str) -> list[str]:
    import resource

    load_compiled_code()
    dataset, settings = CASES[name]()
    stopwatch = Stopwatch()
    solution = train(dataset, settings, monitor=stopwatch)
    stopwatch.check()
    fit = solution.subproblems[0].fit
    assert fit is not None
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    outcome = f"{(fit.roles == Role.MARGIN).sum():,}", str(solution.status), f"{fit.gap:.0e}"
    return [name, *outcome, f"{solution.seconds:.1f}", f"{megabytes:,.0f}", f"{1000 * stopwatch.longest:.0f}"]


def table() -> Iterator[list[str]]:
    yield from heading("Case", "Free points", "Status", "Gap", "Time, s", "Peak memory, MB", "Longest wait, ms")
    for name in CASES if sys.platform != "win32" else ():
        with multiprocessing.get_context("forkserver").Pool(1) as pool:
            yield pool.apply(_measure, (name,))
