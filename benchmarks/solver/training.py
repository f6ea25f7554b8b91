"""Cold training on generated shapes, against the faster of scikit-learn's and scikit-learn-intelex's `SVC`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from statistics import geometric_mean

from benchmarks.cases import PENALTIES, Case, generated
from benchmarks.solver.peers import LIBRARIES, Peers
from benchmarks.timing import Race, heading, timed_solve
from solver.svm.fit import Status
from solver.svm.training import load_compiled_code, train

# A peer is stopped, and counted as having taken that long, after these seconds; or later, to settle who wins.
USUAL_CAP = 6.0
MAX_CAP_LENGTH = 60.0


def table() -> Iterator[list[str]]:
    return compared(generated(), target=2.0)


def compared(cases: Iterable[Case], target: float) -> Iterator[list[str]]:
    """The times, their geometric means, and the cases whose ratio is under the target."""
    load_compiled_code()
    races: list[tuple[Case, Race]] = []
    # The caps that were hit. A peer will hit them with more of the same points too.
    stopped: dict[tuple[str, str, float], float] = {}
    yield from heading("Data", "Points", "Kernel", *(f"C = {c:,}: ours / peer, ms" for c in PENALTIES))
    with closing(Peers()) as peers:
        for (data, count, kernel), row in groupby(cases, lambda case: (case.data, len(case.dataset), case.kernel)):
            for case in row:
                ours, status = timed_solve(partial(train, case.dataset, case.settings))
                cap = min(max(USUAL_CAP, 1.1 * target * ours), MAX_CAP_LENGTH)
                key = (data, kernel, case.settings["c"])
                theirs = cap if stopped.get(key, 0) >= cap else peers.fit_seconds(case.dataset, case.settings, cap)
                stopped[key] = cap * (theirs == cap)
                races.append((case, Race(ours, theirs, status, theirs == cap)))
            yield [data, f"{count:,}", kernel, *(str(race) for _, race in races[-len(PENALTIES) :])]

    yield []
    yield from heading(f"Against {' and '.join(LIBRARIES)}", "Geometric mean")
    yield ["All cases", f"{geometric_mean(race.ratio for _, race in races):.1f}×"]
    for c in PENALTIES:
        yield [f"C = {c:,}", f"{geometric_mean(race.ratio for case, race in races if case.settings['c'] == c):.1f}×"]
    yield []
    yield from heading(f"Under {target:g}×, or not optimal", "Ours / peer, ms")
    missed = [[str(case), str(race)] for case, race in races if race.ratio < target or race.status != Status.OPTIMAL]
    yield from missed or [["None", ""]]
