"""A segment from each point with slack to its own margin."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer, has_pair
from gui.canvas.marks import Mark
from gui.canvas.scene import Scene
from gui.canvas.strokes import draw_segments
from gui.theme import SLACK_WIDTH, THIN_WIDTH, pen

# More segments than this are drawn thin and faint, which is also much quicker.
FEW = 60
MOST = 1500


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    if scene.picture is None:
        return
    segments, signs = scene.viewport.to_pixels(scene.picture.slack), scene.picture.slack_signs
    in_view = np.flatnonzero(scene.viewport.contains(segments).any(axis=1))
    if len(segments) > FEW:
        # In a crowd the segments merge into a wash, which an even sample of them gives as well.
        drawn = in_view[:: 1 + len(in_view) // MOST]
        segments, signs = segments[drawn], signs[drawn]
    for sign in (-1.0, 1.0):
        own, ink = segments[signs == sign], scene.side_colour(sign)
        if len(segments) > FEW:
            draw_segments(painter, own, pen(ink, THIN_WIDTH, float(np.clip(80 / len(segments), 0.18, 0.55))))
            continue
        draw_segments(painter, own, pen(ink, SLACK_WIDTH, 0.8))
        feet = own[scene.viewport.contains(own[:, 1]), 1]
        Mark("circle", 2.2, ink, None).paint(painter, feet.tolist())
        labels.keep_off_segments(own)


LAYER = Layer(
    "slack",
    "Slack  ξ",
    paint,
    lambda project: has_pair(project) and not (project.shows_slice or project.shows_surface),
    key="L",
    tip="A segment from each point with slack to its margin",
)
