"""The last drag again: of points, of a brush or of a slider."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.animation.sweep import parameter_text
from core.plot.framing import layout_of, plane_of
from core.project import Project
from core.text.captions import place_text
from core.text.notation import counted
from gui.animations.base import Animation, Shot, Solve, spread
from gui.state.history import Content
from solver.monitor import Monitor


@dataclass(frozen=True)
class DragAnimation(Animation):
    """`states` are those that the drag passed through. They are shown in the present view, with the present notes."""

    states: Sequence[Content]

    milliseconds = 80

    @property
    def title(self) -> str:
        return "The last drag"

    @property
    def varied(self) -> Sequence[str]:
        settings = [state.settings for state in self.states]
        names = settings[-1].parameters
        return [name for name in names if len({parameter_text(each, name) for each in settings}) > 1]

    def why_not(self, project: Project) -> str:
        if not self.states:
            return "Nothing has been dragged."
        then = _at(self.states[-1], project)
        meanings = [(layout_of(each), each.dataset.classes, each.svm_type.name) for each in (then, project)]
        return "" if meanings[0] == meanings[1] else "The plot has changed since the last drag."

    def shots(self, project: Project, solve: Solve, count: int, monitor: Monitor) -> list[Shot]:
        projects = [_at(self.states[index], project) for index in spread(len(self.states), count)]
        return list(map(Shot, projects, self._settings(projects), strict=True))

    def _settings(self, projects: list[Project]) -> list[str]:
        if names := self.varied:
            return [", ".join(parameter_text(each.settings, name) for name in names) for each in projects]
        ids = projects[0].dataset.ids
        if projects[0].shows_margin_view or not all(np.array_equal(each.dataset.ids, ids) for each in projects):
            return [counted(len(each.dataset), "point") for each in projects]
        start = plane_of(projects[0]).positions
        has_moved = np.zeros(len(ids), np.bool_)
        for each in projects:
            has_moved |= (np.abs(plane_of(each).positions - start) > 0).any(axis=1)
        row = int(has_moved.argmax())
        others = f", with {has_moved.sum() - 1:,} more" if has_moved.sum() > 1 else ""
        return [f"Point {ids[row]} at {place_text(each, plane_of(each).positions[row])}{others}" for each in projects]


def _at(state: Content, project: Project) -> Project:
    return replace(project, dataset=state.dataset, settings=state.settings)
