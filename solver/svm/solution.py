"""What training returns."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Context
from functools import cached_property

import numpy as np

from solver.arrays import Ints, Mask
from solver.data.dataset import Dataset
from solver.data.features import PLAIN
from solver.svm.fit import Status, SubproblemSolution
from solver.svm.model import Model
from solver.svm.settings import Settings


@dataclass(frozen=True, eq=False)
class Solution:
    """`predictions` follows the dataset's rows. It and `model` exist when every subproblem has a machine."""

    dataset: Dataset
    settings: Settings
    status: Status
    subproblems: tuple[SubproblemSolution, ...] = ()
    model: Model | None = None
    predictions: np.ndarray | None = None
    seconds: float = 0.0

    def rows_used(self, held_out: bool) -> Mask:
        """The held-out points or the training points, less any that the model cannot use."""
        return np.asarray((self.dataset.held_out == held_out) & ~self.settings.skipped(self.dataset))

    def scores(self, held_out: bool) -> dict[str, float | None]:
        """The SVM type's measures of the predictions on those rows; empty if there are none."""
        rows = self.rows_used(held_out)
        if self.predictions is None or not rows.any():
            return {}
        return self.settings.svm_type.scores(self.dataset.outcomes[rows], self.predictions[rows])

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
        features = self.settings.model_features(self.dataset)
        types = [self.dataset.feature_types.get(name, PLAIN) for name in features]
        return self.settings.model_pipeline.input_names(features, types)

    @property
    def worst(self) -> SubproblemSolution | None:
        """The first subproblem that has the solution's status."""
        return next((solved for solved in self.subproblems if solved.status is self.status), None)

    @property
    def reason(self) -> str:
        """Why there is no model."""
        if self.status is Status.TOO_FEW_CLASSES:
            return self.settings.svm_type.needs
        if self.status is Status.INFEASIBLE:
            return nu_limit(self.settings.svm_type.largest_nu(self.settings.with_skipped_held_out(self.dataset)))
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
