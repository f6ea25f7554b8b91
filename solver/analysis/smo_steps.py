"""SMO from α = 0, one step at a time, with the solver's own step."""

from dataclasses import dataclass

import numpy as np

from solver.analysis.line import primal_at
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.qp.optimality import check_optimality
from solver.qp.smo import MIN_CURVATURE, run_smo
from solver.svm import problems
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Subproblem
from solver.svm.settings import Settings
from solver.svm.training import space_of, train_pair

MAX_STEPS = 400
TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Step:
    """The state after a step. `moved` has the places of the one or two points; `unclipped` their α with no box."""

    beta: Floats
    bias: float
    dual: float
    primal: float
    moved: list[int]
    unclipped: Floats


@dataclass(frozen=True, eq=False)
class SmoRun:
    """`steps[0]` is the start. `optimum` is the exact dual, if there is one."""

    pair: Subproblem
    settings: Settings
    origin: Floats
    steps: list[Step]
    has_converged: bool
    optimum: float | None

    def machine_at(self, step: int) -> DecisionFunction:
        pair = self.pair
        state = self.steps[step]
        support = np.flatnonzero(state.beta)
        return DecisionFunction(
            pair.negative,
            pair.positive,
            self.settings.kernel,
            pair.x[support],
            state.beta[support],
            state.bias,
            self.origin,
        )


def run_steps(pair: Subproblem, settings: Settings, monitor: Monitor) -> SmoRun:
    origin, gram = space_of(pair, settings)
    problem = problems.classification(gram, pair.signs, pair.limits, settings.intercept)
    kernel = gram.dense(monitor)
    beta = np.zeros(len(pair.ids))
    residual = pair.signs.copy()
    diagonal = kernel.diagonal().copy()
    fixed = problem.lower, problem.upper, problem.groups, len(problem.totals), np.empty(len(beta), np.int64)
    least_curvature = MIN_CURVATURE * float(np.abs(diagonal).max() or 1.0)

    def state(moved: list[int], unclipped: Floats) -> Step:
        bias = float(check_optimality(problem, beta, residual).level_ranges[0].mean())
        k_beta = pair.signs - residual
        primal = primal_at(float(beta @ k_beta) / 2, pair.signs * (k_beta + bias), pair.limits, TOLERANCE)
        return Step(beta.copy(), bias, -problem.objective(beta, residual), primal, moved, unclipped)

    steps = [state([], np.empty(0))]
    while True:
        monitor.check()
        rising, falling, length = run_smo(kernel, diagonal, residual, beta, *fixed, least_curvature, TOLERANCE, 1)
        moves = {place: way * length for place, way in ((rising, 1), (falling, -1)) if place >= 0}
        if not moves or len(steps) > MAX_STEPS:
            break
        moved = sorted(moves)
        steps.append(state(moved, pair.signs[moved] * (steps[-1].beta[moved] + [moves[place] for place in moved])))
    exact = train_pair(pair, settings, None, monitor).fit
    return SmoRun(
        pair, settings, origin, steps, not moves, exact.dual if exact and settings.kernel.is_definite else None
    )
