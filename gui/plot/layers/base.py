"""What a layer is."""

from collections.abc import Callable
from dataclasses import dataclass

from core.project import Project
from gui.plot.canvas.labels import Labels
from gui.plot.canvas.state import PlotState
from gui.plot.drawing import Drawing


@dataclass(frozen=True)
class Layer:
    """One with no title cannot be switched off. One that shows the solution fades when that is stale, or dimmed.

    `key` switches it from the keyboard. One that `comes_last` follows even a lens, so its labels take no one's room.
    Unless it `is_listed`, the panel has its switch only once the menu has turned it on.
    One that `is_fresh` is about the present settings, and does not fade with a stale solution.
    """

    name: str
    title: str
    draw: Callable[[Drawing, PlotState, Labels], None]
    applies: Callable[[Project], bool] = lambda project: True
    on_by_default: bool = True
    shows_solution: bool = True
    dims_solution: bool = False
    comes_last: bool = False
    is_fresh: bool = False
    is_listed: bool = True
    key: str = ""
    tip: str = ""

    def title_for(self, project: Project) -> str:
        return project.wording.layers.get(self.name, self.title)

    def suits(self, project: Project) -> bool:
        return self.applies(project) and self.name not in project.wording.moot_layers

    def has_switch(self, project: Project) -> bool:
        return self.suits(project) and (self.is_listed or self.name in project.view.layers)

    def is_on(self, project: Project) -> bool:
        return project.view.layers.get(self.name, self.on_by_default) or not self.title


def has_pair(project: Project) -> bool:
    return project.pair is not None


def has_places(project: Project) -> bool:
    """Whether a place on the plot has an f. On the map of classes only the points do."""
    return not project.shows_class_map
