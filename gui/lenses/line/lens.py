"""Your line: drag or type one, and see it measured beside the optimum."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from core.text.captions import SCALED_UNITS
from core.text.notation import counted, decimal, exact
from core.text.numbers import parse_numbers
from gui.lenses.base import Lens, Subject
from gui.lenses.controls import Control, Entry, Modes, Slide
from gui.lenses.line import sheets
from gui.lenses.line.gesture import LineDrag
from gui.lenses.line.on_canvas import MOST_PROJECTIONS, draw_line, draw_measures
from gui.lenses.on_canvas import ring_points
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.tools.base import Gesture, Press
from gui.widgets.numbers import Scale
from solver.analysis.answers import Verdict, check_alpha, check_line
from solver.analysis.line import (
    Line,
    Measures,
    between_the_means,
    exponent_of,
    measure,
)
from solver.errors import InputError
from solver.monitor import Monitor

MODES = {
    "margins": "Margins",
    "projections": "Projections",
    "norms": "Norms",
    "check": "Check w and b",
    "alpha": "Check α",
}
MOST_TYPED = 12
LARGEST = 1e50


class Findings(NamedTuple):
    """The user's line and the optimum, as measured; and the verdict, where an answer is being checked."""

    yours: Measures | None
    best: Measures | None
    verdict: Verdict | None


@dataclass(frozen=True)
class LineLens(Lens[Findings]):
    """`w` is empty until the user gives a line. The norm's p is 1 / (1 − `sharpness`)."""

    mode: str = "margins"
    w: tuple[float, ...] = ()
    b: float = 0.0
    multiplier: float = 1.0
    sharpness: float = 0.5
    alpha: tuple[float, ...] = ()
    has_handles: bool = True

    name, title, uses_canvas = "line", "Your line", True
    about = "Your own answer against the optimum: a purple line that you drag or type, or your α."
    modes = MODES

    @property
    def p(self) -> float:
        return exponent_of(self.sharpness)

    def line(self, subject: Subject) -> Line:
        """Before the multiplier."""
        if len(self.w) == subject.pair.x.shape[1] and any(self.w):
            return Line(np.array(self.w), self.b if subject.settings.intercept else 0.0)
        return between_the_means(subject.pair, subject.settings.intercept)

    def for_figure(self) -> Self:
        return replace(self, has_handles=False)

    def why_not(self, subject: Subject) -> str:
        if self.mode == "alpha":
            return (
                subject.why_out_of_range
                if subject.settings.kernel.is_definite
                else "With an indefinite kernel, the KKT conditions prove no optimum."
            )
        if not subject.settings.kernel.is_linear:
            return "A line of your own compares only with the linear kernel. “Check α” works with the others too."
        if subject.pair.x.shape[1] > MOST_TYPED:
            return f"A line of your own needs at most {MOST_TYPED} features."
        return subject.why_no_fit if self.mode == "check" else ""

    def needs(self, subject: Subject) -> object:
        return subject.solved, self

    def compute(self, subject: Subject, earlier: Findings | None, monitor: Monitor) -> Findings:
        pair, fit = subject.pair, subject.solved.fit
        if self.mode == "alpha":
            is_whole = len(self.alpha) == len(pair.ids)
            return Findings(
                None,
                None,
                check_alpha(np.array(self.alpha), pair, subject.settings, monitor, fit) if is_whole else None,
            )
        line = self.line(subject).times(self._factor)
        best = (
            measure(Line(fit.machine.w, fit.machine.b), pair)
            if fit and fit.norm and fit.machine.w is not None
            else None
        )
        verdict = check_line(line, pair, fit, subject.settings.intercept) if fit and self.mode == "check" else None
        return Findings(measure(line, pair), best, verdict)

    def controls(self, subject: Subject, result: Findings | None) -> list[Control]:
        modes = Modes("mode", "What to show", MODES)
        if self.mode == "alpha":
            shown = _as_typed(self.alpha)
            return [
                modes,
                Entry(
                    "alpha",
                    "α",
                    44,
                    shown,
                    lambda text: {"alpha": _finite(text, len(subject.pair.ids))},
                    "one for each point, in order: 1/2  0  0.75",
                ),
            ]
        if self.why_not(subject):
            return [modes]
        line = self.line(subject)

        def parse_w(text: str) -> dict[str, object]:
            if len(w := _finite(text, len(line.w))) != len(line.w) or max(map(abs, w)) < 1 / LARGEST:
                raise InputError(f"w needs {counted(len(line.w), 'number')} with spaces between, and not all zero.")
            return {"w": w, "b": line.b}

        def parse_b(text: str) -> dict[str, object]:
            if len(b := _finite(text, 1)) != 1:
                raise InputError("b is one number.")
            return {"w": tuple(line.w.tolist()), "b": b[0]}

        entries = [
            Entry("w", "w", 16, _as_typed(line.w.tolist()), parse_w),
            Entry("b", "b", 9, _as_typed([line.b]), parse_b),
        ][: 1 + subject.settings.intercept]
        if self.mode == "norms":
            return [modes, *entries, Slide("sharpness", "p =", Scale(0, 1, 100), decimal(self.p, 3))]
        scaling = Slide(
            "multiplier", "×", Scale(-1, 1, 200, is_logarithmic=True, digits=2), decimal(self.multiplier, 3)
        )
        return [modes, *entries, *[scaling] * (self.mode != "check")]

    def draw(self, sheet: Sheet, subject: Subject, result: Findings) -> None:
        if result.yours and (units := SCALED_UNITS.get(subject.settings.scaling.kind)):
            sheet.footnote(f"$w$, $b$ and the distances are in {units}, not in the axes' units.")
        if result.verdict or result.yours is None:
            sheets.draw_verdict(sheet, subject.pair, result.verdict, len(self.alpha))
        elif self.mode == "norms":
            sheets.draw_norms(sheet, result.yours, self.p)
        elif self.mode == "projections":
            sheets.draw_projections(sheet, subject.pair, result.yours)
        else:
            sheets.draw_margins(sheet, subject, result.yours, result.best, self.has_handles)

    def dims_solution(self, result: Findings) -> bool:
        return result.yours is not None and len(result.yours.line.w) <= 2

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, subject: Subject, result: Findings
    ) -> None:
        pair, plane, yours = subject.pair, subject.plane, result.yours
        for failure in result.verdict.failures if result.verdict else ():
            ring_points(drawing, state, pair.ids[failure.places[:MOST_PROJECTIONS]], state.theme.bad)
        if plane is None or yours is None:
            return
        draw_line(drawing, state, labels, plane, self.line(subject).times(self._factor), self.has_handles)
        draw_measures(drawing, state, labels, plane, pair, yours, self.mode, self.p)

    def grab(self, press: Press, subject: Subject, result: Findings, become: Callable[[Self], None]) -> Gesture | None:
        if subject.plane is None or result.yours is None:
            return None

        def moved(line: Line) -> None:
            become(replace(self, w=tuple(line.w.tolist()), b=line.b))

        return LineDrag.begun(press, subject.plane, self.line(subject), subject.settings.intercept, moved)

    @property
    def _factor(self) -> float:
        return 1.0 if self.mode == "check" else min(max(self.multiplier, 1e-3), 1e3)


def _as_typed(numbers: Sequence[float]) -> str:
    return "  ".join(decimal(value) if float(f"{value:.4g}") == value else exact(value, 0) for value in numbers)


def _finite(text: str, count: int) -> tuple[float, ...]:
    numbers = parse_numbers(text, count)
    if any(abs(number) > LARGEST for number in numbers):
        raise InputError(f"These numbers must be between −{LARGEST:g} and {LARGEST:g}.")
    return numbers
