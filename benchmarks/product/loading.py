"""Opening a CSV file in the window, up to its first linear solution."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.product.window import opened_window, wait_until
from benchmarks.timing import heading
from solver.data.generators import GENERATORS

CATEGORY_COLUMNS = 10
WORDS = np.array(["north", "south", "east", "west", "centre", "coast", "hills", "abroad"])


def table() -> Iterator[list[str]]:
    yield from heading("Rows", "Features", "Points loaded, s", "Solved and drawn, s", "Longest stall, ms")
    with opened_window() as window, tempfile.TemporaryDirectory() as folder:
        for title, write in (("2 numbers", write_numbers), (f"{CATEGORY_COLUMNS} categories", write_categories)):
            for count in (10_000, 100_000, 1_000_000):
                path = Path(folder, f"{count}.csv")
                write(path, count)
                started = time.perf_counter()
                window.opening.open(path, ask=False)
                stall = wait_until(lambda: not window.tasks.running)
                loaded = time.perf_counter() - started
                solved = "not waited for"
                if write is write_numbers or count < 1_000_000:
                    stall = max(
                        stall,
                        wait_until(
                            lambda: window.live.solution and window.canvas.painted_solution is window.live.solution
                        ),
                    )
                    solved = f"{time.perf_counter() - started:.2f}"
                    stall = max(stall, wait_until(lambda: window.picture.is_at_rest))
                yield [f"{count:,}", title, f"{loaded:.2f}", solved, f"{1000 * stall:.0f}"]


def write_numbers(path: Path, count: int) -> None:
    dataset = GENERATORS["moons"].make(count, 0.25, seed=7)
    np.savetxt(path, np.column_stack([dataset.coordinates, dataset.labels]), "%g", ",", header="a,b,y", comments="")


def write_categories(path: Path, count: int) -> None:
    rng = np.random.default_rng(7)
    codes = rng.integers(len(WORDS), size=(count, CATEGORY_COLUMNS))
    effects = rng.normal(size=(CATEGORY_COLUMNS, len(WORDS)))
    scores = effects[np.arange(CATEGORY_COLUMNS), codes].sum(axis=1) + rng.normal(size=count)
    labels = np.where(scores > np.median(scores), "yes", "no")
    header = ",".join([*(f"c{k}" for k in range(CATEGORY_COLUMNS)), "label"])
    np.savetxt(path, np.column_stack([WORDS[codes], labels]), "%s", ",", header=header, comments="")
