"""The points: hollow when held out, and dim when outside the chosen pair of classes. On a surface, in its colours."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.marks import Mark, class_mark, stamp
from gui.canvas.scene import Scene
from gui.theme import ramp
from solver.analysis.fitted import colour_shares

DIM = 0.2
SHADES = 48


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    project, in_pair, radius = scene.project, scene.readout.in_pair, scene.point_radius
    if project.shows_surface:
        _paint_by_target(painter, scene)
        return
    for is_shown, opacity in ((~in_pair, DIM), (in_pair, 1.0)):
        if len(rows := np.flatnonzero(scene.in_view & is_shown)):
            marks = [
                class_mark(style, scene.theme, radius, hollow, opacity)
                for style in project.marks
                for hollow in (False, True)
            ]
            stamp(painter, marks, 2 * scene.readout.marks[rows] + project.dataset.held_out[rows], scene.pixels[rows])


def _paint_by_target(painter: QPainter, scene: Scene) -> None:
    """The colour is needed for the target, so held-out points are diamonds."""
    dataset, radius, rows = scene.project.dataset, scene.point_radius, np.flatnonzero(scene.in_view)
    shades = np.rint((SHADES - 1) * colour_shares(dataset.outcomes[rows], dataset)).astype(np.int64)
    marks = [
        Mark(shape, radius, fill, scene.theme.on_surface, 0.7, edge_opacity=min(1.0, radius / 4.5))
        for fill in ramp(SHADES)
        for shape in ("circle", "diamond")
    ]
    stamp(painter, marks, 2 * shades + dataset.held_out[rows], scene.pixels[rows])


LAYER = Layer("points", "", paint, shows_solution=False)
