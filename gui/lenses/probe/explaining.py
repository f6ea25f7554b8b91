"""What the lens “Probe” finds out about one place or row. It runs on a worker."""

from dataclasses import dataclass

import numpy as np

from core.plot.charts import Plane
from core.plot.viewport import Viewport
from gui.lenses.base import LensInput
from solver.analysis.contributions import Shares, deciding_machine, feature_shares, similarities
from solver.arrays import Floats, Rows
from solver.monitor import Monitor
from solver.svm.decision_function import DecisionFunction


@dataclass(frozen=True, eq=False)
class Explanation:
    """It is of a `row` of the solution's points, or of a `place` on the plot.

    `winner` is the vote's, of many classes. `is_centred` says that the `shares` start from the mean point.
    """

    row: int | None
    place: Floats | None
    viewport: Viewport
    machine: DecisionFunction
    winner: int | None
    value: float
    similarities: Floats
    shares: Shares | None
    is_centred: bool

    @property
    def terms(self) -> Floats:
        return self.machine.coefficients * self.similarities


def explain_row(lens_input: LensInput, row: int, monitor: Monitor) -> Explanation:
    x = lens_input.settings.inputs(lens_input.solution.dataset.subset(np.array([row])))
    return _explanation(lens_input, x, row, None, monitor)


def explain_place(lens_input: LensInput, place: Floats, monitor: Monitor) -> Explanation:
    assert isinstance(lens_input.chart, Plane)
    return _explanation(lens_input, lens_input.chart.inputs_at(place[None]), None, place, monitor)


def _explanation(
    lens_input: LensInput, x: Rows, row: int | None, place: Floats | None, monitor: Monitor
) -> Explanation:
    solution = lens_input.solution
    project = lens_input.project
    winner = None
    if project.has_many_machines and solution.model:
        true_label = None if row is None else int(solution.dataset.labels[row])
        machine, winner = deciding_machine(solution.model, x, true_label, monitor)
    if lens_input.on_show:
        machine = lens_input.fit.machine
    solved = solution.of_classes(machine.negative, machine.positive)
    assert solved is not None
    trained = solved.subproblem.x
    # From zero, a column's share would depend on where its scale happens to begin. Words do begin at zero.
    has_mean = solution.dataset.has_coordinates and not project.is_opened_model(solution)
    is_centred = machine.w is not None and project.has_hidden_features and has_mean
    centre = np.ravel(trained.mean(axis=0)) if is_centred else np.zeros(x.shape[1])
    shares = feature_shares(machine, x, centre, solution.settings.model_pipeline.indicators.widths)
    value = float(machine.values_with_ties(x, monitor)[0])
    return Explanation(
        row, place, lens_input.viewport, machine, winner, value, similarities(machine, x), shares, is_centred
    )
