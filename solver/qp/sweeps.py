"""Dual coordinate descent with shrinking, through w = Fᵀβ, for K = F Fᵀ with sparse rows F.

Sparse rows are nearly orthogonal. So thousands of variables are free, which makes a dense block costly, and moving
one at a time converges quickly. Each group's sum is kept by an augmented Lagrangian.
"""

import numpy as np
from numpy.typing import NDArray

from solver.arrays import Floats, Ints, SparseRows, largest
from solver.compiled import compiled
from solver.monitor import Monitor
from solver.qp.optimality import check_optimality
from solver.qp.problem import Problem
from solver.qp.start import Start

# At each check the variables that were left out come back, and the worst violation must have shrunk.
MAX_CHECKS = 50
SWEEPS_PER_CHECK = 20
MIN_SHRINKING = 0.8
# The weight of a sum's squared error, relative to the mean of K's diagonal.
STIFFNESS = 0.02
OVER_RELAXATION = 1.3
ENTRIES_PER_CALL = 2_000_000


def sweep(problem: Problem, features: SparseRows, beta: Floats, monitor: Monitor) -> Start:
    """Improve on `beta` until it is optimal to rounding, or the gain is slow."""
    beta = beta.clip(problem.lower, problem.upper)
    diagonal = problem.matrix.lengths**2
    count = len(problem.totals)
    scale = float(diagonal.mean()) or 1.0
    entries = features.data.copy()
    columns = features.indices.astype(np.uint32)
    starts = features.indptr.astype(np.int64)
    gains = OVER_RELAXATION / (diagonal + STIFFNESS * scale)
    stiffness = STIFFNESS * scale if count else 0.0
    optimality = check_optimality(problem, beta, problem.linear_term - features @ (beta @ features))
    multipliers = optimality.multipliers
    violations = optimality.violations
    generator = np.random.default_rng(0)
    burst = 1 + ENTRIES_PER_CALL * len(beta) // (1 + features.nnz)
    checked = np.inf

    for _ in range(MAX_CHECKS):
        weights = np.asarray(beta @ features)
        errors = np.asarray(
            np.bincount(problem.groups, beta, len(multipliers)) - np.array(problem.totals or [0.0]), float
        )
        active = np.arange(len(beta))
        tolerance = problem.roundoff(beta) / 2
        for done in range(SWEEPS_PER_CHECK):
            generator.shuffle(active)
            for first in range(0, len(active), burst):
                monitor.check()
                _sweep(
                    entries=entries,
                    columns=columns,
                    starts=starts,
                    linear_term=problem.linear_term,
                    lower=problem.lower,
                    upper=problem.upper,
                    groups=problem.groups,
                    beta=beta,
                    weights=weights,
                    multipliers=multipliers,
                    errors=errors,
                    violations=violations,
                    gains=gains,
                    stiffness=stiffness,
                    order=active[first : first + burst],
                )
            multipliers += stiffness * errors
            worst = max(largest(violations[active]), largest(np.abs(errors[:count])) * scale / 4)
            if done == 0:
                if not tolerance < worst < MIN_SHRINKING * checked:
                    return Start(beta, violations)
                checked = worst
            elif worst <= tolerance / 2:
                break
            active = active[violations[active] > -worst]
    return Start(beta, violations)


def load_sweeps() -> None:
    """Compile the loop without importing SciPy's sparse module, which is slow."""
    f = np.empty(0)
    i = np.empty(0, np.int64)
    _sweep(f, i.astype(np.uint32), i, f, f, f, i, f, f, f, f, f, f, 0.0, i)


@compiled
def _sweep(
    entries: Floats,
    columns: NDArray[np.uint32],
    starts: Ints,
    linear_term: Floats,
    lower: Floats,
    upper: Floats,
    groups: Ints,
    beta: Floats,
    weights: Floats,
    multipliers: Floats,
    errors: Floats,
    violations: Floats,
    gains: Floats,
    stiffness: float,
    order: Ints,
) -> None:
    """Move each variable in `order`, and note the violation that it had."""
    for index in range(len(order)):
        k = order[index]
        values = entries[starts[k] : starts[k + 1]]
        feature_indices = columns[starts[k] : starts[k + 1]]
        excess = linear_term[k] - multipliers[groups[k]] - stiffness * errors[groups[k]]
        for j in range(len(values)):
            excess -= values[j] * weights[feature_indices[j]]
        rise = excess if beta[k] < upper[k] else -np.inf
        fall = -excess if beta[k] > lower[k] else -np.inf
        violations[k] = rise if rise > fall else fall
        if violations[k] > 0:
            moved = beta[k] + gains[k] * excess
            moved = upper[k] if moved > upper[k] else lower[k] if moved < lower[k] else moved
            step = moved - beta[k]
            beta[k] = moved
            errors[groups[k]] += step
            for j in range(len(values)):
                weights[feature_indices[j]] += step * values[j]
