"""A solution's numbers, matched by id to the points as they are now."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.project import Project
from solver.arrays import Floats, Ints, Mask
from solver.data.dataset import find_ids
from solver.svm.fit import Fit, SubproblemSolution
from solver.svm.solution import Solution

UNKNOWN = -1


@dataclass(frozen=True, eq=False)
class Readout:
    """The arrays follow the project's rows.

    The solution may be an earlier one; `is_stale` says that it has lagged long enough to be dimmed.
    """

    project: Project
    solution: Solution | None
    is_stale: bool = False

    @cached_property
    def solved(self) -> SubproblemSolution | None:
        return self.solution.of_classes(*self.project.pair) if self.solution and self.project.pair else None

    @property
    def fit(self) -> Fit | None:
        return self.solved.fit if self.solved else None

    @cached_property
    def indices(self) -> Ints:
        """Each point's index in the fit's arrays, or UNKNOWN."""
        if self.solved is None or self.fit is None:
            return np.full(len(self.project.dataset), UNKNOWN)
        indices, found = find_ids(self.solved.subproblem.ids, self.project.dataset.ids)
        return np.where(found, indices, UNKNOWN)

    def numbers(self, name: str) -> Floats:
        """That array of the fit, with NaN for the points that are not part of it."""
        if name not in self._numbers:
            values = getattr(self.fit, name, None)
            # UNKNOWN indexes the NaN at the end.
            self._numbers[name] = (
                np.full(len(self.indices), np.nan) if values is None else np.append(values, np.nan)[self.indices]
            )
        return self._numbers[name]

    @cached_property
    def _numbers(self) -> dict[str, Floats]:
        return {}

    @cached_property
    def decision(self) -> Floats:
        """The shown machine's f at the points that it is about, held-out ones too; NaN at the others."""
        if self.solution is None or self.solved is None:
            return np.full(len(self.project.dataset), np.nan)
        rows, found = find_ids(self.solution.dataset.ids, self.project.dataset.ids)
        return np.where(found, self.solution.decision_of(self.solved)[rows], np.nan)

    @cached_property
    def largest_alpha(self) -> float:
        return float(self.fit.alpha.max() or 1.0) if self.fit else 1.0

    @cached_property
    def predictions(self) -> np.ndarray:
        """UNKNOWN where there is no class, and NaN where there is no number."""
        missing = np.nan if self.project.svm_type.has_targets else UNKNOWN
        if self.solution is None or self.solution.predictions is None:
            return np.full(len(self.project.dataset), missing)
        rows, found = find_ids(self.solution.dataset.ids, self.project.dataset.ids)
        return np.where(found & ~self.is_skipped, self.solution.predictions[rows], missing)

    @cached_property
    def is_skipped(self) -> Mask:
        return self.project.settings.skipped(self.project.dataset)

    @cached_property
    def marks(self) -> Ints:
        """Each point's index among the project's marks."""
        project = self.project
        if project.svm_type.has_classes:
            return project.dataset.labels
        return project.wording.marks_of(self.numbers("signed_alpha"), self.predictions)

    @cached_property
    def is_support(self) -> Mask:
        """Which points are support vectors: of the pair's machine, or under the vote, of any."""
        if self.project.pair is None and self.solution:
            return np.isin(self.project.dataset.ids, self.solution.support_ids)
        return self.numbers("alpha") > 0

    @cached_property
    def is_wrong(self) -> Mask:
        is_known = (self.predictions != UNKNOWN) & self.project.svm_type.has_classes
        return np.asarray(is_known & (self.predictions != self.project.dataset.labels))

    @cached_property
    def in_pair(self) -> Mask:
        dataset = self.project.dataset
        pair = self.project.pair
        if pair is None or not self.project.has_many_machines:
            return np.ones(len(dataset), np.bool_)
        return np.asarray((dataset.labels == pair[0]) | (dataset.labels == pair[1]))
