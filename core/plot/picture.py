"""The geometry of a solution in one viewport: all that the canvas draws besides the points."""

from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from core.plot.contours import simplified
from core.plot.field import Grid
from solver.arrays import Floats, Ints

NO_WINNER = -1


@dataclass(frozen=True)
class Picture:
    """In the plot's own units. The grid has `values` of f, as it is shaded, or the `winners` of the vote.

    `curves` has the polylines of each level. `slack` is (m, 2, 2), from a point to its margin, and `slack_signs`
    is the side that each belongs to. `graph` is f over a number line. `hulls` maps a class to its corners.
    For a regression, `curves` are the fit (0) and the tube's edges (±1), or else its surface has `isolines`.
    Where f has no value, there is NaN or NO_WINNER.
    """

    grid: Grid
    values: Floats | None = None
    winners: Ints | None = None
    curves: dict[float, list[Floats]] = field(default_factory=dict)
    slack: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    slack_signs: Floats = field(default_factory=lambda: np.empty(0))
    unit_step: Floats | None = None
    graph: Floats | None = None
    hulls: dict[int, Floats] = field(default_factory=dict)
    isolines: dict[float, list[Floats]] = field(default_factory=dict)
    hull_points: Floats | None = None

    @property
    def centre_lines(self) -> list[Floats]:
        """The boundary; or a regression's fit, or the level lines of its surface."""
        return [*self.curves.get(0.0, ()), *chain.from_iterable(self.isolines.values())]


def on_the_plot(traced: dict[float, list[Floats]], grid: Grid) -> dict[float, list[Floats]]:
    return {level: [grid.from_nodes(simplified(line, grid)) for line in lines] for level, lines in traced.items()}
