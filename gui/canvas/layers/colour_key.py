"""What the colours of a regression's surface and points stand for."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter

from formats.notation import decimal, feature_title, shortened
from gui.canvas.labels import Labels
from gui.canvas.layers.base import Layer
from gui.canvas.scene import Scene
from gui.theme import RAMP, colour, plot_font
from solver.analysis.fitted import colour_range

BAR, HEIGHT, GAP = 90, 22, 7


def paint(painter: QPainter, scene: Scene, labels: Labels) -> None:
    dataset, measure = scene.project.dataset, QFontMetricsF(plot_font()).horizontalAdvance
    low, high = (decimal(end) for end in colour_range(dataset))
    low = f"{shortened(feature_title(dataset.target_name), 24)}:  {low}"
    width = measure(low) + BAR + measure(high) + 4 * GAP
    box = QRectF(scene.size[0] - width - GAP, scene.size[1] - HEIGHT - GAP, width, HEIGHT)
    bar = QRectF(box.left() + measure(low) + 2 * GAP, box.top() + 6, BAR, HEIGHT - 12)
    gradient = QLinearGradient(bar.topLeft(), bar.topRight())
    gradient.setStops([(place / (len(RAMP) - 1), QColor(name)) for place, name in enumerate(RAMP)])
    painter.fillRect(box, colour(scene.theme.window, 0.92))
    painter.fillRect(bar, gradient)
    painter.setFont(plot_font())
    painter.setPen(colour(scene.theme.text))
    for side, text in ((Qt.AlignmentFlag.AlignLeft, low), (Qt.AlignmentFlag.AlignRight, high)):
        painter.drawText(box.adjusted(GAP, 0, -GAP, 0), side | Qt.AlignmentFlag.AlignVCenter, text)
    labels.keep_off_box(box)


LAYER = Layer("colour key", "", paint, lambda project: project.shows_surface, shows_solution=False)
