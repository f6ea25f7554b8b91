"""The convex hulls: their nearest points for a hard margin, and their overlap when there is none."""

import numpy as np
from PySide6.QtGui import QPainter, QPainterPath

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.marks import Mark
from gui.canvas.scene import Scene
from gui.canvas.strokes import FAR, draw_curves, draw_segments, polygon
from gui.theme import MARGIN_WIDTH, THIN_WIDTH, colour, pen
from solver.fit import Status


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    if scene.picture is None:
        return
    theme, solved, areas = scene.theme, scene.readout.solved, []
    for label, corners in scene.picture.hulls.items():
        pixels, ink = scene.viewport.to_pixels(corners), scene.class_colour(label)
        if np.abs(pixels).max() < FAR:
            areas.append(QPainterPath())
            areas[-1].addPolygon(polygon(pixels))
            painter.fillPath(areas[-1], colour(ink, 0.1))
        outline = np.concatenate([pixels, pixels[:1]])
        draw_curves(painter, [outline], pen(ink, THIN_WIDTH if len(pixels) > 2 else 3, 0.7))
        labels.keep_off(outline)

    is_inseparable = solved is not None and solved.status is Status.NOT_SEPARABLE
    if is_inseparable and len(areas) == 2 and scene.project.settings.kernel.is_linear:
        overlap = areas[0].intersected(areas[1])
        painter.fillPath(overlap, colour(theme.bad, 0.25))
        painter.strokePath(overlap, pen(theme.bad, MARGIN_WIDTH))
    if scene.picture.hull_points is not None:
        ends, ink = scene.viewport.to_pixels(scene.picture.hull_points), theme.bad if is_inseparable else theme.text
        draw_segments(painter, ends[None], pen(ink, MARGIN_WIDTH))
        Mark("diamond", 4, ink, theme.surface).paint(painter, ends[scene.viewport.contains(ends)].tolist())
        labels.keep_off(ends)
        if is_inseparable:
            labels.place(["in both hulls"], ink, ends[0].tolist(), 10, insist=True)


LAYER = Layer(
    "hulls",
    "Convex hulls",
    paint,
    lambda project: not project.shows_slice,
    on_by_default=False,
    key="H",
    tip="Each class's hull. A hard margin lies midway between them",
)
