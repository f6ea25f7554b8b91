"""Your line: drag or type one, and see it measured beside the optimum."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np

from core.text.captions import SCALED_UNITS
from core.text.notation import counted, decimal, exact
from core.text.numbers import parse_numbers, spells
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Control, Entry, Modes, Slide
from gui.lenses.line import sheets
from gui.lenses.line.inner_product import draw_inner_product, view_note, write_inner_product
from gui.lenses.line.on_canvas import MAX_PROJECTIONS, LineDrag, draw_line, draw_measures
from gui.lenses.on_canvas import ring_points
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.tools.base import Gesture, Press
from solver.analysis.by_hand.answers import Verdict, check_alpha, check_line
from solver.analysis.by_hand.inner_product import InnerProduct, inner_product
from solver.analysis.line import (
    Line,
    Measures,
    between_the_means,
    exponent_of,
    measure,
)
from solver.errors import InputError
from solver.monitor import Monitor
from solver.parameters import Scale

MODES = {
    "margins": "Margins",
    "projections": "Projections",
    "norms": "Norms",
    "check": "Check w and b",
    "alpha": "Check α",
}
MAX_TYPED = 12
# The share of the best margin that a hand on a mouse can be asked for.
NEARLY_WIDEST = 0.97
LARGEST = 1e50


class Findings(NamedTuple):
    """The user's line and the optimum, as measured; and the verdict, where an answer is being checked."""

    yours: Measures | None
    best: Measures | None
    verdict: Verdict | None
    product: InnerProduct | None = None


@dataclass(frozen=True)
class LineLens(Lens[Findings]):
    """`w` is empty until the user gives a line. The norm's p is 1 / (1 − `sharpness`).

    The texts are what was last typed. Each is shown for as long as its numbers stand.
    """

    mode: str = "margins"
    w: tuple[float, ...] = ()
    b: float = 0.0
    multiplier: float = 1.0
    sharpness: float = 0.5
    alpha: tuple[float, ...] = ()
    has_handles: bool = True
    w_text: str = ""
    b_text: str = ""
    alpha_text: str = ""

    name = "line"
    title = "Your line"
    uses_canvas = True
    about = "Your own answer against the optimum: a purple line that you drag or type, or your α."
    modes = MODES
    gives_answer_away = False
    goals: ClassVar = {"The line is the widest": {"line": "widest"}, "The typed answer is right": {"answer": "right"}}

    @property
    def p(self) -> float:
        return exponent_of(self.sharpness)

    def line(self, lens_input: LensInput) -> Line:
        """The user's line, before the multiplier."""
        if len(self.w) == lens_input.subproblem.x.shape[1] and any(self.w):
            return Line(np.array(self.w), self.b if lens_input.settings.intercept else 0.0)
        return between_the_means(lens_input.subproblem, lens_input.settings.intercept)

    def for_figure(self) -> Self:
        return replace(self, has_handles=False)

    def why_not(self, lens_input: LensInput) -> str:
        if self.mode == "alpha":
            return (
                lens_input.why_out_of_range
                if lens_input.settings.kernel.is_psd
                else "With an indefinite kernel, the KKT conditions prove no optimum."
            )
        if not lens_input.settings.kernel.is_linear:
            return "A line of your own compares only with the linear kernel. “Check α” works with the others too."
        if lens_input.subproblem.x.shape[1] > MAX_TYPED:
            return f"A line of your own needs at most {MAX_TYPED} features."
        return lens_input.why_no_fit if self.mode == "check" else ""

    def needs(self, lens_input: LensInput) -> object:
        if self.mode == "projections":
            return lens_input.solved, self, lens_input.selected, view_note(lens_input)
        return lens_input.solved, self

    def compute(self, lens_input: LensInput, earlier: Findings | None, monitor: Monitor) -> Findings:
        subproblem = lens_input.subproblem
        fit = lens_input.solved.fit
        if self.mode == "alpha":
            is_whole = len(self.alpha) == len(subproblem.ids)
            return Findings(
                None,
                None,
                check_alpha(np.array(self.alpha), subproblem, lens_input.settings, monitor, fit) if is_whole else None,
            )
        line = self.line(lens_input).times(self._factor)
        best = (
            measure(Line(fit.machine.w, fit.machine.b), subproblem)
            if fit and fit.norm and fit.machine.w is not None
            else None
        )
        verdict = (
            check_line(line, subproblem, fit, lens_input.settings.intercept) if fit and self.mode == "check" else None
        )
        yours = measure(line, subproblem)
        product = inner_product(yours, subproblem, lens_input.selected) if self.mode == "projections" else None
        return Findings(yours, best, verdict, product)

    def controls(self, lens_input: LensInput, result: Findings | None) -> list[Control]:
        modes = Modes("mode", "What to show", MODES)
        if self.mode == "alpha":
            shown = _as_typed(self.alpha, self.alpha_text)
            return [
                modes,
                Entry(
                    "alpha",
                    "α",
                    44,
                    shown,
                    lambda text: {"alpha": _finite(text, len(lens_input.subproblem.ids)), "alpha_text": text},
                    "one for each point, in order: 1/2  0  0.75",
                ),
            ]
        if self.why_not(lens_input):
            return [modes]
        line = self.line(lens_input)

        def parse_w(text: str) -> dict[str, object]:
            if len(w := _finite(text, len(line.w))) != len(line.w) or max(map(abs, w)) < 1 / LARGEST:
                raise InputError(f"w needs {counted(len(line.w), 'number')} with spaces between, and not all zero.")
            return {"w": w, "b": line.b, "w_text": text}

        def parse_b(text: str) -> dict[str, object]:
            if len(b := _finite(text, 1)) != 1:
                raise InputError("b is one number.")
            return {"w": tuple(line.w.tolist()), "b": b[0], "b_text": text}

        entries = [
            Entry("w", "w", 16, _as_typed(line.w.tolist(), self.w_text), parse_w),
            Entry("b", "b", 9, _as_typed([line.b], self.b_text), parse_b),
        ][: 1 + lens_input.settings.intercept]
        if self.mode == "norms":
            return [modes, *entries, Slide("sharpness", "p =", Scale(0, 1, 100), decimal(self.p, 3))]
        scaling = Slide(
            "multiplier", "×", Scale(-1, 1, 200, is_logarithmic=True, digits=2), decimal(self.multiplier, 3)
        )
        return [modes, *entries, *([scaling] if self.mode != "check" else [])]

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Findings) -> None:
        if result.yours and (units := SCALED_UNITS.get(lens_input.settings.pipeline.scaling.method)):
            sheet.footnote(f"$w$, $b$ and the distances are in {units}, not in the axes' units.")
        if result.verdict or result.yours is None:
            sheets.draw_verdict(sheet, lens_input.subproblem, result.verdict, len(self.alpha))
        elif self.mode == "norms":
            sheets.draw_norms(sheet, result.yours, self.p)
        elif result.product:
            write_inner_product(sheet, lens_input, result.product)
            sheets.draw_projections(sheet, lens_input.subproblem, result.yours)
        else:
            sheets.draw_margins(sheet, lens_input, result.yours, result.best, self.has_handles)

    def facts(self, lens_input: LensInput, result: Findings) -> dict[str, float | str]:
        facts: dict[str, float | str] = {"p": self.p}
        fit = lens_input.answer.fit
        if result.verdict and not result.verdict.failures:
            facts["answer"] = "right"
        if result.yours:
            facts["functional_margin"] = result.yours.functional_margin
        if result.yours and fit and fit.norm and result.yours.geometric_margin * fit.norm >= NEARLY_WIDEST:
            facts["line"] = "widest"
        return facts

    def dims_solution(self, result: Findings) -> bool:
        return result.yours is not None and len(result.yours.line.w) <= 2

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Findings
    ) -> None:
        subproblem = lens_input.subproblem
        plane = lens_input.plane
        yours = result.yours
        for failure in result.verdict.failures if result.verdict else ():
            ring_points(drawing, state, subproblem.ids[failure.indices[:MAX_PROJECTIONS]], state.theme.bad)
        if plane is None or yours is None:
            return
        draw_line(drawing, state, labels, plane, self.line(lens_input).times(self._factor), self.has_handles)
        draw_measures(drawing, state, labels, plane, subproblem, yours, self.mode, self.p)
        if result.product:
            draw_inner_product(drawing, state, labels, plane, result.product)

    def grab(
        self, press: Press, lens_input: LensInput, result: Findings, become: Callable[[Self], None]
    ) -> Gesture | None:
        if lens_input.plane is None or result.yours is None:
            return None

        def moved(line: Line) -> None:
            become(replace(self, w=tuple(line.w.tolist()), b=line.b))

        return LineDrag.begun(press, lens_input.plane, self.line(lens_input), lens_input.settings.intercept, moved)

    @property
    def _factor(self) -> float:
        return 1.0 if self.mode == "check" else min(max(self.multiplier, 1e-3), 1e3)


def _as_typed(numbers: Sequence[float], text: str) -> str:
    if spells(text, numbers):
        return text
    return "  ".join(decimal(value) if float(f"{value:.4g}") == value else exact(value, 0) for value in numbers)


def _finite(text: str, count: int) -> tuple[float, ...]:
    numbers = parse_numbers(text, count)
    if any(abs(number) > LARGEST for number in numbers):
        raise InputError(f"These numbers must be between −{LARGEST:g} and {LARGEST:g}.")
    return numbers
