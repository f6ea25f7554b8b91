"""A ring round each support vector: its area grows with α, and it is filled at α = C."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer, has_pair
from gui.canvas.marks import Mark, stamp
from gui.canvas.scene import Scene
from gui.theme import RING_WIDTH


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    readout, has_ring = scene.readout, scene.in_view & (scene.ring_radii > 0)
    is_full = readout.numbers("alpha") == readout.numbers("limits")
    is_crowded = scene.point_radius < 3
    for filled in (True, False):
        rows = np.flatnonzero(has_ring & (is_full == filled))
        # Quarter pixels are finer than the eye, and let equal rings share a mark.
        sizes = np.rint(4 * scene.ring_radii[rows]).astype(np.int64)
        classes = len(scene.project.marks)
        distinct, kinds = np.unique(sizes * classes + readout.marks[rows], return_inverse=True)
        marks = []
        for size, label in (divmod(key, classes) for key in distinct.tolist()):
            ink = scene.theme.on_surface if scene.project.shows_surface else scene.class_colour(label)
            is_faint = is_crowded and (filled or scene.project.shows_surface)
            width, opacity = (0.8, 0.5) if is_faint else (RING_WIDTH, 1.0)
            has_fill = filled and not (is_faint and scene.project.shows_surface)
            marks.append(Mark("circle", size / 4, ink if has_fill else None, ink, width, 0.2, opacity))
        stamp(painter, marks, kinds, scene.pixels[rows])


LAYER = Layer(
    "alpha",
    "Alpha  α",
    paint,
    has_pair,
    key="A",
    tip="A ring round each support vector. Its area is α, and it is filled at the limit",
)
