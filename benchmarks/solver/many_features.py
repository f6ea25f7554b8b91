"""Cold training with many features and classes, against the faster of the two peers."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from statistics import geometric_mean

from benchmarks.cases import many_features
from benchmarks.solver.peers import Peers
from benchmarks.solver.training import MAX_CAP_LENGTH
from benchmarks.timing import Race, heading, timed_solve
from solver.svm.training import load_compiled_code, train


def table() -> Iterator[list[str]]:
    load_compiled_code()
    yield from heading("Data", "Rows × features", "C", "Ours / peer, ms")
    ratios = []
    with closing(Peers()) as peers:
        for case in many_features():
            ours, status = timed_solve(partial(train, case.dataset, case.settings))
            race = Race(ours, peers.fit_seconds(case.dataset, case.settings, MAX_CAP_LENGTH), status)
            ratios.append(race.ratio)
            rows, features = case.dataset.x.shape
            yield [case.data, f"{rows:,} × {features:,}", f"{case.settings['c']:g}", str(race)]
    yield ["Geometric mean", "", "", f"{geometric_mean(ratios):.1f}×"]
