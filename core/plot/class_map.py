"""Many classes in many features, laid out by the machines' decision values.

Each class has a sector, and a point lies in that of its predicted class. So the sectors are exact, which regions
drawn over a projection of the features could not be. A point's lead is the smallest f, signed towards that class, of
the machines that the class takes part in. It sets the distance from the centre. Across its sector, a point is
ranked along the main direction in which those machines' values still vary.
"""

from dataclasses import dataclass

import numpy as np

from core.plot.charts import Chart
from solver.arrays import Floats
from solver.monitor import Monitor
from solver.rows import picked
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model
from solver.svm.solution import Solution

# The ring at which the lead is 0 grows with the classes, so that a sector keeps some width.
HUB_PER_CLASS = 0.07
# The share of a sector that points can reach. The rest keeps them off its edges.
SECTOR_USED = 0.92
MIN_RIM_LEAD = 1.3
# Of the rim's radius.
ROOM_FOR_NAMES = 1.16


@dataclass(frozen=True, eq=False)
class ClassMap(Chart):
    """`labels` has each sector's class, clockwise from the top. `rim` is the radius that holds every point."""

    labels: tuple[int, ...]
    rim: float

    @property
    def is_faithful(self) -> bool:
        return False

    def values(self, machine: DecisionFunction, points: Floats, monitor: Monitor) -> Floats:
        """No one machine has a value at a place on the map."""
        return np.full(len(points), np.nan)

    def radius_of(self, lead: float) -> float:
        return float(_radii(np.array(lead), len(self.labels)))

    def places(self, sectors: Floats, radius: float) -> Floats:
        """Points on a circle. Whole `sectors` are the sectors' middles."""
        return radius * _directions(sectors, len(self.labels))

    def reading_at(self, xy: Floats) -> tuple[int, float] | None:
        """The predicted class and the lead of a point that would lie there; None beyond the rim."""
        count = len(self.labels)
        hub = self.radius_of(0)
        radius = float(np.hypot(*xy))
        if not 0 < radius <= self.rim:
            return None
        sector = round(float(np.arctan2(*xy)) * count / (2 * np.pi)) % count
        return self.labels[sector], float(np.sinh(radius - hub)) if radius > hub else 1 - hub / radius


def class_map(solution: Solution, model: Model, predictions: np.ndarray, monitor: Monitor) -> ClassMap:
    labels = sorted({label for machine in model.machines for label in (machine.negative, machine.positive)})
    count = len(labels)
    sectors = np.searchsorted(labels, predictions)
    x = solution.settings.inputs(solution.dataset)
    leads = np.full((len(predictions), count), np.inf)
    for machine in model.machines:
        for own, other, sign in ((machine.positive, machine.negative, 1), (machine.negative, machine.positive, -1)):
            rows = np.flatnonzero(predictions == own)
            leads[rows, labels.index(other)] = sign * machine.values(picked(x, rows), monitor)
    angles = sectors.astype(np.float64)
    for sector in np.unique(sectors).tolist():
        rows = np.flatnonzero(sectors == sector)
        angles[rows] += SECTOR_USED * _spread(np.delete(leads[rows], sector, axis=1))
    radii = _radii(leads.min(axis=1), count)
    rim = max(float(np.nanmax(radii, initial=0)), float(_radii(np.array(MIN_RIM_LEAD), count)))
    return ClassMap(radii[:, None] * _directions(angles, count), tuple(labels), rim)


def _spread(leads: Floats) -> Floats:
    """Each row's rank, from −½ to ½, along the main direction of what its smallest lead leaves unexplained."""
    values = np.arcsinh(np.nan_to_num(leads))
    known = np.column_stack([values.min(axis=1), np.ones(len(values))])
    remaining = values - known @ np.linalg.lstsq(known, values)[0]
    direction = np.linalg.eigh(remaining.T @ remaining)[1][:, -1]
    along = remaining @ (direction * np.sign(direction[np.abs(direction).argmax()]))
    return np.asarray((along.argsort(kind="stable").argsort() + 0.5) / len(along) - 0.5)


def _radii(leads: Floats, count: int) -> Floats:
    """Large leads are compressed. A class can win the vote while losing to one rival; that is inside the hub."""
    hub = HUB_PER_CLASS * count
    return np.where(leads > 0, hub + np.arcsinh(leads), hub / (1 + np.abs(leads)))


def _directions(sectors: Floats, count: int) -> Floats:
    angles = 2 * np.pi * sectors / count
    return np.column_stack([np.sin(angles), np.cos(angles)])
