"""Opens a lens in the window, and reads its sheet."""

from dataclasses import replace

from PySide6.QtCore import QPointF

from core.project import Project
from gui.lenses import LENSES
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings


def open_lens(app, name, **choices):
    app.window.lenses.show(replace(LENSES[name], **choices))
    return sheet(app)


def sheet(app):
    app.settle()
    app.window.drawer.view.viewport().repaint()
    return app.window.drawer.view.sheet


def words(app):
    return " ".join(" ".join(sheet(app).texts).split())


def control(app, field):
    return app.window.drawer.controls.widgets[field]


def position_of(plot, xy):
    """On the lens's widget."""
    return plot.view_box.mapViewToScene(QPointF(*xy)).toPoint()


def drawn_at(app, point_id, plot_index=0):
    drawn = sheet(app)
    ids, xy = drawn.points_on(drawn.plots[plot_index])
    return xy[ids == point_id][0]


def labels_on(plot):
    return [line for label in plot.drawing.labels for line in label.lines]


MOONS = Project(GENERATORS["moons"].make(60, 0.3, 1), Settings("rbf"))
