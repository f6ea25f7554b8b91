"""Tune: cross-validation over C or ν, and γ, as it runs."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from core.project import Project
from core.text.numbers import parse_number
from core.text.scores import MEASURE_TITLES
from gui.lenses import tune_sheet
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Button, Control, Entry, Modes
from gui.lenses.sheet.plot import Hit
from gui.lenses.sheet.sheet import Sheet
from gui.widgets.numbers import MAX_SEED, whole_number
from solver.analysis.grid import Plan, Search, tries_balanced, usual_measure
from solver.analysis.tuning import MAX_FOLDS, searches, why_no_tuning
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.solution import Solution


class Tuned(NamedTuple):
    """`source` is all that the search depends on. `monitor` says how far it has got."""

    source: object
    search: Search
    monitor: Monitor

    @classmethod
    def of(cls, solution: Solution, search: Search) -> Self:
        """A search that was run elsewhere, on that solution's points."""
        return cls(_source(solution, search.plan.folds, search.plan.seed, search.plan.measure), search, Monitor())


@dataclass(frozen=True)
class TuneLens(Lens[Tuned]):
    """`measure` ranks the cells, or is "" for the usual one. `cell` is the index of the one under the pointer."""

    folds: int = 5
    seed: int = 0
    measure: str = ""
    is_stopped: bool = False
    cell: tuple[int, ...] = ()

    name = "tune"
    title = "Tune"
    about = "Each cell is scored on points that it was not trained on. Click one to use its settings."
    svm_types = ("c-svc", "nu-svc", "svr")
    needs_one_machine = False
    works_long = True
    goals: ClassVar = {"The best cell is in use": {"tuned": "best"}}

    def for_figure(self) -> Self:
        return replace(self, cell=(), is_stopped=False)

    def why_not(self, lens_input: LensInput) -> str:
        return why_no_tuning(lens_input.solution.dataset, lens_input.settings, self.folds)

    def needs(self, lens_input: LensInput) -> object:
        return self._source(lens_input.solution), self.is_stopped

    def compute(self, lens_input: LensInput, earlier: Tuned | None, monitor: Monitor) -> Tuned:
        solution = lens_input.solution
        source = self._source(solution)
        search = earlier.search if earlier and earlier.source == source else Search(self._plan(solution))
        monitor.so_far = found = Tuned(source, search, monitor)
        if not (self.is_stopped or found.search.is_finished):
            for search in searches(lens_input.solution.dataset, lens_input.settings, found.search, monitor):
                monitor.so_far = found = Tuned(source, search, monitor)
        return found

    def controls(self, lens_input: LensInput, result: Tuned | None) -> list[Control]:
        def entry(field: str, minimum: int, maximum: int) -> Entry:
            def parse(text: str) -> dict[str, object]:
                return {field: whole_number(parse_number(text), f"The {field}", minimum, maximum)}

            return Entry(field, field.title(), 7, str(getattr(self, field)), parse)

        search = result.search if result else None
        best = search.settings_at(search.best, lens_input.settings) if search and search.best else None
        toggle: dict[str, object] | None = (
            {"is_stopped": not self.is_stopped} if search and not search.is_finished else None
        )
        return [
            *([_measure_chooser(lens_input.solution)] if lens_input.settings.svm_type.has_classes else []),
            entry("folds", 2, MAX_FOLDS),
            entry("seed", 0, MAX_SEED),
            Button(
                "is_stopped", "Cancel the search, or go on with it", "Go on" if self.is_stopped else "Cancel", toggle
            ),
            Button("best", "Use the settings of the best cell so far", "Use the best", best),
        ]

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Tuned) -> None:
        share_done = None if self.is_stopped else result.monitor.share
        tune_sheet.draw_search(sheet, result.search, lens_input.solution.class_sizes, self.cell, share_done)

    def facts(self, lens_input: LensInput, result: Tuned) -> dict[str, float | str]:
        search = result.search
        settings = lens_input.settings
        is_best = search.is_finished and any(search.settings_at(each, settings) == settings for each in search.leaders)
        return {"seed": self.seed, "tuned": "best" if is_best else ""}

    def hovered(self, sheet: Sheet, hit: Hit | None, result: Tuned) -> Self:
        return replace(self, cell=(tune_sheet.cell_index_at(hit) if hit else None) or ())

    def dragged(self, sheet: Sheet, start: Hit, now: Hit, result: Tuned) -> Self | Settings | None:
        if start.plot is not sheet.plots[0]:
            return None
        plan = result.search.plan
        cell_index = tune_sheet.cell_index_at(now)
        # The grid may have changed since it was drawn.
        if cell_index is None or cell_index[0] >= plan.rows or cell_index[1] >= len(plan.values):
            return self
        return result.search.settings_at(cell_index, sheet.project.settings)

    def nudged(self, x_step: int, y_step: int, project: Project, result: Tuned) -> Self | Settings:
        plan = result.search.plan
        settings = project.settings
        row = _neighbour(plan.gammas or (settings["gamma"],), settings["gamma"], y_step)
        column = _neighbour(plan.values, settings[plan.parameter], x_step)
        return result.search.settings_at((row, column), settings)

    def _measure(self, solution: Solution) -> str:
        settings = solution.settings
        return self.measure if self.measure in settings.svm_type.measures else usual_measure(solution.dataset, settings)

    def _plan(self, solution: Solution) -> Plan:
        plan = Plan.of(solution.dataset, solution.settings, self._measure(solution))
        return replace(plan, folds=self.folds, seed=abs(self.seed))

    def _source(self, solution: Solution) -> object:
        return _source(solution, self.folds, self.seed, self._measure(solution))


def _source(solution: Solution, folds: int, seed: int, measure: str) -> object:
    """It leaves out the settings that are searched, so that a click on a cell keeps the search."""
    settings = solution.settings.with_penalty(1).with_gamma(1).changed(nu=1)
    if tries_balanced(solution.dataset, settings, measure):
        settings = replace(settings, balanced=False)
    return solution.dataset, settings, folds, seed, measure


def _measure_chooser(solution: Solution) -> Modes:
    titles = {name: f"By {MEASURE_TITLES[name]}" for name in solution.settings.svm_type.measures}
    return Modes("measure", "The score that ranks the cells", {"": "By the usual score", **titles})


def _neighbour(stops: tuple[float, ...], value: float, step: int) -> int:
    return min(max(bisect_left(stops, value) + step, 0), len(stops) - 1)
