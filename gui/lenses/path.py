"""C path: each α, the margin width and the errors against log C."""

import math
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from PySide6.QtCore import QRectF

from core.text.notation import decimal, exact
from gui.lenses.base import Lens, LensInput
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec, Hit, span
from gui.lenses.sheet.sheet import Sheet
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen
from solver.analysis.c_path import CPath, c_path
from solver.monitor import Monitor
from solver.svm.settings import Settings

MAX_POINTS = 600
MAX_LINES = 80


@dataclass(frozen=True)
class PathLens(Lens[CPath]):
    name = "path"
    title = "C path"
    about = "The solution at every C. Drag across a plot to set C."

    def why_not(self, lens_input: LensInput) -> str:
        if not lens_input.settings.kernel.is_psd:
            return "An indefinite kernel has no one solution for each C."
        return lens_input.why_out_of_range

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.apart_from_c

    def compute(self, lens_input: LensInput, earlier: CPath | None, monitor: Monitor) -> CPath:
        subproblem = lens_input.subproblem.sampled(MAX_POINTS)
        dataset = lens_input.settings.with_skipped_held_out(lens_input.solution.dataset)
        factors = lens_input.settings.row_factors(dataset)[dataset.rows_of(subproblem.ids)]
        return c_path(replace(subproblem, upper_bounds=factors), lens_input.settings, monitor)

    def draw(self, sheet: Sheet, lens_input: LensInput, result: CPath) -> None:
        if len(result.cs) < 2:
            sheet.fill(paragraphs("Rounding swamps the solution at every C. Scale the features."))
            return
        sheet.footnote(f"{_landmark(result)} {lens_input.sample_note(result.subproblem)}")
        boxes = sheet.panels((1.3, 1, 1))
        theme = sheet.theme
        log_cs = np.log10(result.cs)
        log_widths = np.log10(result.widths)
        x = AxisSpec(span(log_cs, 0), "C", is_log=True)
        now = min(math.log10(sheet.project.settings.upper_bound), log_cs[-1])
        _draw_alphas(sheet, boxes[0], x, result, now)
        widths = AxisSpec(span([*log_widths, np.nanmin([*log_widths, 99]) + 0.5]), "margin width", is_log=True)
        sheet.plot(boxes[1], x, widths).curve(log_cs, log_widths, pen(theme.text, MARGIN_WIDTH))
        errors = AxisSpec(span([0, 1, result.errors.max()]), "errors", is_whole=True)
        sheet.plot(boxes[2], x, errors).curve(log_cs, result.errors, pen(theme.text, MARGIN_WIDTH))
        for plot in sheet.plots:
            if landmark := result.hard_from or result.settled_from:
                plot.drawing.line_across(0, math.log10(landmark), pen(theme.muted, dashed=True))
            plot.drawing.line_across(0, now, pen(theme.lens, MARGIN_WIDTH))

    def dragged(self, sheet: Sheet, start: Hit, now: Hit, result: CPath) -> Settings:
        log_c = float(np.clip(now.xy[0], *now.plot.x_spec.range))
        return sheet.project.settings.with_penalty(float(f"{10**log_c:.3g}"))


def _draw_alphas(sheet: Sheet, box: QRectF, x: AxisSpec, path: CPath, now: float) -> None:
    subproblem = path.subproblem
    log_cs = np.log10(path.cs)
    floor = log_cs[0] - 0.5
    heights = np.log10(np.maximum(path.alphas, 10**floor))
    plot = sheet.plot(box, x, AxisSpec(span([floor, heights.max()], 0.04), "each α (0 is on the floor)", is_log=True))
    is_marked = np.isin(subproblem.ids, sheet.marked)
    # The points that stay support vectors longest, and an even share of the rest.
    by_weight = np.argsort(-heights.sum(axis=0), kind="stable")
    drawn = np.union1d(by_weight[:: 1 + len(by_weight) // MAX_LINES], np.flatnonzero(is_marked)[:MAX_LINES])
    for is_bold, sign in product((False, True), (-1, 1)):
        indices = drawn[(is_marked[drawn] == is_bold) & (subproblem.signs[drawn] == sign)]
        colour = sheet.side_colour(subproblem, sign)
        lines = [np.column_stack([log_cs, heights[:, index]]) for index in indices]
        plot.drawing.curves(lines, pen(colour, BOUNDARY_WIDTH) if is_bold else pen(colour, opacity=0.6))
    if now >= log_cs[0]:
        at_now = np.log10([np.interp(10**now, path.cs, 10**column) for column in heights.T])
        sheet.points(plot, subproblem, np.column_stack([np.full(len(at_now), now), at_now]), drawn)


def _landmark(path: CPath) -> str:
    if path.hard_from:
        largest = "the largest hard-margin $α$"
        if (path.subproblem.upper_bounds != 1).any():
            largest += " over its weight"
        return f"From $C = {exact(path.hard_from, 1e-11)}$ (dashed), {largest}, this is the hard margin."
    if path.settled_from:
        since = (
            "Over this whole range"
            if path.settled_from == path.cs[0]
            else f"From $C ≈ {decimal(path.settled_from, 3)}$ (dashed)"
        )
        return f"{since}, $w$ and $b$ stay as they are, while $α$ keeps growing."
    return f"There is no hard margin within reach, and $w$ and $b$ still move at $C = {decimal(path.cs[-1], 2)}$."
