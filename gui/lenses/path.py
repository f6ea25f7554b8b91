"""C path: each α, the margin width and the errors against log C."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from formats.notation import decimal, exact
from gui.lenses.base import Lens, Subject
from gui.lenses.plot import Plot, span
from gui.lenses.sheet import Sheet, paragraphs
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen
from solver.analysis.c_path import CPath, c_path
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.settings import Settings

MOST_POINTS = 600
MOST_LINES = 80


@dataclass(frozen=True)
class PathLens(Lens[CPath]):
    name, title = "path", "C path"
    about = "The solution at every C. Drag across a plot to set C."

    def why_not(self, subject: Subject) -> str:
        if not subject.settings.kernel.is_definite:
            return "An indefinite kernel has no one solution for each C."
        return subject.why_out_of_range

    def needs(self, subject: Subject) -> object:
        return subject.apart_from_c

    def compute(self, subject: Subject, earlier: CPath | None, monitor: Monitor) -> CPath:
        pair, weights = subject.pair.sampled(MOST_POINTS), subject.settings.weights(subject.solution.dataset)
        return c_path(
            replace(pair, limits=weights[np.where(pair.signs > 0, pair.positive, pair.negative)]),
            subject.settings,
            monitor,
        )

    def paint(self, sheet: Sheet, subject: Subject, result: CPath) -> None:
        if len(result.cs) < 2:
            sheet.write(sheet.box, paragraphs("Rounding swamps the solution at every C. Scale the features."))
            return
        sheet.footnote(f"{_landmark(result)} {subject.sample_note(result.pair)}")
        boxes, theme, log_cs = sheet.columns(1.3, 1, 1), sheet.theme, np.log10(result.cs)
        across, now = span(log_cs, 0), min(math.log10(sheet.project.settings.alpha_limit), log_cs[-1])
        log_widths = np.log10(result.widths)
        widths = Plot(
            sheet,
            boxes[1],
            across,
            span([*log_widths, np.nanmin([*log_widths, 99]) + 0.5]),
            ("C", "margin width"),
            logs="xy",
        )
        errors = Plot(sheet, boxes[2], across, span([0, 1, result.errors.max()]), ("C", "errors"), logs="x", whole="y")
        widths.curve(log_cs, log_widths, pen(theme.text, MARGIN_WIDTH))
        errors.curve(log_cs, result.errors, pen(theme.text, MARGIN_WIDTH))
        _paint_alphas(sheet, boxes[0], result, now)
        for plot in sheet.plots:
            if landmark := result.hard_from or result.settled_from:
                plot.upright(math.log10(landmark), pen(theme.muted, dashed=True))
            plot.upright(now, pen(theme.lens, MARGIN_WIDTH))

    def dragged(self, sheet: Sheet, start: Floats, pixel: Floats, subject: Subject) -> Self | Settings:
        for plot in sheet.plots:
            if plot.box.contains(QPointF(*start)):
                log_c = float(np.clip(plot.place_of(pixel)[0], *plot.viewport.bounds[:2]))
                return sheet.project.settings.with_penalty(float(f"{10**log_c:.3g}"))
        return self


def _paint_alphas(sheet: Sheet, box: QRectF, path: CPath, now: float) -> None:
    log_cs, pair = np.log10(path.cs), path.pair
    floor = log_cs[0] - 0.5
    heights = np.log10(np.maximum(path.alphas, 10**floor))
    plot = Plot(
        sheet, box, span(log_cs, 0), span([floor, heights.max()], 0.04), ("C", "each α (0 is on the floor)"), logs="xy"
    )
    is_marked = np.isin(pair.ids, sheet.marked)
    # The points that stay support vectors longest, and an even share of the rest.
    by_weight = np.argsort(-heights.sum(axis=0), kind="stable")
    drawn = np.union1d(by_weight[:: 1 + len(by_weight) // MOST_LINES], np.flatnonzero(is_marked)[:MOST_LINES])
    for place in drawn:
        ink = sheet.side_colour(pair, pair.signs[place])
        plot.curve(log_cs, heights[:, place], pen(ink, BOUNDARY_WIDTH) if is_marked[place] else pen(ink, opacity=0.5))
    if now >= log_cs[0]:
        at_now = np.log10([np.interp(10**now, path.cs, 10**column) for column in heights.T])
        sheet.points(pair, plot.pixels(np.full(len(at_now), now), at_now), drawn)


def _landmark(path: CPath) -> str:
    if path.hard_from:
        largest = "the largest hard-margin $α$"
        if (path.pair.limits != 1).any():
            largest += " over its class's weight"
        return f"From $C = {exact(path.hard_from, 1e-11)}$ (dashed), {largest}, this is the hard margin."
    if path.settled_from:
        since = (
            "Over this whole range"
            if path.settled_from == path.cs[0]
            else f"From $C ≈ {decimal(path.settled_from, 3)}$ (dashed)"
        )
        return f"{since}, $w$ and $b$ stay as they are, while $α$ keeps growing."
    return f"There is no hard margin within reach, and $w$ and $b$ still move at $C = {decimal(path.cs[-1], 2)}$."
