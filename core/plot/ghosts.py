"""Other models' boundaries on the plot of the present one: pins, and other linear classifiers."""

from core.pins import Pin
from core.plot.charts import Plane, grid_points
from core.plot.contours import trace
from core.plot.drawing import picture_of
from core.plot.field import Grid
from core.plot.framing import anchor_of, layout_of, plane_of
from core.plot.picture import Picture, on_the_plot
from core.plot.viewport import Viewport
from core.project import Project, View
from solver.analysis.baselines import least_squares, logistic_regression
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.rows import dense
from solver.svm.fit import Subproblem
from solver.svm.solution import Solution

# In pixels. Any grid traces a straight line exactly.
COARSE = 40.0


def view_for_pins(project: Project) -> View:
    """All of the view that a pin's picture depends on, besides the viewport."""
    first, second, *_ = *project.axes, 0
    return View(axes=(first, second), anchor=tuple(anchor_of(project).tolist()) if project.shows_slice else ())


def pin_picture(
    pin: Pin, project: Project, viewport: Viewport, spacing: float | None, monitor: Monitor
) -> Picture | None:
    """None if the plot's axes are not the pinned model's."""
    solution = pin.solution
    pinned = Project(solution.dataset, solution.settings, view_for_pins(project))
    if pinned.shows_margin_view or layout_of(pinned) != layout_of(project):
        return None
    return picture_of(solution, pin.pair, plane_of(pinned), viewport, spacing, monitor, with_slack=False)


def has_baselines(project: Project) -> bool:
    is_linear_classifier = project.svm_type.name == "c-svc" and project.settings.kernel.is_linear
    has_a_line = project.pair is not None and not project.has_hidden_features
    return is_linear_classifier and has_a_line and not project.view.hides_answer


def baseline_curves(
    name: str, solution: Solution, subproblem: Subproblem, plane: Plane, viewport: Viewport
) -> list[Floats]:
    """The boundary of "logistic" or "squares". Each weighs the points as the SVM does."""
    settings = solution.settings
    dataset = solution.dataset
    x = dense(subproblem.x)
    weights = settings.row_factors(settings.with_skipped_held_out(dataset))[dataset.rows_of(subproblem.ids)]
    if name == "logistic":
        line = logistic_regression(x, subproblem.signs, settings["c"] * weights, settings.intercept)
    else:
        line = least_squares(x, subproblem.signs, weights, settings.intercept)
    if line is None:
        return []
    grid = Grid.over(viewport, COARSE, plane.varies_with_y)
    values = dense(plane.inputs_at(grid_points(grid.xs, grid.ys))) @ line.w + line.b
    return on_the_plot(trace(values.reshape(grid.rows, grid.columns), (0.0,)), grid)[0.0]
