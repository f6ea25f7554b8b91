"""The inner product as a projection: its vectors on the canvas, and its numbers on the sheet."""

import itertools
import math

import numpy as np

from core.plot.charts import Plane
from core.text.notation import decimal
from gui.lenses.base import LensInput
from gui.lenses.on_canvas import across_the_view
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.marks import Mark
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen
from solver.analysis.by_hand.inner_product import InnerProduct
from solver.analysis.line import Line
from solver.arrays import Floats

# In pixels.
ARC_RADII = 24, 70
ARC_LENGTH = 14
PROJECTION_WIDTH = 7
LABEL_GAPS = 7, 20
# Where along a vector its label may stand, from the best place.
AT_THE_TIP = 1.0, 0.75, 0.5, 0.25, 0.1
AT_EITHER_END = 1.0, 0.75, 0.5, 0.25, 0.0
MIDWAY = 0.6, 0.75, 0.45, 0.9, 0.3


def view_note(lens_input: LensInput) -> str:
    """What keeps the plot from showing the vectors as they are, or ""."""
    plane = lens_input.plane
    viewport = lens_input.viewport
    if plane is None:
        return "With over two features, the plot cannot show these vectors."
    if not viewport.contains(viewport.to_pixels(plane.from_model(np.zeros(2)))):
        return "The origin, where $w$ and $x$ start, is out of view: zoom out to see it."
    if len(plane.inputs) == 2 and not lens_input.project.view.equal_axes:
        return "The axes are not equal, so the plot distorts lengths and angles."
    return ""


def write_inner_product(sheet: Sheet, lens_input: LensInput, product: InnerProduct) -> None:
    which = "selected" if product.point_id == lens_input.selected else "nearest the line"
    value = decimal(product.value, 3)
    if product.angle is None:
        working = "it is the origin, so $w·x = 0$ and there is no angle."
    else:
        lengths = f"{decimal(product.line.norm, 3)} × {decimal(product.length, 3)}"
        degrees = decimal(math.degrees(product.angle), 3)
        working = f"$w·x = ‖w‖ ‖x‖$ cos $θ$ = {lengths} × cos {degrees}° = {value}."
    sheet.footnote(view_note(lens_input), sheet.theme.caution)
    sheet.footnote(f"Point {product.point_id}, {which}: {working}", sheet.theme.text)


def draw_inner_product(drawing: Drawing, state: PlotState, labels: Labels, plane: Plane, product: InnerProduct) -> None:
    theme = state.theme
    line = product.line
    heading = line.in_plane / line.norm
    x = np.append(product.x, 0.0)[:2]
    origin, w_tip, x_tip, foot = plane.from_model(np.array([(0, 0), line.in_plane, x, product.projection * heading]))
    w_arrow = np.array([origin, w_tip])
    x_arrow = np.array([origin, x_tip])
    projection = np.array([origin, foot])
    drop = np.array([x_tip, foot])

    drawing.curves([across_the_view(state, plane, Line(line.along, 0.0))], pen(theme.muted, opacity=0.35))
    drawing.curves([projection], pen(theme.good, PROJECTION_WIDTH, 0.35))
    drawing.curves([drop], pen(theme.good, dashed=True))
    drawing.arrows(x_arrow[None], pen(theme.text, MARGIN_WIDTH))
    drawing.arrows(w_arrow[None], pen(theme.lens, BOUNDARY_WIDTH))
    drawing.mark(Mark("circle", 2.5, theme.text, None), origin[None])
    for segment in (w_arrow, x_arrow, projection, drop):
        labels.keep_off(segment)

    _name(labels, w_arrow, AT_THE_TIP, "w", theme.lens)
    if product.angle is None:
        return
    if len(line.w) == 2:
        arc = _arc(state, plane, line, math.copysign(product.angle, x @ line.along))
        drawing.curves([arc], pen(theme.text))
        labels.keep_off(arc)
        middle = arc[len(arc) // 2]
        _name(labels, np.array([origin, middle]), (1.0,), "θ", theme.text)
    _name(labels, x_arrow, MIDWAY, "x", theme.text)
    _name(labels, projection, AT_EITHER_END, f"‖x‖ cos θ = {decimal(product.projection, 3)}", theme.good)


def _arc(state: PlotState, plane: Plane, line: Line, angle: float) -> Floats:
    """From w, anticlockwise through the angle. It is a circle in the model's units, further out for a narrow angle."""
    radius = np.clip(ARC_LENGTH / max(abs(angle), 1e-3), *ARC_RADII)
    angles = np.linspace(0, angle, 33)[:, None]
    unit_arc = np.cos(angles) * line.in_plane / line.norm + np.sin(angles) * line.along
    origin = plane.from_model(np.zeros(2))
    steps = plane.from_model(unit_arc) - origin
    return np.asarray(origin + steps * radius / np.hypot(*(steps / state.viewport.pixel).T).max())


def _name(labels: Labels, vector: Floats, shares: tuple[float, ...], text: str, colour: str) -> None:
    start, tip = vector
    for gap, off_lines, share in itertools.product(LABEL_GAPS, (True, False), shares):
        if labels.place([text], colour, start + share * (tip - start), gap, off_lines=off_lines):
            return
