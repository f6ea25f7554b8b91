"""f on a 512 × 512 grid, for 2,000 points of noisy moons, against the faster peer's `decision_function`."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.cases import kernels, shape
from benchmarks.solver.peers import LIBRARIES, svc
from benchmarks.timing import Race, heading, median_seconds
from core.plot.charts import Plane, grid_points
from core.plot.field import Grid, sample_field
from core.plot.viewport import Viewport, bounds_around
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.training import train


def table() -> Iterator[list[str]]:
    dataset = shape("moons", 2000)
    x = dataset.coordinates
    grid = Grid.over(Viewport(bounds_around(x), 512, 512), 1, varies_with_y=True)
    plane = Plane(x, (0, 1), np.zeros(2), Settings().pipeline.scaling)
    xy = grid_points(grid.xs, grid.ys)
    yield from heading("Kernel", "Support vectors", "Ours / peer, ms")
    for name, settings in (kernels() | {"sigmoid": Settings.of("sigmoid", gamma=0.1)}).items():
        fit = train(dataset, settings).subproblems[0].fit
        assert fit is not None
        ours = median_seconds(partial(sample_field, plane, fit.machine, grid, x[fit.alpha > 0], Monitor()))
        peers = (svc(library, settings).fit(x, dataset.labels) for library in LIBRARIES)
        theirs = min(median_seconds(partial(peer.decision_function, xy)) for peer in peers)
        yield [name, f"{fit.support_count:,}", str(Race(ours, theirs))]
