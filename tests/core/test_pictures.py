"""The field, its curves and the margin view, against f itself."""

from dataclasses import replace

import numpy as np
import pytest

from core.plot.charts import Plane, grid_points
from core.plot.contours import nearest_on
from core.plot.drawing import picture_of
from core.plot.margin_view import margin_chart
from core.plot.viewport import Bounds, Viewport
from solver.data.generators import GENERATORS
from solver.kernels import KERNELS
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import awkward_points, dataset_of, kernel_matrix

VIEWPORT = Viewport(Bounds(-2, 3, -1.5, 2), 500, 350)
MOONS = GENERATORS["moons"].make(60, 0.25, 0)


def drawn(settings, dataset=MOONS):
    solution = train(dataset, settings)
    chart = Plane(dataset.x, (0, 1), np.zeros(2), Scaling())
    pair = (0, 1) if len(dataset.classes) == 2 else None
    return solution, picture_of(solution, pair, chart, VIEWPORT, 1.0, Monitor())


def divided(line):
    """In pixels, with 20 steps to each segment."""
    pixels = VIEWPORT.to_pixels(line)
    steps = np.arange(len(line))
    return np.column_stack([np.interp(np.arange(0, len(line) - 0.99, 0.05), steps, axis) for axis in pixels.T])


@pytest.mark.parametrize("kernel", KERNELS)
def test_curves_stay_within_a_fraction_of_a_pixel_of_their_level(kernel):
    solution, picture = drawn(Settings.of(kernel, c=10))
    machine = solution.model.machines[0]
    for level, lines in picture.curves.items():
        pixels = np.concatenate([divided(line) for line in lines])
        here, across, down = (
            machine.values(VIEWPORT.from_pixels(pixels + step), Monitor()) for step in ([0, 0], [0.01, 0], [0, 0.01])
        )
        distances = np.abs(here - level) / (100 * np.hypot(across - here, down - here))
        assert np.quantile(distances, 0.95) < 0.25


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
@pytest.mark.parametrize("gamma", [1, 30, 1000, 1e7])
def test_margins_pass_within_a_pixel_of_their_support_vectors(kernel, gamma):
    solution, picture = drawn(Settings.of(kernel, c=10, gamma=gamma))
    (solved,) = solution.subproblems
    for sign in (-1, 1):
        pixels = VIEWPORT.to_pixels(MOONS.x[(solved.fit.margins == 1) & (solved.subproblem.signs == sign)])
        nearest = nearest_on([divided(line) for line in picture.curves[sign]], pixels)
        assert np.hypot(*(nearest - pixels).T).max() < 1


def test_curved_slack_ends_on_the_points_own_margin_at_the_nearest_place():
    solution, picture = drawn(Settings.of("rbf", c=3))
    assert len(picture.slack) == (solution.subproblems[0].fit.slack > 0).sum()
    ends = solution.model.machines[0].values(picture.slack[:, 1], Monitor())
    assert ends == pytest.approx(picture.slack_signs, abs=2e-3)
    for (start, end), sign in zip(picture.slack, picture.slack_signs, strict=True):
        assert np.hypot(*(end - start)) <= np.hypot(*(np.concatenate(picture.curves[sign]) - start).T).min() + 1e-3


def test_there_is_no_segment_where_no_margin_exists():
    _, picture = drawn(Settings.of("rbf", c=0.001))
    assert (picture.curves[1], len(picture.slack)) == ([], 0)


def test_vote_boundaries_run_only_between_different_winners():
    solution, picture = drawn(
        Settings(), replace(MOONS, labels=np.digitize(MOONS.x @ (1, 0.4), (0, 1)), classes=tuple("abc"))
    )
    grid = picture.grid
    assert (solution.model.predict(grid_points(grid.xs, grid.ys), Monitor()) == picture.winners.ravel()).all()
    assert len(picture.curves[0]) >= 2
    for line in picture.curves[0]:
        middle = (line[0] + line[-1]) / 2
        assert (
            len(set(solution.model.predict(middle + 0.02 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]), Monitor())))
            == 2
        )


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_scaled_slice_is_the_full_model_on_that_plane(kernel):
    dataset = awkward_points(np.random.default_rng(0), "uneven", 40, 4)
    solution = train(dataset, Settings(kernel).fitted_to(dataset, "standard"))
    chart = Plane(dataset.x[:, [3, 1]], (3, 1), dataset.x[0], solution.settings.pipeline.scaling)
    machine = solution.model.machines[0]
    xs = np.linspace(-1, 1, 5)
    ys = np.linspace(2, -2, 4)
    rows = np.tile(dataset.x[0], (20, 1))
    rows[:, [3, 1]] = grid_points(xs, ys)
    wanted = machine.values(solution.settings.pipeline.scaling.apply(rows), Monitor())
    assert chart.quick_grid(machine, xs, ys, Monitor()).ravel() == pytest.approx(wanted, rel=1e-7)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian"])
def test_the_margin_view_is_an_orthogonal_projection_of_feature_space(kernel):
    dataset = awkward_points(np.random.default_rng(1), "overlap", 50, 5)
    solution = train(dataset, Settings.of(kernel, gamma=0.2))
    fit = solution.subproblems[0].fit
    positions = margin_chart(solution, (0, 1), None, Monitor()).positions
    assert positions[:, 0] == pytest.approx(fit.decision / fit.norm)
    gram = kernel_matrix(solution.settings, dataset.x, float)
    centring = np.eye(50) - 1 / 50
    pull = gram @ fit.signed_alpha
    variances, directions = np.linalg.eigh(centring @ (gram - np.outer(pull, pull) / fit.norm**2) @ centring)
    assert np.abs(positions[:, 1]) == pytest.approx(np.abs(directions[:, -1]) * variances[-1] ** 0.5)


@pytest.mark.parametrize("settings", [Settings(), Settings("sigmoid")])
def test_with_no_distance_the_margin_view_plots_f(settings):
    solution = train(dataset_of([(1, 1, 0), (-1, -1, 0), (1, -1, 0), (-1, 1, 0)], [1, 1, -1, -1]), settings)
    chart = margin_chart(solution, (0, 1), None, Monitor())
    assert chart.norm is None
    assert chart.positions[:, 0] == pytest.approx(solution.subproblems[0].fit.decision)
