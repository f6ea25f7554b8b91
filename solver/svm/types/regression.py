"""ε-regression: minimise ½‖w‖² + C Σξ with |y − f| ≤ ε + ξ. A point's coefficient is β = α − α*."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from solver.arrays import Floats
from solver.data.dataset import MAX_COORDINATE
from solver.monitor import Monitor
from solver.parameters import Parameter, Scale
from solver.qp.optimality import check_optimality
from solver.qp.problem import Problem
from solver.qp.solve import solve
from solver.qp.start import Start
from solver.svm import problems
from solver.svm.certificate import CentredGram, certify
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Fit, Role, Subproblem, SubproblemSolution
from solver.svm.types.base import C, SvmType
from solver.svm.warm_start import warm_start_from

TUBE_EPSILON = Parameter(
    "epsilon",
    "ε",
    default=0.1,
    minimum=0,
    maximum=MAX_COORDINATE,
    scale=Scale(0, 1, 200),
    help="The half-width of the tube. An error up to this size costs nothing",
    title="Tube  ε",
)


class Regression(SvmType):
    name = "svr"
    title = "Regression"
    task = "regress"
    c = C
    epsilon = TUBE_EPSILON
    switches = ("intercept",)
    roles = (Role.WITHIN, Role.TOUCHING, Role.EDGE, Role.ABOVE, Role.BELOW)
    has_targets = True
    measures = ("rmse",)

    @property
    def margin_levels(self) -> tuple[float, ...]:
        return (-self.epsilon, self.epsilon) if self.epsilon else ()

    def train(
        self, subproblem: Subproblem, centred: CentredGram, before: SubproblemSolution | None, monitor: Monitor
    ) -> SubproblemSolution:
        problem = self._problem(subproblem, centred)
        start = warm_start_from(before, subproblem)
        if start and self.epsilon:
            start = _for_both_edges(start, before, subproblem)
        result = solve(problem, monitor, start)
        beta = result.beta.reshape(-1, len(subproblem.ids)).sum(axis=0)
        return self._certify(subproblem, centred, problem, beta, result.k_beta[: len(beta)], None, monitor)

    def certify_stored(
        self, subproblem: Subproblem, centred: CentredGram, beta: Floats, bias: float, monitor: Monitor
    ) -> SubproblemSolution:
        k_beta = centred.gram.times(beta, monitor)
        bias = bias - self._middle(subproblem)
        return self._certify(subproblem, centred, self._problem(subproblem, centred), beta, k_beta, bias, monitor)

    def predictions(self, machines: Sequence[DecisionFunction], values: Iterable[Floats]) -> np.ndarray:
        (own,) = values
        return own

    def scores(self, outcomes: np.ndarray, predictions: np.ndarray, trained: np.ndarray) -> dict[str, float | None]:
        """R² does not exist for a constant target."""
        error = float(np.mean((outcomes - predictions) ** 2))
        variance = float(np.var(outcomes - outcomes[0]))
        baseline = float(np.mean((outcomes - trained[0] - np.mean(trained - trained[0])) ** 2))
        return {"rmse": error**0.5, "baseline": baseline**0.5, "r2": 1 - error / variance if variance else None}

    def _middle(self, subproblem: Subproblem) -> float:
        """Taken off the targets and given back to b, so that their offset costs no digits."""
        assert subproblem.targets is not None
        half = len(subproblem.targets) // 2
        return float(np.partition(subproblem.targets, half)[half]) if self.intercept else 0.0

    def _targets(self, subproblem: Subproblem) -> Floats:
        assert subproblem.targets is not None
        return subproblem.targets - self._middle(subproblem)

    def _problem(self, subproblem: Subproblem, centred: CentredGram) -> Problem:
        return problems.regression(
            centred.gram, self._targets(subproblem), subproblem.upper_bounds, self.epsilon, self.intercept
        )

    def _certify(
        self,
        subproblem: Subproblem,
        centred: CentredGram,
        whole: Problem,
        beta: Floats,
        k_beta: Floats,
        bias: float | None,
        monitor: Monitor,
    ) -> SubproblemSolution:
        """b comes from both edges of the tube. Then each point answers to one: its own, or else the nearer."""
        copies = len(whole) // len(beta)
        count = len(beta)
        split = np.clip(np.tile(beta, copies), whole.lower, whole.upper)
        optimality = check_optimality(whole, split, whole.linear_term - np.tile(k_beta, copies))
        middle = float(optimality.multiplier_ranges[0].mean()) if bias is None else bias
        signs = np.where(np.where(beta != 0, beta, self._targets(subproblem) - k_beta - middle) < 0, -1.0, 1.0)
        lower_edge = count if copies == 2 else 0
        problem = whole.subset(np.arange(count) + np.where(signs < 0, lower_edge, 0))
        solved = certify(replace(subproblem, signs=signs), problem, centred, beta, k_beta, monitor, bias, optimality)
        return replace(
            solved,
            subproblem=subproblem,
            fit=solved.fit and _in_own_terms(solved.fit, subproblem, self._middle(subproblem)),
        )


def _for_both_edges(start: Start, before: SubproblemSolution | None, subproblem: Subproblem) -> Start:
    """The far edge of the tube has a low priority, except at a point that is new or has moved."""
    signs = np.sign(start.beta)
    if before and before.fit and np.array_equal(before.subproblem.ids, subproblem.ids):
        signs = before.fit.signs
    far = np.where(start.priority > 0, start.priority, start.priority + start.priority.min())
    priorities = [np.where(signs == -edge, far, start.priority) for edge in (1, -1)]
    return Start(np.tile(start.beta, 2), np.concatenate(priorities))


def _in_own_terms(fit: Fit, subproblem: Subproblem, middle: float) -> Fit:
    assert subproblem.targets is not None
    roles = np.where(fit.alpha > 0, Role.EDGE, np.where(fit.surplus > 0, Role.WITHIN, Role.TOUCHING))
    roles = np.where(fit.slack > 0, np.where(fit.signs > 0, Role.ABOVE, Role.BELOW), roles)
    targets = subproblem.targets[np.searchsorted(subproblem.ids, fit.machine.ids)]
    return replace(
        fit,
        machine=replace(fit.machine, bias=fit.machine.bias + middle, tie=0.0, targets=targets),
        linear_term=fit.linear_term + middle,
        decision=fit.decision + middle,
        roles=roles,
        b_range=(fit.b_range[0] + middle, fit.b_range[1] + middle),
    )
