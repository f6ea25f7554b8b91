"""The ways to lay points and f out on two axes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from solver.arrays import Floats, Rows
from solver.data.dataset import Dataset
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.rows import dense
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Fit

# A polynomial is interpolated only while its largest value leaves enough digits near f = ±1.
MAX_INTERPOLATED = 1e9


@dataclass(frozen=True, eq=False)
class Chart(ABC):
    """`positions` is (n, 2), and follows the dataset's rows."""

    positions: Floats

    varies_with_y: ClassVar[bool] = True

    @property
    def is_faithful(self) -> bool:
        """Whether the f drawn under a point is that point's own."""
        return True

    @abstractmethod
    def values(self, machine: DecisionFunction, points: Floats, monitor: Monitor) -> Floats:
        """f at (m, 2) points on the plot."""

    def quick_grid(self, machine: DecisionFunction, xs: Floats, ys: Floats, monitor: Monitor) -> Floats | None:
        """f as (len(ys), len(xs)), if there is a quicker way than point by point."""
        return None

    def unit_step(self, fit: Fit) -> Floats | None:
        """Where the boundary is straight: the move on the plot that follows w and raises f by 1."""
        return None


@dataclass(frozen=True, eq=False)
class Plane(Chart):
    """Two of the model's inputs in their original units, with any others held at `anchor`."""

    inputs: tuple[int, ...]
    anchor: Floats
    scaling: Scaling

    @property
    def is_faithful(self) -> bool:
        return len(self.anchor) <= 2

    def inputs_at(self, points: Floats) -> Rows:
        """(m, 2) points on the plot as whole rows, in the model's units."""
        rows = np.tile(self.anchor, (len(points), 1))
        rows[:, self.inputs] = points[:, : len(self.inputs)]
        return self.scaling.apply(rows)

    def values(self, machine: DecisionFunction, points: Floats, monitor: Monitor) -> Floats:
        return machine.values(self.inputs_at(points), monitor)

    def quick_grid(self, machine: DecisionFunction, xs: Floats, ys: Floats, monitor: Monitor) -> Floats | None:
        if degree := machine.kernel.polynomial_degree:
            return self._polynomial_grid(machine, degree, xs, ys, monitor)
        vectors = dense(machine.vectors)
        held = [k for k in range(len(self.anchor)) if k not in self.inputs]
        factors = []
        for columns, values in ((held, self.anchor[None, held]), ([self.inputs[0]], xs), ([self.inputs[1]], ys)):
            scaled = self.scaling.of_columns(columns).apply(values.reshape(len(values), -1)) if columns else values
            if (factor := machine.kernel.axis_factors(scaled, vectors[:, columns])) is None:
                return None
            monitor.check()
            factors.append(factor)
        return (factors[2] * (factors[0] * machine.coefficients)) @ factors[1].T + machine.bias

    def _polynomial_grid(
        self, machine: DecisionFunction, degree: int, xs: Floats, ys: Floats, monitor: Monitor
    ) -> Floats | None:
        """A polynomial is fixed by its values at (degree + 1)² nodes; Chebyshev's are the well-conditioned ones."""
        nodes = np.polynomial.chebyshev.chebpts1(degree + 1)
        to_series = np.linalg.inv(np.polynomial.chebyshev.chebvander(nodes, degree))
        xy = []
        spreads = []
        for axis in (xs, ys):
            middle = (axis[-1] + axis[0]) / 2
            reach = (axis[-1] - axis[0]) / 2
            xy.append(middle + reach * nodes)
            spreads.append(np.polynomial.chebyshev.chebvander((axis - middle) / reach, degree) @ to_series)
        known = self.values(machine, grid_points(*xy), monitor).reshape(degree + 1, degree + 1)
        if degree > 1 and not np.abs(known).max() < MAX_INTERPOLATED:
            return None
        return np.asarray(spreads[1] @ known @ spreads[0].T)

    def to_model(self, points: Floats) -> Floats:
        """Convert (m, 2) points of a faithful plane to the model's units. On a number line the second stays."""
        offsets, widths = self._units
        return (points - offsets) / widths

    def from_model(self, points: Floats) -> Floats:
        offsets, widths = self._units
        return points * widths + offsets

    @property
    def _units(self) -> tuple[Floats, Floats]:
        units = [(self.scaling.offset(k), self.scaling.width(k)) for k in self.inputs] + [(0.0, 1.0)]
        offsets, widths = np.array(units[:2]).T
        return offsets, widths

    def unit_step(self, fit: Fit) -> Floats | None:
        w = fit.machine.w
        if w is None or fit.norm is None or len(w) != 2:
            return None
        return w / fit.norm**2 * self._units[1]


class NumberLine(Plane):
    """One feature across, and f up. The points lie on the line f = 0."""

    varies_with_y = False


class Graph(Plane):
    """One feature across, and the target up."""

    varies_with_y = False


@dataclass(frozen=True, eq=False)
class MarginChart(Chart):
    """f / `norm` across: the signed distance from the hyperplane, or f itself where there is no distance."""

    norm: float | None
    sample_size: int | None
    has_machine: bool = False

    varies_with_y = False

    def values(self, machine: DecisionFunction, points: Floats, monitor: Monitor) -> Floats:
        return points[:, 0] * (self.norm or 1.0)

    def unit_step(self, fit: Fit) -> Floats:
        return np.array([1 / (self.norm or 1.0), 0.0])


class FitChart(MarginChart):
    """A regression's f across, and the target up. Whatever the kernel and dimension, the tube is a straight band."""


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """Every node of the grid, row by row, as (len(ys) · len(xs), 2)."""
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


def plotted(dataset: Dataset, columns: tuple[int, ...]) -> Floats:
    """Two columns of the points, or one with zeros beside it."""
    return np.column_stack([*map(dataset.column, columns), np.zeros(len(dataset))][:2])
