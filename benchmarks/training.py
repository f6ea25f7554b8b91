"""Cold training on noisy moons, against scikit-learn's SVC (LIBSVM) at its default tolerance."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

from solver.generators import GENERATORS
from solver.settings import Settings
from solver.training import load_compiled_code, train

KERNELS = {
    "linear": Settings(),
    "cubic": Settings("poly"),
    "RBF γ = 1": Settings("rbf"),
    "RBF γ = 20": Settings("rbf", gamma=20),
}
# LIBSVM needs minutes for these.
TOO_SLOW = {(20_000, "linear", 1000), (20_000, "cubic", 1000)}


def median_milliseconds(work: Callable[[], object]) -> float:
    """Of five runs, or as many as start within two seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2000:
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def table() -> Iterator[list[str]]:
    from sklearn.svm import SVC

    load_compiled_code()
    yield ["Points", "Kernel", "C = 1: ours / SVC, ms", "C = 1000: ours / SVC, ms"]
    yield ["---"] * 4
    for count in (200, 2000, 20_000):
        dataset = GENERATORS["moons"].make(count, 0.25, seed=7)
        for name, settings in KERNELS.items():
            cells = []
            for c in (1, 1000):
                ours = partial(train, dataset, settings.with_penalty(c))
                svc = SVC(C=c, kernel=settings.kernel_name, gamma=settings.gamma, coef0=1)
                peer = partial(svc.fit, dataset.x, dataset.labels)
                theirs = "not run" if (count, name, c) in TOO_SLOW else f"{median_milliseconds(peer):,.1f}"
                status = ours().status
                cells.append(f"{median_milliseconds(ours):,.1f} / {theirs}" + f" ({status})" * (status != "optimal"))
            yield [f"{count:,}", name, *cells]
