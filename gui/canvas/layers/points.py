"""The points: hollow when held out, and dim when outside the chosen pair of classes."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.marks import class_mark, stamp
from gui.canvas.scene import Scene

DIM = 0.2


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    dataset, in_pair = scene.project.dataset, scene.readout.in_pair
    for is_shown, opacity in ((~in_pair, DIM), (in_pair, 1.0)):
        rows = np.flatnonzero(scene.in_view & is_shown)
        if len(rows):
            styles = scene.project.class_styles
            marks = [
                class_mark(style, scene.theme, scene.point_radius, hollow, opacity)
                for style in styles
                for hollow in (False, True)
            ]
            stamp(painter, marks, 2 * dataset.labels[rows] + dataset.held_out[rows], scene.pixels[rows])


LAYER = Layer("points", "", paint, shows_solution=False)
