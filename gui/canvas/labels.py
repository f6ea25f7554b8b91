"""Finds room for text on the plot: off the points and other text, and off the curves where it can."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from gui.canvas.scene import Scene
from gui.canvas.strokes import resampled
from gui.theme import colour, plot_font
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
    """One painting's labels. They are collected from the layers, first come first served, and painted last."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._font = plot_font()
        self._metrics = QFontMetricsF(self._font)
        self.placed: list[tuple[QRectF, Sequence[str], str, bool]] = []
        self.is_muted = False

    def place(
        self,
        lines: Sequence[str],
        ink: str,
        anchor: Sequence[float],
        gap: float,
        directions: Sequence[Sequence[float]] = AROUND,
        insist: bool = False,
        off_lines: bool = False,
    ) -> bool:
        """Put text `gap` from the anchor, in the first direction with room. Insisting accepts any place in view."""
        if self.is_muted:
            return True
        width, height = max(map(self._metrics.horizontalAdvance, lines)), len(lines) * self._line_height
        best: tuple[int, float, float, tuple[slice, slice]] | None = None
        for across, down in directions:
            most = max(abs(across), abs(down))
            left = anchor[0] + gap * across + (round(1.4 * across / most) - 1) * width / 2
            top = anchor[1] + gap * down + (down / most - 1) * height / 2
            if left < 2 or top < 2 or left + width > self._scene.size[0] - 2 or top + height > self._scene.size[1] - 2:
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
        self.placed.append((QRectF(best[1], best[2], width, height), lines, ink, best[0] > EMPTY))
        return True

    def keep_off_box(self, box: QRectF) -> None:
        left, top, right, bottom = (
            max(0, int(side / CELL)) for side in (box.left(), box.top(), box.right(), box.bottom())
        )
        self._taken[top : bottom + 1, left : right + 1] = TEXT

    def keep_off(self, line: Floats) -> None:
        self._mark(self._taken, resampled(line, CELL), LINE)

    def keep_off_segments(self, segments: Floats) -> None:
        shares = np.linspace(0, 1, 64)[:, None, None]
        self._mark(self._taken, (shares * segments[:, 0] + (1 - shares) * segments[:, 1]).reshape(-1, 2), LINE)

    def is_clear(self, line: Floats) -> bool:
        """Whether a polyline would cross no point and no text."""
        pixels = resampled(line, CELL)
        if not self._scene.viewport.contains(pixels, room=-4).all():
            return False
        columns, rows = (pixels // CELL).astype(np.int64).T
        return bool(self._taken[rows, columns].max() < POINT)

    def paint(self, painter: QPainter) -> None:
        painter.setFont(self._font)
        for box, lines, ink, is_over_something in self.placed:
            if is_over_something or self._scene.project.shows_surface:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(self._scene.theme.surface, 0.78))
                painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 3, 3)
            painter.setPen(colour(ink))
            for place, line in enumerate(lines):
                painter.drawText(QPointF(box.left(), box.top() + (place + 0.8) * self._line_height), line)

    @cached_property
    def _line_height(self) -> float:
        return 1.17 * self._font.pixelSize()

    @cached_property
    def _taken(self) -> np.ndarray:
        scene = self._scene
        taken = np.zeros((scene.size[1] // CELL + 2, scene.size[0] // CELL + 2), np.int8)
        for level in LEVELS:
            for line in scene.curves(level):
                self._mark(taken, resampled(line, CELL), LINE if level else BOUNDARY)
        pixels = scene.pixels[scene.in_view]
        self._mark(taken, pixels, POINT)
        if len(pixels) <= 10 * MOST_OUTLINED:
            for offset in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
                self._mark(taken, pixels + 0.6 * scene.point_radius * np.array(offset), POINT)
        ringed = np.flatnonzero(scene.in_view & (scene.ring_radii > 0))
        if len(ringed) <= MOST_OUTLINED:
            rims = scene.pixels[ringed, None] + (scene.ring_radii[ringed, None, None] - 2) * np.array(AROUND)
            self._mark(taken, rims.reshape(-1, 2), POINT)
        return taken

    def _mark(self, taken: np.ndarray, pixels: Floats, value: int) -> None:
        columns, rows = (pixels[self._scene.viewport.contains(pixels)] / CELL).astype(np.int64).T
        taken[rows, columns] = np.maximum(taken[rows, columns], value)
