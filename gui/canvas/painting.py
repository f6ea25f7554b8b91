"""Paints a scene: the same way on the canvas, in a preview and in a figure."""

from PySide6.QtGui import QPainter

from gui.canvas import axes
from gui.canvas.labels import Labels
from gui.canvas.layers import shown_layers
from gui.canvas.scene import Scene

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
STALE_OPACITY = 0.3
DIMMED_OPACITY = 0.35


def paint_scene(painter: QPainter, scene: Scene) -> None:
    """Leaves the painter with its origin at the plot's corner, and clipped to the plot."""
    painter.setRenderHints(SMOOTH)
    painter.translate(axes.LEFT, axes.TOP)
    axes.paint_axes(painter, scene)
    painter.setClipRect(0, 0, *scene.size)
    labels, is_dimmed = Labels(scene), any(layer.dims_solution for layer in scene.overlays)
    opacity = STALE_OPACITY if scene.readout.is_stale else 1.0
    for layer in (*shown_layers(scene.project, scene.readout.solved), *scene.overlays):
        labels.is_muted = is_dimmed and layer.shows_solution
        painter.save()
        painter.setOpacity(
            DIMMED_OPACITY if labels.is_muted else opacity if layer.shows_solution or layer in scene.overlays else 1.0
        )
        layer.paint(painter, scene, labels)
        painter.restore()
    painter.setOpacity(opacity)
    labels.paint(painter)
    painter.setOpacity(1.0)
