"""Compare: the same points under several settings, side by side."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from core.comparing import MAX_COMPARED, penalty_of, pinned_settings, swept, unit_of, usual_values, with_each_kernel
from core.project import Project
from core.text.captions import settings_caption, settings_phrases
from core.text.comparisons import titles_of
from core.text.notation import decimal
from core.text.numbers import parse_numbers
from gui.lenses.base import Lens, LensInput
from gui.lenses.compare.sheet import draw_comparison, tile_at
from gui.lenses.compare.tiles import Comparison, Tile, tile_of
from gui.lenses.controls import Button, Control, Entry, Modes
from gui.lenses.sheet.plot import Hit
from gui.lenses.sheet.sheet import Sheet
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.fit import Status
from solver.svm.settings import Settings, all_parameters
from solver.svm.types import SVM_TYPES


@dataclass(frozen=True)
class CompareLens(Lens[Comparison]):
    """`c`, `nu` and `gamma` are the values to sweep, or empty for those that suit the points."""

    mode: str = "penalty"
    c: tuple[float, ...] = ()
    nu: tuple[float, ...] = ()
    gamma: tuple[float, ...] = ()
    is_fine: bool = False

    name = "compare"
    title = "Compare"
    about = "The same points under other settings. Click a plot to use its settings."
    svm_types = tuple(SVM_TYPES)
    needs_one_machine = False
    follows_every_move = True
    modes: ClassVar = {"penalty": "Values of C", "gamma": "Values of γ", "kernel": "Kernels", "pins": "Pinned settings"}

    @property
    def choices(self) -> dict[str, object]:
        """A lesson's file has no infinity, so a hard margin becomes the largest C."""
        largest = all_parameters()["c"].maximum
        return super(CompareLens, replace(self, c=tuple(min(c, largest) for c in self.c))).choices

    def caption(self, settings: Settings) -> str:
        if name := self._parameter(settings):
            (first,) = swept(settings, name, [settings[name]])
            return settings_caption(first, without=[name])
        return ", ".join(settings_phrases(settings)[1:]) if self.mode == "kernel" else ""

    def for_figure(self) -> Self:
        return replace(self, is_fine=True)

    def why_not(self, lens_input: LensInput) -> str:
        solution = lens_input.solution
        if lens_input.project.is_opened_model(solution):
            return "An opened model has kept only its support vectors, so it cannot be trained anew. Open its data."
        if solution.status is Status.TOO_FEW_CLASSES:
            return solution.reason
        try:
            self._swept(lens_input.settings, getattr(self, self._parameter(lens_input.settings), ()))
        except InputError as error:
            return str(error)
        return ""

    def needs(self, lens_input: LensInput) -> object:
        return lens_input.solution, lens_input.project.view, self.c, self.nu, self.gamma

    def compute(self, lens_input: LensInput, earlier: Comparison | None, monitor: Monitor) -> Comparison:
        units = dict(earlier.units) if earlier else {}
        if name := self._parameter(lens_input.settings):
            units[name] = unit_of(name, lens_input.project, units.get(name))
        wanted = self._settings(lens_input.project, units)
        titles = earlier.titles if earlier and earlier.settings == wanted else titles_of(wanted)
        before = earlier.tiles if earlier else []
        # While only the points change, the old plots stay until all the new ones are there.
        keeps_old = earlier is not None and earlier.settings == wanted and len(before) == len(wanted)
        tiles: list[Tile] = []
        for settings in wanted:
            if not keeps_old:
                monitor.so_far = Comparison(wanted, titles, list(tiles), units)
            start = before[len(tiles)] if len(tiles) < len(before) else None
            tiles.append(tile_of(lens_input, settings, start, self.is_fine, monitor))
        return Comparison(wanted, titles, tiles, units)

    def controls(self, lens_input: LensInput, result: Comparison | None) -> list[Control]:
        project = lens_input.project
        symbol = all_parameters()[penalty_of(project.settings)].symbol
        controls: list[Control] = [Modes("mode", "What to compare", {**self.modes, "penalty": f"Values of {symbol}"})]
        if name := self._parameter(project.settings):
            controls.append(self._entry(name, project.settings, result.units if result else {}))
        if self.mode == "pins":
            pins = project.pins_with(lens_input.solution)
            unpinned = replace(project.view, pins=()) if project.pins else None
            controls += [
                Button("pin", "Keep the present settings", "Pin", replace(project.view, pins=pins) if pins else None),
                Button("unpin", "Remove all the pins", "Remove the pins", unpinned),
            ]
        return controls

    def draw(self, sheet: Sheet, lens_input: LensInput, result: Comparison) -> None:
        needs_pins = self.mode == "pins" and len(result.settings) == 1
        hint = "Pin these settings, and then change them." if needs_pins else ""
        draw_comparison(sheet, result, lens_input.solution, hint)

    def dragged(self, sheet: Sheet, start: Hit, now: Hit, result: Comparison) -> Self | Settings:
        index = tile_at(now, result)
        return self if index is None else result.settings[index]

    def nudged(self, x_step: int, y_step: int, project: Project, result: Comparison) -> Settings:
        """The settings of the next plot, or of the one before."""
        if project.settings not in result.settings:
            return result.settings[0]
        index = result.settings.index(project.settings) + x_step - y_step
        return result.settings[min(max(index, 0), len(result.settings) - 1)]

    def _parameter(self, settings: Settings) -> str:
        """The one that is swept, or ""."""
        return {"penalty": penalty_of(settings), "gamma": "gamma"}.get(self.mode, "")

    def _values(self, name: str, units: dict[str, float]) -> tuple[float, ...]:
        return getattr(self, name) or (usual_values(name, units[name]) if name in units else ())

    def _settings(self, project: Project, units: dict[str, float]) -> list[Settings]:
        if name := self._parameter(project.settings):
            return self._swept(project.settings, self._values(name, units))
        return with_each_kernel(project.settings) if self.mode == "kernel" else pinned_settings(project)

    def _swept(self, settings: Settings, values: tuple[float, ...]) -> list[Settings]:
        if len(values) > MAX_COMPARED:
            raise InputError(f"At most {MAX_COMPARED} values can be compared.")
        return swept(settings, self._parameter(settings), values)

    def _entry(self, name: str, settings: Settings, units: dict[str, float]) -> Entry:
        def parse(text: str) -> dict[str, object]:
            commas = text.count(",")
            values = parse_numbers(text, commas + 1 if commas > 1 else None)
            self._swept(settings, values)
            return {name: values}

        shown = " ".join(decimal(value, 6) for value in self._values(name, units))
        return Entry(name, f"{all_parameters()[name].symbol} =", 26, shown, parse)
