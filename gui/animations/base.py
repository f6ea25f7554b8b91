"""What an animation is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from core.animation.frames import Banner, solution_banner
from core.animation.point_words import solution_numbers
from core.project import Project
from gui.lenses.base import Lens
from gui.lenses.result import LensResult
from solver.monitor import Monitor
from solver.svm.solution import Solution

Solve = Callable[[Project, Monitor], Solution]


@dataclass(frozen=True)
class Shot:
    """One frame, before it is solved. `setting` says what sets it apart from the others.

    `earlier_result` is what its lens has found already, if anything.
    """

    project: Project
    setting: str
    lens: Lens[Any] | None = None
    earlier_result: object = None


class Animation(ABC):
    """`milliseconds` is how long a frame stays."""

    milliseconds: ClassVar[int] = 100

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def varied(self) -> Sequence[str]:
        """The names of the parameters that differ from frame to frame."""
        return ()

    @abstractmethod
    def why_not(self, project: Project) -> str:
        """Why it does not apply, or ""."""

    @abstractmethod
    def shots(self, project: Project, solve: Solve, count: int, monitor: Monitor) -> list[Shot]:
        """At most that many. It runs on a worker."""

    def banner(self, shot: Shot, solution: Solution, lens_result: LensResult | None) -> Banner:
        return solution_banner(shot.setting, shot.project, solution)

    def point_numbers(self, shot: Shot, solution: Solution, lens_result: LensResult | None) -> dict[int, str]:
        """What a page says of each point, by its id."""
        return solution_numbers(shot.project, solution)


def spread(total: int, count: int) -> list[int]:
    """At most `count` indices below `total`, evenly from the first to the last."""
    return sorted(set(map(round, np.linspace(0, total - 1, count).tolist())))
