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
from solver.svm.certificate import HOPELESS_ERROR, Space, certify
from solver.svm.decision_function import DecisionFunction, cast_votes, winners
from solver.svm.fit import PairSolution, Role, Status, Subproblem
from solver.svm.separability import coincidence, hulls_meet
from solver.svm.types.base import Kind
from solver.svm.warm_start import carried_alpha

OVERLAPPING = "The classes overlap, so no hard margin exists with this kernel."
COINCIDING = "One place has points of both classes, so no kernel can separate them."
TOO_THIN = "If a hard margin exists here, it is too thin for 64-bit arithmetic."
UNBOUNDED = "This kernel is indefinite on these points, so the hard margin has no solution."


class Classification(Kind):
    name = "c-svc"
    title = "Classification"
    task = "classify"
    parameters: ClassVar[tuple[str, ...]] = ("hard_margin", "c", "intercept", "balanced")
    roles: ClassVar[tuple[Role, ...]] = (Role.OUTSIDE, Role.TOUCHING, Role.MARGIN, Role.INSIDE, Role.MISCLASSIFIED)
    has_classes = True
    needs = "An SVM needs points of at least two classes."

    @property
    def margin_levels(self) -> tuple[float, ...]:
        return -1.0, 1.0

    def outcome_names(self, dataset: Dataset) -> tuple[str, ...]:
        return dataset.classes

    def pairs(self, dataset: Dataset, x: Rows, class_limits: Floats) -> Iterator[Subproblem]:
        for negative, positive in combinations(dataset.trained_labels, 2):
            yield self.pair(dataset, x, class_limits, negative, positive)

    def pair(self, dataset: Dataset, x: Rows, class_limits: Floats, negative: int, positive: int) -> Subproblem:
        rows = rows_where(~dataset.held_out & ((dataset.labels == negative) | (dataset.labels == positive)))
        labels = dataset.labels[rows]
        signs = 2.0 * (labels == positive) - 1
        return Subproblem(negative, positive, dataset.ids[rows], picked(x, rows), signs, class_limits[labels])

    def train(self, pair: Subproblem, space: Space, before: PairSolution | None, monitor: Monitor) -> PairSolution:
        start = carried_alpha(before, pair)
        if largest(pair.limits) == np.inf:
            return self._train_hard_margin(pair, space, start, monitor)
        problem = problems.classification(space.gram, pair.signs, pair.limits, self.intercept)
        result = solve(problem, monitor, start)
        return certify(pair, problem, space, result.beta, result.k_beta, monitor)

    def judge(self, pair: Subproblem, space: Space, beta: Floats, bias: float, monitor: Monitor) -> PairSolution:
        problem = problems.classification(space.gram, pair.signs, pair.limits, self.intercept)
        return certify(pair, problem, space, beta, space.gram.times(beta, monitor), monitor, bias)

    def predictions(self, machines: Sequence[DecisionFunction], values: Iterable[Floats]) -> np.ndarray:
        votes = None
        for machine, own in zip(machines, values, strict=True):
            votes = (
                np.zeros((1 + max(each.positive for each in machines), len(own)), np.int8) if votes is None else votes
            )
            cast_votes(votes, machine, own)
        assert votes is not None
        return winners(votes)

    def scores(self, outcomes: np.ndarray, predictions: np.ndarray) -> dict[str, float | None]:
        return {"accuracy": float((outcomes == predictions).mean())}

    def _train_hard_margin(self, pair: Subproblem, space: Space, start: Start | None, monitor: Monitor) -> PairSolution:
        if (witness := coincidence(pair)) is not None:
            return PairSolution(pair, Status.NOT_SEPARABLE, reason=COINCIDING, witness=witness)
        kernel = space.gram.kernel
        hulls = problems.nearest_hull_points(space.gram, pair.signs, self.intercept)
        result = solve(hulls, monitor, start and _as_hull_weights(start, hulls.groups))
        squared_distance = float(result.beta @ result.k_beta)
        if hulls.roundoff(result.beta) < HOPELESS_ERROR * squared_distance:
            problem = problems.classification(space.gram, pair.signs, pair.limits, self.intercept)
            stretch = pair.signs * len(hulls.totals) / squared_distance
            solved = certify(pair, problem, space, stretch * result.beta, stretch * result.k_beta, monitor)
            if solved.fit:
                return solved
        if (witness := hulls_meet(kernel, pair, self.intercept, monitor)) is not None:
            return PairSolution(pair, Status.NOT_SEPARABLE, reason=OVERLAPPING, witness=witness)
        return PairSolution(pair, Status.ILL_CONDITIONED, reason=TOO_THIN if kernel.is_definite else UNBOUNDED)


def _as_hull_weights(start: Start, groups: Ints) -> Start:
    sums = np.bincount(groups, np.abs(start.beta))
    return replace(start, beta=np.abs(start.beta) / np.where(sums > 0, sums, 1.0)[groups])
