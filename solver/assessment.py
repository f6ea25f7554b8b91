"""From the solver's β to a Fit, with a status that a fresh residual stands behind."""

import math

import numpy as np

from solver.arrays import Floats
from solver.gram import Gram
from solver.model import Machine
from solver.monitor import Monitor
from solver.qp.optimality import check_optimality
from solver.qp.problem import Problem
from solver.solution import Fit, Pair, PairSolution, Role, Status
from solver.uniqueness import settle_alpha

OPTIMAL_GAP = 1e-9
# The error in f, whose margins are at ±1, up to which a solution is optimal; and past which rounding swamps it.
OPTIMAL_ERROR = 1e-6
HOPELESS_ERROR = 1e-2

SWAMPED = (
    "Rounding in 64-bit arithmetic would swamp the solution. "
    "Scale the features, or use a smaller C or gentler kernel settings."
)


def assess(
    pair: Pair,
    problem: Problem,
    gram: Gram,
    origin: Floats,
    beta: Floats,
    pull: Floats,
    monitor: Monitor,
    chosen_b: float | None = None,
) -> PairSolution:
    """`pull` is Kβ, computed afresh. `chosen_b`, about the origin, is kept if given."""
    kernel, signs, noise = gram.kernel, pair.signs, problem.noise(beta)
    if not noise <= HOPELESS_ERROR:
        return PairSolution(pair, Status.ILL_CONDITIONED, reason=SWAMPED)

    longest = gram.lengths[beta != 0].max(initial=0)
    is_flat = np.abs(pull).max() <= min(16 * noise, 1e-6 * longest * problem.mass(beta))
    if is_flat:
        pull = np.zeros(len(pull))
    optimality = check_optimality(problem, beta, signs - pull)
    error = optimality.worst + noise
    # An unfinished solve has real slack, which must not be rounded away.
    rounding = 4 * noise + min(2 * optimality.worst, 64 * noise)
    low, high = optimality.level_ranges[0]
    bias = 0.0 if abs(low + high) <= 2 * noise else float(low + high) / 2
    bias = bias if chosen_b is None else chosen_b
    below, above = (float(bias - low), float(high - bias)) if high - low > 2 * rounding else (0.0, 0.0)
    on_margin = np.abs(signs * (pull + bias) - 1) <= max(rounding, 1e-13)

    is_unique = None
    if error <= OPTIMAL_ERROR or optimality.worst <= 64 * noise:
        settled, is_unique = settle_alpha(problem, gram, beta, np.flatnonzero(on_margin), monitor)
        change = settled - beta
        keeps_sum = not problem.totals or abs(change.sum()) <= 1e-12 * np.abs(beta).sum()
        if change.any() and keeps_sum and np.abs(gram.times(change, monitor)).max() <= max(rounding, 1e-12):
            beta = settled

    support = (beta != 0) & ~is_flat
    # Far from the points, a radial kernel with b = 0 has an f that is tiny, yet exact.
    tie = 0.0 if kernel.is_strictly_definite and bias == 0 else rounding
    machine = Machine(
        pair.negative,
        pair.positive,
        kernel,
        pair.x[np.flatnonzero(support)],
        beta[support],
        bias,
        origin,
        tie,
        pair.ids[support],
    )
    alpha, limits = np.abs(beta), pair.limits
    decision = np.where(on_margin, signs, machine.settle_ties(pull + bias))
    margins = signs * decision + 0.0
    slack = np.maximum(0.0, 1 - margins)

    half_norm = 0.5 * float(beta @ pull if machine.weights is None else machine.weights @ machine.weights)
    dual = float(alpha.sum()) - half_norm
    primal = _primal(half_norm, signs * (pull + bias), alpha, limits, noise) if kernel.is_definite else None
    gap = None if primal is None else max(0.0, (primal - dual) / primal)
    fit = Fit(
        machine=machine,
        alpha=alpha,
        signed_alpha=beta + 0.0,
        limits=limits,
        decision=decision,
        margins=margins,
        slack=slack,
        roles=_roles(alpha, limits, margins),
        b_range=(machine.b - below, machine.b + above),
        half_norm=half_norm,
        penalty=slack_penalty(limits, slack),
        primal=primal,
        dual=dual,
        gap=gap,
        balance=math.fsum(beta[beta != 0]),
        precision=max(error, rounding),
        alpha_is_unique=is_unique,
    )
    if gap is None:
        return PairSolution(pair, Status.INDEFINITE, fit)
    if gap <= OPTIMAL_GAP and error <= OPTIMAL_ERROR:
        return PairSolution(pair, Status.OPTIMAL, fit)
    if not gap < 1:
        return PairSolution(pair, Status.ILL_CONDITIONED, reason=SWAMPED)
    return PairSolution(pair, Status.APPROXIMATE, fit)


def slack_penalty(limits: Floats, slack: Floats) -> float:
    """C Σξ, which a hard margin does not have."""
    return float(limits @ slack) if np.isfinite(limits).all() else 0.0


def _primal(half_norm: float, margins: Floats, alpha: Floats, limits: Floats, noise: float) -> float:
    """The objective at a feasible point: (w, b), or (w, b) stretched until no point below C has slack.

    A large C would otherwise multiply the last digit of a margin into a gap that is not there.
    """
    least = float(margins[alpha < limits].min(initial=1.0))
    stretches = [1 / (least - noise * (least < 1))] if least > 2 * noise else []
    stretches += [1.0] * bool(np.isfinite(limits).all())
    values = (s * s * half_norm + slack_penalty(limits, np.maximum(0.0, 1 - s * margins)) for s in stretches)
    return min(values, default=math.inf)


def _roles(alpha: Floats, limits: Floats, margins: Floats) -> np.ndarray:
    roles = np.where(margins > 1, Role.OUTSIDE, Role.TOUCHING)
    roles[alpha > 0] = Role.MARGIN
    roles[alpha == limits] = Role.INSIDE
    roles[margins < 0] = Role.MISCLASSIFIED
    return roles
