"""The plot of one model: the same item on the canvas, in a preview and in a figure."""

from collections.abc import Callable

from formats.captions import axis_titles, plot_caption
from formats.framing import equal_units, fitted_bounds, plane_of
from formats.notation import feature_title
from formats.project import Project
from gui.canvas.frames import Frame
from gui.canvas.labels import Labels
from gui.canvas.layers import shown_layers
from gui.canvas.state import PlotState
from gui.plot.axis import label_width
from gui.plot.drawing import Drawing
from gui.plot.legend import ColourBar
from gui.plot.plot import Plot
from gui.readout import Readout
from gui.theme import Theme
from solver.analysis.charts import Chart
from solver.analysis.fitted import colour_range

LEFT = 66
TOP = 26
RIGHT = 14
BOTTOM = 42
# Where there is no caption in a figure, the top tick's label still needs this.
LEAST_TOP = 8
TITLE_WIDTH = 24
TICK_SPACING = 112
STALE_OPACITY = 0.3
DIMMED_OPACITY = 0.35


class ModelPlot(Plot):
    """It holds no model: any number of them can each be given one."""

    def __init__(self, is_vector: bool = False, is_tight: bool = False) -> None:
        super().__init__((TICK_SPACING, TICK_SPACING), is_vector)
        self._is_tight = is_tight
        self.colour_bar: ColourBar | None = None

    def lay_out(self, project: Project, chart: Chart | None, theme: Theme) -> None:
        """Set the range, the axes and the margins. It costs little if they are as they were."""
        bounds = project.view.bounds or fitted_bounds(project, chart)
        caption = plot_caption(project, chart)
        top = LEAST_TOP if self._is_tight and not caption else TOP
        right = ColourBar.width_for(*colour_range(project.dataset)) if project.shows_surface else RIGHT
        self.set_margins(max(LEFT, TITLE_WIDTH + label_width(bounds.bottom, bounds.top)), top, right, BOTTOM)
        self.view_box.show_bounds(bounds, equal_units(project, chart))
        for axis, title in zip((self.x_axis, self.y_axis), axis_titles(project, chart), strict=True):
            axis.restyle(theme, title, has_values=bool(title), shows_snap_steps=project.view.snap)
        self.set_caption(caption, theme.muted, TOP / 2)
        self.show_grid(True, is_on_top=project.shows_surface)
        self._show_colour_bar(project, theme, right)

    def state_of(self, readout: Readout, frame: Frame | None, theme: Theme) -> PlotState:
        """It lays the plot out, to know the view."""
        project = readout.project
        chart = (frame.chart if frame else None) if project.shows_margin_view else plane_of(project)
        self.lay_out(project, chart, theme)
        return PlotState(readout, frame, chart, self.view_box.viewport, (self.x_axis.step, self.y_axis.step), theme)

    def draw(self, state: PlotState, on_top: Callable[[Drawing, PlotState], None] | None = None) -> None:
        drawing = self.drawing
        drawing.begin()
        labels = Labels(state)
        is_dimmed = any(layer.dims_solution for layer in state.overlays)
        freshness = STALE_OPACITY if state.readout.is_stale else 1.0
        for layer in (*shown_layers(state.project, state.readout.solved), *state.overlays):
            labels.is_muted = is_dimmed and layer.shows_solution
            opacity = freshness if layer.shows_solution or layer in state.overlays else 1.0
            drawing.start_layer(layer.name, DIMMED_OPACITY if labels.is_muted else opacity)
            layer.draw(drawing, state, labels)
        if on_top:
            drawing.start_layer("on top")
            on_top(drawing, state)
        drawing.labels += labels.placed
        drawing.end(freshness)

    def _show_colour_bar(self, project: Project, theme: Theme, width: float) -> None:
        if project.shows_surface:
            self.colour_bar = bar = self.colour_bar or ColourBar(self)
            bar.setGeometry(self.box.right(), self.box.top(), width, self.box.height())
            bar.show_range(*colour_range(project.dataset), feature_title(project.dataset.target_name), theme)
        if self.colour_bar:
            self.colour_bar.setVisible(project.shows_surface)
