"""(dataset, settings, warm start, monitor) → Solution: one machine, or one for each pair of classes."""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver.arrays import EPSILON, Floats, Rows, largest
from solver.data.dataset import Dataset
from solver.errors import CancelledError
from solver.kernels.functions import Gaussian, Polynomial, Radial
from solver.kernels.gram import MAX_STORED_VALUES, Gram
from solver.kernels.radial import MANY_COLUMNS
from solver.monitor import Monitor
from solver.qp.sweeps import load_sweeps
from solver.qp.working_set import SMALL
from solver.rows import picked
from solver.svm.certificate import SWAMPED, Space
from solver.svm.fit import Fit, PairSolution, Status, Subproblem
from solver.svm.model import Model
from solver.svm.settings import Settings
from solver.svm.solution import Solution

# ‖φ(x)‖ must be within this factor of 1, or products of kernel values leave the range of float64.
EXTREME_LENGTH = 1e60
# With this many classes, each kernel value is wanted often enough to be worth storing.
MANY_CLASSES = 5
RANKED = list(Status)


def train(
    dataset: Dataset, settings: Settings, previous: Solution | None = None, monitor: Monitor | None = None
) -> Solution:
    """`previous` only saves time, except for an indefinite kernel, whose answer depends on the start."""
    started = time.perf_counter()
    monitor = monitor or Monitor()
    kind = settings.kind
    if "nu" in kind.parameters and kind.nu > kind.largest_nu(dataset) * (1 + 2 * EPSILON):
        return Solution(dataset, settings, Status.INFEASIBLE)
    x = settings.inputs(dataset)
    if previous and (previous.settings.kernel_name, previous.settings.kind_name) != (settings.kernel_name, kind.name):
        previous = None  # another kernel's α is a worse start than none
    is_same_machine = previous and (previous.settings.kernel, previous.settings.kind) == (settings.kernel, kind)

    def solved(pair: Subproblem) -> PairSolution:
        before = previous.of_classes(pair.negative, pair.positive) if previous else None
        if before and is_same_machine and _are_same(before.pair, pair):
            return before
        space = Space(np.zeros(x.shape[1]), shared.subset(dataset.rows_of(pair.ids))) if shared else None
        return train_pair(pair, settings, before, monitor, space)

    try:
        shared = None if previous else _shared_gram(dataset, settings, x, monitor)
        pairs = [solved(pair) for pair in pairs_of(dataset, settings, x)]
        solution = build_solution(dataset, settings, x, pairs, monitor, shared)
    except CancelledError:
        return Solution(dataset, settings, Status.CANCELLED)
    return replace(solution, seconds=time.perf_counter() - started)


def _shared_gram(dataset: Dataset, settings: Settings, x: Rows, monitor: Monitor) -> Gram | None:
    """K of all the points, if storing it once is quicker than computing its parts for each pair of classes."""
    if x.shape[1] < MANY_COLUMNS or len(dataset) ** 2 > MAX_STORED_VALUES or not isinstance(settings.kernel, Radial):
        return None
    if not settings.kind.has_classes or len(dataset.trained_labels) < MANY_CLASSES:
        return None
    # Stored class by class, a pair's values lie together.
    order = dataset.labels.argsort(kind="stable")
    return Gram.of(settings.kernel, picked(x, order)).stored(monitor).subset(order.argsort())


def pairs_of(dataset: Dataset, settings: Settings, x: Rows) -> Iterator[Subproblem]:
    """`x` is the dataset in the model's units."""
    return settings.kind.pairs(dataset, x, settings.class_limits(dataset))


def space_of(pair: Subproblem, settings: Settings) -> Space:
    return settings.kind.space(pair, settings.kernel)


def train_pair(
    pair: Subproblem, settings: Settings, before: PairSolution | None, monitor: Monitor, space: Space | None = None
) -> PairSolution:
    """C comes from the pair's limits, and the rest from the settings."""
    space = space or space_of(pair, settings)
    if not is_in_range(space.gram.lengths):
        return PairSolution(pair, Status.ILL_CONDITIONED, reason=SWAMPED)
    if len(pair.ids) <= SMALL:
        space = Space(space.origin, space.gram.stored(monitor))
    return settings.kind.train(pair, space, before, monitor)


def load_compiled_code() -> None:
    """The first solve compiles the inner loops, or loads them from the cache; this does so beforehand."""
    x = np.arange(64.0).reshape(32, 2)
    signs = np.tile([-1.0, 1.0], 16)
    train(Dataset.of_signs(x, signs), Settings("rbf", c=10))  # large enough to leave free variables
    monitor = Monitor()
    kernel = Gaussian()
    Gram.of(kernel, np.zeros((1200, 2))).times(np.ones(1200), monitor)
    stored = Gram.of(kernel, np.eye(MANY_COLUMNS)).stored(monitor).subset(np.arange(MANY_COLUMNS))
    stored.dense(monitor)
    stored.times(stored.signs, monitor)
    Polynomial().matrix(x, x)
    load_sweeps()


def is_in_range(lengths: Floats) -> bool:
    longest = largest(lengths)
    return bool(longest == 0 or 1 / EXTREME_LENGTH <= longest <= EXTREME_LENGTH)


def build_solution(
    dataset: Dataset,
    settings: Settings,
    x: Rows,
    pairs: list[PairSolution],
    monitor: Monitor,
    shared: Gram | None = None,
) -> Solution:
    """With the worst of the pairs' statuses, and the model and its predictions if every pair has a machine."""
    status = max((solved.status for solved in pairs), key=RANKED.index, default=Status.TOO_FEW_CLASSES)
    kind = settings.kind
    fits = [solved.fit for solved in pairs if solved.fit]
    if not fits or len(fits) < len(pairs):
        return Solution(dataset, settings, status, tuple(pairs))

    def values(pair: Subproblem, fit: Fit) -> Floats:
        if len(pair.ids) == len(dataset):
            return fit.decision
        own = dataset.rows_of(pair.ids)
        found = np.zeros(len(dataset))
        if shared:
            found[dataset.rows_of(fit.machine.ids)] = fit.machine.coefficients
            found = shared.times(found, monitor) + fit.machine.bias
        else:
            others = np.delete(np.arange(len(dataset)), own)
            found[others] = fit.machine.values(picked(x, others), monitor)
        found = fit.machine.settle_ties(found)
        found[own] = fit.decision
        return found

    machines = tuple(fit.machine for fit in fits)
    model = Model(
        kind,
        kind.outcome_names(dataset),
        settings.model_features(dataset),
        dataset.outcome_name,
        dataset.has_names,
        settings.model_scaling,
        machines,
        settings.vocabulary,
        tuple(settings.class_limits(dataset).tolist()) if kind.has_classes else (settings.alpha_limit,),
    )
    predictions = kind.predictions(machines, map(values, (solved.pair for solved in pairs), fits))
    return Solution(dataset, settings, status, tuple(pairs), model, predictions)


def _are_same(one: Subproblem, other: Subproblem) -> bool:
    names = "ids", "signs", "limits", "places", "targets"
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in names)
