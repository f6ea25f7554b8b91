"""Practice: while the answer is hidden, the user's w, b and α are checked, and hints come from the worked steps."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from core.project import Project
from core.teaching.worked import STEP_NAMES, why_not_workable
from core.text.document import Block, Heading
from core.text.notation import counted
from core.text.numbers import parse_numbers
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Button, Control, Entry
from gui.lenses.line.on_canvas import draw_line
from gui.lenses.line.sheets import verdict_words
from gui.lenses.on_canvas import ring_points
from gui.lenses.sheet.markup import paragraphs
from gui.lenses.sheet.sheet import Sheet
from gui.lenses.worked.lens import Derivation, WorkedLens, derive
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.theme import Theme
from solver.analysis.by_hand.answers import Match, Verdict, check_alpha, match_b, match_w
from solver.analysis.line import Line
from solver.errors import InputError
from solver.monitor import Monitor

HINTS = "support", "stationarity", "gram", "system"
MAX_TYPED = 20
LARGEST = 1e50
REMARKS = {
    Match.EXACT: "is right.",
    Match.ROUNDED: "is right, to within rounding.",
    Match.SCALED: "points the right way, but its length must put the margins at $f = ±1$.",
    Match.OPPOSITE: "points the wrong way: $f$ must be positive on the side of $y = +1$.",
    Match.WRONG: "is not right yet.",
}


class Marked(NamedTuple):
    """`matches` has "w" and "b", where they were given. `derivation` is None if there are too many points for hints."""

    matches: dict[str, Match]
    alpha: Verdict | None
    line: Line | None
    derivation: Derivation | None
    source: object

    @property
    def is_right(self) -> bool:
        """α settles everything. Without it, all of the line is needed. Nothing that was given may be wrong."""
        if not all(match.is_right for match in self.matches.values()):
            return False
        return not self.alpha.failures if self.alpha else self.line is not None


@dataclass(frozen=True)
class PracticeLens(Lens[Marked]):
    """The answers are kept as they were typed. `hints` is how many have been asked for."""

    w: str = ""
    b: str = ""
    alpha: str = ""
    hints: int = 0
    lit: tuple[int, ...] = ()

    name = "practice"
    title = "Practice"
    about = "Type your answer, and press Enter to have it checked. Fractions such as 1/4 are fine."
    uses_canvas = True
    gives_answer_away = False
    goals: ClassVar = {"The typed answer is right": {"answer": "right"}}

    def suits(self, project: Project) -> bool:
        return super().suits(project) and project.view.hides_answer

    def after_reveal(self) -> Lens[Any]:
        return WorkedLens(step=STEP_NAMES.index("function"))

    def why_not(self, lens_input: LensInput) -> str:
        if not lens_input.project.view.hides_answer:
            return "Practice is for a hidden answer. Choose View ▸ Hide the answer, or Lessons ▸ Practice."
        if lens_input.answer.fit is None or not lens_input.settings.kernel.is_psd:
            return "These points and settings have no one answer to check yours against."
        return ""

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.answer, self.w, self.b, self.alpha, self.hints > 0

    def compute(self, lens_input: LensInput, earlier: Marked | None, monitor: Monitor) -> Marked:
        answer = lens_input.answer
        fit = answer.fit
        assert fit is not None
        counts = _counts(lens_input)
        w, b, alpha = (_numbers_or_none(getattr(self, name), counts.get(name)) for name in ("w", "b", "alpha"))
        matches = {}
        if w is not None:
            matches["w"] = match_w(w, fit)
        if b is not None:
            matches["b"] = match_b(float(b[0]), fit)
        verdict = None if alpha is None else check_alpha(alpha, answer.subproblem, lens_input.settings, monitor, fit)
        has_line = w is not None and (b is not None or "b" not in counts)
        line = Line(w, 0.0 if b is None else float(b[0])) if has_line and w is not None else None
        derivation = earlier.derivation if earlier and earlier.source is answer else None
        if self.hints > 0 and derivation is None and not why_not_workable(answer):
            derivation = derive(lens_input, monitor)
        return Marked(matches, verdict, line, derivation, answer)

    def controls(self, lens_input: LensInput, result: Marked | None) -> list[Control]:
        def entry(name: str, count: int) -> Entry:
            def parse(text: str) -> dict[str, object]:
                _numbers(text, count)
                return {name: text.strip()}

            hint = "" if count == 1 else counted(count, "number")
            return Entry(name, name.replace("alpha", "α"), min(3 + 4 * count, 26), getattr(self, name), parse, hint)

        has_hints = self.hints < len(HINTS) and not why_not_workable(lens_input.answer)
        revealed = replace(lens_input.project.view, hides_answer=False)
        return [
            *(entry(name, count) for name, count in _counts(lens_input).items()),
            Button("hints", "A step of the worked solution", "Hint", {"hints": self.hints + 1} if has_hints else None),
            Button("reveal", "Show the answer and its working", "Reveal", revealed),
        ]

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Marked) -> None:
        words = _feedback(result, lens_input, sheet.theme)
        steps = {step.name: step for step in result.derivation.steps} if result.derivation else {}
        if not steps or self.hints <= 0:
            sheet.fill(words)
            return
        parts: list[list[Block]] = [
            [Heading(f"Hint {number}. {steps[name].title}", 2), *steps[name].blocks]
            for number, name in enumerate(HINTS[: self.hints], 1)
        ]
        (box,) = sheet.panels((2,), words)
        sheet.document(box, parts, self.lit)

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Marked
    ) -> None:
        ring_points(drawing, state, np.array(self.lit, np.int64), state.theme.lens)
        if lens_input.plane and result.line and np.abs(result.line.w).max() > 1 / LARGEST:
            draw_line(drawing, state, labels, lens_input.plane, result.line, has_handles=False)

    def lighting(self, ids: tuple[int, ...]) -> Self:
        return replace(self, lit=ids)

    def facts(self, lens_input: LensInput, result: Marked) -> dict[str, float | str]:
        return {"answer": "right"} if result.is_right else {}


def _counts(lens_input: LensInput) -> dict[str, int]:
    """The answers that can be typed, with how many numbers each has."""
    points, features = lens_input.subproblem.x.shape
    settings = lens_input.settings
    counts = {"alpha": points, "w": features if settings.kernel.is_linear else 0, "b": int(settings.intercept)}
    return {name: count for name, count in counts.items() if 0 < count <= MAX_TYPED}


def _numbers(text: str, count: int) -> np.ndarray | None:
    if not text.strip():
        return None
    numbers = np.array(parse_numbers(text, count))
    if len(numbers) != count or not (np.abs(numbers) <= LARGEST).all():
        raise InputError(f"This needs {counted(count, 'finite number')}, with spaces between.")
    return numbers


def _numbers_or_none(text: str, count: int | None) -> np.ndarray | None:
    """An answer no longer counts once the points have changed so that it does not fit."""
    try:
        return _numbers(text, count) if count else None
    except InputError:
        return None


def _feedback(marked: Marked, lens_input: LensInput, theme: Theme) -> list[str]:
    words = []
    if marked.alpha and marked.alpha.failures:
        words += verdict_words(marked.alpha, lens_input.subproblem, theme)
    elif marked.alpha:
        words += paragraphs(
            f"✓ $α$ {REMARKS[Match.EXACT if marked.alpha.is_exact else Match.ROUNDED]}", colour=theme.good
        )
    for name, match in marked.matches.items():
        sign, colour = ("✓", theme.good) if match.is_right else ("✗", theme.bad)
        words += paragraphs(f"{sign} ${name}$ {REMARKS[match]}", colour=colour)
    return words or paragraphs(
        "Nothing to check yet. The $α$ go in the order of the points' numbers.", colour=theme.muted
    )
