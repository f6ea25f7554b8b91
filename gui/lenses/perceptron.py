"""Perceptron: many separating lines against the one widest, and Novikoff's bound."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from formats.notation import decimal
from gui.canvas.labels import Labels
from gui.canvas.scene import Scene
from gui.canvas.strokes import draw_curves, draw_segments
from gui.lenses.base import Lens, Subject
from gui.lenses.on_canvas import (
    across_the_view,
    in_the_plane,
    pixels_of,
)
from gui.lenses.plot import Plot
from gui.lenses.sheet import Sheet, paragraphs
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, colour, pen
from solver.analysis.line import Line, circle
from solver.analysis.perceptron import Race, race
from solver.fit import Status
from solver.monitor import Monitor

MOST_POINTS = 1000
MOST_FEATURES = 1000


@dataclass(frozen=True)
class PerceptronLens(Lens[Race]):
    name, title, uses_canvas = "perceptron", "Perceptron", True
    kinds = ("c-svc", "nu-svc")
    about = "The perceptron stops at the first separating line; the widest one bounds its mistakes."

    def why_not(self, subject: Subject) -> str:
        if not subject.settings.kernel.is_linear:
            return "The perceptron finds a line, so choose the linear kernel to compare."
        return (
            f"This lens takes at most {MOST_FEATURES:,} features."
            if subject.pair.x.shape[1] > MOST_FEATURES
            else subject.why_out_of_range
        )

    def needs(self, subject: Subject) -> object:
        return subject.apart_from_c

    def compute(self, subject: Subject, earlier: Race | None, monitor: Monitor) -> Race:
        return race(subject.pair.sampled(MOST_POINTS), subject.settings.intercept, monitor)

    def paint(self, sheet: Sheet, subject: Subject, result: Race) -> None:
        sheet.footnote(subject.sample_note(result.widest.pair))
        left, right = sheet.columns(1.2, 1)
        theme, heights = sheet.theme, np.log10([run.mistakes for run in result.runs])
        top = max(heights.max(), math.log10(result.bound or 1))
        plot = Plot(
            sheet,
            left,
            (0.3, len(heights) + 0.7),
            (-0.3, 1.15 * top + 0.3),
            ("order of the points", "mistakes"),
            logs="y",
            whole="x",
        )
        for order, (height, run) in enumerate(zip(heights, result.runs, strict=True), 1):
            corner, opposite = plot.pixels([order - 0.35, order + 0.35], [height, -0.3])
            sheet.painter.fillRect(
                QRectF(QPointF(*corner), QPointF(*opposite)),
                colour(theme.lens if run.has_finished else theme.faint, 0.8),
            )
        if result.bound:
            plot.level(math.log10(result.bound), pen(theme.text, MARGIN_WIDTH, dashed=True))
            plot.label(plot.pixels([0.3], [math.log10(result.bound)])[0], "Novikoff's bound", theme.text)
        sheet.write(right, paragraphs(*_sentences(result)))

    def dims_solution(self, result: Race) -> bool:
        return len(result.runs[0].line.w) <= 2

    def paint_canvas(self, painter: QPainter, scene: Scene, labels: Labels, subject: Subject, result: Race) -> None:
        plane, fit, theme = subject.plane, result.widest.fit, scene.theme
        if plane is None:
            return
        for run in result.runs:
            if run.line.w.any():
                draw_curves(
                    painter,
                    [across_the_view(scene, plane, run.line)],
                    pen(theme.lens, opacity=0.75, dashed=not run.has_finished),
                )
        x = in_the_plane(result.widest.pair)
        spoke = pixels_of(scene, plane, np.array([(0, 0), x[np.hypot(*x.T).argmax()]]))
        rim = [pixels_of(scene, plane, circle(np.zeros(2), result.radius))] * (len(plane.inputs) == 2)
        draw_curves(painter, [*rim, spoke], pen(theme.muted))
        labels.place([f"R = {decimal(result.radius, 3)}"], theme.muted, spoke[1].tolist(), 10, insist=True)
        if fit and fit.machine.w is not None and result.half_width:
            widest, support = Line(fit.machine.w, fit.machine.b), x[fit.alpha.argmax()]
            draw_curves(painter, [across_the_view(scene, plane, widest)], pen(theme.text, BOUNDARY_WIDTH))
            labels.keep_off(across_the_view(scene, plane, widest))
            gap = pixels_of(scene, plane, np.array([widest.foot(support), support]))
            draw_segments(painter, gap[None], pen(theme.text, BOUNDARY_WIDTH))
            labels.place([f"δ = {decimal(result.half_width, 3)}"], theme.text, gap[1].tolist(), 10, insist=True)


def _sentences(found: Race) -> list[str]:
    counts, capped = [run.mistakes for run in found.runs], sum(not run.has_finished for run in found.runs)
    rule = "Each run starts at zero. A point with $y·f ≤ 0$ is a mistake, and adds $yx$ to $w$" + (
        " and $yR^2$ to $b$." if found.intercept else "."
    )
    made = (
        f"The most that any of the {len(counts)} runs made is {max(counts):,}, and the fewest {min(counts):,}."
        + f" {capped} of them (grey) were stopped at the cap." * bool(capped)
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
