"""Other models beside the present one: the pinned ones, logistic regression and least squares."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from core.plot.ghosts import has_baselines
from core.plot.picture import Picture
from core.plot.rough import Rough
from core.project import Project
from core.text.captions import differences
from core.text.notation import decimal
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.layers.base import Layer
from gui.plot.layers.boundary import name_curve
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, pen


def draw_ghost(drawing: Drawing, state: PlotState, labels: Labels, picture: Picture, title: str, colour: str) -> None:
    """Another model's boundary and margins, in one colour."""
    margins = [line for level in (-1.0, 1.0) for line in picture.curves.get(level, [])]
    boundary = picture.centre_lines
    drawing.curves(margins, pen(colour, opacity=0.7, dashed=True))
    drawing.curves(boundary, pen(colour, MARGIN_WIDTH if picture.isolines else BOUNDARY_WIDTH, 0.8))
    name_curve(labels, state, boundary, title, colour, off_lines=False)


def rough_layer(rough: Rough) -> Layer:
    """A boundary alone. The old solution steps back behind it, since the numbers of neither are the new one's."""

    def draw(drawing: Drawing, state: PlotState, labels: Labels) -> None:
        colour = state.theme.lens
        drawing.curves(rough.picture.centre_lines, pen(colour, BOUNDARY_WIDTH))
        title = f"rough, from {rough.sample_size:,} of {rough.total:,} points"
        labels.place([title], colour, state.viewport.from_pixels(np.zeros(2)), 12, [(0.7, 0.7)], insist=True)

    return Layer("rough", "", draw, shows_solution=False, dims_solution=True, is_fresh=True)


def _draw_pins(drawing: Drawing, state: PlotState, labels: Labels) -> None:
    project = state.project
    pins = project.pins
    others = [project.settings, *(pin.settings for pin in pins)]
    for number, pin in enumerate(pins, 1):
        if picture := state.frame and state.frame.pins.get(pin):
            title = f"pin {number}: {differences(pin.settings, others)}".removesuffix(": ")
            draw_ghost(drawing, state, labels, picture, title, state.theme.muted)


def _draw_baseline(name: str, drawing: Drawing, state: PlotState, labels: Labels) -> None:
    curves = state.frame.baselines.get(name, []) if state.frame else []
    if name == "logistic":
        title = f"logistic, C = {decimal(state.project.settings['c'], 3)}"
        line = pen(state.theme.good, BOUNDARY_WIDTH)
        line.setStyle(Qt.PenStyle.DotLine)
    else:
        title = "least squares"
        line = pen(state.theme.caution, BOUNDARY_WIDTH)
        line.setStyle(Qt.PenStyle.DashDotLine)
    drawing.curves(curves, line)
    name_curve(labels, state, curves, title, line.color().name(), off_lines=False)


def _shows_pins(project: Project) -> bool:
    return bool(project.view.pins and project.pins) and not (project.shows_margin_view or project.view.hides_answer)


def _baseline(name: str, title: str, tip: str) -> Layer:
    draw = partial(_draw_baseline, name)
    return Layer(name, title, draw, has_baselines, on_by_default=False, is_listed=False, tip=tip)


PINS = Layer("pins", "Pins", _draw_pins, _shows_pins, tip="The models that you have pinned")
BASELINES = {
    layer.name: layer
    for layer in (
        _baseline(
            "logistic", "Logistic regression", "The same objective, with the logistic loss in place of the hinge"
        ),
        _baseline("squares", "Least squares", "The line that fits the labels ±1 best, which every point pulls"),
    )
}
