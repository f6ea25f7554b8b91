"""What a lens is: a frozen value that holds its own choices, computes on a worker, and draws on a sheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np

from core.plot.charts import Chart, Plane
from core.plot.viewport import Viewport
from core.project import Project
from core.text.captions import settings_caption
from gui.lenses.controls import Control
from gui.lenses.sheet.plot import Hit
from gui.lenses.sheet.sheet import Sheet
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing
from gui.plot.tools.base import Gesture, Press
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.fit import Fit, Subproblem, SubproblemSolution
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.training import centred_gram_of, is_in_range

NO_SOLUTION = "This lens needs a solution, and there is none. "
HIDDEN = "This would give the answer away. Reveal it first."


@dataclass(frozen=True, eq=False)
class LensInput:
    """What a lens looks at: the solution, and the machine on show if there is one.

    `selected` is a lone selected point's id.
    """

    project: Project
    solution: Solution
    on_show: SubproblemSolution | None
    chart: Chart
    viewport: Viewport
    selected: int | None = None

    @property
    def selected_row(self) -> int | None:
        """The selected point's row in the solution's dataset."""
        rows = self.solution.dataset.rows_of(np.array([self.selected or 0]))
        return int(rows[0]) if len(rows) else None

    @property
    def solved(self) -> SubproblemSolution:
        """The subproblem on show, for a lens that looks at one machine."""
        assert self.on_show is not None
        return self.on_show

    @property
    def answer(self) -> SubproblemSolution:
        """The subproblem on show with its fit, even while that is hidden: for checking the user's own."""
        solution = self.solution.hidden_answer or self.solution
        return solution.of_classes(self.subproblem.negative, self.subproblem.positive) or self.solved

    @property
    def subproblem(self) -> Subproblem:
        return self.solved.subproblem

    @property
    def settings(self) -> Settings:
        return self.solution.settings

    @property
    def fit(self) -> Fit:
        """Its fit, for a lens whose `why_not` makes sure of one."""
        assert self.solved.fit is not None
        return self.solved.fit

    @property
    def plane(self) -> Plane | None:
        """The plot, if it shows the model's whole input space."""
        return self.chart if isinstance(self.chart, Plane) and self.chart.is_faithful else None

    @property
    def apart_from_c(self) -> object:
        """What a lens needs if its result holds for every C."""
        return self.solution.dataset, self.project.pair, self.settings.with_penalty(1)

    @property
    def why_no_fit(self) -> str:
        if self.solution.hidden_answer:
            return HIDDEN
        return "" if self.solved.fit else NO_SOLUTION + self.solved.reason

    @property
    def why_out_of_range(self) -> str:
        """Why the kernel overflows, or "": for a lens that needs the kernel's values, but no solution."""
        if self.solved.fit or is_in_range(centred_gram_of(self.subproblem, self.settings)[1].lengths):
            return ""
        return "The kernel's values are beyond 64-bit arithmetic here. Scale the features."

    def sample_note(self, sample: Subproblem) -> str:
        count = len(sample.ids)
        total = len(self.subproblem.ids)
        return f"On a sample of {count:,} of the {total:,} points." if count < total else ""


@dataclass(frozen=True)
class Lens[Result](ABC):
    """`uses_canvas` says that a figure of the lens needs the plot as well as the sheet.

    A lens with `modes` has a field `mode`, which is one of them. `svm_types` are the types of SVM that it is about.
    One that `works_long` shows what it has so far, and waits for a drag to end. One that `follows_every_move` keeps the
    canvas's pace while it is quick enough; the others keep that of the panels.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    uses_canvas: ClassVar[bool] = False
    svm_types: ClassVar[tuple[str, ...]] = ("c-svc",)
    needs_one_machine: ClassVar[bool] = True
    works_long: ClassVar[bool] = False
    follows_every_move: ClassVar[bool] = False
    gives_answer_away: ClassVar[bool] = True
    # The goals that a lesson can set with it, by their titles.
    goals: ClassVar[Mapping[str, dict[str, str]]] = {}
    # What a click between the points does, if the lens takes it from the point tool.
    click_hint: ClassVar[str] = ""
    modes: ClassVar[Mapping[str, str]] = {}

    @property
    def draws_on_canvas(self) -> bool:
        return type(self).draw_on_canvas is not Lens.draw_on_canvas

    @property
    def shown_mode(self) -> str | None:
        return getattr(self, "mode", None)

    def configured(self, values: Mapping[str, Any]) -> Self:
        """The lens with the choices that a lesson gives, each checked against the kind of its default."""
        changes: dict[str, Any] = {}
        for name, value in values.items():
            default = {each.name: each.default for each in fields(self)}.get(name)
            numbers = value if isinstance(value, list) and isinstance(default, tuple) else [value]
            if isinstance(default, str) and value in list(self.modes):
                changes[name] = value
            elif isinstance(default, int | float | tuple) and all(
                type(each) in (int, float) and abs(each) < 1e50 for each in numbers
            ):
                changes[name] = tuple(numbers) if isinstance(default, tuple) else type(default)(numbers[0])
            else:
                raise InputError(f"The lens “{self.name}” has no setting “{name}” that takes {value!r:.40}.")
        return replace(self, **changes)

    @property
    def choices(self) -> dict[str, Any]:
        """What `configured` needs to give this lens again."""
        lens = self.for_figure()
        found = {}
        for each in fields(self):
            value = getattr(lens, each.name)
            if value != each.default and (each.name == "mode" or type(value) in (int, float, tuple)):
                found[each.name] = list(value) if isinstance(value, tuple) else value
        return found

    def suits(self, project: Project) -> bool:
        """Whether it is worth offering."""
        is_a_spoiler = self.gives_answer_away and project.view.hides_answer
        return project.settings.svm_type_name in self.svm_types and not is_a_spoiler

    def after_reveal(self) -> Lens[Any]:
        """The lens to show once a hidden answer is revealed."""
        return self

    def facts(self, lens_input: LensInput, result: Result) -> dict[str, float | str]:
        """What a lesson's goal can ask of it."""
        return {}

    def caption(self, settings: Settings) -> str:
        """The settings that all of its figure has."""
        return settings_caption(settings)

    def for_figure(self) -> Self:
        """The lens without what only a mouse can use."""
        return self

    def why_not(self, lens_input: LensInput) -> str:
        """Why the lens does not apply, or ""."""
        return lens_input.why_no_fit

    def needs(self, lens_input: LensInput) -> object:
        """What the result depends on. It is computed again when this changes, or its mode does."""
        return lens_input.solution, lens_input.solved

    @abstractmethod
    def compute(self, lens_input: LensInput, earlier: Result | None, monitor: Monitor) -> Result:
        """Work out what the lens shows. It runs on a worker."""

    @abstractmethod
    def draw(self, sheet: Sheet, lens_input: LensInput, result: Result) -> None: ...

    def controls(self, lens_input: LensInput, result: Result | None) -> list[Control]:
        return []

    def dims_solution(self, result: Result) -> bool:
        """Whether the canvas should step back, for what the lens draws on it."""
        return False

    def draw_on_canvas(  # noqa: B027 (most lenses draw nothing there)
        self, drawing: Drawing, state: PlotState, labels: Labels, lens_input: LensInput, result: Result
    ) -> None:
        """Draw over the plot's own layers."""

    def grab(
        self, press: Press, lens_input: LensInput, result: Result, become: Callable[[Self], None]
    ) -> Gesture | None:
        """A gesture on the canvas, if the press is on something of the lens's."""
        return None

    def hovered(self, sheet: Sheet, hit: Hit | None, result: Result) -> Self:
        return self

    def lighting(self, ids: tuple[int, ...]) -> Self:
        """The lens while the pointer is on a term about those points, or on none."""
        return self

    def dragged(self, sheet: Sheet, start: Hit, now: Hit, result: Result) -> Self | Settings | None:
        """What a drag on the sheet gives: a changed lens, new settings, or None to pan. `self` is as at the press."""
        return None

    def nudged(self, x_step: int, y_step: int, project: Project, result: Result) -> Self | Settings:
        """A changed lens or new settings, for an arrow key."""
        return self
