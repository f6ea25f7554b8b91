"""How work is timed, and how the times are shown."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from solver.svm.fit import Status
from solver.svm.solution import Solution


def median_seconds(work: Callable[[], object], patience: float = 0.3) -> float:
    """Of 15 runs, or as many as start within `patience` seconds."""
    times: list[float] = []
    while len(times) < 15 and sum(times) < patience:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f}"


@dataclass(frozen=True)
class Race:
    """Our seconds and a peer's. `status` is ours, and `was_stopped` says that the peer would have taken longer."""

    ours: float
    theirs: float
    status: Status = Status.OPTIMAL
    was_stopped: bool = False

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    def __str__(self) -> str:
        times = f"{milliseconds(self.ours)} / {'> ' if self.was_stopped else ''}{milliseconds(self.theirs)}"
        return f"{times} = {self.ratio:,.1f}×" + (f" ({self.status})" if self.status is not Status.OPTIMAL else "")


def timed_solve(solve: Callable[[], Solution]) -> tuple[float, Status]:
    statuses: list[Status] = []
    return median_seconds(lambda: statuses.append(solve().status)), statuses[-1]


def heading(*titles: str) -> Iterator[list[str]]:
    yield list(titles)
    yield ["---"] * len(titles)
