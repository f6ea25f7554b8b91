"""The points: hollow when held out, and dim when outside the chosen pair of classes. On a surface, in its colours."""

import numpy as np
from PySide6.QtGui import QPainter

from formats.class_style import ClassStyle
from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.marks import class_mark, stamp
from gui.canvas.scene import Scene
from gui.theme import ramp
from solver.analysis.fitted import colour_shares

DIM = 0.2
SHADES = 48


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    project, in_pair, radius = scene.project, scene.readout.in_pair, scene.point_radius
    styles, kinds = project.marks, scene.readout.marks
    if project.shows_surface:
        styles = tuple(ClassStyle(0, ink, "circle") for ink in ramp(SHADES))
        kinds = np.rint((SHADES - 1) * colour_shares(project.dataset.outcomes, project.dataset)).astype(np.int64)
    for is_shown, opacity in ((~in_pair, DIM), (in_pair, 1.0)):
        if len(rows := np.flatnonzero(scene.in_view & is_shown)):
            marks = [
                class_mark(style, scene.theme, radius, hollow, opacity) for style in styles for hollow in (False, True)
            ]
            if project.shows_surface:
                marks[::2] = [
                    mark._replace(edge=scene.theme.on_surface, edge_opacity=min(1.0, radius / 4.5))
                    for mark in marks[::2]
                ]
            stamp(painter, marks, 2 * kinds[rows] + project.dataset.held_out[rows], scene.pixels[rows])


LAYER = Layer("points", "", paint, shows_solution=False)
