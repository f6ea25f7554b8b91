"""A solution in words, for the window and the command line alike."""

from collections import Counter

from formats.notation import counted, decimal, exact, feature_title, listed, power, shortened, signed_sum
from solver.analysis.expansion import polynomial_terms
from solver.fit import Fit, PairSolution, Role, Status
from solver.solution import Solution

MOST_TERMS = 7
LONGEST_NAME = 20

ROLE_TITLES = {
    Role.OUTSIDE: "outside",
    Role.TOUCHING: "touching",
    Role.MARGIN: "on margin",
    Role.INSIDE: "inside",
    Role.MISCLASSIFIED: "misclassified",
}


def decision_formula(fit: Fit, solution: Solution) -> str:
    """A prime marks a feature that is scaled."""
    machine, written_out = fit.machine, polynomial_terms(fit.machine)
    if written_out is not None and len(written_out) <= MOST_TERMS:
        names, prime = solution.input_names, "′" * (solution.settings.scaling.kind != "none")
        terms = [
            (
                factor,
                " ".join(
                    power(shortened(feature_title(names[k]), LONGEST_NAME) + prime, n)
                    for k, n in Counter(columns).items()
                ),
            )
            for factor, columns in written_out
        ]
    else:
        terms = [(1.0, "w · x" if machine.kernel.is_linear else "Σ αᵢ yᵢ K(xᵢ, x)"), (machine.b, "")][
            : 1 + bool(machine.b)
        ]
    return f"f(x) = {signed_sum(terms, fit.precision)}"


def notes(solved: PairSolution) -> list[str]:
    """What a reader must know before relying on the numbers."""
    fit = solved.fit
    if fit is None:
        return [solved.reason]
    found = []
    if solved.status is Status.APPROXIMATE:
        found.append(
            f"Not exact: the gap is {decimal(fit.gap or 0, 1)}, "
            f"and the KKT conditions hold to {decimal(fit.precision, 1)}."
        )
    if solved.status is Status.INDEFINITE:
        reached = "a stationary point" if fit.precision <= 1e-6 else f"stationary to {decimal(fit.precision, 1)}"
        found.append(
            f"This kernel is not positive semi-definite: the result is {reached}, with no margin width or gap."
        )
    elif fit.norm is None:
        found.append("w = 0, so f is constant and there is no margin.")
    elif (fit.decision > 0).all() or (fit.decision <= 0).all():
        found.append("Every point falls on one side of the boundary. Try a larger C or another kernel.")
    if fit.alpha_is_unique is False:
        found.append("α is not unique: other values give the same f.")
    low, high = fit.b_range
    if low < high:
        ends = " to ".join(exact(end, fit.precision) for end in fit.b_range)
        found.append(f"b is not unique: any value from {ends} is optimal, and this is the midpoint.")
    return found


def point_sentence(fit: Fit, place: int) -> str:
    """The KKT case of one of the pair's points, with its own numbers."""
    margin, alpha, slack, limit = (
        exact(float(values[place]), fit.precision) for values in (fit.margins, fit.alpha, fit.slack, fit.limits)
    )
    role = Role(fit.roles[place])
    if role is Role.OUTSIDE:
        shown = decimal(float(fit.margins[place]), 15) if margin == "1" else margin
        return f"Outside the margin: y·f = {shown} > 1, so α = 0 and ξ = 0. Removing it would leave w as it is."
    if role is Role.TOUCHING:
        return "It touches its margin, y·f = 1, but the other points already hold the margin there: α = 0 and ξ = 0."
    if role is Role.MARGIN:
        bound = f", between 0 and C = {limit}" if limit != "∞" else ""
        return (
            f"A support vector on its margin: y·f = 1, so ξ = 0. It holds the margin in place with α = {alpha}{bound}."
        )
    if fit.slack[place] == 0:
        return f"A support vector on its margin: y·f = 1, so ξ = 0. It pulls as hard as allowed: α = C = {limit}."
    where = "Misclassified" if role is Role.MISCLASSIFIED else "Inside the margin"
    where = "On the boundary" if fit.margins[place] == 0 else where
    return (
        f"{where}: y·f = {margin}, so its slack is ξ = 1 − y·f = {slack}. "
        f"A point with slack pulls as hard as allowed: α = C = {limit}."
    )


def skipped_note(rows: tuple[int, ...]) -> str:
    return f"Skipped {counted(len(rows), 'row')} with a missing or unreadable value: {listed(rows)}."
