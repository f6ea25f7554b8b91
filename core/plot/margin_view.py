"""Points by their distance from the hyperplane, and along the main directions within it.

With g = Kβ, taking w out of feature space leaves the kernel K − ggᵀ/‖w‖². Its principal directions are
orthogonal to w, so the boundary and the margins are exactly straight, whatever the kernel and dimension.
"""

import numpy as np

from core.plot.charts import FitChart, MarginChart
from solver.arrays import Floats, Rows
from solver.kernels.functions import Kernel, Linear
from solver.kernels.gram import expand
from solver.monitor import Monitor
from solver.rows import shifted
from solver.svm.solution import Solution
from solver.svm.training import is_in_range

# The directions are found from this many points. Every point is then placed along them exactly.
MAX_LANDMARKS = 400


def margin_chart(
    solution: Solution, classes: tuple[int, int] | None, like: Floats | None, monitor: Monitor
) -> MarginChart:
    """Lay the points out by their distance from the hyperplane.

    With no machine, the two main directions. `like` is an earlier layout, whose way up is kept.
    """
    dataset = solution.dataset
    solved = solution.of_classes(*classes) if classes else None
    if len(dataset) == 0:
        return MarginChart(np.empty((0, 2)), None, None)
    x = solution.settings.inputs(dataset)
    fit = solved.fit if solved else None
    rows = dataset.rows_of(solved.subproblem.ids) if solved else np.arange(len(dataset))
    sample_size = MAX_LANDMARKS if len(rows) > MAX_LANDMARKS else None
    landmarks = np.random.default_rng(0).choice(rows, MAX_LANDMARKS, replace=False) if sample_size else rows
    if fit is None:
        return MarginChart(main_directions(Linear(), x, landmarks, None, 2, monitor), None, sample_size)

    values = fit.machine.values(x, monitor)
    if dataset.has_targets:
        return FitChart(np.column_stack([values, dataset.outcomes]), None, None, has_machine=True)
    distances = values / (fit.norm or 1.0)
    heights = main_directions(fit.machine.kernel, x, landmarks, distances if fit.norm else None, 1, monitor)[:, 0]
    if like is not None and len(like) == len(heights) and like[:, 1] @ heights < 0:
        heights = -heights
    return MarginChart(np.column_stack([distances, heights]), fit.norm, sample_size, has_machine=True)


def main_directions(
    kernel: Kernel, x: Rows, landmarks: np.ndarray, known: Floats | None, count: int, monitor: Monitor
) -> Floats:
    """(n, count) coordinates along the landmarks' principal directions, orthogonal to the `known` coordinate."""
    from scipy.linalg import eigh

    coordinates = np.zeros((x.shape[0], count))
    if kernel.is_linear and isinstance(x, np.ndarray):
        x = shifted(x, x[landmarks].mean(axis=0))
    if not is_in_range(kernel.lengths(x)):
        return coordinates
    known = np.zeros(x.shape[0]) if known is None else known - known[landmarks].mean()
    whole = kernel.matrix(x[landmarks], x[landmarks])
    centred = whole - whole.mean(axis=0) - whole.mean(axis=1)[:, None] + whole.mean()
    remaining = centred - np.outer(known[landmarks], known[landmarks])
    size = len(landmarks)
    variances, directions = eigh(remaining, subset_by_index=(max(0, size - count), size - 1))
    for index, (variance, direction) in enumerate(zip(variances[::-1], directions.T[::-1], strict=True)):
        if variance > 1e-12 * size * np.abs(whole).max():
            weights = (direction - direction.mean()) / np.sqrt(variance)
            along = expand(kernel, x, x[landmarks], weights, monitor) - known * (known[landmarks] @ weights)
            along -= along[landmarks].mean()
            coordinates[:, index] = along if (along[landmarks] ** 3).sum() >= 0 else -along
    return coordinates
