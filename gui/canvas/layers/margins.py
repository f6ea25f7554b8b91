"""The curves f = +1 and f = −1."""

from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer, has_pair
from gui.canvas.layers.boundary import name_curve
from gui.canvas.scene import Scene
from gui.canvas.strokes import draw_curves
from gui.theme import MARGIN_WIDTH, pen


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    for sign, name in ((1.0, "H₁  f = +1"), (-1.0, "H₂  f = −1")):
        curves, ink = scene.curves(sign), scene.side_colour(sign)
        draw_curves(painter, curves, pen(ink, MARGIN_WIDTH, dashed=True))
        name_curve(labels, scene, curves, name, ink)


LAYER = Layer("margins", "Margins  f = ±1", paint, has_pair, key="M")
