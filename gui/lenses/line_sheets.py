"""The sheets of the lens “Your line”."""

import math
import re
from collections.abc import Callable

import numpy as np

from formats.notation import counted, decimal, exact, listed
from gui.lenses.base import Subject
from gui.lenses.plot import Plot, span
from gui.lenses.sheet import Sheet, paragraphs, table
from gui.theme import MARGIN_WIDTH, pen
from solver.analysis.answers import Condition, Failure, Verdict
from solver.analysis.line import Measures, dual_distance, dual_exponent, p_norm
from solver.fit import Pair

MOST_NAMED = 5
MOST_PLOTTED = 2000
DISTANCES = {1.0: "largest coordinate step", 2.0: "straight line", math.inf: "sum of coordinate steps"}


def _number(value: float) -> str:
    """Short decimals typed for w make long fractions that mean nothing."""
    fraction = exact(value, 1e-11, 3)
    return fraction if len(fraction.lstrip("−")) <= 4 else decimal(value, 3)


def paint_margins(sheet: Sheet, subject: Subject, yours: Measures, best: Measures | None, has_slider: bool) -> None:
    left, right = sheet.columns(1.15, 1)
    is_hard, both = subject.settings.hard_margin, [yours, *([best] if best else [])]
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
    sheet.write(left, table(cells, sheet.theme.muted))
    remarks = [
        f"{'The slider multiplies' if has_slider else 'Multiply'} $(w, b)$. The line and its geometric margin stay; "
        "the functional margin and the dashed lines $f = ±1$ change.",
        "A negative distance is a point on the wrong side." * (yours.geometric_margin < 0),
        "A hard margin demands $y·f ≥ 1$ at every point; until then the objective is infinite."
        * math.isinf(yours.objective),
        "" if best else "There is no optimal line to compare with.",
    ]
    sheet.write(right, paragraphs(*remarks))


def paint_projections(sheet: Sheet, pair: Pair, yours: Measures) -> None:
    left, right = sheet.columns(1.5, 1)
    p, norm, ink = yours.projections, yours.line.norm, sheet.theme.lens
    across = span([*span(p, 0), -1.2 / norm, 1.2 / norm])
    plot = Plot(
        sheet,
        left,
        across,
        span([across[0] * norm, across[1] * norm], 0),
        ("p, the signed projection on w", "f = p‖w‖"),
    )
    plot.curve(across, np.array(across) * norm, pen(ink, MARGIN_WIDTH))
    plot.upright(0, pen(sheet.theme.muted))
    for sign in (-1, 1):
        plot.level(sign, pen(sheet.side_colour(pair, sign), dashed=True))
    sheet.points(pair, plot.pixels(p, p * norm), np.argsort(np.abs(p))[:MOST_PLOTTED])
    least = yours.geometric_margin
    forcing = (
        f"The shortest is $y·p = {_number(least)}$. To lift it to $y·f = 1$, "
        f"$‖w‖$ must be at least {_number(1 / least)}; yours is {_number(norm)}."
        if least > 0
        else "A point projects to the wrong side, so no length of $w$ gives it $y·f ≥ 1$."
    )
    origin = "With $b = 0$ the boundary holds the origin, and $p‖w‖$ is the inner product $w·x$ itself." * (
        yours.line.b == 0
    )
    sample = f"The {MOST_PLOTTED:,} points nearest the line are drawn." * (len(p) > MOST_PLOTTED)
    sheet.write(
        right,
        paragraphs(
            "Each point's $p$ is measured from the boundary, along $w$. Short projections force a long $w$.",
            forcing,
            origin,
            sample,
        ),
    )


def paint_norms(sheet: Sheet, yours: Measures, p: float) -> None:
    left, right = sheet.columns(1.4, 1)
    cells = [["$p$", "$‖w‖_p$", "$q$", "distance", "measured as"]]
    for each in sorted({*DISTANCES, p}):
        numbers = each, float(p_norm(yours.line.w, each)), dual_exponent(each), dual_distance(yours, each)
        cells.append([*map(_number, numbers), DISTANCES.get(each, "in between")])
    sheet.write(left, table(cells, sheet.theme.muted))
    meaning = (
        "$y·f / ‖w‖_p$ is the nearest point's distance from the line in the dual norm, whose $q$ has $1/p + 1/q = 1$."
    )
    sheet.write(
        right,
        paragraphs(
            meaning, "On the plot, that norm's ball round the point just touches the line. The SVM uses $p = q = 2$."
        ),
    )


def paint_verdict(sheet: Sheet, pair: Pair, verdict: Verdict | None, typed_count: int) -> None:
    theme = sheet.theme
    if verdict is None:
        so_far = f" You gave {typed_count}." * (typed_count > 0)
        html = paragraphs(
            f"Type {counted(len(pair.ids), 'value')} of $α$, "
            f"in the order of the points' numbers, with spaces between.{so_far}"
        )
    elif verdict.stretch:
        html = paragraphs(
            f"The right line, at the wrong scale: divide $w$ and $b$ by {_number(verdict.stretch)}.", ink=theme.caution
        )
        html += paragraphs("The SVM's $w$ and $b$ are those that put the margins at $f = ±1$.")
    elif verdict.failures:
        html = paragraphs("✗ Not optimal. These KKT conditions fail:", ink=theme.bad)
        html += paragraphs(*(_describe(failure, pair) for failure in verdict.failures))
    else:
        rounding = "." if verdict.is_exact else ", to within 1%, which is what rounding explains."
        html = paragraphs(f"✓ Optimal: every KKT condition holds{rounding}", ink=theme.good)
    sheet.write(sheet.box, html)


def _describe(failure: Failure, pair: Pair) -> str:
    condition = failure.condition
    stated = condition.value if np.isfinite(pair.limits).all() else re.sub(" (≤|where α <) C", "", condition.value)
    formula = "$" + stated.replace(" where ", "$ where $") + "$"
    if condition is Condition.STATIONARITY:
        return f"{formula}: no optimal $α$ adds up to your $w$."
    if len(failure.places) == 0:
        return f"{formula}: yours is {_number(failure.values[0])}."
    name = "α" if condition is Condition.BOUNDS else "y·f"
    found = zip(pair.ids[failure.places].tolist(), failure.values.tolist(), strict=True)
    return (
        f"{formula}: at "
        + listed([f"point {point} (${name} = {_number(value)}$)" for point, value in found], MOST_NAMED)
        + "."
    )
