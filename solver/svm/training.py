"""Trains an SVM: (dataset, settings, warm start, monitor) → Solution.

More than two classes are trained one against one. Each pair of classes is a Subproblem, which the SVM type writes as
the QP, solves and certifies. What results, for each, is a machine: a DecisionFunction.
"""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver.arrays import Floats, Mask, Rows, largest
from solver.data.dataset import Dataset
from solver.errors import CancelledError
from solver.kernels.functions import Gaussian, Polynomial, Radial
from solver.kernels.gram import MAX_STORED_VALUES, Gram
from solver.kernels.radial import MANY_COLUMNS
from solver.monitor import Monitor
from solver.qp.sweeps import load_sweeps
from solver.qp.working_set import SMALL
from solver.rows import picked
from solver.svm.certificate import SWAMPED, CentredGram
from solver.svm.fit import Fit, Status, Subproblem, SubproblemSolution
from solver.svm.model import Model
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.threads import map_on_threads

# ‖φ(x)‖ must be within this factor of 1, or products of kernel values leave the range of float64.
EXTREME_LENGTH = 1e60
# With this many classes, each kernel value is wanted often enough to be worth storing.
MANY_CLASSES = 5
# With this many columns, a kernel value costs several times as much to compute as to store and read.
DEAR_COLUMNS = 32
# Of the matrices of all the pairs that are solved at the same time. Each may be held three times over.
MAX_VALUES_AT_ONCE = 34_000_000
RANKED = list(Status)


def train(
    dataset: Dataset, settings: Settings, previous: Solution | None = None, monitor: Monitor | None = None
) -> Solution:
    """Train on the points that are not held out.

    `previous` only saves time, except for an indefinite kernel, whose answer depends on the start.
    """
    started = time.perf_counter()
    monitor = monitor or Monitor()
    svm_type = settings.svm_type
    trained = settings.with_skipped_held_out(dataset)
    if not svm_type.is_feasible(trained):
        return Solution(dataset, settings, Status.INFEASIBLE)
    if settings.why_undefined(dataset):
        return Solution(dataset, settings, Status.UNDEFINED)
    x = settings.inputs(dataset)
    if previous and not _is_useful_start(previous.settings, settings):
        previous = None
    may_be_unchanged = previous and _pose_the_same_problem(previous.settings, settings)

    def solved(subproblem: Subproblem) -> SubproblemSolution:
        before = previous.of_classes(subproblem.negative, subproblem.positive) if previous else None
        if before and may_be_unchanged and _are_same(before.subproblem, subproblem):
            return before
        centred = CentredGram(np.zeros(x.shape[1]), shared.subset(dataset.rows_of(subproblem.ids))) if shared else None
        return train_subproblem(subproblem, settings, before, monitor, centred)

    try:
        shared = None if previous else _shared_gram(dataset, settings, x, monitor)
        subproblems = list(subproblems_of(trained, settings, x))
        solutions = map_on_threads(solved, subproblems, _threads_for(subproblems))
        solution = build_solution(dataset, settings, x, solutions, monitor, shared)
    except CancelledError:
        return Solution(dataset, settings, Status.CANCELLED)
    return replace(solution, seconds=time.perf_counter() - started)


def _threads_for(subproblems: list[Subproblem]) -> int:
    """Small pairs keep the interpreter busy, and large ones the memory. Those share their kernel values out instead."""
    size = max((len(subproblem.ids) for subproblem in subproblems), default=0)
    return MAX_VALUES_AT_ONCE // size**2 if size > SMALL else 1


def _is_useful_start(earlier: Settings, settings: Settings) -> bool:
    """Another kernel's α is a worse start than none."""
    names = "kernel_name", "feature_map", "svm_type_name"
    return all(getattr(earlier, name) == getattr(settings, name) for name in names)


def _pose_the_same_problem(one: Settings, other: Settings) -> bool:
    return one.kernel == other.kernel and one.svm_type == other.svm_type and one.intercept == other.intercept


def _shared_gram(dataset: Dataset, settings: Settings, x: Rows, monitor: Monitor) -> Gram | None:
    """K of all the points, if storing it once is quicker than computing its parts for each pair of classes."""
    if x.shape[1] < MANY_COLUMNS or len(dataset) ** 2 > MAX_STORED_VALUES or not isinstance(settings.kernel, Radial):
        return None
    enough_classes = 3 if x.shape[1] >= DEAR_COLUMNS else MANY_CLASSES
    if not settings.svm_type.has_classes or len(dataset.trained_labels) < enough_classes:
        return None
    # Stored class by class, a pair's values lie together.
    order = dataset.labels.argsort(kind="stable")
    return Gram.of(settings.kernel, picked(x, order)).stored(monitor).subset(order.argsort())


def subproblems_of(dataset: Dataset, settings: Settings, x: Rows) -> Iterator[Subproblem]:
    """Each machine's points. `x` is the dataset in the model's units."""
    return settings.svm_type.subproblems(dataset, x, settings.upper_bound * settings.row_factors(dataset))


def centred_gram_of(subproblem: Subproblem, settings: Settings) -> CentredGram:
    return settings.svm_type.centred_gram(subproblem, settings.kernel)


def train_subproblem(
    subproblem: Subproblem,
    settings: Settings,
    before: SubproblemSolution | None,
    monitor: Monitor,
    centred: CentredGram | None = None,
) -> SubproblemSolution:
    """C comes from the subproblem's upper bounds, and the rest from the settings."""
    centred = centred or centred_gram_of(subproblem, settings)
    if not is_in_range(centred.gram.lengths):
        return SubproblemSolution(subproblem, Status.ILL_CONDITIONED, reason=SWAMPED)
    if len(subproblem.ids) <= SMALL or _is_worth_storing(centred.gram, before):
        centred = CentredGram(centred.origin, centred.gram.stored(monitor))
    return settings.svm_type.train(subproblem, centred, before, monitor)


def _is_worth_storing(gram: Gram, before: SubproblemSolution | None) -> bool:
    """With many columns each value is dear. Storing computes half of them once; else a support vector's come thrice."""
    if gram.kept or gram.features is not None or gram.x.shape[1] < DEAR_COLUMNS:
        return False
    return before is None or before.fit is None or 6 * before.fit.support_count > len(gram.signs)


def load_compiled_code() -> None:
    """The first solve compiles the inner loops, or loads them from the cache; this does so beforehand."""
    x = np.arange(64.0).reshape(32, 2)
    signs = np.tile([-1.0, 1.0], 16)
    train(Dataset.of_signs(x, signs), Settings.of("rbf", c=10))  # large enough to leave free variables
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
    subproblems: list[SubproblemSolution],
    monitor: Monitor,
    shared: Gram | None = None,
) -> Solution:
    """Gather the solved subproblems. The worst status counts, and there is a model if each has a machine."""
    status = max((solved.status for solved in subproblems), key=RANKED.index, default=Status.TOO_FEW_CLASSES)
    svm_type = settings.svm_type
    fits = [solved.fit for solved in subproblems if solved.fit]
    solution = Solution(dataset, settings, status, tuple(subproblems))
    if not fits or len(fits) < len(subproblems):
        return solution
    held_out_values = []
    is_open = _has_open_vote(dataset, subproblems) if len(subproblems) > 1 else np.ones(len(dataset), np.bool_)
    has_held_out = dataset.held_out.any()

    def values(subproblem: Subproblem, fit: Fit) -> Floats:
        if len(subproblem.ids) == len(dataset):
            return fit.decision
        own = dataset.rows_of(subproblem.ids)
        found = np.zeros(len(dataset))
        if shared:
            found[dataset.rows_of(fit.machine.ids)] = fit.machine.coefficients
            found = shared.times(found, monitor) + fit.machine.bias
        else:
            is_wanted = is_open.copy()
            is_wanted[own] = False
            others = np.flatnonzero(is_wanted)
            found[others] = fit.machine.values(picked(x, others), monitor)
        found = fit.machine.zero_ties(found)
        found[own] = fit.decision
        if has_held_out:
            held_out_values.append(found[solution.held_out_rows(subproblem)])
        return found

    machines = tuple(fit.machine for fit in fits)
    trained = settings.with_skipped_held_out(dataset)
    features = settings.model_features(dataset)
    upper_bounds = settings.class_upper_bounds(trained).tolist() if svm_type.has_classes else [settings.upper_bound]
    model = Model(
        svm_type=svm_type,
        classes=svm_type.outcome_names(dataset),
        features=features,
        label_name=dataset.outcome_name,
        has_names=dataset.has_names,
        pipeline=settings.model_pipeline,
        machines=machines,
        upper_bounds=tuple(upper_bounds),
        name_title=dataset.name_title,
        feature_types={name: each for name, each in dataset.feature_types.items() if name in features},
    )
    if dataset.weights is not None and svm_type.takes_row_weights:
        model = replace(model, support_weights=dataset.weights[dataset.rows_of(model.support_ids)])
    predictions = svm_type.predictions(
        machines, map(values, (solved.subproblem for solved in subproblems), fits, strict=True)
    )
    return replace(solution, model=model, predictions=predictions, held_out_values=tuple(held_out_values))


def _has_open_vote(dataset: Dataset, subproblems: list[SubproblemSolution]) -> Mask:
    """The points whose vote needs other classes' machines. One that all its own machines get right has won already."""
    is_trained = np.zeros(len(dataset), np.bool_)
    has_lost = np.zeros(len(dataset), np.bool_)
    for solved in subproblems:
        assert solved.fit is not None
        own = dataset.rows_of(solved.subproblem.ids)
        is_trained[own] = True
        has_lost[own] |= (solved.fit.decision > 0) != (solved.subproblem.signs > 0)
    return has_lost | ~is_trained


def _are_same(one: Subproblem, other: Subproblem) -> bool:
    names = "ids", "signs", "upper_bounds", "row_hashes", "targets"
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in names)
