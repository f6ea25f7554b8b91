"""(dataset, settings, warm start, monitor) → Solution, with one machine for each pair of classes."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from solver import problems
from solver.arrays import Floats, Rows
from solver.assessment import HOPELESS_ERROR, SWAMPED, assess
from solver.dataset import Dataset
from solver.errors import CancelledError
from solver.gram import Gram
from solver.model import Model, cast_votes, winners
from solver.monitor import Monitor
from solver.qp.solve import solve
from solver.qp.start import Start
from solver.rows import shifted
from solver.separability import coincidence, hulls_meet
from solver.settings import Settings
from solver.solution import Pair, PairSolution, Solution, Status
from solver.warm_start import carried_alpha

# ‖φ(x)‖ must be within this factor of 1, or products of kernel values leave the range of float64.
EXTREME_LENGTH = 1e60

OVERLAPPING = "The classes overlap, so no hard margin exists with this kernel."
COINCIDING = "One place has points of both classes, so no kernel can separate them."
TOO_THIN = "If a hard margin exists here, it is too thin for 64-bit arithmetic."
UNBOUNDED = "This kernel is indefinite on these points, so the hard margin has no solution."


def train(
    dataset: Dataset, settings: Settings, previous: Solution | None = None, monitor: Monitor | None = None
) -> Solution:
    """`previous` only saves time, except for an indefinite kernel, whose answer depends on the start."""
    started, monitor = time.perf_counter(), monitor or Monitor()
    if len(dataset.trained_labels) < 2:
        return Solution(dataset, settings, Status.TOO_FEW_CLASSES)
    x, solved = settings.inputs(dataset), []
    if previous and previous.settings.kernel_name != settings.kernel_name:
        previous = None  # another kernel's α is a worse start than none
    machine = settings.kernel, settings.intercept
    is_same_machine = previous and (previous.settings.kernel, previous.settings.intercept) == machine
    try:
        for pair in pairs_of(dataset, settings, x):
            before = previous.of_classes(pair.negative, pair.positive) if previous else None
            is_untouched = is_same_machine and before and _are_same(before.pair, pair)
            solved.append(before if before and is_untouched else train_pair(pair, settings, before, monitor))
        solution = assembled(dataset, settings, x, solved, monitor)
    except CancelledError:
        return Solution(dataset, settings, Status.CANCELLED)
    return replace(solution, seconds=time.perf_counter() - started)


def pairs_of(dataset: Dataset, settings: Settings, x: Rows) -> Iterator[Pair]:
    """`x` is the dataset in the model's units."""
    class_limits = settings.class_limits(dataset)
    for negative, positive in combinations(dataset.trained_labels, 2):
        rows = np.flatnonzero(~dataset.held_out & ((dataset.labels == negative) | (dataset.labels == positive)))
        labels = dataset.labels[rows]
        yield Pair(
            negative,
            positive,
            dataset.ids[rows],
            x[rows],
            np.where(labels == positive, 1.0, -1.0),
            class_limits[labels],
        )


def load_compiled_code() -> None:
    """The first solve compiles the inner loops, or loads them from the cache; this does so beforehand."""
    count = 32
    points = Dataset(np.arange(2.0 * count).reshape(count, 2), np.arange(count) % 2, np.arange(1, count + 1))
    train(points, Settings("rbf", c=10))  # large enough to leave free variables, so that every loop runs


def _are_same(one: Pair, other: Pair) -> bool:
    return all(
        np.array_equal(getattr(one, name), getattr(other, name)) for name in ("ids", "signs", "limits", "places")
    )


def assembled(dataset: Dataset, settings: Settings, x: Rows, pairs: list[PairSolution], monitor: Monitor) -> Solution:
    """With the worst of the pairs' statuses, and the model and its predictions if every pair has a machine."""
    solution = Solution(
        dataset, settings, max((solved.status for solved in pairs), key=list(Status).index), tuple(pairs)
    )
    fits = [solved.fit for solved in solution.pairs if solved.fit]
    if len(fits) < len(solution.pairs):
        return solution
    votes = np.zeros((len(dataset.classes), len(dataset)), np.int8)
    for fit in fits:
        machine, values = fit.machine, np.empty(len(dataset))
        is_own = ~dataset.held_out & ((dataset.labels == machine.negative) | (dataset.labels == machine.positive))
        values[is_own] = fit.decision
        if not is_own.all():
            values[~is_own] = machine.settle_ties(machine.values(x[np.flatnonzero(~is_own)], monitor))
        cast_votes(votes, machine, values)
    names = dataset.classes, settings.model_features(dataset), dataset.label_name, dataset.has_names
    limits = tuple(settings.class_limits(dataset).tolist())
    model = Model(
        *names,
        settings.model_scaling,
        tuple(fit.machine for fit in fits),
        settings.vocabulary,
        limits,
        settings.intercept,
    )
    return replace(solution, model=model, predictions=winners(votes))


def is_in_range(lengths: Floats) -> bool:
    longest = lengths.max()
    return bool(longest == 0 or 1 / EXTREME_LENGTH <= longest <= EXTREME_LENGTH)


def centred_gram(pair: Pair, settings: Settings) -> tuple[Floats, Gram]:
    """The origin that keeps the most digits without changing the answer, and the kernel matrix about it."""
    origin = np.zeros(pair.x.shape[1])
    if settings.kernel.is_linear and settings.intercept and isinstance(pair.x, np.ndarray):
        # The median is one of the coordinates, so subtracting it is mostly exact.
        origin = np.partition(pair.x, len(pair.x) // 2, axis=0)[len(pair.x) // 2]
    return origin, Gram.of(settings.kernel, shifted(pair.x, origin))


def train_pair(pair: Pair, settings: Settings, before: PairSolution | None, monitor: Monitor) -> PairSolution:
    """C comes from the pair's limits, and the rest from the settings."""
    kernel, (origin, gram) = settings.kernel, centred_gram(pair, settings)
    if not is_in_range(gram.lengths):
        return PairSolution(pair, Status.ILL_CONDITIONED, reason=SWAMPED)

    problem = problems.classification(gram, pair.signs, pair.limits, settings.intercept)
    start = carried_alpha(before, pair)
    if np.isfinite(pair.limits).all():
        result = solve(problem, monitor, start and replace(start, beta=start.beta * pair.signs))
        return assess(pair, problem, gram, origin, result.beta, result.product, monitor)

    if (witness := coincidence(pair)) is not None:
        return PairSolution(pair, Status.NOT_SEPARABLE, reason=COINCIDING, witness=witness)
    hulls = problems.nearest_hull_points(gram, pair.signs, settings.intercept)
    result = solve(hulls, monitor, start and _as_hull_weights(start, hulls.groups))
    squared_distance = float(result.beta @ result.product)
    if hulls.noise(result.beta) < HOPELESS_ERROR * squared_distance:
        stretch = pair.signs * len(hulls.totals) / squared_distance
        solved = assess(pair, problem, gram, origin, stretch * result.beta, stretch * result.product, monitor)
        if solved.fit:
            return solved
    if (witness := hulls_meet(kernel, pair, settings.intercept, monitor)) is not None:
        return PairSolution(pair, Status.NOT_SEPARABLE, reason=OVERLAPPING, witness=witness)
    return PairSolution(pair, Status.ILL_CONDITIONED, reason=TOO_THIN if kernel.is_definite else UNBOUNDED)


def _as_hull_weights(start: Start, groups: np.ndarray) -> Start:
    sums = np.bincount(groups, start.beta)
    return replace(start, beta=start.beta / np.where(sums > 0, sums, 1.0)[groups])
