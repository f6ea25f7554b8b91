"""C-SVC: minimise ½‖w‖² + C Σξ with y·f ≥ 1 − ξ, for each pair of classes. C = ∞ is the hard margin."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import ClassVar

import numpy as np

from solver.arrays import Floats, Ints, Rows, largest, rows_where
from solver.data.dataset import Dataset
from solver.monitor import Monitor
from solver.qp.solve import solve
from solver.qp.start import Start
from solver.rows import picked
from solver.svm import problems
from solver.svm.certificate import HOPELESS_ERROR, CentredGram, certify
from solver.svm.decision_function import DecisionFunction, cast_votes, winners
from solver.svm.fit import Role, Status, Subproblem, SubproblemSolution
from solver.svm.scores import Confusion
from solver.svm.separability import coincidence, hulls_meet
from solver.svm.types.base import C, SvmType
from solver.svm.warm_start import warm_start_from

OVERLAPPING = "The classes overlap, so no hard margin exists with this kernel."
COINCIDING = "One place has points of both classes, so no kernel can separate them."
TOO_THIN = "If a hard margin exists here, it is too thin for 64-bit arithmetic."
UNBOUNDED = "This kernel is indefinite on these points, so the hard margin has no solution."


class Classifier(SvmType):
    """What C-SVC and ν-SVC share: a machine for each pair of classes, and their vote."""

    task = "classify"
    roles: ClassVar[tuple[Role, ...]] = (Role.OUTSIDE, Role.TOUCHING, Role.MARGIN, Role.INSIDE, Role.MISCLASSIFIED)
    has_classes = True
    measures = ("accuracy", "balanced_accuracy", "f1", "auc")
    needs = "An SVM needs points of at least two classes."

    @property
    def margin_levels(self) -> tuple[float, ...]:
        return -1.0, 1.0

    def outcome_names(self, dataset: Dataset) -> tuple[str, ...]:
        return dataset.classes

    def subproblems(self, dataset: Dataset, x: Rows, upper_bounds: Floats) -> Iterator[Subproblem]:
        for negative, positive in combinations(dataset.trained_labels, 2):
            yield self.subproblem(dataset, x, upper_bounds, negative, positive)

    def subproblem(self, dataset: Dataset, x: Rows, upper_bounds: Floats, negative: int, positive: int) -> Subproblem:
        rows = rows_where(~dataset.held_out & ((dataset.labels == negative) | (dataset.labels == positive)))
        labels = dataset.labels[rows]
        signs = 2.0 * (labels == positive) - 1
        return Subproblem(negative, positive, dataset.ids[rows], picked(x, rows), signs, upper_bounds[rows])

    def certify_stored(
        self, subproblem: Subproblem, centred: CentredGram, beta: Floats, bias: float, monitor: Monitor
    ) -> SubproblemSolution:
        problem = problems.classification(centred.gram, subproblem.signs, subproblem.upper_bounds, self.intercept)
        return certify(subproblem, problem, centred, beta, centred.gram.times(beta, monitor), monitor, bias)

    def predictions(self, machines: Sequence[DecisionFunction], values: Iterable[Floats]) -> np.ndarray:
        votes = None
        for machine, own in zip(machines, values, strict=True):
            votes = (
                np.zeros((1 + max(each.positive for each in machines), len(own)), np.int8) if votes is None else votes
            )
            cast_votes(votes, machine, own)
        assert votes is not None
        return winners(votes)

    def scores(self, outcomes: np.ndarray, predictions: np.ndarray, trained: np.ndarray) -> dict[str, float | None]:
        confusion = Confusion.of(outcomes, predictions)
        return {
            "accuracy": confusion.accuracy,
            "baseline": float((outcomes == np.bincount(trained).argmax()).mean()),
            "balanced_accuracy": confusion.balanced_accuracy,
            "f1": confusion.overall_f1,
        }


class Classification(Classifier):
    name = "c-svc"
    title = "Classification"
    c = C
    switches = ("hard_margin", "intercept", "balanced")

    def train(
        self, subproblem: Subproblem, centred: CentredGram, before: SubproblemSolution | None, monitor: Monitor
    ) -> SubproblemSolution:
        start = warm_start_from(before, subproblem)
        if largest(subproblem.upper_bounds) == np.inf:
            return self._train_hard_margin(subproblem, centred, start, monitor)
        problem = problems.classification(centred.gram, subproblem.signs, subproblem.upper_bounds, self.intercept)
        result = solve(problem, monitor, start)
        return certify(subproblem, problem, centred, result.beta, result.k_beta, monitor)

    def _train_hard_margin(
        self, subproblem: Subproblem, centred: CentredGram, start: Start | None, monitor: Monitor
    ) -> SubproblemSolution:
        if (witness := coincidence(subproblem)) is not None:
            return SubproblemSolution(
                subproblem, Status.NOT_SEPARABLE, reason=COINCIDING, witness=witness, points_coincide=True
            )
        kernel = centred.gram.kernel
        hulls = problems.nearest_hull_points(centred.gram, subproblem.signs, self.intercept)
        result = solve(hulls, monitor, start and _as_hull_weights(start, hulls.groups))
        squared_distance = float(result.beta @ result.k_beta)
        if hulls.roundoff(result.beta) < HOPELESS_ERROR * squared_distance:
            problem = problems.classification(centred.gram, subproblem.signs, subproblem.upper_bounds, self.intercept)
            stretch = subproblem.signs * len(hulls.totals) / squared_distance
            solved = certify(subproblem, problem, centred, stretch * result.beta, stretch * result.k_beta, monitor)
            if solved.fit:
                return solved
        if (witness := hulls_meet(kernel, subproblem, self.intercept, monitor)) is not None:
            return SubproblemSolution(subproblem, Status.NOT_SEPARABLE, reason=OVERLAPPING, witness=witness)
        return SubproblemSolution(subproblem, Status.ILL_CONDITIONED, reason=TOO_THIN if kernel.is_psd else UNBOUNDED)


def _as_hull_weights(start: Start, groups: Ints) -> Start:
    sums = np.bincount(groups, np.abs(start.beta))
    return replace(start, beta=np.abs(start.beta) / np.where(sums > 0, sums, 1.0)[groups])
