"""What training returns."""

from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, Context
from functools import cached_property

import numpy as np

from solver.arrays import Floats, Ints, Mask
from solver.data.dataset import Dataset
from solver.svm.fit import Status, Subproblem, SubproblemSolution
from solver.svm.model import Model
from solver.svm.scores import Confusion
from solver.svm.settings import Settings


@dataclass(frozen=True, eq=False)
class Solution:
    """`predictions` follows the dataset's rows. It and `model` exist when every subproblem has a machine.

    So does `held_out_values`, which has each machine's f at its `held_out_rows`.
    """

    dataset: Dataset
    settings: Settings
    status: Status
    subproblems: tuple[SubproblemSolution, ...] = ()
    model: Model | None = None
    predictions: np.ndarray | None = None
    held_out_values: tuple[Floats, ...] = ()
    seconds: float = 0.0
    hidden_answer: Solution | None = None

    @cached_property
    def concealed(self) -> Solution:
        """The same problems as if they had not been solved. Only `hidden_answer` leads back to this solution."""
        unsolved = tuple(SubproblemSolution(solved.subproblem, Status.CANCELLED) for solved in self.subproblems)
        # A copy, or the two would keep each other alive.
        return (
            Solution(self.dataset, self.settings, Status.CANCELLED, unsolved, hidden_answer=replace(self))
            if unsolved
            else replace(self)
        )

    def rows_used(self, held_out: bool) -> Mask:
        """The held-out points or the training points, less any that the model cannot use."""
        return np.asarray((self.dataset.held_out == held_out) & ~self.settings.skipped(self.dataset))

    def scores(self, held_out: bool) -> dict[str, float | None]:
        """The SVM type's measures of the predictions on those rows; empty if there are none."""
        if held_out not in self._scores:
            rows = self.rows_used(held_out)
            outcomes = self.dataset.outcomes
            trained = outcomes[self.rows_used(held_out=False)]
            if self.predictions is None or not rows.any() or len(trained) == 0:
                return {}
            self._scores[held_out] = self.settings.svm_type.scores(outcomes[rows], self.predictions[rows], trained)
        return self._scores[held_out]

    @cached_property
    def _scores(self) -> dict[bool, dict[str, float | None]]:
        return {}

    @cached_property
    def class_sizes(self) -> Ints:
        """How many training points each class has."""
        return np.bincount(self.dataset.labels[self.rows_used(held_out=False)])

    def confusion(self, held_out: bool) -> Confusion | None:
        """Of a classifier's predictions on those rows; None if there are none."""
        rows = self.rows_used(held_out)
        if self.predictions is None or not rows.any() or not self.settings.svm_type.has_classes:
            return None
        return Confusion.of(self.dataset.labels[rows], self.predictions[rows], len(self.dataset.classes))

    def held_out_rows(self, subproblem: Subproblem) -> Ints:
        """The held-out points that a machine is about: those of its two classes, or without classes all."""
        rows = np.flatnonzero(self.rows_used(held_out=True))
        if not self.settings.svm_type.has_classes:
            return rows
        labels = self.dataset.labels[rows]
        return np.asarray(rows[(labels == subproblem.negative) | (labels == subproblem.positive)])

    def decision_of(self, solved: SubproblemSolution) -> Floats:
        """A machine's f for each of the dataset's rows that it is about, held out or not; NaN for the others."""
        values = np.full(len(self.dataset), np.nan)
        if solved.fit:
            values[self.dataset.rows_of(solved.subproblem.ids)] = solved.fit.decision
        if self.held_out_values:
            values[self.held_out_rows(solved.subproblem)] = self.held_out_values[self.subproblems.index(solved)]
        return values

    def accuracy(self, held_out: bool) -> float | None:
        return self.scores(held_out).get("accuracy")

    @cached_property
    def support_ids(self) -> Ints:
        """The points that are a support vector of any machine."""
        ids = [solved.subproblem.ids[solved.fit.alpha > 0] for solved in self.subproblems if solved.fit]
        return np.unique(np.concatenate(ids)) if ids else np.empty(0, np.int64)

    @property
    def input_names(self) -> tuple[str, ...]:
        """What each of a linear model's weights multiplies."""
        return self.settings.input_names(self.dataset)

    @property
    def worst(self) -> SubproblemSolution | None:
        """The first subproblem that has the solution's status."""
        return next((solved for solved in self.subproblems if solved.status is self.status), None)

    @cached_property
    def reason(self) -> str:
        """Why there is no model."""
        if self.status is Status.TOO_FEW_CLASSES:
            return self.settings.svm_type.needs
        if self.status is Status.INFEASIBLE:
            return nu_limit(self.settings.svm_type.largest_nu(self.settings.with_skipped_held_out(self.dataset)))
        if self.status is Status.UNDEFINED:
            return self.settings.why_undefined(self.dataset)
        worst = self.worst
        if worst is None or not worst.reason or len(self.subproblems) == 1:
            return worst.reason if worst else ""
        classes = self.dataset.classes
        return f"{classes[worst.subproblem.negative]} against {classes[worst.subproblem.positive]}: {worst.reason}"

    def is_for(self, dataset: Dataset, settings: Settings) -> bool:
        return self.dataset is dataset and self.settings == settings

    def of_classes(self, one: int, other: int) -> SubproblemSolution | None:
        wanted = min(one, other), max(one, other)
        return next(
            (
                solved
                for solved in self.subproblems
                if (solved.subproblem.negative, solved.subproblem.positive) == wanted
            ),
            None,
        )


def nu_limit(largest: float) -> str:
    """A sentence on the largest ν. The number is cut short and not rounded, so that typing it works."""
    limit = Context(4, ROUND_DOWN).create_decimal(repr(largest))
    return f"With classes of these sizes, ν can be at most {limit}: twice the smaller one's share."
