"""The curve f = 0; on a number line, also the graph of f. For a regression, f as a curve or by its level lines."""

import numpy as np
from PySide6.QtGui import QPainter

from formats.notation import decimal
from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.scene import Scene
from gui.canvas.strokes import draw_curves, resampled
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen
from solver.arrays import Floats


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    ink, curves = scene.theme.text, scene.curves(0.0)
    is_vote = scene.project.pair is None
    if scene.picture and scene.picture.graph is not None:
        graph = scene.viewport.to_pixels(scene.picture.graph[::2])
        draw_curves(painter, [graph], pen(ink, BOUNDARY_WIDTH))
        labels.keep_off(graph)
        name_curve(labels, scene, [graph], "f(x)", ink)
    draw_curves(
        painter,
        curves,
        pen(ink, MARGIN_WIDTH if is_vote or len(scene.project.plotted_columns) == 1 else BOUNDARY_WIDTH),
    )
    if not is_vote:
        name_curve(labels, scene, curves, scene.project.wording.curves[0.0], ink)
    for level, lines in scene.picture.isolines.items() if scene.picture else ():
        curves = [scene.viewport.to_pixels(line) for line in lines]
        draw_curves(painter, curves, pen(scene.theme.on_surface, opacity=0.45))
        name_curve(labels, scene, curves, decimal(level, 8), ink)


def name_curve(labels: Labels, scene: Scene, curves: list[Floats], text: str, ink: str) -> None:
    """As near the top of the longest piece as there is room."""
    if not curves:
        return
    places = max((resampled(line, 12) for line in sorted(curves, key=len)[-3:]), key=len)
    places = places[scene.viewport.contains(places, room=-14)]
    for place in places[np.argsort(places[:, 1], kind="stable")][:36:3].tolist():
        if labels.place([text], ink, place, 9, ((1, 0), (-1, 0), (0, -1), (0, 1)), off_lines=True):
            return


LAYER = Layer("boundary", "Boundary  f = 0", paint, key="B", tip="Where f is 0; for a regression, f itself")
