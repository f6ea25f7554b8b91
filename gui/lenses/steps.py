"""Steps: SMO, one pair at a time."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from core.plot.charts import Plane
from core.plot.drawing import outline
from core.plot.picture import Picture
from core.text.notation import counted, decimal
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Control, Player
from gui.lenses.on_canvas import positions_by_id, ring_points
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec, span
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.boundary import name_curve
from gui.plot.marks import Mark
from gui.plot.polylines import rectangle
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, THIN_WIDTH, pen
from solver.analysis.smo_steps import MAX_STEPS, SmoRun, run_steps
from solver.monitor import Monitor

MAX_POINTS = 300
PERIOD = 350


class Progress(NamedTuple):
    """`source` is what the run was made for. `picture` is the boundary after `step` steps."""

    source: object
    run: SmoRun
    step: int
    picture: Picture | None


@dataclass(frozen=True)
class StepsLens(Lens[Progress]):
    step: int = 1

    name = "steps"
    title = "Steps"
    uses_canvas = True
    about = "SMO from α = 0: each step moves two α (one, with no intercept) to the best place in their box."

    def why_not(self, lens_input: LensInput) -> str:
        return lens_input.why_out_of_range if lens_input.settings.kernel.is_psd else lens_input.why_no_fit

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.solved, self.step, lens_input.viewport, lens_input.project.view.anchor

    def compute(self, lens_input: LensInput, earlier: Progress | None, monitor: Monitor) -> Progress:
        if earlier and earlier.source is lens_input.solved:
            run = earlier.run
        else:
            run = run_steps(lens_input.subproblem.sampled(MAX_POINTS), lens_input.settings, monitor)
        step = min(max(self.step, 0), len(run.steps) - 1)
        can_draw = step > 0 and isinstance(lens_input.chart, Plane)
        return Progress(
            lens_input.solved,
            run,
            step,
            outline(run.machine_at(step), lens_input.chart, lens_input.viewport, monitor) if can_draw else None,
        )

    def controls(self, lens_input: LensInput, result: Progress | None) -> list[Control]:
        return [Player("step", "Play", PERIOD, len(result.run.steps) - 1 if result else self.step)]

    def facts(self, lens_input: LensInput, result: Progress) -> dict[str, float | str]:
        return {"step": result.step}

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Progress) -> None:
        run = result.run
        sheet.footnote(_ending(run, lens_input))
        box, climb = sheet.panels((0.85, 1.2), paragraphs(*_sentences(run, result.step)))
        _draw_climb(sheet, climb, run, result.step)
        if result.step:
            _draw_box(sheet, box, run, result.step)

    def dims_solution(self, result: Progress) -> bool:
        return True

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Progress
    ) -> None:
        colour = state.theme.lens
        run = result.run
        for level, curves in result.picture.curves.items() if result.picture else ():
            drawing.curves(curves, pen(colour, THIN_WIDTH, dashed=True) if level else pen(colour, BOUNDARY_WIDTH))
            for curve in curves:
                labels.keep_off(curve)
            if not level:
                name_curve(labels, state, curves, f"after step {result.step}", colour)
        moved = run.subproblem.ids[run.steps[result.step].moved]
        ring_points(drawing, state, moved, colour)
        for point in moved[:, None]:
            for xy in positions_by_id(state, point):
                labels.place([str(point[0])], colour, xy, state.point_radius + 11, insist=True)


@dataclass(frozen=True)
class SteadySteps(StepsLens):
    """For an animation, where the plots must hold still: no sentences, and a box at step 0 too."""

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Progress) -> None:
        sheet.footnote(_ending(result.run, lens_input))
        box, climb = sheet.panels((0.85, 1.2))
        _draw_climb(sheet, climb, result.run, result.step)
        _draw_box(sheet, box, result.run, max(result.step, 1), is_taken=result.step > 0, is_steady=True)


def _ending(run: SmoRun, lens_input: LensInput) -> str:
    ending = (
        f"SMO meets the KKT conditions to $10^{{-6}}$ after {counted(len(run.steps) - 1, 'step')}."
        if run.has_converged
        else f"Stopped at the cap of {MAX_STEPS} steps."
    )
    return f"{ending} {lens_input.sample_note(run.subproblem)}"


def _draw_box(
    sheet: Sheet, box: QRectF, run: SmoRun, step: int, is_taken: bool = True, is_steady: bool = False
) -> None:
    """A steady box has the same axes at every step."""
    now = run.steps[step]
    theme = sheet.theme
    before, after, unclipped, upper_bounds = (
        np.append(values, 0.0)[:2]
        for values in (
            np.abs(run.steps[step - 1].beta[now.moved]),
            np.abs(now.beta[now.moved]),
            now.unclipped,
            run.subproblem.upper_bounds[now.moved],
        )
    )
    reach = float(upper_bounds.max() if np.isfinite(upper_bounds).all() else 1.4 * max(*before, *after))
    names = [f"α of point {point}" for point in run.subproblem.ids[now.moved]]
    ranges = [span([0, reach, float(np.clip(value, -0.5 * reach, 1.5 * reach))], 0.1) for value in unclipped]
    if is_steady:
        reach = _largest_reach(run)
        ranges = [span([0, reach], 0.25)] * 2
    plot = sheet.plot(box, AxisSpec(ranges[0], names[0]), AxisSpec(ranges[1], names[1] if len(names) > 1 else ""))
    drawing = plot.drawing
    right, top = np.minimum(upper_bounds, 100 * reach)
    drawing.polygons([rectangle(0, right, 0, top)], None, pen(theme.text, MARGIN_WIDTH))
    heading = np.sign(unclipped - before) * 4 * reach
    drawing.curves([np.array([before - heading, before + heading])], pen(theme.muted, dashed=True))
    drawing.mark(Mark("circle", 3, theme.muted, None), before[None])
    if is_taken:
        drawing.arrows(np.array([(before, after)]), pen(theme.lens, BOUNDARY_WIDTH))
        drawing.mark(Mark("circle", 5.5, None, theme.lens, MARGIN_WIDTH), unclipped[None])


def _largest_reach(run: SmoRun) -> float:
    """The largest α of the run, and its bound too unless that is far beyond."""
    largest = max(float(np.abs(step.beta).max()) for step in run.steps)
    return min(float(run.subproblem.upper_bounds.max()), 1.4 * largest)


def _draw_climb(sheet: Sheet, box: QRectF, run: SmoRun, step: int) -> None:
    theme = sheet.theme
    counts = np.arange(len(run.steps), dtype=np.float64)
    curves = {"dual": np.array([each.dual for each in run.steps])}
    pens = {"dual": pen(theme.lens, BOUNDARY_WIDTH)}
    if run.settings.kernel.is_psd:
        curves["primal"] = np.array([each.primal for each in run.steps])
        pens["primal"] = pen(theme.text)
    if run.optimum is not None:
        pens["optimum"] = pen(theme.muted, dashed=True)
    # The first primals can be huge, and would flatten the rest.
    top = 2.2 * (run.optimum or curves["dual"][-1] or 1.0)
    x = AxisSpec((0, max(counts[-1], 1)), "step", is_whole=True)
    plot = sheet.plot(box, x, AxisSpec((0, top), "objective"), legend=pens)
    if run.optimum is not None:
        plot.drawing.line_across(1, run.optimum, pens["optimum"])
    for name, values in curves.items():
        plot.curve(counts, values, pen(theme.faint))
        plot.curve(counts[: step + 1], values[: step + 1], pens[name])
    plot.drawing.mark(Mark("circle", 3.5, theme.lens, None), np.array([(step, curves["dual"][step])]))


def _sentences(run: SmoRun, step: int) -> list[str]:
    now = run.steps[step]
    target = (
        "There is no optimum to compare with." if run.optimum is None else f"The optimum is {decimal(run.optimum, 6)}."
    )
    primal = (
        "The primal is infinite until every $y·f ≥ 1$."
        if math.isinf(now.primal)
        else f"The primal, {decimal(now.primal, 5)}, can rise as well as fall."
    )
    objectives = [f"The dual is {decimal(now.dual, 6)}. {target}", primal * run.settings.kernel.is_psd]
    if not now.moved:
        return ["At the start every $α$ is 0.", *objectives]
    direction = "along the line that keeps $Σ αy = 0$" if len(now.moved) == 2 else "alone, as there is no intercept"
    is_clipped = not np.allclose(now.unclipped, np.abs(now.beta[now.moved]), rtol=1e-9, atol=0)
    end = (
        "The best place (○) is outside the box, so the step is clipped."
        if is_clipped
        else "It reaches the best place (○)."
    )
    return [f"Step {step} moves {'two' if len(now.moved) == 2 else 'one'} $α$ {direction}. {end}", *objectives]
