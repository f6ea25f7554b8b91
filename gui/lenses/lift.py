"""Lift: feature space in three dimensions, turned with the mouse."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.plot.field import LEVELS
from core.plot.lift import (
    MAX_LANDMARKS,
    Lift,
    Monomial,
    explicit_lift,
    flattened,
    height_needed,
    principal_lift,
    seen_from,
    surface_lift,
)
from core.project import Project
from core.text.captions import SCALED_UNITS
from core.text.feature_maps import map_text, written
from core.text.notation import exact, feature_title, multiple, power, shortened
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Control, Modes, Player
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.plot import AxisSpec, Hit, LensPlot
from gui.lenses.sheet.sheet import Sheet
from gui.plot.items import LINE_HEIGHT, Label
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, THIN_WIDTH, pen, qcolor
from solver.arrays import Floats
from solver.kernels.custom import Custom
from solver.monitor import Monitor
from solver.svm.fit import Status, Subproblem
from solver.svm.settings import Settings

MODES = {"space": "Feature space", "surface": "The surface z = f(x)"}
MAX_POINTS = 1000
FRAMES = 60
PERIOD = 25
DEGREES_PER_PIXEL = 0.6
DEGREES_PER_KEY = 6
FURTHEST = 2.0
HALF_WIDTH = 1.3
AXIS_LENGTH = 30
MAX_NOTE_SHOWN = 40


class Lifted(NamedTuple):
    """`source` is what it was made for. `flat` is where the points start. `lift` is None if there is none to draw."""

    source: object
    subproblem: Subproblem
    flat: Floats
    lift: Lift | None
    is_support: np.ndarray
    meaning: str
    axes: list[str]


@dataclass(frozen=True)
class LiftLens(Lens[Lifted]):
    mode: str = "space"
    raised: int = FRAMES
    turn: float = 12.0
    tilt: float = 18.0

    name = "lift"
    title = "Lift"
    about = "The points where the kernel puts them: there the boundary and both margins are flat. Drag to turn."
    modes = MODES
    svm_types = ("c-svc", "nu-svc")

    def why_not(self, lens_input: LensInput) -> str:
        if self.mode == "surface" and lens_input.plane is None:
            return "The surface z = f(x) needs a model of one or two features."
        is_inseparable = lens_input.solved.status is Status.NOT_SEPARABLE
        return "" if is_inseparable and self.mode == "space" else lens_input.why_no_fit

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.solved, lens_input.project.axes

    def controls(self, lens_input: LensInput, result: Lifted | None) -> list[Control]:
        return [Modes("mode", "What to show", MODES), Player("raised", "Raise", PERIOD, FRAMES, has_steps=False)]

    def compute(self, lens_input: LensInput, earlier: Lifted | None, monitor: Monitor) -> Lifted:
        source = self.needs(lens_input), self.mode
        if earlier and earlier.source == source:
            return earlier
        subproblem = lens_input.subproblem.sampled(MAX_POINTS)
        fit = lens_input.solved.fit
        plane = lens_input.plane
        positions = lens_input.chart.positions[lens_input.solution.dataset.rows_of(subproblem.ids)]
        positions = plane.to_model(positions) if plane else positions
        is_support = (
            fit.alpha[np.searchsorted(lens_input.subproblem.ids, subproblem.ids)] > 0
            if fit
            else np.zeros(len(subproblem.ids), np.bool_)
        )
        lift: Lift | None = None
        axes = ["", "", "f" if self.mode == "surface" or not (fit and fit.norm) else "f / ‖w‖"]
        if self.mode == "surface" and plane:
            lift = surface_lift(plane, positions, lens_input.fit.machine, monitor)
            meaning = (
                "The height is $f$. The boundary is where the surface crosses 0, "
                "and the margins are where it crosses ±1."
            )
            if lens_input.fit.is_flat:
                meaning = "The height is $f$. With $w = 0$ it is level, so there is no boundary and no margin."
        elif explicit := explicit_lift(lens_input.settings.kernel, subproblem, fit.machine if fit else None):
            lift = explicit.in_unit_ball(stretches=not lens_input.settings.kernel.is_linear)
            meaning = _explicit_meaning(explicit, lens_input)
            axes = _coordinate_names(explicit, lens_input)
        elif fit:
            lift = principal_lift(subproblem, fit, monitor).in_unit_ball()
            height = (
                "the distance from the hyperplane" if fit.norm else "$f$, as there is no $‖w‖$ to measure distance by"
            )
            space = (
                "This feature space has more than three dimensions."
                if lens_input.settings.kernel.is_psd
                else "An indefinite kernel has no feature space."
            )
            meaning = (
                f"{space} Up is {height}, so the sheets are exact; the other two are the main directions that remain"
            )
            meaning += f", found from {MAX_LANDMARKS} of the points." if len(subproblem.ids) > MAX_LANDMARKS else "."
        else:
            meaning = lens_input.why_no_fit
        return Lifted(source, subproblem, flattened(positions, positions), lift, is_support, meaning, axes)

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Lifted) -> None:
        sheet.footnote(lens_input.sample_note(result.subproblem))
        words = paragraphs(result.meaning, "Ringed points are support vectors." if result.is_support.any() else "")
        if result.lift:
            self._draw_space(sheet, sheet.panels([2.2], words)[0], result, result.lift)
        else:
            sheet.fill(words)

    def dragged(self, sheet: Sheet, start: Hit, now: Hit, result: Lifted) -> Self:
        return self._turned(*((now.pixel - start.pixel) * DEGREES_PER_PIXEL).tolist())

    def nudged(self, x_step: int, y_step: int, project: Project, result: Lifted) -> Self | Settings:
        return self._turned(DEGREES_PER_KEY * x_step, -DEGREES_PER_KEY * y_step)

    def _turned(self, turn: float, tilt: float) -> Self:
        return replace(self, turn=self.turn - turn, tilt=min(max(self.tilt + tilt, -90), 90))

    def _draw_space(self, sheet: Sheet, box: QRectF, result: Lifted, lift: Lift) -> None:
        share = (1 - math.cos(math.pi * min(max(self.raised / FRAMES, 0), 1))) / 2
        turn = self.turn + lift.edge_on
        sheets = {level: lift.sheet(level) for level in LEVELS} if lift.normal is not None else {}
        # At a small C the margins are far from the points, and must not shrink them to a dot.
        reach = height_needed(np.concatenate([lift.points, result.flat, *sheets.values()]), self.tilt)
        half_height = min(reach, FURTHEST) / 0.94
        plot = sheet.plot(
            box, AxisSpec((-HALF_WIDTH, HALF_WIDTH)), AxisSpec((-half_height, half_height)), is_equal=True
        )
        theme = sheet.theme

        def seen(points: Floats) -> Floats:
            return seen_from(points, turn, self.tilt)[..., :2]

        mesh = seen(share * lift.mesh + (1 - share) * lift.flat_mesh)
        plot.drawing.curves(mesh, pen(theme.muted, opacity=0.3) if len(mesh) > 1 else pen(theme.lens, BOUNDARY_WIDTH))
        _draw_axes(plot, seen(np.eye(3)), result.axes, theme.muted)
        xy = seen(share * lift.points + (1 - share) * result.flat)
        _draw_notes(sheet, plot, result.subproblem, xy)
        if lift.normal is None:
            sheet.points(plot, result.subproblem, xy, rings=result.is_support)
            return
        # The sheets are parallel, so drawing from the far side to the near one gets every overlap right.
        facing = 1 if seen_from(lift.normal, turn, self.tilt)[2] > 0 else -1
        bands = np.searchsorted(np.array(LEVELS) - 1e-6, facing * (lift.points @ lift.normal + lift.offset))
        for band in range(len(LEVELS) + 1):
            sheet.points(plot, result.subproblem, xy, np.flatnonzero(bands == band), result.is_support)
            if band < len(LEVELS) and np.abs(corners := sheets[level := facing * LEVELS[band]]).max() < 10 * FURTHEST:
                colour = sheet.side_colour(result.subproblem, level) if level else theme.text
                edge = pen(colour, THIN_WIDTH if level else MARGIN_WIDTH, share**3, dashed=bool(level))
                plot.drawing.polygons([seen(corners)], qcolor(colour, 0.1 * share**3), edge)


def _draw_notes(sheet: Sheet, plot: LensPlot, subproblem: Subproblem, xy: Floats) -> None:
    notes = sheet.project.point_notes
    for index in np.flatnonzero(np.isin(subproblem.ids, list(notes))).tolist():
        text = shortened(notes[int(subproblem.ids[index])], MAX_NOTE_SHOWN)
        plot.label(xy[index], text, sheet.theme.text, sheet.theme.highlight)


def _draw_axes(plot: LensPlot, directions: Floats, names: list[str], colour: str) -> None:
    """Small arrows near a corner, which keep their size in any zoom."""
    drawing = plot.drawing
    corner = np.array([AXIS_LENGTH + 4, 0.75 * drawing.viewport.height])
    named = [(direction, name) for direction, name in zip(directions, names, strict=True) if name]
    arrows = np.array([(corner, corner + AXIS_LENGTH * direction * (1, -1)) for direction, _ in named])
    drawing.arrows(drawing.viewport.from_pixels(arrows.reshape(-1, 2, 2)), pen(colour))
    for (direction, name), (_, (x, y)) in zip(named, arrows.tolist(), strict=True):
        top = y if direction[1] < 0.1 else y - LINE_HEIGHT
        drawing.labels.append(Label(QPointF(x + 3, top), [shortened(name, 14)], colour))


def _coordinate_names(lift: Lift, lens_input: LensInput) -> list[str]:
    return [_written(monomial, lens_input) if monomial else "" for monomial in lift.monomials]


def _input_titles(lens_input: LensInput) -> list[str]:
    return [feature_title(name) for name in lens_input.solution.input_names]


def _written(monomial: Monomial, lens_input: LensInput) -> str:
    factor, columns = monomial
    names = _input_titles(lens_input)
    if isinstance(kernel := lens_input.settings.kernel, Custom):
        return written(kernel.coordinates[columns[0]], names.__getitem__)
    product = "".join(power(names[column], count) for column, count in Counter(columns).items())
    square = exact(factor**2, 1e-12)
    if square == "1":
        return product or "1"
    is_surd = square.isdigit() and math.isqrt(int(square)) ** 2 != int(square)
    number = f"√{square}" if is_surd else exact(factor, 1e-12, 3)
    return multiple(number, product)


def _map_text(lift: Lift, lens_input: LensInput) -> str:
    if isinstance(kernel := lens_input.settings.kernel, Custom):
        return map_text(kernel, _input_titles(lens_input).__getitem__)
    monomials = filter(None, (lift.constant, *lift.monomials))
    return f"({', '.join(_written(monomial, lens_input) for monomial in monomials)})"


def _explicit_meaning(lift: Lift, lens_input: LensInput) -> str:
    settings = lens_input.settings
    is_typed = isinstance(settings.kernel, Custom)
    coordinates = _map_text(lift, lens_input).replace("$", "\\$")
    if settings.kernel.is_linear:
        sentences = [f"The linear kernel leaves the points as they are: {coordinates}."]
    else:
        whose = "Your" if is_typed else "The kernel's own"
        sentences = [f"{whose} map is $φ(x)$ = {coordinates}. Each axis is scaled to fit."]
    if lift.constant:
        which = "A constant" if is_typed else "The first"
        sentences.append(f"{which} coordinate is the same for every point, and is not drawn.")
    if units := SCALED_UNITS.get(settings.pipeline.scaling.method):
        sentences.append(f"The features are in {units}.")
    if lift.normal is None:
        plane = "plane" if settings.intercept else "plane through the origin"
        sentences.append(f"No {plane} separates them here.")
    return " ".join(sentences)
