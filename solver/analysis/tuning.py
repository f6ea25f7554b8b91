"""Cross-validation over a grid. Each fold fits its own pipeline, and each (γ, fold) walks along one kernel matrix."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.analysis.grid import Cell, Plan, Search
from solver.analysis.roc import roc_of
from solver.arrays import Floats, Ints, Rows
from solver.data.copies import first_copies
from solver.data.dataset import Dataset
from solver.data.splits import fold_numbers
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.fit import Status, Subproblem, SubproblemSolution
from solver.svm.settings import Settings
from solver.svm.training import RANKED, centred_gram_of, is_in_range, train_subproblem
from solver.threads import PREFIX, thread_count

MAX_FOLDS = 100


class _Fold(NamedTuple):
    """`points` has the fold's own as held out, and `x` is all of them in the model's units."""

    points: Dataset
    settings: Settings
    x: Rows


class _Outcome(NamedTuple):
    """For the points that a fold left out.

    `values` has each machine's f, by its classes, where a ROC curve is wanted.
    """

    status: Status
    predictions: np.ndarray | None = None
    values: Mapping[tuple[int, int], Floats] = {}


def why_no_tuning(dataset: Dataset, settings: Settings, folds: int) -> str:
    """Why these points and settings cannot be tuned, or ""."""
    svm_type = settings.svm_type
    dataset = settings.with_skipped_held_out(dataset)
    labels = _labels_of_distinct(dataset)
    which = "training point" if len(labels) == (~dataset.held_out).sum() else "distinct training point"
    if not svm_type.measures:
        return f"Tuning needs labels to score on, and {svm_type.title.lower()} has none."
    if reason := settings.why_undefined(dataset):
        return reason
    if not 2 <= folds <= MAX_FOLDS:
        return f"The number of folds must be from 2 to {MAX_FOLDS}."
    if not svm_type.has_classes:
        return f"{folds} folds need at least {folds} {which}s." if len(labels) < folds else ""
    if len(dataset.trained_labels) < 2:
        return svm_type.needs
    size, label = min((int((labels == label).sum()), label) for label in dataset.trained_labels)
    if size >= folds:
        return ""
    advice = f"Add points, or use {size} folds." if size > 1 else "Add points to it."
    return (
        f"The class “{dataset.classes[label]}” has only {size} {which}{'s' if size > 1 else ''}, "
        f"but each of the {folds} folds needs one. {advice}"
    )


@lru_cache(1)
def _labels_of_distinct(dataset: Dataset) -> Ints:
    """Of the training points, with copies counted once. The lens asks for them many times a second."""
    points = dataset.training
    return np.asarray(points.labels[np.unique(first_copies(points))])


def searches(dataset: Dataset, settings: Settings, so_far: Search, monitor: Monitor) -> Iterator[Search]:
    """The search after each further value of γ. Held-out points play no part."""
    plan = so_far.plan
    points = settings.with_skipped_held_out(dataset).training
    if reason := why_no_tuning(dataset, settings, plan.folds):
        raise InputError(reason)
    numbers = fold_numbers(points, plan.folds, plan.seed, settings.svm_type.has_classes)
    folds = [_fold(replace(points, held_out=numbers == number), settings, monitor) for number in np.unique(numbers)]
    own_monitor = Monitor(monitor)
    with ThreadPoolExecutor(thread_count(), PREFIX) as threads:
        try:
            while not so_far.is_finished:
                plan = so_far.plan
                monitor.share = len(so_far.cells) / plan.size
                rows = {row: columns for row in range(plan.rows) if (columns := _missing(so_far, row))}
                pending = {
                    row: [threads.submit(_walk, fold, plan, row, columns, own_monitor) for fold in folds]
                    for row, columns in rows.items()
                }
                for row, columns in rows.items():
                    outcomes = [future.result() for future in pending.pop(row)]
                    cells = {
                        (row, column): _best_cell(so_far, folds, [each[column] for each in outcomes])
                        for column in columns
                    }
                    so_far = replace(so_far, cells={**so_far.cells, **cells}).grown()
                    yield so_far
        finally:
            own_monitor.cancel()


def _missing(search: Search, row: int) -> list[int]:
    """The columns still to do, from the simplest model on."""
    columns = [column for column in range(len(search.plan.values)) if (row, column) not in search.cells]
    return columns[::-1] if search.plan.parameter == "nu" else columns


def _fold(points: Dataset, settings: Settings, monitor: Monitor) -> _Fold:
    monitor.check()
    own = settings.fitted_to(points)
    return _Fold(points, own, own.inputs(points))


def _walk(fold: _Fold, plan: Plan, row: int, columns: list[int], monitor: Monitor) -> dict[int, list[_Outcome]]:
    """For each column, its outcome under each way of weighing the classes."""
    monitor.check()
    weighings = (False, True) if plan.tries_balanced else (fold.settings.balanced,)
    left_out = fold.x[np.flatnonzero(fold.points.held_out)]
    outcomes: dict[int, list[_Outcome]] = {column: [] for column in columns}
    for is_balanced in weighings:
        steps = [
            Search(plan).settings_at((row, column), replace(fold.settings, balanced=is_balanced)) for column in columns
        ]
        subproblems = list(steps[0].svm_type.subproblems(fold.points, fold.x, steps[0].row_factors(fold.points)))
        share = 1 / (plan.size * plan.folds * len(weighings) * max(len(subproblems), 1))
        ladders = [list(_ladder(subproblem, steps, fold.points, monitor, share)) for subproblem in subproblems]
        for step, column in enumerate(columns):
            solved = [ladder[step] for ladder in ladders]
            outcomes[column].append(_outcome(solved, steps[step], left_out, plan, monitor))
    return outcomes


def _ladder(
    subproblem: Subproblem, steps: list[Settings], points: Dataset, monitor: Monitor, share: float
) -> Iterator[SubproblemSolution]:
    """The subproblem's upper bounds are its factors on C. `share` is each solve's, of the whole search."""
    centred = centred_gram_of(subproblem, steps[0])
    solved = None
    if is_in_range(centred.gram.lengths):
        centred = centred._replace(gram=centred.gram.stored(monitor))
    for settings in steps:
        # An indefinite kernel's answer depends on the start, and must be the one that a click on its cell gives.
        start = solved if settings.kernel.is_psd else None
        bounded = replace(subproblem, upper_bounds=settings.upper_bound * subproblem.upper_bounds)
        if settings.svm_type.is_feasible(points):
            solved = train_subproblem(bounded, settings, start, monitor, centred)
        else:
            solved = SubproblemSolution(bounded, Status.INFEASIBLE)
        monitor.advance(share)
        yield solved


def _outcome(solved: list[SubproblemSolution], settings: Settings, x: Rows, plan: Plan, monitor: Monitor) -> _Outcome:
    status = max((each.status for each in solved), key=RANKED.index, default=Status.TOO_FEW_CLASSES)
    machines = [each.fit.machine for each in solved if each.fit]
    # A fold has its own scaling, which may take a point to where φ has no value.
    if not settings.kernel.is_defined(x).all():
        return _Outcome(Status.UNDEFINED)
    if not machines or len(machines) < len(solved):
        return _Outcome(status)
    values = {(each.negative, each.positive): each.values_with_ties(x, monitor) for each in machines}
    wants_roc = settings.svm_type.has_classes and (len(machines) == 1 or plan.measure == "auc")
    return _Outcome(status, settings.svm_type.predictions(machines, values.values()), values if wants_roc else {})


def _best_cell(search: Search, folds: list[_Fold], by_fold: list[list[_Outcome]]) -> Cell:
    """Of the ways of weighing the classes, the better. A tie goes to the weights as they were."""
    cells = [_cell(folds, outcomes) for outcomes in zip(*by_fold, strict=True)]
    return max([cells[0], *(replace(cell, is_balanced=True) for cell in cells[1:])], key=search.merit)


def _cell(folds: list[_Fold], outcomes: Sequence[_Outcome]) -> Cell:
    status = max((each.status for each in outcomes), key=RANKED.index)
    predictions = [each.predictions for each in outcomes if each.predictions is not None]
    if len(predictions) < len(folds):
        return Cell({}, status)
    truth = np.concatenate([fold.points.outcomes[fold.points.held_out] for fold in folds])
    scores = folds[0].settings.svm_type.scores(truth, np.concatenate(predictions), truth)
    rocs = []
    for pair in set.intersection(*(set(each.values) for each in outcomes)):
        values = np.concatenate([each.values[pair] for each in outcomes])
        in_pair = np.isin(truth, pair)
        rocs.append(roc_of(values[in_pair], truth[in_pair] == pair[1]))
    if rocs:
        scores["auc"] = statistics.fmean(roc.area for roc in rocs)
    return Cell(scores, status, rocs[0] if len(rocs) == 1 else None)
