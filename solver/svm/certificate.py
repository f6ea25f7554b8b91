"""From the solver's β to a Fit, with a status that a fresh residual stands behind."""

import math
from typing import NamedTuple

import numpy as np

from solver.arrays import Floats, count_of, largest, rows_where
from solver.kernels.gram import Gram
from solver.monitor import Monitor
from solver.qp.optimality import Optimality, check_optimality
from solver.qp.problem import Problem
from solver.rows import picked
from solver.svm.decision_function import Machine
from solver.svm.fit import Fit, Pair, PairSolution, Role, Status
from solver.svm.uniqueness import settle_alpha

OPTIMAL_GAP = 1e-9
# The error in f, relative to its size, up to which a solution is optimal; and past which rounding swamps it.
OPTIMAL_ERROR = 1e-6
HOPELESS_ERROR = 1e-2

SWAMPED = (
    "Rounding in 64-bit arithmetic would swamp the solution. "
    "Scale the features, or use a smaller C or gentler kernel settings."
)


class Space(NamedTuple):
    """The origin that keeps the most digits without changing the answer, and the kernel matrix about it."""

    origin: Floats
    gram: Gram


def assess(
    pair: Pair,
    problem: Problem,
    space: Space,
    beta: Floats,
    pull: Floats,
    monitor: Monitor,
    chosen_b: float | None = None,
    optimality: Optimality | None = None,
) -> PairSolution:
    """`pull` is Kβ, computed afresh, and the problem's linear term is each point's goal.

    `chosen_b`, about the origin, is kept if given. So is `optimality`, from a problem with more conditions.
    """
    (origin, gram), signs, goals, noise = space, pair.signs, problem.linear, problem.noise(beta)
    kernel, largest_pull = gram.kernel, largest(np.abs(pull))
    longest = largest(gram.lengths * (beta != 0))
    reach = longest * problem.mass(beta)
    is_flat = largest_pull <= min(16 * noise, 1e-6 * reach)
    unit = largest(np.abs(goals)) or (reach if is_flat else largest_pull) or 1.0
    if not noise <= HOPELESS_ERROR * unit:
        return PairSolution(pair, Status.ILL_CONDITIONED, reason=SWAMPED)

    pull = np.zeros(len(pull)) if is_flat else pull
    optimality = optimality or check_optimality(problem, beta, goals - pull)
    # A huge α at the origin adds no noise, but its last digit still upsets the sum.
    total = math.fsum(beta[beta != 0].tolist())
    imbalance = abs(total - sum(problem.totals)) * longest**2 if problem.totals else 0.0
    error = optimality.worst + max(noise, imbalance)
    # An unfinished solve has real slack, which must not be rounded away.
    rounding = 4 * noise + min(2 * optimality.worst, 64 * noise)
    low, high = optimality.level_ranges[0].tolist()
    bias = 0.0 if abs(low + high) <= 2 * noise else (low + high) / 2
    bias = bias if chosen_b is None else chosen_b
    below, above = (bias - low, high - bias) if high - low > 2 * rounding else (0.0, 0.0)
    values = pull + bias
    on_margin = np.abs(values - goals) <= max(rounding, 1e-13 * unit)

    is_unique = None
    if error <= OPTIMAL_ERROR * unit or optimality.worst <= 64 * noise:
        settled, is_unique = settle_alpha(problem, gram, beta, rows_where(on_margin), monitor)
        if count_of(change := settled - beta):
            drift = largest(np.abs(np.bincount(problem.groups, change))) if problem.totals else 0.0
            keeps_sums = drift <= 1e-12 * np.abs(beta).sum()
            if keeps_sums and largest(np.abs(gram.times(change, monitor))) <= max(rounding, 1e-12 * unit):
                beta = settled

    used = rows_where(beta != 0)
    support = used[:0] if is_flat else used
    # Far from the points, a radial kernel with b = 0 has an f that is tiny, yet exact.
    tie = 0.0 if kernel.is_strictly_definite and bias == 0 else rounding
    machine = Machine(
        pair.negative,
        pair.positive,
        kernel,
        picked(pair.x, support),
        beta[support],
        bias,
        origin,
        tie,
        pair.ids[support],
    )
    alpha, limits = np.abs(beta), np.maximum(problem.upper, -problem.lower)
    decision = np.where(on_margin, goals, machine.settle_ties(values))
    excess = signs * (decision - goals) + 0.0
    slack = np.maximum(0.0, -excess) + 0.0

    half_norm = 0.5 * float(beta @ pull if machine.weights is None else machine.weights @ machine.weights)
    # In βᵀKβ, a huge β multiplies the rounding of Kβ.
    is_swamped = machine.weights is None and not is_flat and abs(half_norm) < 10 * noise * float(np.linalg.norm(beta))
    dual, penalty = float(beta @ goals) - half_norm, slack_penalty(limits, slack)
    primal: float | None = half_norm + penalty + bias * sum(problem.totals)
    if pair.targets is None and count_of(goals):
        primal = _stretched_primal(half_norm, signs * values, alpha, limits, noise)
    primal = primal if kernel.is_definite else None
    gap = None if primal is None else max(0.0, (primal - dual) / (abs(primal) or unit * problem.mass(beta) or 1.0))
    b = machine.b
    fit = Fit(
        machine=machine,
        alpha=alpha,
        signed_alpha=beta + 0.0,
        limits=limits,
        signs=signs,
        goals=goals,
        decision=decision,
        excess=excess,
        slack=slack,
        roles=_roles(alpha, limits, excess, signs * decision),
        b_range=(b - below, b + above),
        half_norm=half_norm,
        half_norm_is_swamped=is_swamped,
        penalty=penalty,
        primal=primal,
        dual=dual,
        gap=gap,
        unit=unit,
        precision=max(error, rounding),
        alpha_is_unique=is_unique,
    )
    if gap is None:
        return PairSolution(pair, Status.INDEFINITE, fit)
    if gap <= OPTIMAL_GAP and error <= OPTIMAL_ERROR * unit:
        return PairSolution(pair, Status.OPTIMAL, fit)
    if not gap < 1:
        return PairSolution(pair, Status.ILL_CONDITIONED, reason=SWAMPED)
    return PairSolution(pair, Status.APPROXIMATE, fit)


def slack_penalty(limits: Floats, slack: Floats) -> float:
    """C Σξ, which a hard margin does not have."""
    return float(limits @ slack) if largest(limits) < math.inf else 0.0


def _stretched_primal(half_norm: float, margins: Floats, alpha: Floats, limits: Floats, noise: float) -> float:
    """A classifier's objective at a feasible point: (w, b), or (w, b) stretched until no point below C has slack.

    A large C would otherwise multiply the last digit of a margin into a gap that is not there.
    """
    least = min(1.0, -largest(-margins[alpha < limits], -1.0))
    stretches = [1 / (least - noise * (least < 1))] if least > 2 * noise else []
    stretches += [1.0] * (largest(limits) < math.inf)
    values = (s * s * half_norm + slack_penalty(limits, np.maximum(0.0, 1 - s * margins)) for s in stretches)
    return min(values, default=math.inf)


def _roles(alpha: Floats, limits: Floats, excess: Floats, margins: Floats) -> np.ndarray:
    roles = np.where(excess > 0, int(Role.OUTSIDE), int(Role.TOUCHING))
    for role, holds in ((Role.MARGIN, alpha > 0), (Role.INSIDE, alpha == limits), (Role.MISCLASSIFIED, margins < 0)):
        roles[holds] = int(role)
    return roles
