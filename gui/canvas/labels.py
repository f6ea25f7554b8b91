"""Finds room for text on the plot: off the points and other text, and off the curves where it can."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF

from gui.canvas.state import PlotState
from gui.plot.items import LINE_HEIGHT, Label
from gui.plot.polylines import resampled
from gui.theme import plot_font
from solver.analysis.field import LEVELS
from solver.arrays import Floats

CELL = 4
# What a cell holds, by how much it matters that text keeps off it.
EMPTY, LINE, BOUNDARY, POINT, TEXT = range(5)
MOST_OUTLINED = 150
AROUND = tuple(
    (x / math.hypot(x, y), y / math.hypot(x, y))
    for x, y in ((1, -0.5), (1, 0.5), (-1, -0.5), (-1, 0.5), (0, -1), (0, 1), (1, 0), (-1, 0))
)


class Labels:
    """Places labels for the layers, first come first served. Lines and anchors are in the plot's coordinates."""

    def __init__(self, state: PlotState) -> None:
        self._state = state
        self._metrics = QFontMetricsF(plot_font())
        self.placed: list[Label] = []
        self.is_muted = False

    def place(
        self,
        lines: Sequence[str],
        ink: str,
        anchor: Floats,
        gap: float,
        directions: Sequence[Sequence[float]] = AROUND,
        insist: bool = False,
        off_lines: bool = False,
    ) -> bool:
        """Put text `gap` pixels from the anchor, in the first direction with room. Insisting accepts any in view."""
        if self.is_muted:
            return True
        width, height = max(map(self._metrics.horizontalAdvance, lines)), len(lines) * LINE_HEIGHT
        x, y = self._state.viewport.to_pixels(anchor).tolist()
        best: tuple[int, float, float, tuple[slice, slice]] | None = None
        for across, down in directions:
            most = max(abs(across), abs(down))
            left = x + gap * across + (round(1.4 * across / most) - 1) * width / 2
            top = y + gap * down + (down / most - 1) * height / 2
            if left < 2 or top < 2 or left + width > self._state.size[0] - 2 or top + height > self._state.size[1] - 2:
                continue
            cells = (
                slice(int(top / CELL), int((top + height) / CELL) + 1),
                slice(int(left / CELL), int((left + width) / CELL) + 1),
            )
            clash = int(self._taken[cells].max())
            if best is None or clash < best[0]:
                best = clash, left, top, cells
            if clash == EMPTY:
                break
        if best is None or (best[0] > (EMPTY if off_lines else LINE) and not insist):
            return False
        self._taken[best[3]] = TEXT
        needs_backing = best[0] > EMPTY or self._state.project.shows_surface
        backing = self._state.theme.surface if needs_backing else None
        self.placed.append(Label(QPointF(best[1], best[2]), lines, ink, backing))
        return True

    def keep_off(self, line: Floats) -> None:
        self._mark(self._taken, self._along(line), LINE)

    def keep_off_segments(self, segments: Floats) -> None:
        segments = self._state.viewport.to_pixels(segments)
        shares = np.linspace(0, 1, 64)[:, None, None]
        self._mark(self._taken, (shares * segments[:, 0] + (1 - shares) * segments[:, 1]).reshape(-1, 2), LINE)

    def is_clear(self, line: Floats) -> bool:
        """Whether a polyline would cross no point and no text."""
        pixels = self._along(line)
        if not self._state.viewport.contains(pixels, room=-4).all():
            return False
        columns, rows = (pixels // CELL).astype(np.int64).T
        return bool(self._taken[rows, columns].max() < POINT)

    def _along(self, line: Floats) -> Floats:
        return resampled(self._state.viewport.to_pixels(line), CELL)

    @cached_property
    def _taken(self) -> np.ndarray:
        state = self._state
        taken = np.zeros((int(state.size[1] / CELL) + 2, int(state.size[0] / CELL) + 2), np.int8)
        for level in LEVELS:
            for line in state.curves(level):
                self._mark(taken, self._along(line), LINE if level else BOUNDARY)
        pixels = state.pixels[state.in_view]
        self._mark(taken, pixels, POINT)
        if len(pixels) <= 10 * MOST_OUTLINED:
            for offset in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
                self._mark(taken, pixels + 0.6 * state.point_radius * np.array(offset), POINT)
        ringed = np.flatnonzero(state.in_view & (state.ring_radii > 0))
        if len(ringed) <= MOST_OUTLINED:
            rims = state.pixels[ringed, None] + (state.ring_radii[ringed, None, None] - 2) * np.array(AROUND)
            self._mark(taken, rims.reshape(-1, 2), POINT)
        return taken

    def _mark(self, taken: np.ndarray, pixels: Floats, value: int) -> None:
        columns, rows = (pixels[self._state.viewport.contains(pixels)] / CELL).astype(np.int64).T
        taken[rows, columns] = np.maximum(taken[rows, columns], value)
