"""Leave out: the boundary without the selected point, and the exact leave-one-out error."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from core.plot.charts import MarginChart, Plane
from core.plot.drawing import picture_of
from core.plot.picture import Picture
from core.text.captions import point_title
from core.text.notation import counted, decimal
from core.text.scores import percent
from core.text.typesetting import literal
from gui.lenses.base import NO_SOLUTION, Lens, LensInput
from gui.lenses.controls import Button, Control
from gui.lenses.on_canvas import positions_by_id, ring_points
from gui.lenses.sheet.markup import paragraphs, table
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.ghosts import draw_ghost
from gui.theme import BOUNDARY_WIDTH, pen
from solver.analysis.leave_one_out import LeaveOneOut, leave_one_out, without_point
from solver.monitor import Monitor
from solver.svm.solution import Solution

MAX_RINGED = 100
GHOST_SPACING = 2.0
FILTER_TITLE = "Wrong when left out"


class Ghost(NamedTuple):
    """The model without one row. `values` is the shown machine's f at that row, with it and without it."""

    row: int
    solution: Solution
    prediction: float | None
    values: tuple[float, float] | None
    picture: Picture | None


class LeftOut(NamedTuple):
    ghost: Ghost | None
    errors: LeaveOneOut


@dataclass(frozen=True)
class LeaveOutLens(Lens[LeftOut]):
    is_stopped: bool = False

    name = "leave-out"
    title = "Leave out"
    about = "How each point fares when it is not trained on. Select one to see the model without it."
    uses_canvas = True
    svm_types = ("c-svc", "svr")
    needs_one_machine = False
    works_long = True

    def for_figure(self) -> Self:
        return replace(self, is_stopped=False)

    def why_not(self, lens_input: LensInput) -> str:
        solution = lens_input.solution
        if solution.model is None:
            return NO_SOLUTION + solution.reason
        if lens_input.project.is_opened_model(solution):
            return (
                "An opened model has kept only its support vectors, so it cannot be trained without one. Open its data."
            )
        if not solution.settings.kernel.is_psd:
            return "An indefinite kernel has no one solution to leave a point out of."
        return "" if solution.class_sizes.sum() > 1 else "There must be another point to train on."

    def needs(self, lens_input: LensInput) -> object:
        project = lens_input.project
        view = lens_input.viewport, project.pair, project.axes, project.view.anchor
        return lens_input.solution, self.is_stopped, lens_input.selected and (lens_input.selected, view)

    def compute(self, lens_input: LensInput, earlier: LeftOut | None, monitor: Monitor) -> LeftOut:
        solution = lens_input.solution
        earlier = earlier if earlier and earlier.errors.solution is solution else None
        errors = earlier.errors if earlier else LeaveOneOut.begun(solution)
        ghost = _ghost(lens_input, earlier.ghost if earlier else None, monitor)
        monitor.so_far = found = LeftOut(ghost, errors)
        if not self.is_stopped:
            for further in leave_one_out(errors, monitor):
                monitor.so_far = found = LeftOut(ghost, further)
        return found

    def controls(self, lens_input: LensInput, result: LeftOut | None) -> list[Control]:
        if result is None or result.errors.is_finished:
            return []
        title = "Go on" if self.is_stopped else "Cancel"
        return [Button("is_stopped", "Cancel the count, or go on with it", title, {"is_stopped": not self.is_stopped})]

    def draw(self, sheet: Sheet, lens_input: LensInput, result: LeftOut) -> None:
        errors = result.errors
        has_classes = lens_input.settings.svm_type.has_classes
        rows = _error_rows(errors) if has_classes else _regression_rows(errors)
        remarks = paragraphs(literal(_ghost_sentence(lens_input, result.ghost)) if result.ghost else "")
        remarks += paragraphs(self._progress(errors, sheet.is_print), colour=sheet.theme.muted)
        sheet.fill([table(rows, sheet.theme.muted)], remarks)

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: LeftOut
    ) -> None:
        # The lens waits for a drag to end, and until then is about another model.
        if state.readout.solution is not lens_input.solution:
            return
        theme = state.theme
        if state.project.svm_type.has_classes and len(wrong_ids := result.errors.wrong_ids) <= MAX_RINGED:
            ring_points(drawing, state, wrong_ids, theme.bad)
        ghost = result.ghost
        if ghost is None:
            return
        if picture := ghost.picture:
            draw_ghost(drawing, state, labels, picture, f"without #{lens_input.selected}", theme.lens)
        elif isinstance(chart := lens_input.chart, MarginChart) and ghost.values:
            shift = (ghost.values[1] - ghost.values[0]) / (chart.norm or 1.0)
            for start in positions_by_id(state, lens_input.solution.dataset.ids[[ghost.row]]):
                end = start + np.array([shift, 0])
                drawing.arrows(np.array([(start, end)]), pen(theme.lens, BOUNDARY_WIDTH))
                labels.place(["its f when left out"], theme.lens, end, 8, insist=True)

    def _progress(self, errors: LeaveOneOut, is_print: bool) -> str:
        total = len(errors.rows)
        if not errors.is_finished:
            return f"{'Stopped' if self.is_stopped else 'Leaving out'}: {errors.done:,} of {counted(total, 'point')}."
        extra = total - len(errors.solution.support_ids)
        words = [
            "Only the support vectors" + (f", and {extra:,} more that bound $b$," if extra else "") + " needed a solve."
        ]
        if errors.has_copies:
            words.append("Copies of a row were left out together.")
        if errors.inexact:
            words.append(f"Without {errors.inexact:,} of them the solver ended short of the optimum.")
        if errors.solution.settings.svm_type.has_classes and len(errors.wrong_ids):
            words += ["The wrong ones are ringed in red."] if len(errors.wrong_ids) <= MAX_RINGED else []
            words += (
                []
                if is_print
                else [f"Their labels are worth a second look: the table's filter “{FILTER_TITLE}” lists them."]
            )
        return " ".join(words)


def _ghost(lens_input: LensInput, earlier: Ghost | None, monitor: Monitor) -> Ghost | None:
    solution = lens_input.solution
    row = lens_input.selected_row
    if row is None:
        return None
    point_id = int(solution.dataset.ids[row])
    without = earlier.solution if earlier and earlier.row == row else without_point(solution, point_id, monitor)
    if without.model is None or not solution.rows_used(held_out=False)[row]:
        return Ghost(row, without, None, None, None)
    x = solution.settings.inputs(solution.dataset.subset(np.array([row])))
    machines = without.model.machines
    prediction = solution.settings.svm_type.predictions(
        machines, (each.values_with_ties(x, monitor) for each in machines)
    )[0]
    pair = lens_input.project.pair
    shown = without.of_classes(*pair) if pair else None
    if without.subproblems == solution.subproblems or (shown and shown is lens_input.on_show):
        return Ghost(row, without, prediction, None, None)
    values = None
    if shown and shown.fit:
        before, after = (float(fit.machine.values_with_ties(x, monitor)[0]) for fit in (lens_input.fit, shown.fit))
        values = before, after
    picture = None
    if isinstance(lens_input.chart, Plane):
        picture = picture_of(without, pair, lens_input.chart, lens_input.viewport, pair and GHOST_SPACING, monitor)
    return Ghost(row, without, prediction, values, picture)


def _ghost_sentence(lens_input: LensInput, ghost: Ghost) -> str:
    solution = lens_input.solution
    dataset = solution.dataset
    point = f"point {point_title(dataset, ghost.row)}"
    if not solution.rows_used(held_out=False)[ghost.row]:
        return f"The model was trained without {point} already."
    if ghost.prediction is None:
        return f"Without {point} there is no model of its class."
    if ghost.solution.subproblems == solution.subproblems:
        return f"Without {point} nothing moves: its α is 0."
    if dataset.has_targets:
        assert ghost.values is not None
        before, after = map(decimal, ghost.values)
        target = decimal(float(dataset.outcomes[ghost.row]))
        return f"Without {point}, f there goes from {before} to {after}. Its target is {target}."
    verdict = "rightly" if ghost.prediction == dataset.labels[ghost.row] else "wrongly"
    outcome = f"the model {verdict} predicts {lens_input.project.mark_titles[int(ghost.prediction)]} for it"
    if ghost.values is None:
        return f"Without {point}, {outcome}."
    before, after = (decimal(value, 3) for value in ghost.values)
    return f"Without {point}, f there goes from {before} to {after}, and {outcome}."


def _error_rows(errors: LeaveOneOut) -> list[list[str]]:
    solution = errors.solution
    total = int(solution.class_sizes.sum())
    training = solution.scores(held_out=False)

    def row(title: str, count: int, so_far: str = "") -> list[str]:
        return [title, f"{so_far}{count:,}", f"{so_far}{percent(count / total)}"]

    rows = [
        ["", f"of {total:,}", "share"],
        row("Training errors", round(total * (1 - (training["accuracy"] or 0)))),
        row("Leave-one-out errors", len(errors.wrong_ids), "" if errors.is_finished else "≥ "),
        row("Their bound: support vectors", len(solution.support_ids)),
        row("Baseline: errors of the commonest class", total - int(solution.class_sizes.max())),
    ]
    if errors.is_finished:
        rows.append(["Leave-one-out balanced accuracy", "", percent(errors.scores["balanced_accuracy"])])
    return rows


def _regression_rows(errors: LeaveOneOut) -> list[list[str]]:
    training = errors.solution.scores(held_out=False)
    values = {
        "Training": training["rmse"],
        "Leave-one-out": errors.scores.get("rmse"),
        "Baseline: the mean": training["baseline"],
    }
    return [["", "RMSE"], *([title, "…" if value is None else decimal(value)] for title, value in values.items())]
