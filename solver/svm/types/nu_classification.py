"""ν-SVC: minimise ½‖w‖² − νnρ + Σξ with y·f ≥ ρ − ξ. Divided by ρ, its answer is that of C-SVC with C = 1/ρ."""

import math
from dataclasses import replace
from typing import Self

import numpy as np

from solver.arrays import EPSILON, Floats
from solver.data.dataset import Dataset
from solver.kernels.gram import Gram
from solver.monitor import Monitor
from solver.qp.solve import solve
from solver.svm import problems
from solver.svm.certificate import HOPELESS_ERROR, OPTIMAL_ERROR, CentredGram, certify
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Role, Status, Subproblem, SubproblemSolution
from solver.svm.separability import coincidence
from solver.svm.types.base import NU, share_of
from solver.svm.types.classification import Classifier
from solver.svm.warm_start import warm_start_from

TOO_THIN = "At this ν the classes overlap too much to leave a margin that 64-bit arithmetic can show. Raise ν."
# In multiples of the rounding error.
FLAT = 256


class NuClassification(Classifier):
    name = "nu-svc"
    title = "ν-classification"
    nu = NU
    roles = (*Classifier.roles, Role.FLAT)

    def largest_nu(self, dataset: Dataset) -> float:
        """Twice the smallest class's share of its pair with the largest."""
        sizes = np.bincount(dataset.labels[~dataset.held_out])[list(dataset.trained_labels)]
        return float(2 * sizes.min() / (sizes.min() + sizes.max())) if len(sizes) else 1.0

    def is_feasible(self, dataset: Dataset) -> bool:
        return self.nu <= self.largest_nu(dataset) * (1 + 2 * EPSILON)

    def train(
        self, subproblem: Subproblem, centred: CentredGram, before: SubproblemSolution | None, monitor: Monitor
    ) -> SubproblemSolution:
        problem = problems.reduced_hull_points(
            centred.gram, subproblem.signs, share_of(self.nu, len(subproblem.ids) / 2)
        )
        result = solve(problem, monitor, warm_start_from(before, subproblem, keeps_shares=True))
        # Where points of both classes coincide, the other α only tend to 0, and their traces would pass for a margin.
        is_trace = (result.beta != 0) & (np.abs(result.beta) <= FLAT * EPSILON * problem.totals[1])
        if is_trace.any() and centred.gram.features is not None:
            beta = np.where(is_trace, 0.0, result.beta)
            if _cancels(centred.gram, beta):
                return _with_no_margin(certify(subproblem, problem, centred, beta, 0 * beta, monitor))
        below, above = result.optimality.multiplier_ranges.mean(axis=1).tolist()
        rho = (below - above) / 2
        bias = (below + above) / 2
        roundoff = problem.roundoff(result.beta)
        if roundoff < HOPELESS_ERROR * rho:
            c = 1 / rho
            scaled = problems.classification(
                centred.gram, subproblem.signs, c * subproblem.upper_bounds, intercept=True
            )
            solved = certify(subproblem, scaled, centred, c * result.beta, c * result.k_beta, monitor, c * bias)
            if solved.fit and solved.fit.precision < HOPELESS_ERROR:
                return solved
        # With a radial kernel w is never 0, however small, unless points of both classes coincide.
        can_vanish = not centred.gram.kernel.is_strictly_definite or coincidence(subproblem) is not None
        roundoff = max(roundoff, EPSILON * problem.totals[1] * float(centred.gram.lengths.mean()) ** 2)
        if can_vanish and np.abs(result.k_beta).max() <= FLAT * roundoff and _cancels(centred.gram, result.beta):
            return _with_no_margin(certify(subproblem, problem, centred, result.beta, 0 * result.k_beta, monitor))
        return SubproblemSolution(subproblem, Status.ILL_CONDITIONED, reason=TOO_THIN)

    def certify_stored(
        self, subproblem: Subproblem, centred: CentredGram, beta: Floats, bias: float, monitor: Monitor
    ) -> SubproblemSolution:
        return super().certify_stored(
            replace(subproblem, upper_bounds=np.abs(beta).max() * subproblem.upper_bounds), centred, beta, bias, monitor
        )

    def for_support_of(self, machine: DecisionFunction) -> Self:
        alpha = np.abs(machine.coefficients)
        return self.with_values(nu=min(1.0, math.fsum(alpha) / float(alpha.max()) / len(alpha)))


def _with_no_margin(solved: SubproblemSolution) -> SubproblemSolution:
    """With ρ = 0 there is nothing to divide by, so α stays between 0 and 1, and C-SVC's roles do not apply."""
    if (fit := solved.fit) is None:
        return solved
    return replace(solved, fit=replace(fit, roles=np.full(len(fit.alpha), int(Role.FLAT))))


def _cancels(gram: Gram, beta: Floats) -> bool:
    """Feature by feature, since a small one's margin can hide in the rounding of a large one."""
    if gram.features is None:
        return True
    w = np.asarray(beta @ gram.features)
    sizes = np.asarray(np.abs(beta) @ abs(gram.features))
    return bool((np.abs(w) <= OPTIMAL_ERROR * sizes).all())
