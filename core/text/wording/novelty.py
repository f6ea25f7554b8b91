"""The one-class SVM."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from core.class_style import ClassStyle
from core.text.notation import decimal
from core.text.wording.base import Quantity, Wording, nu_between, part, shown
from solver.arrays import Floats, Ints
from solver.svm.fit import Fit, Role, SubproblemSolution
from solver.svm.solution import Solution


class NoveltyWording(Wording):
    about = "A contour round the points, whatever their classes, that leaves at most the share ν outside"
    marks: ClassVar = {"outlier": ClassStyle(0), "inlier": ClassStyle(1)}
    curves: ClassVar = {0.0: "f = 0"}
    moot_layers = "margins", "normal", "hulls", "errors"
    flat_role_titles: ClassVar = dict.fromkeys((Role.TOUCHING, Role.BOUNDARY), "no contour")
    quantities = (
        Quantity("alpha", "α", "The Lagrange multiplier: from 0 to 1, and νn in all", "alpha", r"\alpha"),
        Quantity("slack", "ξ", "The slack: max(0, −f)", "slack", r"\xi"),
        Quantity("decision", "f", "Negative at an outlier", "f", "f"),
    )
    figure_titles = "outliers", "support vectors", "offset ρ = −b"
    kernel_sum = "Σ αᵢ K(xᵢ, x)"
    penalty = "Σξ"
    primal = "½‖w‖² + Σξ − νnρ"
    dual = "−½‖w‖²"
    balance = ("Σα", "It is νn.")
    upper_bound = "1"
    full_rings = "It is filled at α = 1."
    segments = "A segment leads from an outlier to the contour."

    def figures(self, solved: SubproblemSolution, fit: Fit, solution: Solution) -> dict[str, str]:
        outliers = part(int((fit.slack > 0).sum()), len(fit.alpha))
        texts = outliers, f"{fit.support_count:,}", shown(-fit.machine.b, fit)
        return dict(zip(self.figure_titles, texts, strict=True))

    def score_sentence(self, scores: Mapping[str, float | None]) -> str:
        return f"outliers {decimal(100 * (scores['outliers'] or 0), 4)}%"

    def cautions(self, fit: Fit) -> list[str]:
        if fit.is_flat:
            return ["w = 0: the points surround the origin, so there is no contour and no outlier. Try the RBF kernel."]
        return []

    def remarks(self, fit: Fit, solution: Solution) -> list[str]:
        return [nu_between(fit, "Outliers")]

    def marks_of(self, beta: Floats, predictions: np.ndarray) -> Ints:
        return np.asarray(predictions != 0, np.int64)

    def point_sentence(self, fit: Fit, index: int) -> str:
        f, alpha, slack = (shown(values[index], fit) for values in (fit.decision, fit.alpha, fit.slack))
        if fit.is_flat:
            return f"With w = 0 there is no contour: f = 0 everywhere, so it is no outlier. Here ξ = 0 and α = {alpha}."
        return {
            Role.INLIER: f"Inside the contour: f = {f} > 0, so α = 0 and ξ = 0.",
            Role.TOUCHING: "It touches the contour, f = 0, but other points already hold it there: α = 0 and ξ = 0.",
            Role.BOUNDARY: f"A support vector on the contour: f = 0, so ξ = 0. It holds it in place with α = {alpha}.",
            Role.OUTLIER: f"An outlier: f = {f}, so its slack is ξ = {slack}. It pulls as hard as allowed: α = 1.",
        }[Role(fit.roles[index])]
