"""What lies under the pointer, in the canvas's corner.

It is a widget of its own, so the plot need not be painted again.
"""

import numpy as np
from PySide6.QtCore import Qt

from core.plot.charts import MarginChart
from core.plot.class_map import ClassMap
from core.plot.picture import NO_WINNER
from core.text.captions import outcome_text, place_text
from core.text.notation import decimal
from gui.plot.canvas.state import PlotState
from gui.plot.canvas.view import Canvas
from gui.state.live_picture import LivePicture
from gui.widgets.basic import Label, magnify_type
from solver.arrays import Floats
from solver.monitor import Monitor


class PointerLabel(Label):
    def __init__(self, canvas: Canvas, picture: LivePicture) -> None:
        super().__init__(style_class="pointer")
        self.setParent(canvas)
        self._canvas = canvas
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        canvas.pointed.connect(self._refresh)
        picture.changed.connect(self._refresh)
        self.hide()

    def magnify(self, factor: float) -> None:
        magnify_type(self, factor)

    def _refresh(self) -> None:
        pixel = self._canvas.hovered_pixel
        text = "" if pixel is None else reading_at(self._canvas.state(), pixel)
        self.setText(text)
        if text:
            view = self._canvas.view_rect
            # It does not shrink while it is shown, as that would uncover the plot and have it painted.
            width = min(max(self.sizeHint().width(), self.width() if self.isVisible() else 0), view.width())
            self.setGeometry(view.right() - width, 1, width, view.top() - 2)
        self.setVisible(bool(text))


def reading_at(state: PlotState, pixel: Floats) -> str:
    """The coordinates, f there and the class that it gives, as far as the plot can stand behind them."""
    project = state.project
    chart = state.chart
    xy = state.xy_at(pixel)
    is_current = not state.readout.is_stale
    if isinstance(chart, ClassMap):
        reading = chart.reading_at(xy) if is_current else None
        return f"{project.mark_titles[reading[0]]}, with a lead of {decimal(reading[1], 2)}" if reading else ""
    if chart is None:
        return ""
    parts = [place_text(project, xy)]
    fit = state.readout.fit
    picture = state.picture
    # A constant f has no value but its own, wherever a margin view's axis may reach.
    has_no_f = isinstance(chart, MarginChart) and (not chart.has_machine or (fit is not None and fit.is_flat))
    if is_current and fit and state.frame and not has_no_f:
        # The machine may be a moment older than the settings, and takes the inputs of its own chart.
        own_chart = state.frame.chart
        with np.errstate(over="ignore", invalid="ignore"):
            value = float(fit.machine.zero_ties(own_chart.values(fit.machine, xy[None], Monitor()))[0])
        parts += [outcome_text(project, fit.machine, value)] if np.isfinite(value) else []
    elif is_current and picture and picture.winners is not None:
        column, row = np.rint(picture.grid.to_nodes(xy[None])[0]).astype(int).tolist()
        is_inside = 0 <= row < picture.grid.rows and 0 <= column < picture.grid.columns
        if is_inside and picture.winners[row, column] != NO_WINNER:
            parts.append(f"the vote gives {project.mark_titles[picture.winners[row, column]]}")
    return "    ".join(parts)
