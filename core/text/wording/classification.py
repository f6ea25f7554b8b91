"""C-SVC and ν-SVC."""

from collections.abc import Mapping
from typing import ClassVar

from core.text.notation import decimal, exact
from core.text.scores import percent
from core.text.wording.base import ROLE_TITLES, Objectives, Quantity, Wording, nu_between, part, shown
from solver.svm.fit import Fit, Role, SubproblemSolution
from solver.svm.solution import Solution


class ClassificationWording(Wording):
    about = "The widest margin between classes, with slack at the price C"
    waiting = "Waiting for two classes"
    curves: ClassVar = {0.0: "f = 0", 1.0: "H₁  f = +1", -1.0: "H₂  f = −1"}
    flat_role_titles: ClassVar = dict.fromkeys((Role.TOUCHING, Role.MARGIN, Role.INSIDE), ROLE_TITLES[Role.FLAT])
    quantities: ClassVar[tuple[Quantity, ...]] = (
        Quantity("alpha", "α", "The Lagrange multiplier: how hard the point pulls on the boundary", "alpha", r"\alpha"),
        Quantity("slack", "ξ", "The slack: max(0, 1 − y·f)", "slack", r"\xi"),
        Quantity("margins", "y·f", "The functional margin", "yf", r"y \cdot f"),
        Quantity("signed_alpha", "yα", "The point's coefficient in f"),
        Quantity("slack_multipliers", "μ", "μ = C − α, the multiplier of ξ ≥ 0"),
        Quantity("geometric_margins", "y·f/‖w‖", "The geometric margin: the signed distance from the boundary"),
    )
    figure_titles = "margin width", "support vectors", "training errors"
    kernel_sum = "Σ αᵢ yᵢ K(xᵢ, x)"
    dual = "Σα − ½‖w‖²"
    balance = "Σαy", "It is 0 when there is an intercept."
    remedy: ClassVar[str] = "a larger C"

    def figures(self, solved: SubproblemSolution, fit: Fit, solution: Solution) -> dict[str, str]:
        return {
            "margin width" if fit.machine.kernel.is_linear else "feature-space width": shown(fit.margin_width, fit),
            "support vectors": part(fit.support_count, len(fit.alpha)),
            "training errors": f"{solved.errors:,}",
        }

    def score_sentence(self, scores: Mapping[str, float | None]) -> str:
        accuracy, baseline, balanced = (percent(scores[name]) for name in ("accuracy", "baseline", "balanced_accuracy"))
        return f"accuracy {accuracy} (baseline {baseline}), balanced {balanced}"

    def cautions(self, fit: Fit) -> list[str]:
        if fit.is_flat:
            return [f"w = 0, so f is constant and there is no margin. {_one_class_predicted(fit)}"]
        if fit.norm and ((fit.decision > 0).all() or (fit.decision <= 0).all()):
            return [f"Every point falls on one side of the boundary. Try {self.remedy} or another kernel."]
        return []

    def point_sentence(self, fit: Fit, index: int) -> str:
        margin, alpha, slack, upper_bound = (
            exact(float(values[index]), fit.precision)
            for values in (fit.margins, fit.alpha, fit.slack, fit.upper_bounds)
        )
        role = Role(fit.roles[index])
        if fit.is_flat:
            alpha_text = f"C = {upper_bound}" if fit.alpha[index] == fit.upper_bounds[index] else alpha
            numbers = f"Here y·f = {margin}, ξ = {slack} and α = {alpha_text}."
            return f"With w = 0 there is no margin. {numbers} {_verdict(fit, index)}"
        if role is Role.OUTSIDE:
            shown = decimal(float(fit.margins[index]), 15) if margin == "1" else margin
            return f"Outside the margin: y·f = {shown} > 1, so α = 0 and ξ = 0. It adds nothing to w."
        if role is Role.TOUCHING:
            return (
                "It touches its margin, y·f = 1, but the other points already hold the margin there: α = 0 and ξ = 0."
            )
        if role is Role.MARGIN:
            bound = f", between 0 and C = {upper_bound}" if upper_bound != "∞" else ""
            return (
                "A support vector on its margin: y·f = 1, so ξ = 0. "
                f"It holds the margin in place with α = {alpha}{bound}."
            )
        if fit.slack[index] == 0:
            return (
                "A support vector on its margin: y·f = 1, so ξ = 0. "
                f"It pulls as hard as allowed: α = C = {upper_bound}."
            )
        where = "Misclassified" if fit.misclassified[index] else "Inside the margin"
        if fit.margins[index] == 0:
            where = "On the boundary, and misclassified by the tie" if fit.misclassified[index] else "On the boundary"
        return (
            f"{where}: y·f = {margin}, so its slack is ξ = 1 − y·f = {slack}. "
            f"A point with slack pulls as hard as allowed: α = C = {upper_bound}."
        )


# With w = 0 nothing is divided by ρ, so the numbers are those of the ν problem itself.
_NU_TIPS = {
    "slack": "The slack: max(0, 1 − y·f). With no margin, ρ = 0 stands in for the 1",
    "slack_multipliers": "μ = C − α, the multiplier of ξ ≥ 0. With no margin, μ = 1 − α",
}


class NuClassificationWording(ClassificationWording):
    about = "Classification by ν: at most that share of margin errors, and at least that share of support vectors"
    quantities = tuple(
        quantity._replace(tip=_NU_TIPS.get(quantity.field, quantity.tip))
        for quantity in ClassificationWording.quantities
    )
    remedy = "a smaller ν"
    full_rings = "It is filled at the limit."

    def cautions(self, fit: Fit) -> list[str]:
        if not fit.is_flat:
            return super().cautions(fit)
        is_largest_nu = any((fit.slack_multipliers[fit.signs == sign] < 1e-9).all() for sign in (-1, 1))
        remedy = "Try another kernel." if is_largest_nu else "Try a larger ν, or another kernel."
        return [
            f"w = 0: at this ν the classes overlap so much that there is no margin. {remedy}",
            _one_class_predicted(fit),
        ]

    def objectives(self, fit: Fit) -> Objectives:
        return Objectives("Σξ", "½‖w‖² + Σξ − νnρ, with ρ = 0", "−½‖w‖²") if fit.is_flat else super().objectives(fit)

    def remarks(self, fit: Fit, solution: Solution) -> list[str]:
        if fit.is_flat:
            return ["With no margin, ν does not bound the errors, and there is no matching C."]
        return [
            nu_between(fit, "Margin errors"),
            f"C = {shown(fit.c, fit)} gives the same w, and the α shown.",
        ]

    def coefficient_text(self, beta: float, upper_bound: float, precision: float) -> str:
        """A point's α as text. With no margin the limit is 1, and no C."""
        return "α = 1" if abs(beta) == upper_bound == 1 else super().coefficient_text(beta, upper_bound, precision)

    def point_sentence(self, fit: Fit, index: int) -> str:
        if not fit.is_flat:
            return super().point_sentence(fit, index)
        return (
            "There is no margin: the α weigh the two classes to the same point, so w = 0 and f = 0 everywhere. "
            f"{_verdict(fit, index)}"
        )


def _one_class_predicted(fit: Fit) -> str:
    """Where w = 0."""
    if fit.decision[0] == 0:
        return "f = 0 is a tie, so the first class is always predicted."
    return "One class is always predicted."


def _verdict(fit: Fit, index: int) -> str:
    if fit.decision[index] == 0:
        return "The tie makes it misclassified." if fit.misclassified[index] else "The tie goes to its class."
    return "It is misclassified." if fit.misclassified[index] else "Its class is the one predicted."
