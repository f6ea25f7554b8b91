"""Rings round the selected points and the one under the pointer."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.marks import Mark, stamp
from gui.canvas.scene import Scene
from gui.theme import RING_WIDTH


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    for rows, opacity in ((scene.hovered, 0.45), (scene.selected, 1.0)):
        rows = rows[scene.in_view[rows]]
        radii, kinds = np.unique(
            np.ceil(np.maximum(scene.ring_radii[rows], scene.point_radius + 1) + 3), return_inverse=True
        )
        marks = [Mark("circle", radius, None, scene.theme.text, RING_WIDTH, 1.0, opacity) for radius in radii.tolist()]
        stamp(painter, marks, kinds, scene.pixels[rows])


LAYER = Layer("selection", "", paint, shows_solution=False)
