"""The plot of one model: the same item on the canvas, in a preview and in a figure."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.plot.charts import Chart
from core.plot.fitted import colour_range
from core.plot.framing import equal_units, fitted_bounds, plane_of
from core.plot.viewport import Bounds
from core.project import Project
from core.text.captions import axis_titles, plot_caption
from core.text.notation import feature_title
from gui.plot.axis import label_width
from gui.plot.canvas.frames import Frame
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers import shown_layers
from gui.plot.layers.base import Layer
from gui.plot.legend import ColourBar
from gui.plot.plot import Plot
from gui.state.readout import Readout
from gui.theme import Theme

LEFT = 66
TOP = 26
RIGHT = 14
BOTTOM = 42
# Where there is no caption in a figure, the top tick's label still needs this.
MIN_TOP = 8
TITLE_WIDTH = 24
TICK_SPACING = 112
STALE_OPACITY = 0.3
DIMMED_OPACITY = 0.35


class Layout(NamedTuple):
    """All that the frame round the view depends on. `colour_scale` is a regression's range and its target's name."""

    bounds: Bounds
    equal_units: tuple[float, float] | None
    titles: tuple[str, str]
    caption: str
    colour_scale: tuple[float, float, str] | None
    snaps: bool
    theme: Theme


class ModelPlot(Plot):
    """It holds no model: any number of them can each be given one."""

    def __init__(self, is_vector: bool = False, is_tight: bool = False) -> None:
        super().__init__((TICK_SPACING, TICK_SPACING), is_vector)
        self._is_tight = is_tight
        self._laid_out: object = None
        self._tick_steps = 1.0, 1.0
        self.colour_bar: ColourBar | None = None

    def lay_out(self, project: Project, chart: Chart | None, theme: Theme) -> None:
        """Set the range, the axes and the margins."""
        layout = Layout(
            project.view.bounds or fitted_bounds(project, chart),
            equal_units(project, chart),
            axis_titles(project, chart),
            plot_caption(project, chart),
            (*colour_range(project.dataset), project.dataset.target_name) if project.shows_surface else None,
            project.view.snap,
            theme,
        )
        if self._laid_out != (layout, self.size(), self.view_box.viewport):
            self._apply(layout)
            self._laid_out = layout, self.size(), self.view_box.viewport
            self._tick_steps = self.x_axis.step, self.y_axis.step

    def state_of(self, readout: Readout, frame: Frame | None, theme: Theme) -> PlotState:
        """All that the layers need, at this moment. It lays the plot out, to know the view."""
        project = readout.project
        chart = (frame.chart if frame else None) if project.shows_margin_view else plane_of(project)
        self.lay_out(project, chart, theme)
        return PlotState(readout, frame, chart, self.view_box.viewport, self._tick_steps, theme)

    def draw(
        self,
        state: PlotState,
        overlays: Sequence[Layer] = (),
        on_top: Callable[[Drawing, PlotState], None] | None = None,
    ) -> None:
        drawing = self.drawing
        drawing.begin()
        drawing.point_count = int(state.in_view.sum())
        labels = Labels(state)
        is_dimmed = any(layer.dims_solution for layer in overlays)
        freshness = STALE_OPACITY if state.readout.is_stale else 1.0
        layers = *shown_layers(state.project, state.readout.solved), *overlays
        for layer in sorted(layers, key=lambda layer: layer.comes_last):
            labels.is_muted = is_dimmed and layer.shows_solution
            opacity = freshness if (layer.shows_solution or layer in overlays) and not layer.is_fresh else 1.0
            drawing.start_layer(layer.name, min(DIMMED_OPACITY, opacity) if labels.is_muted else opacity)
            layer.draw(drawing, state, labels)
        if on_top:
            drawing.start_layer("on top")
            on_top(drawing, state)
        drawing.labels += labels.placed
        drawing.end(1.0 if any(layer.is_fresh for layer in overlays) else freshness)

    def _apply(self, layout: Layout) -> None:
        bounds = layout.bounds
        left = max(LEFT, TITLE_WIDTH + label_width(bounds.bottom, bounds.top))
        has_axes = any(layout.titles)
        top = MIN_TOP if self._is_tight and not layout.caption else TOP
        right = ColourBar.width_for(*layout.colour_scale[:2]) if layout.colour_scale else RIGHT
        self.set_margins(left if has_axes else RIGHT, top, right, BOTTOM if has_axes else RIGHT)
        self.view_box.show_bounds(bounds, layout.equal_units)
        for axis, title in zip((self.x_axis, self.y_axis), layout.titles, strict=True):
            axis.restyle(layout.theme, title, has_values=bool(title), shows_snap_steps=layout.snaps)
            axis.setOpacity(1.0 if has_axes else 0.0)
        self.set_caption(layout.caption, layout.theme.muted, TOP / 2)
        self.show_grid(has_axes, is_on_top=layout.colour_scale is not None)
        if layout.colour_scale:
            low, high, name = layout.colour_scale
            self.colour_bar = self.colour_bar or ColourBar(self)
            self.colour_bar.show()
            self.colour_bar.setGeometry(self.box.right(), self.box.top(), right, self.box.height())
            self.colour_bar.show_range(low, high, feature_title(name), layout.theme)
        elif self.colour_bar:
            self.colour_bar.hide()
