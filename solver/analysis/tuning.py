"""Cross-validation over C × γ. Each fold fits its own scaling, and each (γ, fold) walks up C on one kernel matrix."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from solver.analysis.roc import Roc, roc_of
from solver.arrays import Floats, Ints, Rows
from solver.data.dataset import Dataset
from solver.data.targets import target_size
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.fit import Status, Subproblem, SubproblemSolution
from solver.svm.settings import Settings
from solver.svm.training import centred_gram_of, is_in_range, subproblems_of, train_subproblem

MAX_FOLDS = 100
# Each thread may hold a kernel matrix.
MAX_THREADS = 8
# Scores closer than this are a tie.
TIE = 1e-12

CellIndex = tuple[int, int]


@dataclass(frozen=True)
class Plan:
    """`cs` and `gammas` ascend. A kernel without γ has no `gammas`, and one row of cells."""

    cs: tuple[float, ...] = tuple(2.0**power for power in range(-5, 16, 2))
    gammas: tuple[float, ...] = tuple(2.0**power for power in range(-15, 4, 2))
    folds: int = 5
    seed: int = 0

    def in_units_of(self, dataset: Dataset) -> Self:
        """A regression's C is in the units of its targets."""
        return replace(self, cs=tuple(c * target_size(dataset) for c in self.cs))

    def suited_to(self, settings: Settings) -> Self:
        return self if "gamma" in settings.kernel.parameters else replace(self, gammas=())

    @property
    def rows(self) -> int:
        return max(1, len(self.gammas))

    def settings_at(self, cell_index: CellIndex, settings: Settings) -> Settings:
        """A cell's index is that of γ, then that of C."""
        chosen = settings.with_penalty(self.cs[cell_index[1]])
        return chosen.with_gamma(self.gammas[cell_index[0]]) if self.gammas else chosen


@dataclass(frozen=True)
class Cell:
    """`score` is over all points, each predicted by the fold that left it out; None if a fold has no model."""

    score: float | None
    status: Status
    roc: Roc | None = None


@dataclass(frozen=True)
class Search:
    """`measure` names the score, of which `direction` × score is better when higher."""

    plan: Plan
    measure: str
    direction: int
    cells: Mapping[CellIndex, Cell] = field(default_factory=dict)

    @property
    def is_finished(self) -> bool:
        return len(self.cells) == self.plan.rows * len(self.plan.cs)

    @property
    def best(self) -> CellIndex | None:
        """The best cell so far. A tie goes to the simpler model: the smaller C, and then the smaller γ."""
        merits = {
            cell_index: self.direction * cell.score for cell_index, cell in self.cells.items() if cell.score is not None
        }
        top = max(merits.values(), default=0.0)
        tied = (cell_index for cell_index, merit in merits.items() if merit >= top - TIE * abs(top))
        return min(tied, key=lambda cell_index: cell_index[::-1], default=None)


class _Fold(NamedTuple):
    """`subproblems` have the classes' weights as their upper bounds. `rows` and `x` are of the points left out."""

    settings: Settings
    subproblems: list[Subproblem]
    rows: Ints
    x: Rows


class _Outcome(NamedTuple):
    """For the points that a fold left out. `values` is its first machine's f."""

    status: Status
    predictions: np.ndarray | None = None
    values: Floats | None = None


def why_no_tuning(dataset: Dataset, settings: Settings, folds: int) -> str:
    """Why these points and settings cannot be tuned, or ""."""
    svm_type = settings.svm_type
    dataset = settings.with_skipped_held_out(dataset)
    labels = dataset.labels[~dataset.held_out]
    if "c" not in svm_type.parameters:
        return f"Tuning searches for C and γ. {svm_type.title} has no C: choose Classification or Regression."
    if not 2 <= folds <= MAX_FOLDS:
        return f"The number of folds must be from 2 to {MAX_FOLDS}."
    if not svm_type.has_classes:
        return f"{folds} folds need at least {folds} training points." if len(labels) < folds else ""
    if len(dataset.trained_labels) < 2:
        return svm_type.needs
    size, label = min((int((labels == label).sum()), label) for label in dataset.trained_labels)
    if size >= folds:
        return ""
    advice = f"Add points, or use {size} folds." if size > 1 else "Add points to it."
    return (
        f"The class “{dataset.classes[label]}” has only {size} training point{'s' if size > 1 else ''}, "
        f"but each of the {folds} folds needs one. {advice}"
    )


def fold_numbers(strata: Ints, folds: int, seed: int) -> Ints:
    """Each point's fold. Each stratum is shuffled and dealt round, carrying on from where the last one stopped."""
    order = np.random.default_rng(seed).permutation(len(strata))
    numbers = np.empty(len(strata), np.int64)
    numbers[order[np.argsort(strata[order], kind="stable")]] = np.arange(len(strata)) % folds
    return numbers


def empty_search(settings: Settings, plan: Plan) -> Search:
    return Search(plan.suited_to(settings), *settings.svm_type.tuned_by)


def searches(dataset: Dataset, settings: Settings, so_far: Search, monitor: Monitor) -> Iterator[Search]:
    """The search after each further value of γ. Held-out points play no part."""
    plan = so_far.plan
    points = settings.with_skipped_held_out(dataset).training
    if reason := why_no_tuning(dataset, settings, plan.folds):
        raise InputError(reason)
    strata = points.labels if settings.svm_type.has_classes else np.zeros_like(points.labels)
    numbers = fold_numbers(strata, plan.folds, plan.seed)
    folds = [_fold(replace(points, held_out=numbers == number), settings, monitor) for number in range(plan.folds)]
    own_monitor = Monitor(monitor)
    monitor.share = len(so_far.cells) / (plan.rows * len(plan.cs))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS), "svmlab-tuning") as threads:
        try:
            rows = [row for row in range(plan.rows) if (row, 0) not in so_far.cells]
            pending = {row: [threads.submit(_walk, fold, plan, row, own_monitor) for fold in folds] for row in rows}
            for row in rows:
                by_c = zip(*(future.result() for future in pending.pop(row)), strict=True)
                cells = {(row, k): _cell(points, so_far, folds, outcomes) for k, outcomes in enumerate(by_c)}
                so_far = replace(so_far, cells={**so_far.cells, **cells})
                yield so_far
        finally:
            own_monitor.cancel()


def _fold(points: Dataset, settings: Settings, monitor: Monitor) -> _Fold:
    monitor.check()
    own = settings.with_penalty(1).fitted_to(points)
    x = own.inputs(points)
    rows = np.flatnonzero(points.held_out)
    return _Fold(own, list(subproblems_of(points, own, x)), rows, x[rows])


def _walk(fold: _Fold, plan: Plan, row: int, monitor: Monitor) -> list[_Outcome]:
    monitor.check()
    settings = plan.settings_at((row, 0), fold.settings)
    share = 1 / (plan.rows * plan.folds * len(fold.subproblems) * len(plan.cs))
    ladders = [list(_ladder(subproblem, settings, plan.cs, monitor, share)) for subproblem in fold.subproblems]
    outcomes = []
    for solved in zip(*ladders, strict=True):
        status = max((each.status for each in solved), key=list(Status).index)
        machines = [each.fit.machine for each in solved if each.fit]
        if len(machines) < len(solved):
            outcomes.append(_Outcome(status))
            continue
        values = [machine.values_with_ties(fold.x, monitor) for machine in machines]
        outcomes.append(_Outcome(status, settings.svm_type.predictions(machines, values), values[0]))
    return outcomes


def _ladder(
    subproblem: Subproblem, settings: Settings, cs: tuple[float, ...], monitor: Monitor, share: float
) -> Iterator[SubproblemSolution]:
    """`share` is each solve's, of the whole search."""
    centred = centred_gram_of(subproblem, settings)
    solved = None
    if is_in_range(centred.gram.lengths):
        centred = centred._replace(gram=centred.gram.stored(monitor))
    for c in cs:
        # An indefinite kernel's answer depends on the start, and must be the one that a click on its cell gives.
        start = solved if settings.kernel.is_psd else None
        solved = train_subproblem(
            replace(subproblem, upper_bounds=c * subproblem.upper_bounds), settings, start, monitor, centred
        )
        monitor.advance(share)
        yield solved


def _cell(points: Dataset, search: Search, folds: list[_Fold], outcomes: tuple[_Outcome, ...]) -> Cell:
    status = max((each.status for each in outcomes), key=list(Status).index)
    svm_type = folds[0].settings.svm_type
    predictions = [each.predictions for each in outcomes if each.predictions is not None]
    if len(predictions) < len(folds):
        return Cell(None, status)
    truth = points.outcomes[np.concatenate([fold.rows for fold in folds])]
    score = svm_type.scores(truth, np.concatenate(predictions))[search.measure]
    if not svm_type.has_classes or len(points.trained_labels) > 2:
        return Cell(score, status)
    values = np.concatenate([each.values for each in outcomes if each.values is not None])
    return Cell(score, status, roc_of(values, truth == points.trained_labels[1]))
