"""What several lenses draw on the canvas."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.marks import Mark
from gui.canvas.scene import Scene
from gui.theme import BOUNDARY_WIDTH
from solver.analysis.charts import Plane
from solver.analysis.line import Line
from solver.arrays import Floats, Ints
from solver.fit import Pair
from solver.rows import dense


def pixels_of(scene: Scene, plane: Plane, points: Floats) -> Floats:
    """Of points in the model's units."""
    return scene.viewport.to_pixels(plane.from_model(points))


def in_the_plane(pair: Pair) -> Floats:
    """Its points with two coordinates, also for one feature."""
    return np.pad(dense(pair.x), ((0, 0), (0, 2 - pair.x.shape[1])))


def in_model_units(scene: Scene, plane: Plane, pixel: Floats) -> Floats:
    return plane.to_model(scene.viewport.from_pixels(pixel))


def middle_and_heading(scene: Scene, plane: Plane, line: Line) -> tuple[Floats, Floats]:
    """In pixels: the line's nearest place to the middle of the view, and a unit step along it."""
    foot = line.foot(in_model_units(scene, plane, np.array(scene.size) / 2))
    reach = float(np.linalg.norm(foot - in_model_units(scene, plane, np.zeros(2))))
    middle, further = pixels_of(scene, plane, np.array([foot, foot + reach * line.along]))
    return middle, (further - middle) / np.hypot(*(further - middle))


def across_the_view(scene: Scene, plane: Plane, line: Line) -> Floats:
    middle, heading = middle_and_heading(scene, plane, line)
    return middle + np.outer([-1, 1], heading) * sum(scene.size)


def pixels_by_id(scene: Scene, ids: Ints) -> Floats:
    return scene.pixels[scene.project.dataset.rows_of(ids)]


def ring_points(painter: QPainter, scene: Scene, ids: Ints, ink: str) -> None:
    pixels = pixels_by_id(scene, ids)
    Mark("circle", scene.point_radius + 7, None, ink, BOUNDARY_WIDTH).paint(
        painter, pixels[scene.viewport.contains(pixels)].tolist()
    )
