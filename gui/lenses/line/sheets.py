"""The sheets of the lens “Your line”."""

import math
import re
from collections.abc import Callable

import numpy as np

from core.text.notation import counted, decimal, exact, listed
from gui.lenses.base import LensInput
from gui.lenses.sheet.markup import paragraphs, table
from gui.lenses.sheet.plot import AxisSpec, span
from gui.lenses.sheet.sheet import Sheet
from gui.theme import MARGIN_WIDTH, Theme, pen
from solver.analysis.by_hand.answers import Condition, Failure, Verdict
from solver.analysis.line import Measures, dual_distance, dual_exponent, p_norm
from solver.svm.fit import Subproblem

MAX_NAMED = 5
MAX_PLOTTED = 2000
DISTANCES = {1.0: "largest coordinate step", 2.0: "straight line", math.inf: "sum of coordinate steps"}


def _number(value: float) -> str:
    """Short decimals typed for w make long fractions that mean nothing."""
    fraction = exact(value, 1e-11, 3)
    return fraction if len(fraction.lstrip("−")) <= 4 else decimal(value, 3)


def draw_margins(sheet: Sheet, lens_input: LensInput, yours: Measures, best: Measures | None, has_slider: bool) -> None:
    is_hard = lens_input.settings.hard_margin
    both = [yours, *([best] if best else [])]
    rows: dict[str, Callable[[Measures], float]] = {
        "$d_1$, to the nearest positive point": lambda m: m.distances[1],
        "$d_2$, to the nearest negative point": lambda m: m.distances[0],
        "geometric margin, $min(d_1, d_2)$": lambda m: m.geometric_margin,
        "$‖w‖$": lambda m: m.line.norm,
        "functional margin, $min y·f$": lambda m: m.functional_margin,
        "errors": lambda m: m.errors,
        "objective, $½‖w‖^2$" if is_hard else "objective, $½‖w‖^2 + C Σξ$": lambda m: m.objective,
    }
    cells = [
        ["", "yours", "optimum"][: 1 + len(both)],
        *([name, *(_number(value(m)) for m in both)] for name, value in rows.items()),
    ]
    remarks = [
        f"{'The slider multiplies' if has_slider else 'Multiply'} $(w, b)$. The line and its geometric margin stay; "
        "the functional margin and the dashed lines $f = ±1$ change.",
        ("A negative distance is a point on the wrong side." if yours.geometric_margin < 0 else ""),
        (
            "A hard margin demands $y·f ≥ 1$ at every point; until then the objective is infinite."
            if math.isinf(yours.objective)
            else ""
        ),
        "" if best or lens_input.solution.hidden_answer else "There is no optimal line to compare with.",
    ]
    sheet.fill([table(cells, sheet.theme.muted)], paragraphs(*remarks))


def draw_projections(sheet: Sheet, subproblem: Subproblem, yours: Measures) -> None:
    p = yours.projections
    norm = yours.line.norm
    (box,) = sheet.panels([1.5], paragraphs(*_about_projections(yours)))
    ends = np.array(span([*span(p, 0), -1.2 / norm, 1.2 / norm]))
    plot = sheet.plot(
        box, AxisSpec(span(ends, 0), "p, the signed projection on w"), AxisSpec(span(ends * norm, 0), "f = p‖w‖")
    )
    plot.curve(ends, ends * norm, pen(sheet.theme.lens, MARGIN_WIDTH))
    plot.drawing.line_across(0, 0, pen(sheet.theme.muted))
    for sign in (-1, 1):
        plot.drawing.line_across(1, sign, pen(sheet.side_colour(subproblem, sign), dashed=True))
    sheet.points(plot, subproblem, np.column_stack([p, p * norm]), np.argsort(np.abs(p))[:MAX_PLOTTED])


def _about_projections(yours: Measures) -> list[str]:
    smallest_margin = yours.geometric_margin
    sentences = ["Each point's $p$ is measured from the boundary, along $w$. Short projections force a long $w$."]
    if smallest_margin > 0:
        sentences.append(
            f"The shortest is $y·p = {_number(smallest_margin)}$. To lift it to $y·f = 1$, "
            f"$‖w‖$ must be at least {_number(1 / smallest_margin)}; yours is {_number(yours.line.norm)}."
        )
    else:
        sentences.append("A point projects to the wrong side, so no length of $w$ gives it $y·f ≥ 1$.")
    if yours.line.b == 0:
        sentences.append("With $b = 0$ the boundary holds the origin, and $p‖w‖$ is the inner product $w·x$ itself.")
    else:
        sentences.append("The projection from the origin differs by a constant: $p = ‖x‖$ cos $θ + b/‖w‖$.")
    if len(yours.projections) > MAX_PLOTTED:
        sentences.append(f"The {MAX_PLOTTED:,} points nearest the line are drawn.")
    return sentences


def draw_norms(sheet: Sheet, yours: Measures, p: float) -> None:
    cells = [["$p$", "$‖w‖_p$", "$q$", "distance", "measured as"]]
    for each in sorted({*DISTANCES, p}):
        numbers = each, float(p_norm(yours.line.w, each)), dual_exponent(each), dual_distance(yours, each)
        cells.append([*map(_number, numbers), DISTANCES.get(each, "in between")])
    meaning = (
        "$y·f / ‖w‖_p$ is the nearest point's distance from the line in the dual norm, whose $q$ has $1/p + 1/q = 1$."
    )
    ball = "On the plot, that norm's ball round the point just touches the line. The SVM uses $p = q = 2$."
    sheet.fill([table(cells, sheet.theme.muted)], paragraphs(meaning, ball))


def draw_verdict(sheet: Sheet, subproblem: Subproblem, verdict: Verdict | None, typed_count: int) -> None:
    if verdict is None:
        so_far = f" You gave {typed_count}." if typed_count > 0 else ""
        words = paragraphs(
            f"Type {counted(len(subproblem.ids), 'value')} of $α$, "
            f"in the order of the points' numbers, with spaces between.{so_far}"
        )
    else:
        words = verdict_words(verdict, subproblem, sheet.theme)
    sheet.fill(words)


def verdict_words(verdict: Verdict, subproblem: Subproblem, theme: Theme) -> list[str]:
    if verdict.stretch:
        words = paragraphs(
            f"The right line, at the wrong scale: divide $w$ and $b$ by {_number(verdict.stretch)}.",
            colour=theme.caution,
        )
        words += paragraphs("The SVM's $w$ and $b$ are those that put the margins at $f = ±1$.")
    elif verdict.failures:
        words = paragraphs("✗ Not optimal. These KKT conditions fail:", colour=theme.bad)
        words += paragraphs(*(_describe(failure, subproblem) for failure in verdict.failures))
    else:
        rounding = "." if verdict.is_exact else ", to within 1%, which is what rounding explains."
        words = paragraphs(f"✓ Optimal: every KKT condition holds{rounding}", colour=theme.good)
    return words


def _describe(failure: Failure, subproblem: Subproblem) -> str:
    condition = failure.condition
    stated = (
        condition.value
        if np.isfinite(subproblem.upper_bounds).all()
        else re.sub(" (≤|where α <) C", "", condition.value)
    )
    formula = "$" + stated.replace(" where ", "$ where $") + "$"
    if condition is Condition.STATIONARITY:
        return f"{formula}: no optimal $α$ adds up to your $w$."
    if len(failure.indices) == 0:
        return f"{formula}: yours is {_number(failure.values[0])}."
    name = "α" if condition is Condition.BOUNDS else "y·f"
    found = zip(subproblem.ids[failure.indices].tolist(), failure.values.tolist(), strict=True)
    return (
        f"{formula}: at "
        + listed([f"point {point} (${name} = {_number(value)}$)" for point, value in found], MAX_NAMED)
        + "."
    )
