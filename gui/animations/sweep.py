"""The solution as one parameter runs through its range."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.animation.sweep import Sweep, parameter_text
from core.project import Project
from gui.animations.base import Animation, Shot, Solve
from solver.monitor import Monitor


@dataclass(frozen=True)
class SweepAnimation(Animation):
    sweep: Sweep

    milliseconds = 120

    @property
    def title(self) -> str:
        return f"A sweep of {self.sweep.parameter.symbol}"

    @property
    def varied(self) -> Sequence[str]:
        return (self.sweep.name,)

    def why_not(self, project: Project) -> str:
        settings = project.settings
        if self.sweep.name in settings.parameters:
            return ""
        return f"{settings.svm_type.title} with the {settings.kernel_name} kernel has no {self.sweep.parameter.symbol}."

    def shots(self, project: Project, solve: Solve, count: int, monitor: Monitor) -> list[Shot]:
        name = self.sweep.name
        settings = [project.settings.with_chosen(name, value) for value in self.sweep.values(count)]
        return [Shot(replace(project, settings=each), parameter_text(each, name)) for each in settings]
