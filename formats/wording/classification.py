"""C-SVC and ν-SVC."""

from collections.abc import Mapping
from typing import ClassVar

from formats.notation import decimal, exact
from formats.wording.base import Quantity, Wording, nu_between, part, shown
from solver.fit import Fit, PairSolution, Role
from solver.solution import Solution


class ClassificationWording(Wording):
    about = "The widest margin between classes, with slack at the price C"
    waiting = "Waiting for two classes"
    curves: ClassVar = {0.0: "f = 0", 1.0: "H₁  f = +1", -1.0: "H₂  f = −1"}
    quantities = (
        Quantity("alpha", "α", "The Lagrange multiplier: how hard the point pulls on the boundary", "alpha", r"\alpha"),
        Quantity("slack", "ξ", "The slack: max(0, 1 − y·f)", "slack", r"\xi"),
        Quantity("margins", "y·f", "The functional margin", "yf", r"y \cdot f"),
        Quantity("signed_alpha", "yα", "The point's coefficient in f"),
        Quantity("slack_multipliers", "μ", "μ = C − α, the multiplier of ξ ≥ 0"),
        Quantity("geometric_margins", "y·f/‖w‖", "The geometric margin: the signed distance from the boundary"),
    )
    figure_titles = "margin width", "support vectors", "misclassified"
    kernel_sum, dual = "Σ αᵢ yᵢ K(xᵢ, x)", "Σα − ½‖w‖²"
    balance = "Σαy", "It is 0 when there is an intercept."

    def figures(self, solved: PairSolution, fit: Fit, solution: Solution) -> dict[str, str]:
        return {
            "margin width" if fit.machine.kernel.is_linear else "feature-space width": shown(fit.margin_width, fit),
            "support vectors": part(fit.support_count, len(fit.alpha)),
            "misclassified": f"{solved.errors:,}",
        }

    def score_sentence(self, scores: Mapping[str, float | None]) -> str:
        return f"accuracy {decimal(100 * (scores['accuracy'] or 0), 5)}%"

    def cautions(self, fit: Fit) -> list[str]:
        if fit.norm and ((fit.decision > 0).all() or (fit.decision <= 0).all()):
            return ["Every point falls on one side of the boundary. Try a larger C or another kernel."]
        return super().cautions(fit)

    def point_sentence(self, fit: Fit, place: int) -> str:
        margin, alpha, slack, limit = (
            exact(float(values[place]), fit.precision) for values in (fit.margins, fit.alpha, fit.slack, fit.limits)
        )
        role = Role(fit.roles[place])
        if role is Role.OUTSIDE:
            shown = decimal(float(fit.margins[place]), 15) if margin == "1" else margin
            return f"Outside the margin: y·f = {shown} > 1, so α = 0 and ξ = 0. Removing it would leave w as it is."
        if role is Role.TOUCHING:
            return (
                "It touches its margin, y·f = 1, but the other points already hold the margin there: α = 0 and ξ = 0."
            )
        if role is Role.MARGIN:
            bound = f", between 0 and C = {limit}" if limit != "∞" else ""
            return (
                "A support vector on its margin: y·f = 1, so ξ = 0. "
                f"It holds the margin in place with α = {alpha}{bound}."
            )
        if fit.slack[place] == 0:
            return f"A support vector on its margin: y·f = 1, so ξ = 0. It pulls as hard as allowed: α = C = {limit}."
        where = "Misclassified" if role is Role.MISCLASSIFIED else "Inside the margin"
        where = "On the boundary" if fit.margins[place] == 0 else where
        return (
            f"{where}: y·f = {margin}, so its slack is ξ = 1 − y·f = {slack}. "
            f"A point with slack pulls as hard as allowed: α = C = {limit}."
        )


class NuClassificationWording(ClassificationWording):
    about = "Classification by ν: at most that share of margin errors, and at least that share of support vectors"

    def cautions(self, fit: Fit) -> list[str]:
        return ["w = 0: at this ν the classes overlap so much that there is no margin. Raise ν."] * (fit.half_norm == 0)

    def remarks(self, fit: Fit, solution: Solution) -> list[str]:
        same = [f"C = {shown(fit.limits[0], fit)} gives the same w, and the α shown."] * (fit.half_norm != 0)
        return [nu_between(solution.settings.nu, fit, "Margin errors"), *same]

    def point_sentence(self, fit: Fit, place: int) -> str:
        if fit.half_norm == 0:
            return "There is no margin: the α weigh the two classes to the same point, so w = 0 and f = 0 everywhere."
        return super().point_sentence(fit, place)
