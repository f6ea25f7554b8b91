"""The curves f = +1 and f = −1, or the edges of a regression's tube."""

from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer, has_pair
from gui.canvas.layers.boundary import name_curve
from gui.canvas.scene import Scene
from gui.canvas.strokes import draw_curves
from gui.theme import MARGIN_WIDTH, pen


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    for sign in (1.0, -1.0):
        curves, ink = scene.curves(sign), scene.side_colour(sign)
        draw_curves(painter, curves, pen(ink, MARGIN_WIDTH, dashed=True))
        name_curve(labels, scene, curves, scene.project.wording.curves[sign], ink)


LAYER = Layer(
    "margins",
    "Margins  f = ±1",
    paint,
    lambda project: has_pair(project) and not project.shows_surface,
    key="M",
    tip="Where slack begins",
)
