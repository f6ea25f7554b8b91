"""From the solver's β to a Fit, with a status that a fresh residual stands behind.

The method: judge the KKT conditions against the roundoff that Kβ must have, choose b, settle α where it is not unique,
and take the duality gap between β and a feasible primal point.
"""

import math
from typing import NamedTuple

import numpy as np

from solver.arrays import Floats, Mask, count_of, largest, rows_where
from solver.kernels.gram import Gram
from solver.monitor import Monitor
from solver.qp.optimality import Optimality, check_optimality
from solver.qp.problem import Problem
from solver.rows import picked
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Fit, Role, Status, Subproblem, SubproblemSolution
from solver.svm.uniqueness import min_norm_beta

OPTIMAL_GAP = 1e-9
# The error in f, relative to its size, up to which a solution is optimal; and past which rounding swamps it.
OPTIMAL_ERROR = 1e-6
HOPELESS_ERROR = 1e-2
# w is zero if Kβ is within this many roundoffs, and within this share of what its terms could add up to.
ZERO_W_ROUNDOFFS = 16
ZERO_W_RELATIVE = 1e-6
# A value of f counts as on a margin within this many roundoffs, or twice the violation left, up to the converged limit.
TIE_ROUNDOFFS = 4
CONVERGED_ROUNDOFFS = 64
# Relative to the size of f, or of β: changes below these are no changes.
ON_MARGIN_RELATIVE = 1e-13
SAME_SOLUTION_RELATIVE = 1e-12
# ‖w‖² is known only if it stands this far above its own roundoff.
KNOWN_NORM_ROUNDOFFS = 10

SWAMPED = (
    "Rounding in 64-bit arithmetic would swamp the solution. "
    "Scale the features, or use a smaller C or gentler kernel settings."
)


class CentredGram(NamedTuple):
    """The origin that keeps the most digits without changing the answer, and the kernel matrix about it."""

    origin: Floats
    gram: Gram


class Accuracy(NamedTuple):
    """In the units of f. `f_scale` is its size, `error` bounds how far it is off, and values within `tie` are equal."""

    f_scale: float
    roundoff: float
    violation: float
    error: float
    tie: float


class Objectives(NamedTuple):
    half_squared_norm: float
    penalty: float
    primal: float | None
    dual: float
    gap: float | None


def certify(
    subproblem: Subproblem,
    problem: Problem,
    centred: CentredGram,
    beta: Floats,
    k_beta: Floats,
    monitor: Monitor,
    chosen_bias: float | None = None,
    optimality: Optimality | None = None,
    max_gap: float = 1.0,
) -> SubproblemSolution:
    """Derive every number that is shown from β, and say how good they are. `k_beta` must be computed afresh.

    Where several β give the same f, the shortest is taken. `chosen_bias` is a stored model's, and is kept. A regression
    passes its own `optimality`, which has checked both edges of the tube. From `max_gap` on, there is no fit.
    """
    linear_term = problem.linear_term
    roundoff = problem.roundoff(beta)
    longest = largest(centred.gram.lengths * (beta != 0))
    f_bound = longest * problem.weighted_l1(beta)
    f_size = largest(np.abs(k_beta))
    w_is_zero = f_size <= min(ZERO_W_ROUNDOFFS * roundoff, ZERO_W_RELATIVE * f_bound)
    f_scale = largest(np.abs(linear_term)) or (f_bound if w_is_zero else f_size) or 1.0
    if not roundoff <= HOPELESS_ERROR * f_scale:
        return SubproblemSolution(subproblem, Status.ILL_CONDITIONED, reason=SWAMPED)
    if w_is_zero:
        k_beta = np.zeros(len(k_beta))

    optimality = optimality or check_optimality(problem, beta, linear_term - k_beta)
    accuracy = _accuracy(problem, beta, longest, f_scale, roundoff, optimality.worst)
    bias, below, above = _bias_and_leeway(optimality, accuracy, chosen_bias)
    values = k_beta + bias
    on_margin = np.abs(values - linear_term) <= max(accuracy.tie, ON_MARGIN_RELATIVE * f_scale)
    beta, is_unique = _min_norm_if_same(problem, centred.gram, beta, on_margin, accuracy, monitor)

    machine = _decision_function(subproblem, centred, beta, bias, accuracy, w_is_zero)
    alpha = np.abs(beta)
    upper_bounds = np.maximum(problem.upper, -problem.lower)
    decision = np.where(on_margin, linear_term, machine.zero_ties(values))
    surplus = subproblem.signs * (decision - linear_term) + 0.0  # adding 0.0 turns −0.0 into 0.0
    slack = np.maximum(0.0, -surplus) + 0.0
    objectives = _objectives(subproblem, problem, machine, beta, k_beta, upper_bounds, slack, accuracy)
    # In βᵀKβ, a huge β multiplies the rounding of Kβ.
    norm_roundoff = KNOWN_NORM_ROUNDOFFS * roundoff * float(np.linalg.norm(beta))
    norm_is_swamped = machine.weights is None and not w_is_zero and abs(objectives.half_squared_norm) < norm_roundoff
    b = machine.b
    fit = Fit(
        machine=machine,
        alpha=alpha,
        signed_alpha=beta + 0.0,
        upper_bounds=upper_bounds,
        signs=subproblem.signs,
        linear_term=linear_term,
        decision=decision,
        surplus=surplus,
        slack=slack,
        roles=_roles(alpha, upper_bounds, surplus, subproblem.signs * decision),
        b_range=(b - below, b + above),
        half_squared_norm=objectives.half_squared_norm,
        norm_is_swamped=norm_is_swamped,
        penalty=objectives.penalty,
        primal=objectives.primal,
        dual=objectives.dual,
        gap=objectives.gap,
        f_scale=f_scale,
        precision=max(accuracy.error, accuracy.tie),
        alpha_is_unique=is_unique,
    )
    return _with_status(subproblem, fit, accuracy, max_gap)


def _accuracy(
    problem: Problem, beta: Floats, longest: float, f_scale: float, roundoff: float, violation: float
) -> Accuracy:
    # A huge α at the origin adds no roundoff, but its last digit still upsets the sum.
    total = math.fsum(beta[beta != 0].tolist())
    imbalance = abs(total - sum(problem.totals)) * longest**2 if problem.totals else 0.0
    error = violation + max(roundoff, imbalance)
    # An unfinished solve has real slack, which must not be rounded away.
    tie = TIE_ROUNDOFFS * roundoff + min(2 * violation, CONVERGED_ROUNDOFFS * roundoff)
    return Accuracy(f_scale, roundoff, violation, error, tie)


def _bias_and_leeway(
    optimality: Optimality, accuracy: Accuracy, chosen_bias: float | None
) -> tuple[float, float, float]:
    """The middle of the range that the KKT conditions allow, and how far that range reaches below and above it."""
    low, high = optimality.multiplier_ranges[0].tolist()
    middle = 0.0 if abs(low + high) <= 2 * accuracy.roundoff else (low + high) / 2
    bias = middle if chosen_bias is None else chosen_bias
    if high - low > 2 * accuracy.tie:
        return bias, bias - low, high - bias
    return bias, 0.0, 0.0


def _min_norm_if_same(
    problem: Problem, gram: Gram, beta: Floats, on_margin: Mask, accuracy: Accuracy, monitor: Monitor
) -> tuple[Floats, bool | None]:
    """The β to show among those with the same f, and whether there is only one. Unknown for an unfinished solve."""
    is_converged = accuracy.violation <= CONVERGED_ROUNDOFFS * accuracy.roundoff
    if not (is_converged or accuracy.error <= OPTIMAL_ERROR * accuracy.f_scale):
        return beta, None
    settled, is_unique = min_norm_beta(problem, gram, beta, rows_where(on_margin), monitor)
    change = settled - beta
    if not count_of(change):
        return beta, is_unique
    drift = largest(np.abs(np.bincount(problem.groups, change))) if problem.totals else 0.0
    keeps_sums = drift <= SAME_SOLUTION_RELATIVE * np.abs(beta).sum()
    allowed = max(accuracy.tie, SAME_SOLUTION_RELATIVE * accuracy.f_scale)
    is_same_solution = keeps_sums and largest(np.abs(gram.times(change, monitor))) <= allowed
    return (settled if is_same_solution else beta), is_unique


def _decision_function(
    subproblem: Subproblem, centred: CentredGram, beta: Floats, bias: float, accuracy: Accuracy, w_is_zero: bool
) -> DecisionFunction:
    kernel = centred.gram.kernel
    used = rows_where(beta != 0)
    support = used[:0] if w_is_zero else used
    # Far from the points, a radial kernel with b = 0 has an f that is tiny, yet exact.
    tie = 0.0 if kernel.is_strictly_definite and bias == 0 else accuracy.tie
    vectors = picked(subproblem.x, support)
    return DecisionFunction(
        subproblem.negative,
        subproblem.positive,
        kernel,
        vectors,
        beta[support],
        bias,
        centred.origin,
        tie,
        subproblem.ids[support],
    )


def _objectives(
    subproblem: Subproblem,
    problem: Problem,
    machine: DecisionFunction,
    beta: Floats,
    k_beta: Floats,
    upper_bounds: Floats,
    slack: Floats,
    accuracy: Accuracy,
) -> Objectives:
    """An indefinite kernel has no primal, and so no gap."""
    half_squared_norm = 0.5 * float(beta @ k_beta if machine.weights is None else machine.weights @ machine.weights)
    dual = float(beta @ problem.linear_term) - half_squared_norm
    penalty = slack_penalty(upper_bounds, slack)
    if not machine.kernel.is_psd:
        return Objectives(half_squared_norm, penalty, None, dual, None)
    if subproblem.targets is None and count_of(problem.linear_term):
        margins = subproblem.signs * (k_beta + machine.bias)
        primal = _stretched_primal(half_squared_norm, margins, np.abs(beta), upper_bounds, accuracy.roundoff)
    else:
        primal = half_squared_norm + penalty + machine.bias * sum(problem.totals)
    size = abs(primal) or accuracy.f_scale * problem.weighted_l1(beta) or 1.0
    return Objectives(half_squared_norm, penalty, primal, dual, max(0.0, (primal - dual) / size))


def _with_status(subproblem: Subproblem, fit: Fit, accuracy: Accuracy, max_gap: float) -> SubproblemSolution:
    if fit.gap is None:
        return SubproblemSolution(subproblem, Status.INDEFINITE, fit)
    if fit.gap <= OPTIMAL_GAP and accuracy.error <= OPTIMAL_ERROR * accuracy.f_scale:
        return SubproblemSolution(subproblem, Status.OPTIMAL, fit)
    if not fit.gap < max_gap:
        return SubproblemSolution(subproblem, Status.ILL_CONDITIONED, reason=SWAMPED)
    return SubproblemSolution(subproblem, Status.APPROXIMATE, fit)


def slack_penalty(upper_bounds: Floats, slack: Floats) -> float:
    """C Σξ, which a hard margin does not have."""
    return float(upper_bounds @ slack) if largest(upper_bounds) < math.inf else 0.0


def _stretched_primal(
    half_squared_norm: float, margins: Floats, alpha: Floats, upper_bounds: Floats, roundoff: float
) -> float:
    """A classifier's objective at a feasible point: (w, b), or (w, b) stretched until no point below C has slack.

    A large C would otherwise multiply the last digit of a margin into a gap that is not there.
    """
    smallest_margin = min(1.0, -largest(-margins[alpha < upper_bounds], -1.0))
    stretches = [1 / (smallest_margin - roundoff * (smallest_margin < 1))] if smallest_margin > 2 * roundoff else []
    stretches += [1.0] if largest(upper_bounds) < math.inf else []
    values = (
        s * s * half_squared_norm + slack_penalty(upper_bounds, np.maximum(0.0, 1 - s * margins)) for s in stretches
    )
    return min(values, default=math.inf)


def _roles(alpha: Floats, upper_bounds: Floats, surplus: Floats, margins: Floats) -> np.ndarray:
    roles = np.where(surplus > 0, int(Role.OUTSIDE), int(Role.TOUCHING))
    for role, holds in (
        (Role.MARGIN, alpha > 0),
        (Role.INSIDE, alpha == upper_bounds),
        (Role.MISCLASSIFIED, margins < 0),
    ):
        roles[holds] = int(role)
    return roles
