"""Solves the QP of `problem.py` by decomposition, with a working set.

Each round solves one dense block while the other variables stay, updates Kβ, and checks the KKT conditions.
A cold start solves a sample of the variables first, recursively.
"""

from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Ints, count_of, largest, rows_where
from solver.monitor import Monitor
from solver.qp.block import BlockSolver
from solver.qp.optimality import Optimality, check_optimality
from solver.qp.problem import Problem
from solver.qp.start import Start, make_feasible
from solver.qp.sweeps import sweep
from solver.qp.working_set import SMALL, WorkingSets

MAX_ROUNDS = 300
# Rounds in a row that may bring no real gain.
PATIENCE = 3
# Relative to the linear term: the violations that a coarse solve, or an early round, may leave.
LOOSE = 0.06
# Far from the end, a block need only shrink the worst violation by this factor.
EARLY_GAIN = 100
# One variable in this many is in a cold start's sample. It is irrational, so that no pattern in their order matters.
THINNING = 1.2 * np.pi


@dataclass(frozen=True)
class Result:
    """The best β found. `k_beta` is Kβ, computed afresh, and `optimality` says how good it is."""

    beta: Floats
    k_beta: Floats
    optimality: Optimality


def solve(problem: Problem, monitor: Monitor, start: Start | None = None, is_coarse: bool = False) -> Result:
    """Minimise the problem, in a bounded amount of work. Raises CancelledError when the monitor says so.

    A coarse solve, for a cold start, ends as soon as it is roughly right, and its Kβ need not be fresh.
    """
    matrix = problem.matrix
    sparse_features = problem.matrix.sparse_factor
    sparse_features = sparse_features if sparse_features is not None and min(sparse_features.shape) > SMALL else None
    if sparse_features is not None:
        start = sweep(problem, sparse_features, start.beta if start else np.zeros(len(problem)), monitor)
    start = start or _cold_start(problem, monitor)
    beta = make_feasible(problem, start)
    blocks = BlockSolver(problem, monitor)
    sets = WorkingSets(problem, start)

    rows = sets.first(beta)
    residual = problem.linear_term[rows] - matrix.times(beta, monitor, rows)
    f_scale = largest(np.abs(problem.linear_term)) or largest(np.abs(residual))
    if sparse_features is None:  # sweeps often leave nothing for a block to do
        loose_tolerance = LOOSE * f_scale if is_coarse or len(rows) < len(problem) else 0.0
        beta[rows] = blocks.solve(rows, beta, residual, loose_tolerance, sets.is_complete)
    k_beta = matrix.times(beta, monitor)
    is_fresh = True
    idle_rounds = 0

    for _ in range(MAX_ROUNDS):
        residual = problem.linear_term - k_beta
        optimality = check_optimality(problem, beta, residual)
        roundoff = problem.roundoff(beta)
        tolerance = max(2 * roundoff, 1.5 * LOOSE * f_scale) if is_coarse else 2 * roundoff
        is_over = optimality.worst <= tolerance or idle_rounds >= PATIENCE
        if is_over or problem.objective(beta, residual) < problem.good_enough:
            if is_fresh or is_coarse:
                return Result(beta, k_beta, optimality)
            k_beta = matrix.times(beta, monitor)
            is_fresh = True
            continue
        monitor.progress = f"{count_of(optimality.violations > 2 * roundoff):,} points still to settle"
        rows = sets.next(beta, residual, optimality, 2 * roundoff, blocks.free_set, idle_rounds > 0)
        is_early = optimality.worst > LOOSE * f_scale or not sets.is_complete
        loose_tolerance = optimality.worst / EARLY_GAIN if is_early else 0.0
        if is_coarse:
            loose_tolerance = LOOSE * f_scale
        residual_before = residual[rows]
        residual_after = residual[rows]
        block_beta = blocks.solve(rows, beta, residual_after, loose_tolerance, sets.is_complete)
        step = block_beta - beta[rows]
        move = np.zeros(len(problem))
        move[rows] = step
        beta[rows] = block_beta
        k_beta = k_beta + _change(problem, move, rows, residual_before - residual_after, monitor)
        has_gained = (
            0.5 * step @ (residual_before + residual_after) > roundoff * np.abs(step).sum()
            and optimality.worst >= 32 * roundoff
        )
        idle_rounds = 0 if has_gained else idle_rounds + 1
        is_fresh = False

    k_beta = matrix.times(beta, monitor)
    return Result(beta, k_beta, check_optimality(problem, beta, problem.linear_term - k_beta))


def _change(problem: Problem, move: Floats, rows: Ints, known: Floats, monitor: Monitor) -> Floats:
    """K @ move, which is `known` in `rows`."""
    if 4 * len(rows) < len(problem):
        return problem.matrix.times(move, monitor)
    change = np.empty(len(problem))
    is_outside = np.ones(len(problem), np.bool_)
    change[rows] = known
    is_outside[rows] = False
    change[is_outside] = problem.matrix.times(move, monitor, rows_where(is_outside))
    return change


def _cold_start(problem: Problem, monitor: Monitor) -> Start:
    """Solve a sample of the variables, and let that say who is at which bound."""
    beta = np.zeros(len(problem))
    if len(problem) <= SMALL:
        return Start(beta, beta)
    # Each group and sign needs a variable, however rare it is.
    strata = 2 * problem.groups + (problem.upper > 0)
    parts = [rows_where(strata == stratum) for stratum in range(2 * max(1, len(problem.totals)))]
    sample = np.concatenate([part[np.arange(0, len(part) - 0.5, THINNING).astype(np.int64)] for part in parts])
    thinned = problem.subset(sample, widening=THINNING)
    coarse = solve(thinned, monitor, is_coarse=True)

    beta[sample] = coarse.beta
    excess = problem.linear_term - problem.matrix.times(beta, monitor) - coarse.optimality.multipliers[problem.groups]
    free = count_of(thinned.is_free(coarse.beta))
    # Where most of the sample's support is at a bound, f gives the start. Otherwise its own β does.
    if count_of(coarse.beta) > 2 * free:
        return Start(np.where(excess > 0, problem.upper, problem.lower), -np.abs(excess), 2 * free)
    return Start(beta, np.where(problem.upper > 0, excess, -excess), 2 * free)
