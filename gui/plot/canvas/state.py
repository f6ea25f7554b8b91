"""All that the layers and tools need to know about a plot at one moment."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.plot.charts import Chart
from core.plot.picture import Picture
from core.plot.viewport import Viewport, snap_step
from core.project import Project
from gui.plot.canvas.frames import Frame
from gui.plot.drawing import MARK_REACH
from gui.state.readout import Readout
from gui.theme import GRAB_RADIUS, Theme, point_radius, ring_band
from solver.arrays import Floats, Ints, Mask
from solver.data.dataset import find_ids

ROOMY_AREA = 600 * 520


@dataclass(frozen=True, eq=False)
class PlotState:
    """The points are the project's own; the frame may be a moment older. `selected` and `hovered` are rows."""

    readout: Readout
    frame: Frame | None
    chart: Chart | None
    viewport: Viewport
    tick_steps: tuple[float, float]
    theme: Theme
    selected: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    hovered: Ints = field(default_factory=lambda: np.empty(0, np.int64))

    @property
    def project(self) -> Project:
        return self.readout.project

    @property
    def picture(self) -> Picture | None:
        return self.frame.picture if self.frame else None

    @property
    def size(self) -> tuple[float, float]:
        return self.viewport.width, self.viewport.height

    @property
    def snap_steps(self) -> tuple[float, float] | None:
        """The grid that points snap to, or None if they do not."""
        return (snap_step(self.tick_steps[0]), snap_step(self.tick_steps[1])) if self.project.view.snap else None

    def xy_at(self, pixels: Floats) -> Floats:
        """The coordinates of pixels: snapped, or with no more digits than a pixel resolves."""
        return self.viewport.rounded(self.viewport.from_pixels(pixels), self.snap_steps)

    @cached_property
    def positions(self) -> Floats:
        """Each point's coordinates on the plot. NaN for a point that a margin view has not placed yet."""
        if self.chart and not self.project.shows_margin_view:
            return self.chart.positions
        positions = np.full((len(self.project.dataset), 2), np.nan)
        if self.frame:
            rows, found = find_ids(self.frame.solution.dataset.ids, self.project.dataset.ids)
            positions[found] = self.frame.chart.positions[rows[found]]
        return positions

    @cached_property
    def pixels(self) -> Floats:
        return self.viewport.to_pixels(self.positions)

    @cached_property
    def in_view(self) -> Mask:
        return self.viewport.contains(self.pixels, room=MARK_REACH)

    @cached_property
    def point_radius(self) -> float:
        return point_radius(self._crowd(self.in_view))

    @cached_property
    def ring_radii(self) -> Floats:
        """The area between a point and its ring is proportional to α. It is 0 where there is no ring."""
        alpha = self.readout.numbers("alpha")
        inner = self.point_radius + 1.5
        outer = self.point_radius + ring_band(self._crowd(alpha[self.in_view] > 0))
        return np.where(alpha > 0, np.sqrt(inner**2 + (outer**2 - inner**2) * alpha / self.readout.largest_alpha), 0.0)

    def _crowd(self, counted: Mask) -> int:
        """The same points crowd a small plot more."""
        return round(int(counted.sum()) * max(1.0, ROOMY_AREA / (self.size[0] * self.size[1])))

    def class_colour(self, label: int) -> str:
        return self.theme.class_colour(self.project.marks[min(label, len(self.project.marks) - 1)])

    def side_colour(self, sign: float) -> str:
        """The colour of the pair's class with that y."""
        pair = self.project.pair or (0, 1)
        return self.class_colour(max(pair) if sign > 0 else min(pair))

    def curves(self, level: float) -> list[Floats]:
        return self.picture.curves.get(level, []) if self.picture else []

    def rows_near(self, pixel: Floats, radius: float) -> Ints:
        return np.flatnonzero(np.hypot(*(self.pixels - pixel).T) <= radius)

    def row_at(self, pixel: Floats) -> int | None:
        """The nearest point within reach; among equals, a selected one, and else the one on top."""
        rows = self.rows_near(pixel, min(GRAB_RADIUS, 2 * self.point_radius + 1))[::-1]
        distances = np.hypot(*(self.pixels[rows] - pixel).T) - 0.5 * np.isin(rows, self.selected)
        return int(rows[distances.argmin()]) if len(rows) else None
