"""The outer loop: choose a working set, solve it, update the residual, and check."""

from dataclasses import dataclass, replace

import numpy as np

from solver.arrays import Floats, Ints
from solver.monitor import Monitor
from solver.qp.block import BlockSolver
from solver.qp.optimality import Optimality, check_optimality
from solver.qp.problem import Problem
from solver.qp.start import Start, make_feasible

# A problem this small is its own working set.
SMALL = 256
# The block and its factor take 16 bytes times this squared.
LARGEST_BLOCK = 4096
MOST_NEWCOMERS = 1024
MOST_ROUNDS = 300
# Rounds in a row that may bring no real gain.
PATIENCE = 3
GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Result:
    """The best β found. `product` is Kβ, computed afresh, and `optimality` says how good it is."""

    beta: Floats
    product: Floats
    optimality: Optimality


def solve(problem: Problem, monitor: Monitor, start: Start | None = None) -> Result:
    """Always returns after a bounded amount of work; raises CancelledError when the monitor says so."""
    start = start or _cold_start(problem, monitor)
    beta = make_feasible(problem, start)
    matrix, blocks = problem.matrix, BlockSolver(problem, monitor)

    rows = _working_set(problem, beta, start.doubt, blocks.members, newcomers=int(8 * np.sqrt(len(problem))))
    beta[rows] = blocks.solve(rows, beta, problem.linear[rows] - matrix.times(beta, monitor, rows))
    product, is_fresh, idle_rounds = matrix.times(beta, monitor), True, 0

    for _ in range(MOST_ROUNDS):
        residual = problem.linear - product
        optimality, noise = check_optimality(problem, beta, residual), problem.noise(beta)
        violators = int((optimality.violations > 2 * noise).sum())
        if not violators or idle_rounds >= PATIENCE or problem.objective(beta, residual) < problem.good_enough:
            if is_fresh:
                return Result(beta, product, optimality)
            product, is_fresh = matrix.times(beta, monitor), True
            continue
        monitor.progress = f"{violators:,} points still to settle"
        rows = _working_set(problem, beta, optimality.violations, blocks.members, newcomers=64 + 2 * violators)
        solved = blocks.solve(rows, beta, residual[rows])
        move = np.zeros(len(problem))
        move[rows], beta[rows] = solved - beta[rows], solved
        change = matrix.times(move, monitor)
        gain = move @ (residual - 0.5 * change)
        idle_rounds = idle_rounds + 1 if optimality.worst < 32 * noise or gain <= noise * np.abs(move).sum() else 0
        product, is_fresh = product + change, False

    product = matrix.times(beta, monitor)
    return Result(beta, product, check_optimality(problem, beta, problem.linear - product))


def _working_set(problem: Problem, beta: Floats, doubt: Floats, members: Ints, newcomers: int) -> Ints:
    """The factor's members, then the other free variables and the most doubtful of the rest."""
    # The worst violators stand close together and mend the same fault, so scatter the choice a little.
    doubt = doubt * (0.01 + np.arange(len(problem)) * GOLDEN_RATIO % 1)
    priority, newcomers = np.where(problem.is_free(beta), np.inf, doubt), min(newcomers, MOST_NEWCOMERS)
    count = len(problem) if len(problem) <= SMALL else int(np.isposinf(priority).sum()) + newcomers
    if count > LARGEST_BLOCK:
        count, priority, newcomers = LARGEST_BLOCK, doubt.copy(), LARGEST_BLOCK // 16
    count = min(max(count, len(members) + 2), len(problem))
    if count < len(problem):
        # A group keeps its sum, so a block of variables that all want to go the same way could not move at all.
        sides, side_count = 2 * problem.groups + (beta > problem.lower), 2 * len(problem.totals)
        for side in range(side_count):
            rows, quota = np.flatnonzero((sides == side) & np.isfinite(priority)), newcomers // side_count
            priority[rows[np.argpartition(-priority[rows], quota)[:quota]] if len(rows) > quota else rows] = np.inf
    priority[members] = np.nan  # sorts last
    others = np.argpartition(-priority, max(count - len(members) - 1, 0))[: count - len(members)]
    return np.concatenate([members, np.sort(others)])


def _cold_start(problem: Problem, monitor: Monitor) -> Start:
    """Solve a third of the variables, and let that say who is at which bound."""
    count = len(problem)
    if count <= SMALL:
        return Start(np.zeros(count), np.zeros(count))
    # A seeded shuffle mixes sorted data. Each group and sign needs a variable, however rare it is.
    kinds = 2 * problem.groups + (problem.upper > 0)
    order = np.random.default_rng(0).permutation(count)
    sample = np.concatenate([order[kinds[order] == kind][::3] for kind in range(4)])
    third = problem.subset(sample)
    coarse = solve(replace(third, lower=3 * third.lower, upper=3 * third.upper), monitor)

    beta = np.zeros(count)
    beta[sample] = coarse.beta
    levels = coarse.optimality.level_ranges.mean(axis=1)
    excess = problem.linear - problem.matrix.times(beta, monitor) - levels[problem.groups]
    is_free = (coarse.beta > 3 * third.lower) & (coarse.beta < 3 * third.upper)
    if np.count_nonzero(coarse.beta) > 2 * is_free.sum():
        return Start(np.where(excess > 0, problem.upper, problem.lower), -np.abs(excess))
    return Start(beta, np.where(problem.upper > 0, excess, -excess))
