"""A solution in words, for the window and the command line alike."""

import math
from collections import Counter
from collections.abc import Sequence

from core.text.feature_maps import as_factor
from core.text.notation import decimal, exact, feature_title, power, shortened, signed_sum, told_apart
from core.text.wording import WORDINGS, Wording
from solver.analysis.expansion import Term, polynomial_terms
from solver.expressions.tree import factored, variables_in
from solver.kernels.custom import Custom
from solver.kernels.functions import Kernel
from solver.svm.fit import Fit, Status, SubproblemSolution
from solver.svm.settings import Settings
from solver.svm.solution import Solution

MAX_TERMS = 7
MAX_NAME_LENGTH = 20
OBJECTIVE_DIGITS = 8


def names_numbers(fit: Fit, solution: Solution) -> bool:
    """Whether the formula of f names a feature that is no indicator."""
    indicators = solution.settings.model_pipeline.indicators
    used = _inputs_in(_short_polynomial(fit) or [], fit.machine.kernel)
    return any(not indicators.is_indicator(column) for column in used)


def _short_polynomial(fit: Fit) -> list[Term] | None:
    terms = polynomial_terms(fit.machine)
    return terms if terms is not None and len(terms) <= MAX_TERMS else None


def _inputs_in(terms: list[Term], kernel: Kernel) -> list[int]:
    used = {column for _, columns in terms for column in columns}
    if isinstance(kernel, Custom):
        used = {variable.column for index in used for variable in variables_in(kernel.coordinates[index])}
    return sorted(used)


def _product(columns: tuple[int, ...], names: dict[int, str], kernel: Kernel) -> str:
    """What a term's coefficient multiplies."""
    if isinstance(kernel, Custom) and columns:
        _, rest = factored(kernel.coordinates[columns[0]])
        assert rest is not None
        return as_factor(rest, names.__getitem__)
    return " ".join(power(names[column], count) for column, count in Counter(columns).items())


def decision_formula(fit: Fit, solution: Solution) -> str:
    """f(x), written out if it is a short polynomial or a short typed φ. A prime marks a feature that is scaled."""
    machine = fit.machine
    written_out = _short_polynomial(fit)
    if written_out is not None:
        prime = "" if solution.settings.pipeline.scaling.method == "none" else "′"
        used = _inputs_in(written_out, machine.kernel)
        input_names = solution.input_names
        titles = [feature_title(input_names[column]) for column in used]
        names = dict(zip(used, told_apart(titles, lambda title: shortened(title, MAX_NAME_LENGTH)), strict=True))
        # An indicator stands in brackets, and is never scaled.
        for column in used:
            is_indicator = solution.settings.model_pipeline.indicators.is_indicator(column)
            names[column] = f"[{names[column]}]" if is_indicator else names[column] + prime
        terms = [(factor, _product(columns, names, machine.kernel)) for factor, columns in written_out]
    else:
        first = "w · x" if machine.kernel.is_linear else WORDINGS[solution.settings.svm_type_name].kernel_sum
        terms = [(1.0, first), *([(machine.b, "")] if machine.b else [])]
    return f"f(x) = {signed_sum(terms, fit.precision)}"


def notes(solved: SubproblemSolution, wording: Wording) -> list[str]:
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
        if fit.primal is not None and fit.c and (solved.subproblem.signs < 0).any():
            found += _primal_note(fit.primal, fit.half_squared_norm + fit.penalty)
    if fit.norm_is_swamped:
        found.append("With coefficients this large, rounding swamps ‖w‖, so it is not given.")
    if solved.status is Status.INDEFINITE:
        reached = "a stationary point" if fit.precision <= 1e-6 else f"stationary to {decimal(fit.precision, 1)}"
        found.append(
            f"This kernel is not positive semi-definite: the result is {reached}, with no margin width or gap."
        )
    else:
        found += wording.cautions(fit)
    if fit.alpha_is_unique is False:
        found.append(f"{wording.quantities[0].title} is not unique: other values give the same f.")
    low, high = fit.b_range
    if low < high:
        digits = next((digits for digits in range(4, 17) if decimal(low, digits) != decimal(high, digits)), 17)
        ends = " to ".join(exact(end, fit.precision, digits) for end in fit.b_range)
        is_middle = math.isclose(fit.machine.b - low, high - fit.machine.b, rel_tol=1e-3)
        middle = ", and this is the midpoint" if is_middle else ""
        found.append(f"b is not unique: any value from {ends} is optimal{middle}.")
    return found


def _primal_note(primal: float, sum_of_parts: float) -> list[str]:
    """A classifier's primal is taken at a feasible point, which an inexact solution may not be."""
    total = decimal(sum_of_parts, OBJECTIVE_DIGITS)
    if total == decimal(primal, OBJECTIVE_DIGITS):
        return []
    return [f"The primal allows for that error, and its parts do not: they add up to {total}."]


def scaling_notes(settings: Settings) -> list[str]:
    """A sentence on the scaling, if it was chosen automatically."""
    if not settings.pipeline.scaling.spares_binary:
        return []
    return ["Standardised the numbers, apart from any columns of 0 and 1, so w and b are in z-scores."]


def target_size_notes(settings: Settings, names: Sequence[str] = ("c", "epsilon")) -> list[str]:
    """A sentence on those parameters of a regression, if they were sized to the target and so are not the usual."""
    parameters = [settings.parameters[name] for name in names if name in settings.values]
    values = " and ".join(f"{each.symbol} = {decimal(settings[each.name])}" for each in parameters)
    return [f"Took {values}, to suit the size of the target."] if values else []
