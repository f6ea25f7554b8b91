"""ε-regression."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from core.class_style import ClassStyle
from core.text.notation import decimal, exact
from core.text.wording.base import NONE, Quantity, Wording, part, shown
from solver.arrays import Floats, Ints
from solver.svm.fit import Fit, Role, SubproblemSolution
from solver.svm.solution import Solution


class RegressionWording(Wording):
    about = "The flattest f that keeps the points within ε of it, with slack at the price C"
    marks: ClassVar = {
        "pulls f down, β < 0": ClassStyle(0, shape="wedge"),
        "pulls f up, β > 0": ClassStyle(1, shape="triangle"),
        "no pull, β = 0": ClassStyle(9, shape="circle"),
    }
    curves: ClassVar = {0.0: "f(x)", 1.0: "f + ε", -1.0: "f − ε"}
    layers: ClassVar = {
        "regions": "Shading",
        "boundary": "The fit  f",
        "margins": "Tube  f ± ε",
        "alpha": "Coefficients  β",
    }
    moot_layers = "normal", "hulls", "errors"
    quantities = (
        Quantity("signed_alpha", "β", "The coefficient α − α*: how hard the point pulls f up", "beta", r"\beta"),
        Quantity("slack", "ξ", "The slack: max(0, |y − f| − ε)", "slack", r"\xi"),
        Quantity("decision", "f", "The fitted value", "f", "f"),
    )
    figure_titles = "training RMSE", "training R²", "support vectors"
    kernel_sum = "Σ βᵢ K(xᵢ, x)"
    dual = "Σβy − ε Σ|β| − ½‖w‖²"
    c_ends = "flatter", "closer fit"
    balance = "Σβ", "It is 0 when there is an intercept."
    rings = "A ring marks a support vector, and grows with its |β|."
    full_rings = "It is filled at |β| = C."
    segments = "A segment leads from a point with slack ξ to the tube."

    def figures(self, solved: SubproblemSolution, fit: Fit, solution: Solution) -> dict[str, str]:
        scores = (_score(solution.scores(held_out=False).get(name)) for name in ("rmse", "r2"))
        return dict(zip(self.figure_titles, (*scores, part(fit.support_count, len(fit.alpha))), strict=True))

    def score_sentence(self, scores: Mapping[str, float | None]) -> str:
        return f"RMSE {_score(scores['rmse'])} (baseline {_score(scores['baseline'])}), R² {_score(scores['r2'])}"

    def cautions(self, fit: Fit) -> list[str]:
        if fit.is_flat:
            return ["w = 0, so f is constant."] if fit.support_count > 0 else []
        if (size := float(np.median(fit.slack))) > 10 * max(fit.upper_bounds[0], float(np.ptp(fit.decision)) / 40):
            return [f"C is too small for targets of this size, so f can hardly follow them. Try C = {size:.1g}."]
        return []

    def remarks(self, fit: Fit, solution: Solution) -> list[str]:
        return ["A level tube holds every point, so there are no support vectors."] if fit.support_count == 0 else []

    def marks_of(self, beta: Floats, predictions: np.ndarray) -> Ints:
        return np.where(beta < 0, 0, np.where(beta > 0, 1, 2))

    def coefficient_text(self, beta: float, upper_bound: float, precision: float) -> str:
        size = self.upper_bound if abs(beta) == upper_bound else exact(abs(beta), precision, 3)
        return f"β = {'+' if beta > 0 else '−' if beta < 0 else ''}{size}"

    def point_sentence(self, fit: Fit, index: int) -> str:
        role = Role(fit.roles[index])
        beta = float(fit.signed_alpha[index])
        effect = f"It pulls f {'up' if beta > 0 else 'down'}"
        effect += " as hard as allowed:" if abs(beta) == fit.upper_bounds[index] else " with"
        effect += f" {self.coefficient_text(beta, float(fit.upper_bounds[index]), fit.precision)}."
        fitted = f"f = {shown(fit.decision[index], fit)}"
        if role is Role.WITHIN:
            return f"Inside the tube round {fitted}, so β = 0 and ξ = 0. Removing it would leave w as it is."
        if role is Role.TOUCHING:
            return (
                f"It touches the tube's edge at {fitted}, but the tube stays there without its pull: β = 0 and ξ = 0."
            )
        if role is Role.EDGE:
            return f"A support vector on the tube's edge: |y − f| = ε at {fitted}, so ξ = 0. {effect}"
        return f"{role.name.title()} the tube round {fitted}, by ξ = {shown(fit.slack[index], fit)}. {effect}"


def _score(value: float | None) -> str:
    return NONE if value is None else decimal(value)
