"""Exact leave-one-out: each training point, as predicted by the model that is trained without it.

Without a point whose α is 0 the optimum stays as it is, so only support vectors need a solve, and each starts from the
full solution. The pipeline, γ and every other point's C stay as they are. Copies of a row are left out together, or
each would be predicted from memory.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Mask
from solver.data.copies import first_copies
from solver.monitor import Monitor
from solver.rows import picked
from solver.svm.certificate import CentredGram
from solver.svm.fit import Fit, Status, SubproblemSolution
from solver.svm.solution import Solution
from solver.svm.training import centred_gram_of, train_subproblem

# The points are taken this many at a time, which bounds the memory for the machines' values.
BATCH = 4096


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    """`rows` are the dataset's rows whose absence can change the model, and the first `done` have been tried.

    `predictions` follows the dataset, and is the full model's elsewhere. `copies` has each row's first copy. `inexact`
    counts solves that were not optimal.
    """

    solution: Solution
    rows: Ints
    predictions: np.ndarray
    copies: Ints
    done: int = 0
    inexact: int = 0

    @classmethod
    def begun(cls, solution: Solution) -> Self:
        assert solution.predictions is not None
        ids = [solved.subproblem.ids[matters(solved.fit)] for solved in solution.subproblems if solved.fit]
        trained = np.flatnonzero(solution.rows_used(held_out=False))
        copies = np.arange(len(solution.dataset))
        copies[trained] = trained[first_copies(solution.dataset.subset(trained))]
        rows = np.flatnonzero(np.isin(copies, copies[solution.dataset.rows_of(np.concatenate(ids))]))
        return cls(solution, rows, solution.predictions, copies)

    @property
    def has_copies(self) -> bool:
        return bool((self.copies != np.arange(len(self.copies))).any())

    @property
    def is_finished(self) -> bool:
        return self.done == len(self.rows)

    @cached_property
    def wrong_ids(self) -> Ints:
        """A classifier's training points that are known so far to be predicted wrongly when left out."""
        dataset = self.solution.dataset
        is_wrong = self.solution.rows_used(held_out=False) & (self.predictions != dataset.labels)
        # A machine that gets a point wrong still does without it, but a vote may turn.
        if len(self.solution.subproblems) > 1:
            is_wrong[self.rows[self.done :]] = False
        return np.asarray(dataset.ids[is_wrong])

    @cached_property
    def scores(self) -> dict[str, float | None]:
        """The SVM type's measures of the predictions, once they are all there."""
        is_trained = self.solution.rows_used(held_out=False)
        outcomes = self.solution.dataset.outcomes[is_trained]
        svm_type = self.solution.settings.svm_type
        return svm_type.scores(outcomes, self.predictions[is_trained], outcomes) if self.is_finished else {}


def matters(fit: Fit) -> Mask:
    """The points without which f may change: the support vectors, and if none is free, those that bound b."""
    is_support = fit.alpha > 0
    low, high = fit.b_range
    if (is_support & (fit.alpha < fit.upper_bounds)).any():
        return is_support
    # b is the middle of its range, and whatever bounds the range is that near to its margin.
    return np.asarray(is_support | (np.abs(fit.surplus) <= (high - low) / 2 * (1 + 1e-6) + 1e-9 * fit.f_scale))


def without_point(solution: Solution, point_id: int, monitor: Monitor) -> Solution:
    """The subproblems and the model without one point. There is no model if it was the last of its kind."""
    retrainer = _Retrainer(solution, stores_kernel=False)
    subproblems = []
    for number, solved in enumerate(solution.subproblems):
        indices = retrainer.indices_if_they_matter(number, np.array([point_id]))
        subproblems.append(solved if indices is None else retrainer.without(number, indices, monitor))
    machines = tuple(solved.fit.machine for solved in subproblems if solved.fit)
    model = replace(solution.model, machines=machines) if solution.model and len(machines) == len(subproblems) else None
    return Solution(solution.dataset, solution.settings, solution.status, tuple(subproblems), model)


def leave_one_out(so_far: LeaveOneOut, monitor: Monitor) -> Iterator[LeaveOneOut]:
    """The result after each further point."""
    solution = so_far.solution
    assert solution.model is not None
    dataset = solution.dataset
    x = solution.settings.inputs(dataset)
    retrainer = _Retrainer(solution, stores_kernel=len(solution.subproblems) == 1)
    predictions = so_far.predictions.copy()
    for start in range(so_far.done, len(so_far.rows), BATCH):
        rows = so_far.rows[start : start + BATCH]
        batch = picked(x, rows)
        values = np.array([machine.values_with_ties(batch, monitor) for machine in solution.model.machines])
        for row, own_values in zip(rows.tolist(), values.T, strict=True):
            is_exact = True
            if (first := so_far.copies[row]) < row:
                predictions[row] = predictions[first]
            else:
                ids = dataset.ids[so_far.copies == row]
                predictions[row], is_exact = retrainer.prediction_without(ids, own_values, monitor)
            so_far = replace(
                so_far, predictions=predictions.copy(), done=so_far.done + 1, inexact=so_far.inexact + (not is_exact)
            )
            yield so_far


class _Retrainer:
    """Solves a solution's subproblems again without a point."""

    def __init__(self, solution: Solution, stores_kernel: bool) -> None:
        self._solution = solution
        self._stores_kernel = stores_kernel
        self._grams: dict[int, CentredGram] = {}
        self._mattering = [
            set(solved.subproblem.ids[matters(solved.fit)].tolist()) if solved.fit else set()
            for solved in solution.subproblems
        ]

    def indices_if_they_matter(self, number: int, ids: Ints) -> Ints | None:
        """The indices of a point's copies in that subproblem, if its machine may change without them."""
        if self._mattering[number].isdisjoint(ids.tolist()):
            return None
        return np.searchsorted(self._solution.subproblems[number].subproblem.ids, ids)

    def without(self, number: int, indices: Ints, monitor: Monitor) -> SubproblemSolution:
        settings = self._solution.settings
        solved = self._solution.subproblems[number]
        others = np.delete(np.arange(len(solved.subproblem.ids)), indices)
        subproblem = solved.subproblem.subset(others)
        if not (subproblem.signs == solved.subproblem.signs[indices[0]]).any():
            return SubproblemSolution(subproblem, Status.TOO_FEW_CLASSES)
        if number not in self._grams:
            origin, gram = centred_gram_of(solved.subproblem, settings)
            self._grams[number] = CentredGram(origin, gram.stored(monitor) if self._stores_kernel else gram)
        origin, gram = self._grams[number]
        return train_subproblem(subproblem, settings, solved, monitor, CentredGram(origin, gram.subset(others)))

    def prediction_without(self, ids: Ints, values: Floats, monitor: Monitor) -> tuple[float, bool]:
        """The prediction for a row's copies when left out, and whether it is exact.

        `values` has each full machine's f there.
        """
        solution = self._solution
        assert solution.model is not None
        svm_type = solution.settings.svm_type
        values = values.copy()
        is_exact = True
        for number, solved in enumerate(solution.subproblems):
            indices = self.indices_if_they_matter(number, ids)
            if indices is None:
                continue
            sign = solved.subproblem.signs[indices[0]]
            # A point's loss cannot fall when it is left out, so a machine that gets it wrong still does.
            if svm_type.has_classes and sign * values[number] < 0:
                continue
            monitor.check()
            again = self.without(number, indices, monitor)
            is_exact &= again.status in (Status.OPTIMAL, Status.TOO_FEW_CLASSES)
            own = solved.subproblem.x[indices[:1]]
            if again.fit:
                values[number] = again.fit.machine.values_with_ties(own, monitor)[0]
            elif again.status is Status.TOO_FEW_CLASSES:
                values[number] = -sign  # only the other class is left to name
        return svm_type.predictions(solution.model.machines, values[:, None])[0], is_exact
