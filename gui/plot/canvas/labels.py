"""Finds room for text on the plot: off the points and other text, and off the curves where it can."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF

from core.plot.field import LEVELS
from gui.plot.canvas.state import PlotState
from gui.plot.items import LINE_HEIGHT, Label, text_width
from gui.plot.polylines import resampled
from solver.arrays import Floats, Mask

CELL = 4
# In cells, between two texts that must not be read as one.
SPACE = 2
# What a cell holds, by how much it matters that text keeps off it.
EMPTY, LINE, BOUNDARY, POINT, TEXT = range(5)
MAX_OUTLINED = 150
DIAGONALS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
AROUND = tuple(
    (x / math.hypot(x, y), y / math.hypot(x, y))
    for x, y in ((1, -0.5), (1, 0.5), (-1, -0.5), (-1, 0.5), (0, -1), (0, 1), (1, 0), (-1, 0))
)


class Labels:
    """Places labels for the layers, first come first served. Lines and anchors are in the plot's coordinates.

    Those that `ignore_solution` keep off the points alone, and so stay put while the curves and rings change.
    """

    def __init__(self, state: PlotState, ignore_solution: bool = False) -> None:
        self._state = state
        self._ignore_solution = ignore_solution
        self.placed: list[Label] = []
        self.is_muted = False

    def place(
        self,
        lines: Sequence[str],
        colour: str,
        anchor: Floats,
        gap: float,
        directions: Sequence[Sequence[float]] = AROUND,
        insist: bool = False,
        off_lines: bool = False,
        apart: bool = False,
    ) -> bool:
        """Put text `gap` pixels from the anchor, in the first direction with room. Insisting accepts any in view.

        Text that is `apart` leaves a space to other text on its line, or a 7 after "f = 1" would read as 17.
        """
        if self.is_muted:
            return True
        width = max(map(text_width, lines))
        height = len(lines) * LINE_HEIGHT
        worst = TEXT if insist else EMPTY if off_lines else LINE
        taken = self._taken
        best = None
        for left, top in self._corners(anchor, gap, directions, width, height):
            # In a crowd most places fail, and their middle cell shows it at a tenth of the cost.
            if taken.item(int((top + height / 2) / CELL), int((left + width / 2) / CELL)) > worst:
                continue
            cells = _cells(left, top, width, height)
            if apart and self._has_text_beside(*cells):
                continue
            if (clash := int(taken[cells].max())) <= worst:
                best = clash, QPointF(left, top), cells
                worst = clash - 1
            if worst < EMPTY:
                break
        if best is None:
            return False
        clash, corner, cells = best
        taken[cells] = TEXT
        needs_backing = clash > EMPTY or self._state.project.shows_surface
        backing = self._state.theme.surface if needs_backing else None
        self.placed.append(Label(corner, lines, colour, backing))
        return True

    def add(self, label: Label) -> None:
        """Take a label that has its place already."""
        self._taken[_cells(*label.corner.toTuple(), *label.box.size().toTuple())] = TEXT
        self.placed.append(label)

    def may_fit(self, anchors: Floats, gaps: Floats) -> Mask:
        """Whether any text at all could stand by each anchor. Where none could, it need not be written."""
        pixels = self._state.viewport.to_pixels(anchors)[:, None] + gaps[:, None, None] * np.array(AROUND)
        columns, rows = (pixels / CELL).astype(np.int64).transpose(2, 0, 1)
        return np.asarray(self._taken.take(rows * self._taken.shape[1] + columns, mode="clip").min(axis=1) <= LINE)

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

    def _has_text_beside(self, rows: slice, columns: slice) -> bool:
        return bool(self._taken[rows, max(columns.start - SPACE, 0) : columns.stop + SPACE].max() == TEXT)

    def _corners(
        self, anchor: Floats, gap: float, directions: Sequence[Sequence[float]], width: float, height: float
    ) -> Iterator[tuple[float, float]]:
        """The top left corners of such a box round the anchor, where it is wholly in view."""
        x, y = self._state.viewport.to_pixels(anchor).tolist()
        view_width, view_height = self._state.size
        for dx, dy in directions:
            longer = abs(dx) if abs(dx) > abs(dy) else abs(dy)
            left = x + gap * dx + (round(1.4 * dx / longer) - 1) * width / 2
            top = y + gap * dy + (dy / longer - 1) * height / 2
            if 2 <= left <= view_width - width - 2 and 2 <= top <= view_height - height - 2:
                yield left, top

    def _along(self, line: Floats) -> Floats:
        return resampled(self._state.viewport.to_pixels(line), CELL)

    @cached_property
    def _taken(self) -> np.ndarray:
        state = self._state
        taken = np.zeros((int(state.size[1] / CELL) + 2, int(state.size[0] / CELL) + 2), np.int8)
        for level in () if self._ignore_solution else LEVELS:
            for line in state.curves(level):
                self._mark(taken, self._along(line), LINE if level else BOUNDARY)
        pixels = state.pixels.compress(state.in_view, axis=0)
        self._mark(taken, pixels, POINT)
        if len(pixels) <= 10 * MAX_OUTLINED:
            self._mark(taken, (pixels + 0.6 * state.point_radius * DIAGONALS[:, None]).reshape(-1, 2), POINT)
        ringed = np.flatnonzero(state.in_view & (state.ring_radii > 0))
        if len(ringed) <= MAX_OUTLINED and not self._ignore_solution:
            rims = state.pixels[ringed, None] + (state.ring_radii[ringed, None, None] - 2) * np.array(AROUND)
            self._mark(taken, rims.reshape(-1, 2), POINT)
        return taken

    def _mark(self, taken: np.ndarray, pixels: Floats, value: int) -> None:
        inside = pixels.compress(self._state.viewport.contains(pixels), axis=0)
        columns, rows = (inside / CELL).astype(np.int64).T
        cells = rows * taken.shape[1] + columns
        taken.put(cells, np.maximum(taken.take(cells), value))


def _cells(left: float, top: float, width: float, height: float) -> tuple[slice, slice]:
    return np.s_[int(top / CELL) : int((top + height) / CELL) + 1, int(left / CELL) : int((left + width) / CELL) + 1]
