"""The warm solve after a free support vector of noisy moons has moved, against the faster peer's refit."""

import statistics
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from benchmarks.cases import PENALTIES, kernels, shape
from benchmarks.solver.peers import Peers
from benchmarks.solver.training import USUAL_CAP
from benchmarks.timing import Race, heading
from solver.data.dataset import Dataset
from solver.svm.fit import Role, Status
from solver.svm.settings import Settings
from solver.svm.training import RANKED, load_compiled_code, train

MOVES = 15
# About three pixels.
STEP = 0.015


def dragged(dataset: Dataset, settings: Settings) -> tuple[float, Status]:
    """The median over small moves, each of another free support vector, and the worst status."""
    solutions = [train(dataset, settings)]
    rng = np.random.default_rng(0)
    for _ in range(MOVES):
        fit = solutions[-1].subproblems[0].fit
        assert fit is not None
        row = rng.choice(np.flatnonzero(fit.roles == Role.MARGIN), 1)
        angle = rng.uniform(0, 2 * np.pi)
        dataset = dataset.with_moved(
            row, (0, 1), dataset.coordinates[row] + STEP * np.array([np.cos(angle), np.sin(angle)])
        )
        solutions.append(train(dataset, settings, solutions[-1]))
    seconds = statistics.median(solution.seconds for solution in solutions[1:])
    return seconds, max((solution.status for solution in solutions), key=RANKED.index)


def table() -> Iterator[list[str]]:
    load_compiled_code()
    races = []
    yield from heading("Points", "Kernel", *(f"C = {c:,}: ours / peer, ms" for c in PENALTIES))
    with closing(Peers()) as peers:
        for dataset in (shape("moons", count) for count in (2000, 20_000)):
            for name, plain in kernels().items():
                for settings in map(plain.with_penalty, PENALTIES):
                    ours, status = dragged(dataset, settings)
                    theirs = peers.fit_seconds(dataset, settings, USUAL_CAP)
                    races.append(Race(ours, theirs, status, theirs == USUAL_CAP))
                yield [f"{len(dataset):,}", name, *map(str, races[-len(PENALTIES) :])]
    means = (statistics.geometric_mean(race.ratio for race in part) for part in (races, races[::2], races[1::2]))
    overall, *by_penalty = (f"{mean:,.0f}×" for mean in means)
    yield [f"Geometric mean: {overall}", "", *by_penalty]
