"""Tune: cross-validation over C × γ, as it runs."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from core.project import Project
from core.text.numbers import parse_number
from gui.lenses import tune_sheet
from gui.lenses.base import Lens, LensInput
from gui.lenses.controls import Button, Control, Entry
from gui.lenses.sheet.plot import Hit
from gui.lenses.sheet.sheet import Sheet
from gui.widgets.numbers import MAX_SEED, whole_number
from solver.analysis.tuning import MAX_FOLDS, Plan, Search, empty_search, searches, why_no_tuning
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
        return cls(_source(solution, search.plan.folds, search.plan.seed), search, Monitor())


@dataclass(frozen=True)
class TuneLens(Lens[Tuned]):
    """`cell` is the index of the cell under the pointer, or empty."""

    folds: int = 5
    seed: int = 0
    is_stopped: bool = False
    cell: tuple[int, ...] = ()

    name = "tune"
    title = "Tune"
    about = "Each cell is scored on points that it was not trained on. Click one to use its settings."
    svm_types = ("c-svc", "svr")
    needs_one_machine = False
    works_long = True

    def plan(self, project: Project) -> Plan:
        return Plan(folds=self.folds, seed=abs(self.seed)).in_units_of(project.dataset).suited_to(project.settings)

    def for_figure(self) -> Self:
        return replace(self, cell=(), is_stopped=False)

    def why_not(self, lens_input: LensInput) -> str:
        return why_no_tuning(lens_input.solution.dataset, lens_input.settings, self.folds)

    def needs(self, lens_input: LensInput) -> object:
        return _source(lens_input.solution, self.folds, self.seed), self.is_stopped

    def compute(self, lens_input: LensInput, earlier: Tuned | None, monitor: Monitor) -> Tuned:
        source = _source(lens_input.solution, self.folds, self.seed)
        is_same = earlier and earlier.source == source
        search = (
            earlier.search if earlier and is_same else empty_search(lens_input.settings, self.plan(lens_input.project))
        )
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
        best = search.plan.settings_at(search.best, lens_input.settings) if search and search.best else None
        toggle: dict[str, object] | None = (
            {"is_stopped": not self.is_stopped} if search and not search.is_finished else None
        )
        return [
            entry("folds", 2, MAX_FOLDS),
            entry("seed", 0, MAX_SEED),
            Button(
                "is_stopped", "Cancel the search, or go on with it", "Go on" if self.is_stopped else "Cancel", toggle
            ),
            Button("best", "Use the settings of the best cell so far", "Use the best", best),
        ]

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Tuned) -> None:
        tune_sheet.draw_search(sheet, result.search, self.cell, None if self.is_stopped else result.monitor.share)

    def hovered(self, sheet: Sheet, hit: Hit | None, result: Tuned) -> Self:
        return replace(self, cell=(tune_sheet.cell_index_at(hit) if hit else None) or ())

    def dragged(self, sheet: Sheet, start: Hit, now: Hit) -> Self | Settings | None:
        if start.plot is not sheet.plots[0]:
            return None
        cell_index = tune_sheet.cell_index_at(now)
        return self.plan(sheet.project).settings_at(cell_index, sheet.project.settings) if cell_index else self

    def nudged(self, x_step: int, y_step: int, project: Project) -> Self | Settings:
        plan = self.plan(project)
        settings = project.settings
        row = _neighbour(plan.gammas or (settings["gamma"],), settings["gamma"], y_step)
        return plan.settings_at((row, _neighbour(plan.cs, settings["c"], x_step)), settings)


def _source(solution: Solution, folds: int, seed: int) -> object:
    return solution.dataset, solution.settings.with_penalty(1).with_gamma(1), folds, seed


def _neighbour(stops: tuple[float, ...], value: float, step: int) -> int:
    return min(max(bisect_left(stops, value) + step, 0), len(stops) - 1)
