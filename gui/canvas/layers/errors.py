"""A box round each point that the full model gets wrong, where the picture alone would not show it."""

import numpy as np
from PySide6.QtGui import QPainter

from formats.project import Project
from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.marks import Mark, stamp
from gui.canvas.scene import Scene


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    rows = np.flatnonzero(scene.in_view & scene.readout.is_wrong & scene.readout.in_pair)
    is_crowded = len(rows) > 100
    box = Mark(
        "square",
        1.5 * scene.point_radius + 1.5,
        None,
        scene.theme.text,
        0.8 if is_crowded else 1.1,
        1,
        0.5 if is_crowded else 0.9,
    )
    stamp(painter, [box], np.zeros(len(rows), np.int64), scene.pixels[rows])


def applies(project: Project) -> bool:
    return project.shows_slice or len(project.dataset.classes) > 2 or bool(project.dataset.held_out.any())


LAYER = Layer("errors", "Errors  □", paint, applies, tip="A box round each point that the whole model gets wrong")
