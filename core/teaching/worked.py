"""The worked solution: the derivation of a small SVM, step by step, with the user's own numbers."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from core.teaching.tex import Term, equals, is_short, number, square_root, sum_of, terms_of, vector
from core.text.document import Block, Display, Formula, Inline, Paragraph, Table, prose
from core.text.notation import counted
from solver.analysis.by_hand.working import MAX_SUPPORT_VECTORS, Number, Working, rational, rows_to_work_on
from solver.arrays import Mask
from solver.kernels.functions import Gaussian, Laplacian, Polynomial
from solver.svm.fit import Status, SubproblemSolution

# With more features than this, a point is written by its name and not by its coordinates.
MAX_WRITTEN_FEATURES = 4
MAX_MONOMIALS = 15
# In floating point, a factor this far below the largest is what rounding has left of 0.
NEGLIGIBLE = 1e-11
W = r"\mathbf{w}"
HALF_NORM = rf"\frac{{1}}{{2}} \|{W}\|^2"


class Step(NamedTuple):
    name: str
    title: str
    blocks: list[Block]


def why_not_workable(solved: SubproblemSolution) -> str:
    """Why a C-SVC's machine has no worked solution, or ""."""
    fit = solved.fit
    if fit is None:
        return f"There is no solution to work out. {solved.reason}"
    if not fit.machine.kernel.is_psd:
        return "An indefinite kernel has no primal problem, and the KKT conditions prove no optimum."
    if solved.status is not Status.OPTIMAL:
        return "Rounding keeps this solution from being exact. Scale the features, or lower C."
    if rows_to_work_on(fit).sum() > MAX_SUPPORT_VECTORS:
        return (
            f"A solution can be written out for at most {MAX_SUPPORT_VECTORS} support vectors, "
            f"and this one rests on {rows_to_work_on(fit).sum():,} points."
        )
    return ""


def worked_steps(working: Working) -> list[Step]:
    return [Step(name, title, write(working)) for name, (title, write) in _STEPS.items()]


def kernel_tex(working: Working) -> str:
    """K(x, z), with its parameters' values."""
    kernel = working.kernel
    product = r"\mathbf{x} \cdot \mathbf{z}"
    values = {name: rational(value) or value for name, value in kernel.own_values.items()}
    if isinstance(kernel, Polynomial):
        return f"({sum_of([Term(values['gamma'], product), Term(values['coef0'])])})^{{{kernel.degree}}}"
    if isinstance(kernel, Gaussian | Laplacian):
        distance = r"\|\mathbf{x} - \mathbf{z}\|" + ("^2" if isinstance(kernel, Gaussian) else "")
        return rf"\exp({sum_of([Term(-values['gamma'], distance)])})"
    return product if kernel.is_linear else r"\varphi(\mathbf{x}) \cdot \varphi(\mathbf{z})"


def _primal(working: Working) -> list[Block]:
    blocks: list[Block] = []
    if working.omitted:
        others = counted(working.omitted, "other point")
        blocks += prose(f"This works on the support vectors: the {others} have $\\alpha = 0$, and change nothing.")
    objective = HALF_NORM if working.is_hard else f"{HALF_NORM} + {_penalty(working)}"
    slack = "" if working.is_hard else r" - \xi_i"
    each = _lifted(working, r"\mathbf{x}_i")
    general = rf"y_i ({W} \cdot {each}{' + b' if working.intercept else ''}) \ge 1{slack}"
    if not working.is_hard:
        general += r", \quad \xi_i \ge 0"
    meaning = "A short $\\mathbf{w}$ makes a wide margin"
    meaning += "." if working.is_hard else ", and each point pays for its slack $\\xi$."
    if not working.kernel.is_linear:
        meaning += " The kernel's map into feature space is $\\varphi$."
    constraints = []
    for index, point in _points(working):
        right = "1" if working.is_hard else rf"1 - \xi_{{{point}}}"
        constraints.append(Formula(rf"{_signed_f(working, index)} \ge {right}", (point,)))
    return [
        *blocks,
        Display(
            (Formula(rf"\text{{minimise}}\quad {objective}"), Formula(rf"\text{{subject to}}\quad {general}")),
            is_list=True,
        ),
        *prose(f"{meaning} There is one constraint for each point:"),
        Display(tuple(constraints), is_list=True),
    ]


def _lagrangian(working: Working) -> list[Block]:
    parts = [Formula(f"L = {HALF_NORM}")]
    prices = r"Give each constraint a price $\alpha_i \ge 0$"
    if not working.is_hard:
        prices += r", and each $\xi_i \ge 0$ a price $\mu_i \ge 0$"
        parts += [Formula(f"{{}}+ {_penalty(working)}"), Formula(r"{}- \sum_i \mu_i \xi_i")]
    for index, point in _points(working):
        slack = "" if working.is_hard else rf" + \xi_{{{point}}}"
        parts.append(Formula(rf"{{}}- {_alpha(point)} [{_signed_f(working, index)} - 1{slack}]", (point,)))
    return [*prose(f"{prices}. Then subtract the constraints from the objective:"), Display(tuple(parts))]


def _stationarity(working: Working) -> list[Block]:
    each = _lifted(working, r"\mathbf{x}_i")
    terms = [
        Term(int(working.y[index]), f"{_alpha(point)} {_lifted(working, _point(working, index))}", (point,))
        for index, point in _points(working)
    ]
    start = Formula(rf"\frac{{\partial L}}{{\partial {W}}} = 0: \quad {W} = \sum_i \alpha_i y_i {each} = {{}}")
    blocks = [
        *prose("At the optimum $L$ is level in each of the primal variables."),
        Display((start, *terms_of(terms))),
    ]
    if working.intercept:
        start = Formula(r"\frac{\partial L}{\partial b} = 0: \quad \sum_i \alpha_i y_i = {}")
        blocks.append(Display((start, *_balance(working))))
    if not working.is_hard:
        bound = _bound(working)
        start = Formula(rf"\frac{{\partial L}}{{\partial \xi_i}} = 0: \quad \alpha_i + \mu_i = {bound},")
        blocks.append(Display((start, Formula(rf"\quad \text{{so}}\quad \alpha_i \le {bound}"))))
    return blocks


def _gram(working: Working) -> list[Block]:
    points = _points(working)
    rows: list[tuple[Inline, ...]] = [
        (
            Formula("K_{ij}"),
            *(Formula(f"j = {point}" if not index else str(point), (point,)) for index, point in points),
        )
    ]
    for row, one in points:
        cells = (Formula(number(working.gram[row, column]), (one, other)) for column, other in points)
        rows.append((Formula(f"i = {one}" if not row else str(one), (one,)), *cells))
    kernel = rf"K(\mathbf{{x}}, \mathbf{{z}}) = {kernel_tex(working)}"
    words = rf"Once that $\mathbf{{w}}$ is put back into $L$, the points appear only through ${kernel}$:"
    return [*prose(words), Table(tuple(rows))]


def _dual(working: Working) -> list[Block]:
    points = _points(working)
    terms = [Term(1, _alpha(point), (point,)) for _, point in points]
    terms += [Term(-working.signed_gram[k, k] / 2, f"{_alpha(point)}^2", (point,)) for k, point in points]
    for k, one in points:
        for m, other in points[k + 1 :]:
            terms.append(Term(-working.signed_gram[k, m], f"{_alpha(one)} {_alpha(other)}", (one, other)))
    general = r"W(\alpha) = \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{ij}"
    bounds = r"\alpha_i \ge 0" if working.is_hard else rf"0 \le \alpha_i \le {_bound(working)}"
    balance = [Formula(r"\quad \text{and} \quad"), *_balance(working)] if working.intercept else []
    return [
        Display((Formula(rf"\text{{maximise}}\quad {general}"),)),
        Display((Formula(r"W(\alpha) = {}"), *terms_of(terms))),
        Display((Formula(rf"\text{{subject to}}\quad {bounds}"), *balance)),
    ]


def _support(working: Working) -> list[Block]:
    free = r"\alpha > 0" if working.is_hard else r"0 < \alpha < C"
    cases = [
        ("On a margin", free, working.is_free),
        ("On or inside a margin, or past the boundary", r"\alpha = C", working.is_at_c),
        ("On or beyond a margin", r"\alpha = 0", ~working.is_free & ~working.is_at_c),
    ]
    blocks = prose(
        "Which constraints bind is found by trial: guess from the plot, solve, and let the KKT conditions judge. "
        "The right guess is:"
    )
    for where, alpha, is_in_case in cases:
        if is_in_case.any():
            blocks.append(Paragraph((f"{where}, with ", Formula(alpha), ": ", *_named(working, is_in_case), ".")))
    return blocks


def _system(working: Working) -> list[Block]:
    if not working.is_free.any():
        return prose(r"No point is free, so every $\alpha$ is known already, and there is no equation to solve.")
    matrix, right = working.system
    free = working.ids[working.is_free].tolist()
    unknowns = [*map(_alpha, free), "b"]
    words = r"A free support vector has $y_i f(\mathbf{x}_i) = 1$, where $f(\mathbf{x}_i) = \sum_j \alpha_j y_j K_{ij}"
    words += r" + b$. The last equation is $\sum_i \alpha_i y_i = 0$." if working.intercept else "$."
    if working.is_at_c.any():
        words += r" The terms with $\alpha = C$ have gone to the right side."
    blocks = prose(words)
    for index, (row, value) in enumerate(zip(matrix.tolist(), right.tolist(), strict=True)):
        own = tuple(free[index : index + 1])
        terms = [Term(factor, unknowns[k], (*own, *free[k : k + 1])) for k, factor in enumerate(row)]
        blocks.append(Display((*terms_of(terms), Formula(f"{{}}= {number(value)}", own))))
    return blocks


def _solution(working: Working) -> list[Block]:
    values = [Formula(f"{_alpha(point)} {equals(working.alpha[index])}", (point,)) for index, point in _points(working)]
    if working.intercept:
        values.append(Formula(f"b {equals(working.b)}"))
    blocks: list[Block] = [Display(tuple(values), is_list=True)]
    matrix = working.system[0].astype(np.float64)
    if working.is_free.any() and np.linalg.matrix_rank(matrix) < len(matrix):
        blocks += prose(
            r"These equations have many solutions, and all give the same $f$. This is the shortest $\alpha$."
        )
    low, high = working.b_range
    if low < high:
        limits = rf"{number(low)} \le b \le {number(high)}"
        blocks += prose(f"With no point to fix it, the constraints only demand ${limits}$. We take the middle.")
    return blocks


def _function(working: Working) -> list[Block]:
    support = [(index, point) for index, point in _points(working) if working.alpha[index]]
    beta = (working.alpha * working.y).tolist()
    start = Formula(r"f(\mathbf{x}) = {}")
    if not working.kernel.is_linear:
        terms = [Term(beta[k], rf"K({_point(working, k)}, \mathbf{{x}})", (point,)) for k, point in support]
        parts = [start, *terms_of([*terms, Term(working.b)])]
        general = r"f(\mathbf{x}) = \sum_i \alpha_i y_i K(\mathbf{x}_i, \mathbf{x}) + b"
        words = rf"There is no need for $\mathbf{{w}}$ itself, since ${general}$:"
        return [*prose(words), Display(tuple(parts)), *_multiplied_out(working)]
    parts = [Formula(rf"{W} = \sum_i \alpha_i y_i \mathbf{{x}}_i = {{}}")]
    parts += terms_of(Term(beta[k], _point(working, k), (point,)) for k, point in support)
    if not _is_written_out(working):
        return [
            Display(tuple(parts)),
            Display((start, *terms_of([Term(1, rf"{W} \cdot \mathbf{{x}}"), Term(working.b)]))),
        ]
    w = _without_rounding(working.w.tolist(), float(working.alpha @ np.abs(working.x).max(axis=1)))
    terms = [Term(factor, f"x_{column}") for column, factor in enumerate(w, 1)]
    return [Display((*parts, Formula(f"{{}}= {vector(w)}"))), Display((start, *terms_of([*terms, Term(working.b)])))]


def _multiplied_out(working: Working) -> list[Block]:
    kernel = working.kernel
    features = working.x.shape[1]
    if not isinstance(kernel, Polynomial) or math.comb(features + kernel.degree, features) > MAX_MONOMIALS:
        return []
    factors = {**working.polynomial, (): working.polynomial[()] + working.b}
    terms = []
    for columns, factor in zip(factors, _without_rounding(list(factors.values()), 0), strict=True):
        powers = (
            f"x_{{{column + 1}}}" + (f"^{{{count}}}" if count > 1 else "") for column, count in Counter(columns).items()
        )
        terms.append(Term(factor, " ".join(powers)))
    return [*prose("Multiplied out, that is"), Display((Formula(r"f(\mathbf{x}) = {}"), *terms_of(terms)))]


def _check(working: Working) -> list[Block]:
    cases = np.where(working.is_free, 0, np.where(working.is_at_c, 1, 2)).tolist()
    free = "{}> 0" if working.is_hard else r"\text{free}"
    lines: dict[str, Iterable[str]] = {
        "i": map(str, working.ids.tolist()),
        r"\alpha_i": map(number, working.alpha),
        r"\text{which is}": ((free, "C", "0")[case] for case in cases),
        r"\text{so}\; y_i f(\mathbf{x}_i)": (("{}= 1", r"{}\le 1", r"{}\ge 1")[case] for case in cases),
        r"\text{and it is}": map(number, working.margins),
        **({} if working.is_hard else {r"\xi_i": map(number, working.slack)}),
        r"\text{holds}": (r"\checkmark" if holds else r"\times" for holds in working.conditions_hold),
    }
    rows = [
        (Formula(heading), *(Formula(cell, (point,)) for cell, point in zip(cells, working.ids.tolist(), strict=True)))
        for heading, cells in lines.items()
    ]
    if not working.is_optimal:
        return [Table(tuple(rows)), *prose("Rounding is too large here for every condition to be confirmed.")]
    balance = r"Also $\sum_i \alpha_i y_i = 0$. " if working.intercept else ""
    how = "in exact arithmetic" if working.is_exact else "to six digits"
    if working.is_exact and not all(map(is_short, [*working.alpha, *working.margins])):
        how += ", though long fractions are shown rounded"
    words = f"{balance}Every condition holds {how}, so this is the optimum."
    objectives = f"The primal is ${number(working.primal)}$, and the dual ${number(working.dual)}$."
    return [Table(tuple(rows)), *prose(f"{words} {objectives}")]


def _margin(working: Working) -> list[Block]:
    (squared_norm,) = _without_rounding([working.squared_norm], float(working.alpha.sum()))
    if squared_norm <= 0:
        return prose(r"Here $\mathbf{w} = 0$, so $f$ is constant and there is no margin.")
    norm = rf"\|{W}\|^2 = \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{{ij}} {equals(squared_norm)}"
    where = "" if working.kernel.is_linear else ", in feature space"
    return [
        Display((Formula(norm),)),
        *prose(rf"The margins $f = \pm 1$ each lie $1 / \|{W}\|$ from the boundary{where}. The width between them is"),
        Display((Formula(rf"\frac{{2}}{{\|{W}\|}} {square_root(4 / squared_norm)}"),)),
    ]


def _points(working: Working) -> list[tuple[int, int]]:
    """Each point's index and id."""
    return list(enumerate(working.ids.tolist()))


def _alpha(point: int) -> str:
    return rf"\alpha_{{{point}}}"


def _is_written_out(working: Working) -> bool:
    return bool(working.x.shape[1] <= MAX_WRITTEN_FEATURES)


def _point(working: Working, index: int) -> str:
    return vector(working.x[index]) if _is_written_out(working) else rf"\mathbf{{x}}_{{{working.ids[index]}}}"


def _lifted(working: Working, point: str) -> str:
    if working.kernel.is_linear:
        return point
    return rf"\varphi({point})" if point.startswith(r"\mathbf") else rf"\varphi{point}"


def _signed_f(working: Working, index: int) -> str:
    """y (w·x + b) at one point."""
    terms = [Term(1, rf"{W} \cdot {_lifted(working, _point(working, index))}")]
    if working.kernel.is_linear and _is_written_out(working):
        terms = [Term(value, f"w_{column}") for column, value in enumerate(working.x[index].tolist(), 1)]
    inside = sum_of([*terms, Term(int(working.intercept), "b")])
    return inside if working.y[index] > 0 else f"-({inside})"


def _has_one_c(working: Working) -> bool:
    return bool((working.upper_bounds == working.upper_bounds[0]).all())


def _bound(working: Working) -> str:
    return number(working.upper_bounds[0]) if _has_one_c(working) else "C_i"


def _penalty(working: Working) -> str:
    if _has_one_c(working):
        return sum_of([Term(working.upper_bounds[0], r"\sum_i \xi_i")])
    return sum_of(Term(working.upper_bounds[index], rf"\xi_{{{point}}}") for index, point in _points(working))


def _balance(working: Working) -> list[Formula]:
    terms = [Term(int(working.y[index]), _alpha(point), (point,)) for index, point in _points(working)]
    return [*terms_of(terms), Formula("{}= 0")]


def _named(working: Working, is_wanted: Mask) -> list[Inline]:
    ids = working.ids[is_wanted].tolist()
    parts: list[Inline] = ["points " if len(ids) > 1 else "point "]
    for point in ids:
        parts += [Formula(str(point), (point,)), ", "]
    return parts[:-1]


def _without_rounding(values: list[Number], scale: float) -> list[Number]:
    """Floats that are negligible beside the largest, or beside the `scale` of their terms, become 0."""
    floor = NEGLIGIBLE * max(scale, *(abs(float(value)) for value in values))
    return [0 if isinstance(value, float) and abs(value) <= floor else value for value in values]


_STEPS: dict[str, tuple[str, Callable[[Working], list[Block]]]] = {
    "primal": ("The primal problem", _primal),
    "lagrangian": ("The Lagrangian", _lagrangian),
    "stationarity": ("Stationarity", _stationarity),
    "gram": ("The Gram matrix", _gram),
    "dual": ("The dual problem", _dual),
    "support": ("The support vectors", _support),
    "system": ("A linear system", _system),
    "alpha": ("Its solution", _solution),
    "function": ("The decision function", _function),
    "kkt": ("Checking the KKT conditions", _check),
    "margin": ("The margin", _margin),
}
STEP_NAMES = tuple(_STEPS)
