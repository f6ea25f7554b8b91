"""The one-class SVM: minimise ½‖w‖² − νnρ + Σξ with w·φ(x) ≥ ρ − ξ. So b = −ρ, 0 ≤ α ≤ 1 and Σα = νn."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from solver.arrays import Floats
from solver.data.dataset import Dataset
from solver.monitor import Monitor
from solver.qp.problem import Problem
from solver.qp.solve import solve
from solver.svm import problems
from solver.svm.certificate import Space, certify
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import PairSolution, Role, Subproblem
from solver.svm.types.base import Kind, share_of
from solver.svm.warm_start import carried_alpha

# In the order of classification's roles, where y·f < 0 marks an outlier.
_ROLES = np.array([Role.INLIER, Role.TOUCHING, Role.BOUNDARY, Role.BOUNDARY, Role.OUTLIER])


class Novelty(Kind):
    name = "one-class"
    title = "Novelty detection"
    task = "novelty"
    parameters = ("nu",)
    roles = (Role.INLIER, Role.TOUCHING, Role.BOUNDARY, Role.OUTLIER)
    needs_label = False
    default_kernel = "rbf"

    @property
    def margin_levels(self) -> tuple[float, ...]:
        return ()

    @property
    def sums_to_zero(self) -> bool:
        return False

    def reach(self, dataset: Dataset) -> float:
        return 0.6 * self.nu * max(len(dataset), 1)

    def shades(self, values: Floats, unit: float) -> Floats:
        """f is far smaller inside the contour than outside, yet the inside is what matters."""
        return np.where(values > 0, 0.8 + 2 * values / (float(values.max()) or 1.0), 0.1 * values / unit)

    def outcome_names(self, dataset: Dataset) -> tuple[str, ...]:
        return "-1", "1"

    def train(self, pair: Subproblem, space: Space, before: PairSolution | None, monitor: Monitor) -> PairSolution:
        problem = self._problem(pair, space)
        result = solve(problem, monitor, carried_alpha(before, pair))
        return _in_own_terms(certify(pair, problem, space, result.beta, result.k_beta, monitor))

    def judge(self, pair: Subproblem, space: Space, beta: Floats, bias: float, monitor: Monitor) -> PairSolution:
        k_beta = space.gram.times(beta, monitor)
        return _in_own_terms(certify(pair, self._problem(pair, space), space, beta, k_beta, monitor, bias))

    def for_support_of(self, machine: DecisionFunction) -> Self:
        return replace(self, nu=min(1.0, math.fsum(machine.coefficients) / len(machine.coefficients)))

    def predictions(self, machines: Sequence[DecisionFunction], values: Iterable[Floats]) -> np.ndarray:
        """A point on the boundary has no slack, and so is no outlier."""
        (own,) = values
        return (own >= 0).astype(np.int64)

    def scores(self, outcomes: np.ndarray, predictions: np.ndarray) -> dict[str, float | None]:
        return {"outliers": float((predictions == 0).mean())}

    def _problem(self, pair: Subproblem, space: Space) -> Problem:
        return problems.one_class(space.gram, share_of(self.nu, len(pair.ids)))


def _in_own_terms(solved: PairSolution) -> PairSolution:
    if (fit := solved.fit) is None:
        return solved
    # With every α at its limit, nothing stops ρ from growing. We take the least, whose boundary holds a point.
    low = -math.inf if (fit.alpha == fit.limits).all() else fit.b_range[0]
    return replace(solved, fit=replace(fit, roles=_ROLES[fit.roles], b_range=(low, fit.b_range[1])))
