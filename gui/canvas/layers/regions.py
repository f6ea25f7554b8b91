"""Each class's side, shaded by f; or the regions of the vote; or a regression's tube or surface."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.scene import Scene
from gui.canvas.strokes import FAR, polygon
from gui.theme import colour
from solver.analysis.picture import Picture


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    if scene.frame:
        draw_shading(painter, scene, scene.frame.shading, scene.frame.picture)
    if scene.project.kind.has_targets and (edges := scene.curves(1.0) + [edge[::-1] for edge in scene.curves(-1.0)]):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(scene.theme.muted, 0.13))
        painter.drawPolygon(polygon(np.concatenate(edges).clip(-FAR, FAR)))


def draw_shading(painter: QPainter, scene: Scene, image: QImage | None, picture: Picture) -> None:
    """After a pan or a zoom, the image keeps its place among the points until a new one comes."""
    left, right, bottom, top = picture.grid.viewport.bounds
    corners = scene.viewport.to_pixels(np.array([(left, top), (right, bottom)]))
    if image and np.abs(corners).max() < FAR:
        nodes = QRectF(0.5, 0.5, image.width() - 1, image.height() - 1)
        painter.drawImage(QRectF(QPointF(*corners[0]), QPointF(*corners[1])), image, nodes)


LAYER = Layer("regions", "Regions", paint, key="R", tip="Shade the plot by f")
