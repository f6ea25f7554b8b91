"""Loss: every point on the hinge, and the two objectives with their numbers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from core.text.notation import exact, feature_title
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Control, Modes
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec, span
from gui.lenses.sheet.sheet import Sheet
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, THIN_WIDTH, pen
from solver.analysis.losses import head_to_tail, hinge, logistic, zero_one
from solver.arrays import Floats, Ints
from solver.monitor import Monitor

MODES = {"hinge": "Hinge, for y = ±1", "costs": "Costs, for y = 0 or 1", "sum": "w as a sum of αyx"}
MAX_PLOTTED = 2000
MAX_ARROWS = 60


class Losses(NamedTuple):
    """`shown` has the indices of the plotted points; `chain` is None unless the kernel is linear."""

    shown: Ints
    chain: tuple[Ints, Floats] | None


@dataclass(frozen=True)
class LossLens(Lens[Losses]):
    mode: str = "hinge"

    name = "loss"
    title = "Loss"
    about = "What each point costs, and how the primal and the dual add up to the same number."
    modes = MODES

    def why_not(self, lens_input: LensInput) -> str:
        if self.mode == "sum" and not (
            lens_input.settings.kernel.is_linear and lens_input.project.dataset.has_coordinates
        ):
            return "w can be drawn only for the linear kernel, on a table of numbers."
        return lens_input.why_no_fit

    def controls(self, lens_input: LensInput, result: Losses | None) -> list[Control]:
        return [Modes("mode", "What to show", MODES)]

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.solved

    def compute(self, lens_input: LensInput, earlier: Losses | None, monitor: Monitor) -> Losses:
        subproblem = lens_input.subproblem
        chain = (
            head_to_tail(subproblem, lens_input.fit, [0, 1][: subproblem.x.shape[1]]) if self.mode == "sum" else None
        )
        return Losses(np.searchsorted(subproblem.ids, subproblem.sampled(MAX_PLOTTED).ids), chain)

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Losses) -> None:
        sheet.footnote("" if result.chain else lens_input.sample_note(lens_input.subproblem.subset(result.shown)))
        words = _objectives(lens_input, self.mode == "costs", sheet.theme.muted)
        boxes = sheet.panels((1, 1) if self.mode == "costs" else (1.2,), words)
        if result.chain:
            _draw_chain(sheet, boxes[0], lens_input, *result.chain)
        elif self.mode == "costs":
            for box, sign, title in zip(boxes, (1, -1), ("cost₁, for y = 1", "cost₀, for y = 0"), strict=True):
                rows = result.shown[lens_input.subproblem.signs[result.shown] == sign]
                _draw_losses(sheet, box, lens_input, rows, sign, ("θᵀx", title))
        else:
            _draw_losses(sheet, boxes[0], lens_input, result.shown, 1, ("y·f", "loss"))


def _draw_losses(
    sheet: Sheet, box: QRectF, lens_input: LensInput, rows: Ints, sign: int, titles: tuple[str, str]
) -> None:
    """Against sign·y·f."""
    margins = lens_input.fit.margins
    theme = sheet.theme
    low = min(-1.5, margins.min() - 0.3)
    # Far beyond the margin all is flat, so those points stand at the edge.
    high = float(np.clip(margins.max() + 0.3, 2.5, 5))
    curves = {
        "hinge": (hinge, pen(theme.text, MARGIN_WIDTH)),
        "logistic": (logistic, pen(theme.lens, MARGIN_WIDTH, dashed=True)),
        "0–1": (zero_one, pen(theme.muted, MARGIN_WIDTH)),
    }
    x = AxisSpec(span([sign * low, sign * high], 0.02), titles[0])
    y = AxisSpec(span([0, 1 - low]), titles[1])
    plot = sheet.plot(box, x, y, legend={name: line for name, (_, line) in curves.items()})
    along = np.sort(np.append(np.linspace(low, high, 80), [0, 1e-9, 1]))
    for loss, line in reversed(curves.values()):
        plot.curve(sign * along, loss(along), line)
    sheet.points(plot, lens_input.subproblem, np.column_stack([sign * np.minimum(margins, high), hinge(margins)]), rows)


def _draw_chain(sheet: Sheet, box: QRectF, lens_input: LensInput, support: Ints, corners: Floats) -> None:
    subproblem = lens_input.subproblem
    names = [feature_title(name) for name in lens_input.solution.input_names[:2]]
    x = AxisSpec(span(corners[:, 0], 0.1), names[0])
    y = AxisSpec(span(corners[:, 1], 0.1), names[1] if len(names) > 1 else "")
    plot = sheet.plot(box, x, y, is_equal=True)
    terms = np.stack([corners[:-1], corners[1:]], axis=1)
    for sign in (-1, 1):
        own = terms[subproblem.signs[support] == sign]
        if len(support) > MAX_ARROWS:
            plot.drawing.segments(own[:MAX_PLOTTED], pen(sheet.side_colour(subproblem, sign), opacity=0.4))
        else:
            plot.drawing.arrows(own, pen(sheet.side_colour(subproblem, sign), THIN_WIDTH))
    if len(support) <= MAX_ARROWS:
        middles = np.full((len(subproblem.ids), 2), np.nan)
        middles[support] = terms.mean(axis=1)
        sheet.points(plot, subproblem, middles)
    plot.drawing.arrows(corners[None, [0, -1]], pen(sheet.theme.text, BOUNDARY_WIDTH))
    plot.label(corners[-1], "w", sheet.theme.text, sheet.theme.surface)


def _objectives(lens_input: LensInput, as_costs: bool, muted: str) -> list[str]:
    fit = lens_input.fit
    settings = lens_input.settings

    def shown(value: float) -> str:
        return exact(value, fit.precision, 5)

    def headed(heading: str, formula: str) -> str:
        return "".join(paragraphs(heading, colour=muted) + paragraphs(formula))

    half = "½‖w‖^2" if fit.norm_is_swamped else shown(fit.half_squared_norm)
    balance = " and $Σ α_iy_i = 0$" if settings.intercept else ""
    bounds = "$α_i ≥ 0$" if settings.hard_margin else "$0 ≤ α_i ≤ C$"
    dual = headed(
        f"Dual, greatest with {bounds}{balance}:",
        f"$Σ α_i - ½ ΣΣ α_iα_jy_iy_jK_{{ij}}$ $= {shown(float(fit.alpha.sum()))} - {half}$ $= {shown(fit.dual)}$",
    )
    if fit.primal is None:
        return [*paragraphs("An indefinite kernel has no $w$, and so no primal.", colour=muted), dual]
    if settings.hard_margin:
        heading = "Primal, least with every $y_if(x_i) ≥ 1$:"
        sum_of = f"$½‖w‖^2 = {half}$"
    else:
        heading = "Primal, least over $θ = (b, w)$:" if as_costs else "Primal, least over $w$ and $b$:"
        loss = "C Σ [y cost_1(θ^Tx) +$ $(1 - y) cost_0(θ^Tx)]" if as_costs else "C Σ max(0, 1 - y_if(x_i))"
        total = shown(fit.half_squared_norm + fit.penalty)
        sum_of = f"$½‖w‖^2 +$ ${loss}$ $= {half} + {shown(fit.penalty)}$ $= {total}$"
    return [headed(heading, sum_of), dual]
