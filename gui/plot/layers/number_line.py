"""With one feature: the line that the points lie on, and the levels f = ±1."""

from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.theme import pen


def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    drawing.line_across(1, 0.0, pen(state.theme.muted))
    for level in state.project.svm_type.margin_levels if state.project.pair else ():
        drawing.line_across(1, level, pen(state.side_colour(level), opacity=0.4))


LAYER = Layer("number line", "", draw, lambda project: len(project.plotted_columns) == 1, shows_solution=False)
