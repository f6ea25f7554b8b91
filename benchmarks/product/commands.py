"""`fit` and `predict` as whole processes, on each format of data file that can be written without a spreadsheet."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.io import savemat

from benchmarks.cases import clouds
from benchmarks.timing import heading, median_seconds
from solver.arrays import Floats

MAIN = Path(__file__).parents[2] / "main.py"
SIZES = (200, 2), (100_000, 2), (10_000, 100)


def _libsvm(path: Path, rows: Floats) -> None:
    np.savetxt(path, np.roll(rows, 1, axis=1), " ".join(["%d", *(f"{k}:%g" for k in range(1, rows.shape[1]))]))


def _arff(path: Path, rows: Floats) -> None:
    attributes = "".join(f"@attribute a{k} numeric\n" for k in range(rows.shape[1] - 1))
    np.savetxt(path, rows, "%g", ",", header=f"@relation r\n{attributes}@attribute class {{0,1}}\n@data", comments="")


WRITERS: dict[str, Callable[[Path, Floats], None]] = {
    "CSV": lambda path, rows: np.savetxt(path, rows, "%g", ","),
    "Aligned text": lambda path, rows: np.savetxt(path, rows, "%12g"),
    "LIBSVM": _libsvm,
    "ARFF": _arff,
    "MAT": lambda path, rows: savemat(path, {"X": rows[:, :-1], "y": rows[:, -1]}),
}


def seconds_for(*arguments: object) -> float:
    command = [sys.executable, MAIN, *arguments]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    run = partial(subprocess.run, list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, check=True)
    return median_seconds(run, patience=1.5)


def table() -> Iterator[list[str]]:
    yield from heading("`fit` / `predict`, s", *(f"{count:,} × {features}" for count, features in SIZES))
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data.mat")
        model = Path(folder, "model.json")
        for name, write in WRITERS.items():
            cells = []
            for points in (clouds(*size) for size in SIZES):
                write(data, np.column_stack([points.coordinates, points.labels]))
                cells.append(f"{seconds_for('fit', data, '-o', model):.2f} / {seconds_for('predict', model, data):.2f}")
            yield [name, *cells]
