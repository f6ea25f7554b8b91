"""Worked solution: the derivation, a step at a time."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from core.project import Project
from core.teaching.handouts import conventions
from core.teaching.worked import STEP_NAMES, Step, why_not_workable, worked_steps
from core.text.document import Block, Heading
from core.text.formulas import prepare_formulas
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Control, Player
from gui.lenses.on_canvas import ring_points
from gui.lenses.sheet.sheet import Sheet
from gui.lenses.worked.dual_plot import draw_dual
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from solver.analysis.by_hand.dual_landscape import Landscape, landscape
from solver.analysis.by_hand.working import Working
from solver.monitor import Monitor

PERIOD = 4000
WITH_THE_DUAL = "dual", "support", "system", "alpha"


class Derivation(NamedTuple):
    working: Working
    steps: list[Step]
    dual: Landscape | None


def derive(lens_input: LensInput, monitor: Monitor) -> Derivation:
    """Of a machine that `why_not_workable` accepts. Its formulas are set here, on the worker."""
    answer = lens_input.answer
    assert answer.fit is not None
    working = Working.of(answer.subproblem, answer.fit, lens_input.settings.intercept)
    steps = worked_steps(working)
    steps[0] = steps[0]._replace(blocks=[*conventions(lens_input.project), *steps[0].blocks])
    for step in steps:
        prepare_formulas(step.blocks, monitor)
    return Derivation(working, steps, landscape(working))


@dataclass(frozen=True)
class WorkedLens(Lens[Derivation]):
    """`step` counts from 0. `lit` has the ids of the points whose term is under the pointer."""

    step: int = 0
    lit: tuple[int, ...] = ()

    name = "worked"
    title = "Worked solution"
    about = "The derivation with your own numbers, a step at a time. Point at a term to light its point."
    uses_canvas = True
    works_long = True
    gives_answer_away = False

    @property
    def _index(self) -> int:
        return min(max(self.step, 0), len(STEP_NAMES) - 1)

    def for_figure(self) -> Self:
        return replace(self, lit=())

    def why_not(self, lens_input: LensInput) -> str:
        return why_not_workable(lens_input.answer)

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.answer, lens_input.project.mark_titles

    def compute(self, lens_input: LensInput, earlier: Derivation | None, monitor: Monitor) -> Derivation:
        return derive(lens_input, monitor)

    def controls(self, lens_input: LensInput, result: Derivation | None) -> list[Control]:
        return [Player("step", "Play", PERIOD, len(STEP_NAMES) - 1)]

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Derivation) -> None:
        revealed = result.steps[: self._index + 1]
        parts: list[list[Block]] = [
            [Heading(f"{number}. {step.title}", 2), *step.blocks] for number, step in enumerate(revealed, 1)
        ]
        dual = result.dual if revealed[-1].name in WITH_THE_DUAL else None
        boxes = sheet.panels((1.7, 1) if dual else (1,))
        sheet.document(boxes[0], parts, self.lit)
        if dual:
            draw_dual(sheet, boxes[1], dual)

    def draw_on_canvas(
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Derivation
    ) -> None:
        ring_points(drawing, state, np.array(self.lit, np.int64), state.theme.lens)

    def lighting(self, ids: tuple[int, ...]) -> Self:
        return replace(self, lit=ids)

    def nudged(self, x_step: int, y_step: int, project: Project, result: Derivation) -> Self:
        return replace(self, step=replace(self, step=self._index + x_step - y_step)._index)

    def facts(self, lens_input: LensInput, result: Derivation) -> dict[str, float | str]:
        return {"step": self._index}
