"""What the lens “Your line” draws on the canvas."""

import numpy as np
from PySide6.QtGui import QPainter

from formats.notation import decimal
from gui.canvas.labels import Labels
from gui.canvas.marks import Mark
from gui.canvas.scene import Scene
from gui.canvas.strokes import draw_curves, draw_segments
from gui.lenses.line_gesture import handles
from gui.lenses.on_canvas import (
    across_the_view,
    in_the_plane,
    pixels_of,
)
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen
from solver.analysis.charts import Plane
from solver.analysis.line import Line, Measures, circle, dual_distance, dual_exponent
from solver.arrays import Floats, Ints
from solver.fit import Pair

MOST_PROJECTIONS = 80


def paint_line(painter: QPainter, scene: Scene, labels: Labels, plane: Plane, line: Line, has_handles: bool) -> None:
    ink = scene.theme.lens
    for sign in (-1, 1):
        draw_curves(
            painter,
            [across_the_view(scene, plane, Line(line.w, line.b - sign))],
            pen(ink, opacity=0.8, dashed=True),
        )
    draw_curves(painter, [across_the_view(scene, plane, line)], pen(ink, BOUNDARY_WIDTH))
    labels.keep_off(across_the_view(scene, plane, line))
    Mark("circle", 6, scene.theme.surface, ink, BOUNDARY_WIDTH).paint(
        painter, handles(scene, plane, line).tolist() if has_handles else []
    )


def paint_measures(
    painter: QPainter, scene: Scene, labels: Labels, plane: Plane, pair: Pair, yours: Measures, mode: str, p: float
) -> None:
    line, x, ink = yours.line, in_the_plane(pair), scene.theme.lens

    def drop(rows: Ints) -> Floats:
        return pixels_of(scene, plane, np.array([(x[row], line.foot(x[row])) for row in rows]))

    if mode == "projections":
        draw_segments(painter, drop(np.argsort(np.abs(yours.projections))[:MOST_PROJECTIONS]), pen(ink, opacity=0.6))
    elif mode == "norms":
        centre = x[yours.nearest[int(np.argmin(yours.distances))]]
        ball = circle(centre, abs(dual_distance(yours, p)), dual_exponent(p))
        draw_curves(painter, [pixels_of(scene, plane, ball)], pen(ink, MARGIN_WIDTH))
    elif mode == "margins":
        for name, segment, distance in zip(("d₂", "d₁"), drop(np.array(yours.nearest)), yours.distances, strict=True):
            draw_segments(painter, segment[None], pen(ink, BOUNDARY_WIDTH))
            labels.place([f"{name} = {decimal(distance, 3)}"], ink, segment[0].tolist(), 12, insist=True)
