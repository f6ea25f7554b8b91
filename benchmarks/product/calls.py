"""`svmlab.fit` from Python: the first call, which starts the worker, and what later ones add to the solve."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import svmlab
from benchmarks.cases import clouds
from benchmarks.timing import heading

RUNS = 5
SIZES = (200, 2), (100_000, 2), (100_000, 20), (100_000, 100)
FIRST_CALL = """
import time, numpy
started = time.perf_counter()
import svmlab
svmlab.fit(numpy.random.default_rng(0).normal(size=(200, 2)), [0, 1] * 100, kernel="rbf")
print(time.perf_counter() - started)
"""


def _first_seconds() -> float:
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", FIRST_CALL]
    return float(subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment))


def _added_seconds(x: Any, y: Any) -> float:
    started = time.perf_counter()
    result = svmlab.fit(x, y, C=0.01)
    return time.perf_counter() - started - float(result.report["seconds"])


def table() -> Iterator[list[str]]:
    yield from heading("`svmlab.fit`, s", *(f"{count:,} × {features}" for count, features in SIZES))
    first = statistics.median(_first_seconds() for _ in range(RUNS))
    yield ["The first call, in all", f"{first:.2f}", *[""] * (len(SIZES) - 1)]
    arrays = [(points.coordinates, points.labels) for points in (clouds(*size) for size in SIZES)]
    frames = [(pd.DataFrame(x).add_prefix("c"), pd.Series(np.array(["no", "yes"])[y])) for x, y in arrays]
    for name, cases in (("arrays", arrays), ("a DataFrame, and words as labels", frames)):
        medians = [statistics.median(_added_seconds(x, y) for _ in range(RUNS)) for x, y in cases]
        yield [f"Later ones, beyond the solve: {name}", *(f"{seconds:.2f}" for seconds in medians)]
