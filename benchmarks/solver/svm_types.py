"""The other types of SVM on noisy moons: a cold solve, and a warm one after a support vector has moved."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.cases import shape
from benchmarks.timing import heading, milliseconds, timed_solve
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import load_compiled_code, train

SVM_TYPES = {"ν-SVC, ν = 0.3": ("nu-svc", 0.3), "one-class, ν = 0.1": ("one-class", 0.1), "regression": ("svr", 0.1)}


def table() -> Iterator[list[str]]:
    load_compiled_code()
    yield from heading("Kind", "Points", "Linear: cold / warm, ms", "RBF: cold / warm, ms")
    for title, (svm_type, nu) in SVM_TYPES.items():
        for count in (2000, 20_000):
            dataset = shape("moons", count)
            cells = []
            if svm_type == "svr":
                noise = 0.2 * np.random.default_rng(0).normal(size=count)
                dataset = replace(dataset, targets=np.sin(2 * dataset.coordinates).sum(axis=1) + noise)
            for settings in (Settings.of(kernel, svm_type_name=svm_type, nu=nu) for kernel in ("linear", "rbf")):
                before = train(dataset, settings)
                row = dataset.rows_of(before.support_ids[:1])
                moved = dataset.with_moved(row, (0, 1), dataset.coordinates[row] + 0.01)
                runs = partial(train, dataset, settings), partial(train, moved, settings, before)
                notes = [
                    milliseconds(s) + (f" ({status})" if status != Status.OPTIMAL else "")
                    for s, status in map(timed_solve, runs)
                ]
                cells.append(" / ".join(notes))
            yield [title, f"{count:,}", *cells]
