"""Lines at the ticks, and at the snap steps while snapping."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.scene import Scene
from gui.canvas.strokes import draw_segments
from gui.theme import pen
from solver.arrays import Floats


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    viewport, ink = scene.viewport, scene.theme.text
    is_number_line = len(scene.project.plotted_columns) == 1
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for axis in (0, 1):
        steps = [(viewport.tick_step(axis), 0.08)]
        steps += [(viewport.snap_step(axis), 0.04)] * scene.project.view.snap
        for step, opacity in steps:
            draw_segments(painter, _lines(scene, axis, viewport.multiples(axis, step)), pen(ink, opacity=opacity))
    if is_number_line:
        draw_segments(painter, _lines(scene, 1, np.zeros(1)), pen(scene.theme.muted))
        for sign in scene.project.kind.margin_levels if scene.project.pair else ():
            draw_segments(painter, _lines(scene, 1, np.array([sign])), pen(scene.side_colour(sign), opacity=0.4))


def _lines(scene: Scene, axis: int, values: Floats) -> Floats:
    segments = np.zeros((len(values), 2, 2))
    segments[:, :, axis] = scene.viewport.to_pixels(np.column_stack([values, values]))[:, axis, None]
    segments[:, 1, 1 - axis] = scene.size[1 - axis]
    return segments


LAYER = Layer("grid", "", paint, shows_solution=False)
