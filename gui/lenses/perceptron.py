"""Perceptron: many separating lines against the one widest, and Novikoff's bound."""

import math
from dataclasses import dataclass

import numpy as np

from core.text.notation import decimal
from gui.lenses.base import Lens, LensInput
from gui.lenses.on_canvas import across_the_view, in_the_plane
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen, qcolor
from solver.analysis.line import Line, circle
from solver.analysis.perceptron import Race, race
from solver.monitor import Monitor
from solver.svm.fit import Status

MAX_POINTS = 1000
MAX_FEATURES = 1000
# The power of ten that the bars stand on.
FLOOR = -0.3


@dataclass(frozen=True)
class PerceptronLens(Lens[Race]):
    name = "perceptron"
    title = "Perceptron"
    uses_canvas = True
    svm_types = ("c-svc", "nu-svc")
    about = "The perceptron stops at the first separating line; the widest one bounds its mistakes."

    def why_not(self, lens_input: LensInput) -> str:
        if not lens_input.settings.kernel.is_linear:
            return "The perceptron finds a line, so choose the linear kernel to compare."
        return (
            f"This lens takes at most {MAX_FEATURES:,} features."
            if lens_input.subproblem.x.shape[1] > MAX_FEATURES
            else lens_input.why_out_of_range
        )

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.apart_from_c

    def compute(self, lens_input: LensInput, earlier: Race | None, monitor: Monitor) -> Race:
        return race(lens_input.subproblem.sampled(MAX_POINTS), lens_input.settings.intercept, monitor)

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Race) -> None:
        sheet.footnote(lens_input.sample_note(result.widest.subproblem))
        (box,) = sheet.panels([1.2], paragraphs(*_sentences(result)))
        theme = sheet.theme
        heights = np.log10([run.mistakes for run in result.runs])
        top = max(heights.max(), math.log10(result.bound or 1))
        x = AxisSpec((0.3, len(heights) + 0.7), "order of the points", is_whole=True)
        y = AxisSpec((FLOOR, 1.15 * top + 0.3), "mistakes", is_log=True)
        plot = sheet.plot(box, x, y)
        bars = np.array([[(order - 0.35, FLOOR), (order + 0.35, height)] for order, height in enumerate(heights, 1)])
        plot.drawing.bars(bars, [qcolor(theme.lens if run.has_finished else theme.faint, 0.8) for run in result.runs])
        if result.bound:
            plot.drawing.line_across(1, math.log10(result.bound), pen(theme.text, MARGIN_WIDTH, dashed=True))
            plot.label((plot.drawing.viewport.bounds.left, math.log10(result.bound)), "Novikoff's bound", theme.text)

    def dims_solution(self, result: Race) -> bool:
        return len(result.runs[0].line.w) <= 2

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Race
    ) -> None:
        plane = lens_input.plane
        fit = result.widest.fit
        theme = state.theme
        if plane is None:
            return
        for has_finished in (False, True):
            lines = [run.line for run in result.runs if run.has_finished == has_finished and run.line.w.any()]
            curves = [across_the_view(state, plane, line) for line in lines]
            drawing.curves(curves, pen(theme.lens, opacity=0.75, dashed=not has_finished))
        x = in_the_plane(result.widest.subproblem)
        spoke = plane.from_model(np.array([(0, 0), x[np.hypot(*x.T).argmax()]]))
        rim = [plane.from_model(circle(np.zeros(2), result.radius))] if len(plane.inputs) == 2 else []
        drawing.curves([*rim, spoke], pen(theme.muted))
        labels.place([f"R = {decimal(result.radius, 3)}"], theme.muted, spoke[1], 10, insist=True)
        if fit and fit.machine.w is not None and result.half_width:
            widest = Line(fit.machine.w, fit.machine.b)
            support = x[fit.alpha.argmax()]
            boundary = across_the_view(state, plane, widest)
            gap = plane.from_model(np.array([widest.foot(support), support]))
            drawing.curves([boundary, gap], pen(theme.text, BOUNDARY_WIDTH))
            labels.keep_off(boundary)
            labels.place([f"δ = {decimal(result.half_width, 3)}"], theme.text, gap[1], 10, insist=True)


def _sentences(found: Race) -> list[str]:
    counts = [run.mistakes for run in found.runs]
    capped = sum(not run.has_finished for run in found.runs)
    rule = "Each run starts at zero. A point with $y·f ≤ 0$ is a mistake, and adds $yx$ to $w$" + (
        " and $yR^2$ to $b$." if found.intercept else "."
    )
    made = f"The most that any of the {len(counts)} runs made is {max(counts):,}, and the fewest {min(counts):,}." + (
        f" {capped} of them (grey) were stopped at the cap." if capped else ""
    )
    if found.bound is None or found.half_width is None:
        line = "line" if found.intercept else "line through the origin"
        never = f"No {line} separates these points, so there is no bound, and the perceptron would never stop."
        return [never if found.widest.status is Status.NOT_SEPARABLE else found.widest.reason, made, rule]
    formula = "(2R/δ)^2" if found.intercept else "(R/δ)^2"
    numbers = (
        f"$R = max ‖x_i‖ = {decimal(found.radius)}$, "
        f"and the hard margin's half-width is $δ = {decimal(found.half_width)}$."
    )
    return [f"{numbers} So no order can take more than ${formula} = {decimal(found.bound)}$ mistakes.", made, rule]
