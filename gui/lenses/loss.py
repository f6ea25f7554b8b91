"""Loss: every point on the hinge, and the two objectives with their numbers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from formats.notation import exact, feature_title
from gui.canvas.strokes import draw_arrow, draw_segments
from gui.lenses.base import Lens, Subject
from gui.lenses.controls import Control, Modes
from gui.lenses.plot import Plot, span
from gui.lenses.sheet import Sheet, paragraphs
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, THIN_WIDTH, pen
from solver.analysis.losses import head_to_tail, hinge, logistic, zero_one
from solver.arrays import Floats, Ints
from solver.monitor import Monitor

MODES = {"hinge": "Hinge, for y = ±1", "costs": "Costs, for y = 0 or 1", "sum": "w as a sum of αyx"}
MOST_PLOTTED = 2000
MOST_ARROWS = 60


class Losses(NamedTuple):
    """`shown` has the places of the plotted points; `chain` is None unless the kernel is linear."""

    shown: Ints
    chain: tuple[Ints, Floats] | None


@dataclass(frozen=True)
class LossLens(Lens[Losses]):
    mode: str = "hinge"

    name, title = "loss", "Loss"
    about = "What each point costs, and how the primal and the dual add up to the same number."
    modes = MODES

    def why_not(self, subject: Subject) -> str:
        if self.mode == "sum" and not (subject.settings.kernel.is_linear and subject.project.dataset.has_coordinates):
            return "w can be drawn only for the linear kernel, on a table of numbers."
        return subject.why_no_fit

    def controls(self, subject: Subject, result: Losses | None) -> list[Control]:
        return [Modes("mode", "What to show", MODES)]

    def needs(self, subject: Subject) -> object:
        return subject.solved

    def compute(self, subject: Subject, earlier: Losses | None, monitor: Monitor) -> Losses:
        pair = subject.pair
        chain = head_to_tail(pair, subject.fit, [0, 1][: pair.x.shape[1]]) if self.mode == "sum" else None
        return Losses(np.searchsorted(pair.ids, pair.sampled(MOST_PLOTTED).ids), chain)

    def paint(self, sheet: Sheet, subject: Subject, result: Losses) -> None:
        sheet.footnote("" if result.chain else subject.sample_note(subject.pair.subset(result.shown)))
        *plots, words = sheet.columns(*((0.65, 0.65) if self.mode == "costs" else (1.2,)), 1)
        if result.chain:
            _paint_chain(sheet, plots[0], subject, *result.chain)
        elif self.mode == "costs":
            for box, sign, title in zip(plots, (1, -1), ("cost₁, for y = 1", "cost₀, for y = 0"), strict=True):
                _paint_losses(
                    sheet, box, subject, result.shown[subject.pair.signs[result.shown] == sign], sign, ("θᵀx", title)
                )
        else:
            _paint_losses(sheet, plots[0], subject, result.shown, 1, ("y·f", "loss"))
        sheet.write(words, _objectives(subject, self.mode == "costs", sheet.theme.muted))


def _paint_losses(sheet: Sheet, box: QRectF, subject: Subject, rows: Ints, sign: int, titles: tuple[str, str]) -> None:
    """Against sign·y·f."""
    margins, theme = subject.fit.margins, sheet.theme
    # Far beyond the margin all is flat, so those points stand at the edge.
    low, high = min(-1.5, margins.min() - 0.3), float(np.clip(margins.max() + 0.3, 2.5, 5))
    plot = Plot(sheet, box, span([sign * low, sign * high], 0), span([0, 1 - low]), titles)
    along = np.sort(np.append(np.linspace(low, high, 80), [0, 1e-9, 1]))
    curves = {
        "0–1": (zero_one, pen(theme.muted, MARGIN_WIDTH)),
        "logistic": (logistic, pen(theme.lens, MARGIN_WIDTH, dashed=True)),
        "hinge": (hinge, pen(theme.text, MARGIN_WIDTH)),
    }
    for loss, line in curves.values():
        plot.curve(sign * along, loss(along), line)
    if sign > 0:
        plot.legend({name: line for name, (_, line) in reversed(curves.items())})
    sheet.points(subject.pair, plot.pixels(sign * np.minimum(margins, high), hinge(margins)), rows)


def _paint_chain(sheet: Sheet, box: QRectF, subject: Subject, support: Ints, corners: Floats) -> None:
    pair, names = subject.pair, [feature_title(name) for name in subject.solution.input_names[:2]]
    plot = Plot(
        sheet,
        box,
        span(corners[:, 0], 0.1),
        span(corners[:, 1], 0.1),
        (names[0], names[-1] if len(names) > 1 else ""),
        equal=True,
    )
    pixels = plot.pixels(*corners.T)
    if len(support) > MOST_ARROWS:
        for sign in (-1, 1):
            pulls = np.stack([pixels[:-1], pixels[1:]], axis=1)[pair.signs[support] == sign]
            draw_segments(sheet.painter, pulls[:MOST_PLOTTED], pen(sheet.side_colour(pair, sign), opacity=0.4))
    else:
        middles = np.full((len(pair.ids), 2), np.nan)
        middles[support] = (pixels[:-1] + pixels[1:]) / 2
        for place, start, end in zip(support, pixels[:-1], pixels[1:], strict=True):
            draw_arrow(sheet.painter, start, end, pen(sheet.side_colour(pair, pair.signs[place]), THIN_WIDTH))
        sheet.points(pair, middles)
    draw_arrow(sheet.painter, pixels[0], pixels[-1], pen(sheet.theme.text, BOUNDARY_WIDTH))
    plot.label(pixels[-1] + (0, 20), "w", sheet.theme.text)


def _objectives(subject: Subject, as_costs: bool, muted: str) -> str:
    fit, settings = subject.fit, subject.settings

    def shown(value: float) -> str:
        return exact(value, fit.precision, 5)

    half = "½‖w‖^2" if fit.half_norm_is_swamped else shown(fit.half_norm)
    balance = " and $Σ α_iy_i = 0$" if settings.intercept else ""
    bounds = "$α_i ≥ 0$" if settings.hard_margin else "$0 ≤ α_i ≤ C$"
    dual = paragraphs(f"Dual, greatest with {bounds}{balance}:", ink=muted) + paragraphs(
        f"$Σ α_i - ½ ΣΣ α_iα_jy_iy_jK_{{ij}}$ $= {shown(float(fit.alpha.sum()))} - {half}$ $= {shown(fit.dual)}$"
    )
    if fit.primal is None:
        return paragraphs("An indefinite kernel has no $w$, and so no primal.", ink=muted) + dual
    if settings.hard_margin:
        heading, sum_of = "Primal, least with every $y_if(x_i) ≥ 1$:", f"$½‖w‖^2 = {half}$"
    else:
        heading = "Primal, least over $θ = (b, w)$:" if as_costs else "Primal, least over $w$ and $b$:"
        loss = "C Σ [y cost_1(θ^Tx) + (1 - y) cost_0(θ^Tx)]" if as_costs else "C Σ max(0, 1 - y_if(x_i))"
        total = shown(fit.half_norm + fit.penalty)
        sum_of = f"$½‖w‖^2 +$ ${loss}$ $= {half} + {shown(fit.penalty)}$ $= {total}$"
    return paragraphs(heading, ink=muted) + paragraphs(sum_of) + dual
