"""Lift: feature space in three dimensions, turned with the mouse."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from formats.captions import SCALED_UNITS
from formats.notation import exact, feature_title, power, shortened
from formats.project import Project
from gui.canvas.strokes import draw_arrow, draw_curves, polygon
from gui.lenses.base import Lens, Subject
from gui.lenses.controls import Control, Modes, Player
from gui.lenses.sheet import Sheet, paragraphs
from gui.theme import BOUNDARY_WIDTH, MARGIN_WIDTH, THIN_WIDTH, colour, pen, plot_font
from solver.analysis.field import LEVELS
from solver.analysis.lift import (
    MOST_LANDMARKS,
    Lift,
    Monomial,
    explicit_lift,
    flattened,
    height_needed,
    principal_lift,
    seen_from,
    surface_lift,
)
from solver.arrays import Floats
from solver.fit import Pair, Status
from solver.monitor import Monitor
from solver.settings import Settings

MODES = {"space": "Feature space", "surface": "The surface z = f(x)"}
MOST_POINTS = 1000
FRAMES, PERIOD = 60, 25
DEGREES_PER_PIXEL, DEGREES_PER_KEY = 0.6, 6
FURTHEST = 2.0
AXIS_LENGTH = 30


class Lifted(NamedTuple):
    """`flat` is where the points start. `lift` is None where there is nothing to draw."""

    pair: Pair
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

    name, title = "lift", "Lift"
    about = "The points where the kernel puts them: there the boundary and both margins are flat. Drag to turn."
    modes, kinds = MODES, ("c-svc", "nu-svc")

    def why_not(self, subject: Subject) -> str:
        if self.mode == "surface" and subject.plane is None:
            return "The surface z = f(x) needs a model of one or two features."
        is_inseparable = subject.solved.status is Status.NOT_SEPARABLE
        return "" if is_inseparable and self.mode == "space" else subject.why_no_fit

    def needs(self, subject: Subject) -> object:
        return subject.solved, subject.project.axes

    def controls(self, subject: Subject, result: Lifted | None) -> list[Control]:
        return [Modes("mode", "What to show", MODES), Player("raised", "Raise", PERIOD, FRAMES, has_steps=False)]

    def compute(self, subject: Subject, earlier: Lifted | None, monitor: Monitor) -> Lifted:
        pair, fit, plane = subject.pair.sampled(MOST_POINTS), subject.solved.fit, subject.plane
        positions = subject.chart.positions[subject.solution.dataset.rows_of(pair.ids)]
        positions = plane.to_model(positions) if plane else positions
        is_support = (
            fit.alpha[np.searchsorted(subject.pair.ids, pair.ids)] > 0 if fit else np.zeros(len(pair.ids), np.bool_)
        )
        lift: Lift | None = None
        axes = ["", "", "f" if self.mode == "surface" or not (fit and fit.norm) else "f / ‖w‖"]
        if self.mode == "surface" and plane:
            lift = surface_lift(plane, positions, subject.fit.machine, monitor)
            meaning = (
                "The height is $f$. The boundary is where the surface crosses 0, "
                "and the margins are where it crosses ±1."
            )
            if subject.fit.is_flat:
                meaning = "The height is $f$. With $w = 0$ it is level, so there is no boundary and no margin."
        elif explicit := explicit_lift(subject.settings.kernel, pair, fit.machine if fit else None):
            lift, meaning = (
                explicit.in_unit_ball(stretches=not subject.settings.kernel.is_linear),
                _explicit_meaning(explicit, subject),
            )
            axes = _coordinate_names(explicit, subject)
        elif fit:
            lift = principal_lift(pair, fit, monitor).in_unit_ball()
            up = "the distance from the hyperplane" if fit.norm else "$f$, as there is no $‖w‖$ to measure distance by"
            space = (
                "This feature space has more than three dimensions."
                if subject.settings.kernel.is_definite
                else "An indefinite kernel has no feature space."
            )
            meaning = f"{space} Up is {up}, so the sheets are exact; the other two are the main directions that remain"
            meaning += f", found from {MOST_LANDMARKS} of the points." if len(pair.ids) > MOST_LANDMARKS else "."
        else:
            meaning = subject.why_no_fit
        return Lifted(pair, flattened(positions, positions), lift, is_support, meaning, axes)

    def paint(self, sheet: Sheet, subject: Subject, result: Lifted) -> None:
        sheet.footnote(subject.sample_note(result.pair))
        box, words = sheet.columns(2.2, 1)
        sheet.write(
            words if result.lift else sheet.box,
            paragraphs(result.meaning, "Ringed points are support vectors." * bool(result.is_support.any())),
        )
        if result.lift:
            with sheet.clipped(box):
                self._paint_space(sheet, box, result, result.lift)

    def dragged(self, sheet: Sheet, start: Floats, pixel: Floats, subject: Subject) -> Self | Settings:
        return self._turned(*((pixel - start) * DEGREES_PER_PIXEL).tolist())

    def nudged(self, across: int, up: int, project: Project) -> Self | Settings:
        return self._turned(DEGREES_PER_KEY * across, -DEGREES_PER_KEY * up)

    def _turned(self, across: float, down: float) -> Self:
        return replace(self, turn=self.turn - across, tilt=min(max(self.tilt + down, -90), 90))

    def _paint_space(self, sheet: Sheet, box: QRectF, result: Lifted, lift: Lift) -> None:
        share = (1 - math.cos(math.pi * min(max(self.raised / FRAMES, 0), 1))) / 2
        turn = self.turn + lift.edge_on
        sheets = {level: lift.sheet(level) for level in LEVELS} if lift.normal is not None else {}
        # At a small C the margins are far from the points, and must not shrink them to a dot.
        reach = height_needed(np.concatenate([lift.points, result.flat, *sheets.values()]), self.tilt)
        unit, theme, painter = (
            min(0.47 * box.height() / min(reach, FURTHEST), 0.38 * box.width()),
            sheet.theme,
            sheet.painter,
        )

        def pixels(points: Floats) -> Floats:
            return seen_from(points, turn, self.tilt)[..., :2] * (unit, -unit) + box.center().toTuple()

        mesh = pixels(share * lift.mesh + (1 - share) * lift.flat_mesh)
        draw_curves(
            painter, list(mesh), pen(theme.muted, opacity=0.3) if len(mesh) > 1 else pen(theme.lens, BOUNDARY_WIDTH)
        )
        _paint_axes(sheet, box, seen_from(np.eye(3), turn, self.tilt), result.axes)
        places = pixels(share * lift.points + (1 - share) * result.flat)
        if lift.normal is None:
            sheet.points(result.pair, places, rings=result.is_support)
            return
        # The sheets are parallel, so painting from the far side to the near one gets every overlap right.
        facing = 1 if seen_from(lift.normal, turn, self.tilt)[2] > 0 else -1
        bands = np.searchsorted(np.array(LEVELS) - 1e-6, facing * (lift.points @ lift.normal + lift.offset))
        for band in range(len(LEVELS) + 1):
            sheet.points(result.pair, places, np.flatnonzero(bands == band), result.is_support)
            if band < len(LEVELS) and np.abs(corners := sheets[level := facing * LEVELS[band]]).max() < 10 * FURTHEST:
                ink = sheet.side_colour(result.pair, level) if level else theme.text
                painter.setPen(pen(ink, THIN_WIDTH if level else MARGIN_WIDTH, share**3, dashed=bool(level)))
                painter.setBrush(colour(ink, 0.1 * share**3))
                painter.drawPolygon(polygon(pixels(corners)))


def _paint_axes(sheet: Sheet, box: QRectF, directions: Floats, names: list[str]) -> None:
    corner = np.array([box.left() + 34, box.center().y() + 0.25 * box.height()])
    sheet.painter.setFont(plot_font())
    for direction, name in zip(directions, names, strict=True):
        if name:
            tip = corner + AXIS_LENGTH * direction[:2] * (1, -1)
            draw_arrow(sheet.painter, corner, tip, pen(sheet.theme.muted))
            sheet.painter.setPen(colour(sheet.theme.muted))
            sheet.painter.drawText(
                QPointF(tip[0] + 3, tip[1] + (12 if direction[1] < 0.1 else -2)), shortened(name, 14)
            )


def _coordinate_names(lift: Lift, subject: Subject) -> list[str]:
    return [_written(monomial, subject) if monomial else "" for monomial in lift.monomials]


def _written(monomial: Monomial, subject: Subject) -> str:
    factor, columns = monomial
    names = [feature_title(name) for name in subject.solution.input_names]
    product = "".join(power(names[column], count) for column, count in Counter(columns).items())
    square = exact(factor**2, 1e-12)
    if square == "1":
        return product or "1"
    is_surd = square.isdigit() and math.isqrt(int(square)) ** 2 != int(square)
    number = f"√{square}" if is_surd else exact(factor, 1e-12, 3)
    return f"{number} {product}".strip()


def _explicit_meaning(lift: Lift, subject: Subject) -> str:
    settings = subject.settings
    written = [_written(monomial, subject) for monomial in (lift.constant, *lift.monomials) if monomial]
    coordinates = ", ".join(written).replace("$", "\\$")
    if settings.kernel.is_linear:
        sentences = [f"The linear kernel leaves the points as they are: ({coordinates})."]
    else:
        sentences = [f"The kernel's own map is $φ(x)$ = ({coordinates}). Each axis is scaled to fit."]
    if lift.constant:
        sentences.append("The first coordinate is the same for every point, and is not drawn.")
    if units := SCALED_UNITS.get(settings.scaling.kind):
        sentences.append(f"The features are in {units}.")
    if lift.normal is None:
        plane = "plane" if settings.intercept else "plane through the origin"
        sentences.append(f"No {plane} separates them here.")
    return " ".join(sentences)
