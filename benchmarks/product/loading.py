"""Opening a CSV file of two features in the window, up to its first linear solution."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.product.window import opened_window, wait_until
from solver.data.generators import GENERATORS


def table() -> Iterator[list[str]]:
    yield ["Rows", "Points loaded, s", "Solved and drawn, s", "Longest stall, ms"]
    yield ["---"] * 4
    with opened_window() as window, tempfile.TemporaryDirectory() as folder:
        for count in (10_000, 100_000, 1_000_000):
            dataset = GENERATORS["moons"].make(count, 0.25, seed=7)
            path = Path(folder, f"{count}.csv")
            np.savetxt(
                path, np.column_stack([dataset.coordinates, dataset.labels]), "%g", ",", header="a,b,y", comments=""
            )
            started = time.perf_counter()
            window.opening.open(path, ask=False)
            stall = wait_until(lambda: not window.tasks.running)
            loaded = time.perf_counter() - started
            stall = max(
                stall,
                wait_until(lambda: window.live.solution and window.canvas.painted_solution is window.live.solution),
            )
            solved = time.perf_counter() - started
            stall = max(stall, wait_until(lambda: window.picture.is_at_rest))
            yield [f"{count:,}", f"{loaded:.2f}", f"{solved:.2f}", f"{1000 * stall:.0f}"]
