"""The arrays that a plot draws of one solution, and the request that they answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.pins import Pin
from core.plot.charts import Chart
from core.plot.framing import layout_of
from core.plot.picture import Picture
from core.project import Project
from gui.plot.items import IndexedImage
from gui.theme import Theme
from solver.arrays import Floats
from solver.svm.solution import Solution


@dataclass(frozen=True)
class Request:
    """The project has the solution's points. `size` is the view's. `spacing` is the field's, or None for a draft."""

    project: Project
    solution: Solution
    size: tuple[float, float]
    theme: Theme
    spacing: float | None = None
    epoch: int = 0


@dataclass(frozen=True)
class Frame:
    """`baselines` has the boundaries of the other linear classifiers, by their layers' names."""

    request: Request
    chart: Chart
    picture: Picture
    shading: IndexedImage | None
    pins: Mapping[Pin, Picture] = field(default_factory=dict)
    baselines: Mapping[str, list[Floats]] = field(default_factory=dict)

    @property
    def solution(self) -> Solution:
        return self.request.solution

    def is_compatible_with(self, project: Project) -> bool:
        """Whether it can be laid under those points at all, if only as a stale picture."""
        mine = self.request.project
        meanings = [
            (layout_of(p), p.svm_type.name, p.pair, p.dataset.classes, p.dataset.features, p.dataset.feature_types)
            for p in (mine, project)
        ]
        return meanings[0] == meanings[1] and mine.view.hides_answer == project.view.hides_answer
