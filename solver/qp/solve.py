"""The outer loop: choose a working set, solve it, update the residual, and check."""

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

MOST_ROUNDS = 300
# Rounds in a row that may bring no real gain.
PATIENCE = 3
# Relative to the linear term: the violations that a guess, or a block far from the last one, may leave.
ROUGH = 0.06
# One variable in this many is in a cold start's sample. It is irrational, so that no pattern in their order matters.
THINNING = 1.2 * np.pi


@dataclass(frozen=True)
class Result:
    """The best β found. `product` is Kβ, computed afresh, and `optimality` says how good it is."""

    beta: Floats
    product: Floats
    optimality: Optimality


def solve(problem: Problem, monitor: Monitor, start: Start | None = None, is_guess: bool = False) -> Result:
    """Always returns after a bounded amount of work; raises CancelledError when the monitor says so.

    A guess is left as soon as it is roughly right, and its product need not be fresh.
    """
    matrix, factor = problem.matrix, problem.matrix.sparse_factor
    factor = factor if factor is not None and min(factor.shape) > SMALL else None
    if factor is not None:
        start = sweep(problem, factor, start.beta if start else np.zeros(len(problem)), monitor)
    start = start or _cold_start(problem, monitor)
    beta, blocks, sets = make_feasible(problem, start), BlockSolver(problem, monitor), WorkingSets(problem, start)

    rows = sets.first(beta)
    residual = problem.linear[rows] - matrix.times(beta, monitor, rows)
    unit = largest(np.abs(problem.linear)) or largest(np.abs(residual))
    if factor is None:  # sweeps often leave nothing for a block to do
        rough = ROUGH * unit * (is_guess or len(rows) < len(problem))
        beta[rows] = blocks.solve(rows, beta, residual, rough, sets.is_complete)
    product, is_fresh, idle_rounds = matrix.times(beta, monitor), True, 0

    for _ in range(MOST_ROUNDS):
        residual = problem.linear - product
        optimality, noise = check_optimality(problem, beta, residual), problem.noise(beta)
        is_over = optimality.worst <= max(2 * noise, 1.5 * ROUGH * unit * is_guess) or idle_rounds >= PATIENCE
        if is_over or problem.objective(beta, residual) < problem.good_enough:
            if is_fresh or is_guess:
                return Result(beta, product, optimality)
            product, is_fresh = matrix.times(beta, monitor), True
            continue
        monitor.progress = f"{count_of(optimality.violations > 2 * noise):,} points still to settle"
        rows = sets.next(beta, residual, optimality, 2 * noise, blocks.members, idle_rounds > 0)
        is_early = optimality.worst > ROUGH * unit or not sets.is_complete
        rough = ROUGH * unit if is_guess else optimality.worst / 100 * is_early
        before, within = residual[rows], residual[rows]
        solved = blocks.solve(rows, beta, within, rough, sets.is_complete)
        step, move = solved - beta[rows], np.zeros(len(problem))
        move[rows], beta[rows] = step, solved
        product = product + _change(problem, move, rows, before - within, monitor)
        has_gained = 0.5 * step @ (before + within) > noise * np.abs(step).sum() and optimality.worst >= 32 * noise
        idle_rounds, is_fresh = 0 if has_gained else idle_rounds + 1, False

    product = matrix.times(beta, monitor)
    return Result(beta, product, check_optimality(problem, beta, problem.linear - product))


def _change(problem: Problem, move: Floats, rows: Ints, known: Floats, monitor: Monitor) -> Floats:
    """K @ move, which is `known` in `rows`."""
    if 4 * len(rows) < len(problem):
        return problem.matrix.times(move, monitor)
    change, is_outside = np.empty(len(problem)), np.ones(len(problem), np.bool_)
    change[rows], is_outside[rows] = known, False
    change[is_outside] = problem.matrix.times(move, monitor, rows_where(is_outside))
    return change


def _cold_start(problem: Problem, monitor: Monitor) -> Start:
    """Solve a sample of the variables, and let that say who is at which bound."""
    beta = np.zeros(len(problem))
    if len(problem) <= SMALL:
        return Start(beta, beta)
    # Each group and sign needs a variable, however rare it is.
    kinds = 2 * problem.groups + (problem.upper > 0)
    parts = [rows_where(kinds == kind) for kind in range(2 * max(1, len(problem.totals)))]
    sample = np.concatenate([part[np.arange(0, len(part) - 0.5, THINNING).astype(np.int64)] for part in parts])
    thinned = problem.subset(sample, widening=THINNING)
    coarse = solve(thinned, monitor, is_guess=True)

    beta[sample] = coarse.beta
    excess = problem.linear - problem.matrix.times(beta, monitor) - coarse.optimality.levels[problem.groups]
    free = count_of(thinned.is_free(coarse.beta))
    # Where most of the sample's support is at a bound, f gives the start. Otherwise its own β does.
    if count_of(coarse.beta) > 2 * free:
        return Start(np.where(excess > 0, problem.upper, problem.lower), -np.abs(excess), 2 * free)
    return Start(beta, np.where(problem.upper > 0, excess, -excess), 2 * free)
