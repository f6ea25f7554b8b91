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
from solver.svm.certificate import CentredGram, certify
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Role, Subproblem, SubproblemSolution
from solver.svm.types.base import NU, SvmType, share_of
from solver.svm.warm_start import warm_start_from

# In the order of classification's roles, where y·f < 0 marks an outlier.
_ROLES = np.array([Role.INLIER, Role.TOUCHING, Role.BOUNDARY, Role.BOUNDARY, Role.OUTLIER])


class Novelty(SvmType):
    name = "one-class"
    title = "Novelty detection"
    task = "novelty"
    nu = NU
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

    def shades(self, values: Floats, f_scale: float) -> Floats:
        """f as it is shaded. f is far smaller inside the contour than outside, yet the inside is what matters."""
        highest = float(np.fmax.reduce(values, axis=None)) or 1.0
        return np.where(values > 0, 0.8 + 2 * values / highest, 0.1 * values / f_scale)

    def outcome_names(self, dataset: Dataset) -> tuple[str, ...]:
        return "-1", "1"

    def train(
        self, subproblem: Subproblem, centred: CentredGram, before: SubproblemSolution | None, monitor: Monitor
    ) -> SubproblemSolution:
        problem = self._problem(subproblem, centred)
        result = solve(problem, monitor, warm_start_from(before, subproblem))
        return _in_own_terms(certify(subproblem, problem, centred, result.beta, result.k_beta, monitor))

    def certify_stored(
        self, subproblem: Subproblem, centred: CentredGram, beta: Floats, bias: float, monitor: Monitor
    ) -> SubproblemSolution:
        k_beta = centred.gram.times(beta, monitor)
        problem = self._problem(subproblem, centred)
        # Where the optimum is w = 0 the objective is 0, so a solver that stops at a tolerance leaves any relative gap.
        return _in_own_terms(certify(subproblem, problem, centred, beta, k_beta, monitor, bias, max_gap=math.inf))

    def for_support_of(self, machine: DecisionFunction) -> Self:
        return self.with_values(nu=min(1.0, math.fsum(machine.coefficients) / len(machine.coefficients)))

    def predictions(self, machines: Sequence[DecisionFunction], values: Iterable[Floats]) -> np.ndarray:
        """A point on the boundary has no slack, and so is no outlier."""
        (own,) = values
        return (own >= 0).astype(np.int64)

    def scores(self, outcomes: np.ndarray, predictions: np.ndarray, trained: np.ndarray) -> dict[str, float | None]:
        return {"outliers": float((predictions == 0).mean())}

    def _problem(self, subproblem: Subproblem, centred: CentredGram) -> Problem:
        return problems.one_class(centred.gram, share_of(self.nu, len(subproblem.ids)))


def _in_own_terms(solved: SubproblemSolution) -> SubproblemSolution:
    if (fit := solved.fit) is None:
        return solved
    # With every α at its upper bound, nothing stops ρ from growing. We take the least, whose boundary holds a point.
    low = -math.inf if (fit.alpha == fit.upper_bounds).all() else fit.b_range[0]
    return replace(solved, fit=replace(fit, roles=_ROLES[fit.roles], b_range=(low, fit.b_range[1])))
