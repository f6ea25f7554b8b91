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
from solver.svm.training import centred_gram_of, train_subproblem

MAX_STEPS = 400
TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Step:
    """The state after a step. `moved` has the indices of the one or two points; `unclipped` their α with no box."""

    beta: Floats
    bias: float
    dual: float
    primal: float
    moved: list[int]
    unclipped: Floats


@dataclass(frozen=True, eq=False)
class SmoRun:
    """`steps[0]` is the start. `optimum` is the exact dual, if there is one."""

    subproblem: Subproblem
    settings: Settings
    origin: Floats
    steps: list[Step]
    has_converged: bool
    optimum: float | None

    def machine_at(self, step: int) -> DecisionFunction:
        subproblem = self.subproblem
        state = self.steps[step]
        support = np.flatnonzero(state.beta)
        return DecisionFunction(
            subproblem.negative,
            subproblem.positive,
            self.settings.kernel,
            subproblem.x[support],
            state.beta[support],
            state.bias,
            self.origin,
        )


def run_steps(subproblem: Subproblem, settings: Settings, monitor: Monitor) -> SmoRun:
    origin, gram = centred_gram_of(subproblem, settings)
    problem = problems.classification(gram, subproblem.signs, subproblem.upper_bounds, settings.intercept)
    k_block = gram.dense(monitor)
    beta = np.zeros(len(subproblem.ids))
    residual = subproblem.signs.copy()
    diagonal = k_block.diagonal().copy()
    directions = np.empty(len(beta), np.int64)
    min_curvature = MIN_CURVATURE * float(np.abs(diagonal).max() or 1.0)

    def state(moved: list[int], unclipped: Floats) -> Step:
        bias = float(check_optimality(problem, beta, residual).multiplier_ranges[0].mean())
        k_beta = subproblem.signs - residual
        primal = primal_at(
            float(beta @ k_beta) / 2, subproblem.signs * (k_beta + bias), subproblem.upper_bounds, TOLERANCE
        )
        return Step(beta.copy(), bias, -problem.objective(beta, residual), primal, moved, unclipped)

    steps = [state([], np.empty(0))]
    while True:
        monitor.check()
        rising, falling, length = run_smo(
            k_block=k_block,
            diagonal=diagonal,
            residual=residual,
            beta=beta,
            lower=problem.lower,
            upper=problem.upper,
            groups=problem.groups,
            group_count=len(problem.totals),
            directions=directions,
            min_curvature=min_curvature,
            tolerance=TOLERANCE,
            steps=1,
        )
        moves = {index: direction * length for index, direction in ((rising, 1), (falling, -1)) if index >= 0}
        if not moves or len(steps) > MAX_STEPS:
            break
        moved = sorted(moves)
        steps.append(
            state(moved, subproblem.signs[moved] * (steps[-1].beta[moved] + [moves[index] for index in moved]))
        )
    exact = train_subproblem(subproblem, settings, None, monitor).fit
    return SmoRun(
        subproblem, settings, origin, steps, not moves, exact.dual if exact and settings.kernel.is_psd else None
    )
