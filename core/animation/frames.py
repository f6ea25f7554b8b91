"""A painted frame, and the words that go with it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.project import Project
from core.text.scores import percent
from solver.svm.fit import Status
from solver.svm.solution import Solution

SEPARATOR = "   ·   "
# How long an animation rests at its ends.
PAUSE_MILLISECONDS = 1200


class Banner(NamedTuple):
    """`setting` is what differs from frame to frame, and `caption` has the settings that do not.

    `facts` are the frame's main numbers, and `share` is how far it is through the animation.
    """

    setting: str
    facts: str
    is_solved: bool = True
    caption: str = ""
    share: float = 0.0


class Spot(NamedTuple):
    """A point that a reader can ask about, at that pixel of a frame."""

    point_id: int
    x: float
    y: float
    title: str
    numbers: str


class Still(NamedTuple):
    """`pixels` is (rows, columns, 4), as opaque RGBA."""

    pixels: NDArray[np.uint8]
    banner: Banner
    spots: list[Spot]


def solution_banner(setting: str, project: Project, solution: Solution) -> Banner:
    """The main numbers of the machine on show, or of the vote; or that there is no solution."""
    solved = solution.of_classes(*project.pair) if project.pair else None
    status = solved.status if solved else solution.status
    if solved and solved.fit:
        figures = project.wording.figures(solved, solved.fit, solution)
        facts = [f"{title} {value}" for title, value in figures.items()]
    elif solution.model and not project.pair:
        facts = [f"support vectors {len(solution.support_ids):,}"]
        facts.append(f"training accuracy {percent(solution.accuracy(held_out=False))}")
    else:
        return Banner(setting, f"No solution: {status}", is_solved=False)
    if status is not Status.OPTIMAL:
        facts.insert(0, str(status))
    return Banner(setting, SEPARATOR.join(facts))
