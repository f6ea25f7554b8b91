"""The linear kernel on many points and on sparse text, against `LinearSVC(loss="hinge")` at its defaults."""

import warnings
from collections.abc import Iterator
from functools import partial

from benchmarks.cases import NOISES, clouds, shape, texts
from benchmarks.timing import Race, heading, median_seconds, timed_solve
from solver.svm.settings import Settings
from solver.svm.training import load_compiled_code, train


def table() -> Iterator[list[str]]:
    from sklearn.svm import LinearSVC

    load_compiled_code()
    datasets = [(name, shape(name, 100_000)) for name in NOISES]
    datasets += [(f"clouds in {features} features", clouds(100_000, features)) for features in (20, 100)]
    datasets += [("made-up texts", texts(count)) for count in (2000, 20_000)]
    yield from heading("Data", "Points", "C = 1: ours / LinearSVC, ms")
    for name, dataset in datasets:
        ours, status = timed_solve(partial(train, dataset, Settings()))
        with warnings.catch_warnings(action="ignore"):  # it often stops at its limit of 1,000 passes
            theirs = median_seconds(partial(LinearSVC(loss="hinge").fit, dataset.x, dataset.labels))
        yield [name, f"{len(dataset):,}", str(Race(ours, theirs, status))]
