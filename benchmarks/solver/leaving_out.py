"""Exact leave-one-out, against what a cold solve for every point would take."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.timing import heading, median_seconds
from solver.analysis.leave_one_out import LeaveOneOut, leave_one_out
from solver.data.generators import GENERATORS
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.training import load_compiled_code, train


def table() -> Iterator[list[str]]:
    yield from heading("Points", "Kernel", "Support vectors", "Leave-one-out, s", "Points × one cold solve, s")
    load_compiled_code()
    for count in (2000, 20_000):
        dataset = GENERATORS["moons"].make(count, 0.25, seed=7)
        for kernel in ("linear", "rbf"):
            solution = train(dataset, Settings(kernel))
            cold = count * median_seconds(partial(train, dataset, Settings(kernel)), 3)
            started = time.perf_counter()
            for _ in leave_one_out(LeaveOneOut.begun(solution), Monitor()):
                pass
            seconds = time.perf_counter() - started
            yield [f"{count:,}", kernel, f"{len(solution.support_ids):,}", f"{seconds:.2g}", f"{cold:,.1f}"]
