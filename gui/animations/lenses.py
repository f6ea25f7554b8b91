"""The lenses that play: the steps of SMO, and the lift."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from core.animation.frames import SEPARATOR, Banner
from core.animation.point_words import with_the_others
from core.project import Project
from core.text.notation import decimal
from gui.animations.base import Animation, Shot, Solve, spread
from gui.lenses.base import Lens, LensInput
from gui.lenses.lift import FRAMES, Lifted, LiftLens
from gui.lenses.result import LensResult, lens_input_of
from gui.lenses.steps import Progress, SteadySteps, StepsLens
from gui.plot.canvas.frame_maker import FrameMaker
from gui.plot.canvas.frames import Request
from gui.plot.figures.painting import lens_result_of
from gui.theme import LIGHT
from solver.analysis.smo_steps import TOLERANCE, SmoRun
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.solution import Solution
from solver.svm.types import SVM_TYPES

RISING_SHARE = 0.45
TURN_DEGREES = 60
# Of the plot behind a lens whose result is wanted, but is not yet drawn.
ANY_SIZE = 16, 16


class StepsAnimation(Animation):
    milliseconds = 350

    @property
    def title(self) -> str:
        return "The steps of SMO"

    def why_not(self, project: Project) -> str:
        return _why_no_lens(StepsLens(), project)

    def shots(self, project: Project, solve: Solve, count: int, monitor: Monitor) -> list[Shot]:
        progress: Progress = lens_result_of(SteadySteps(0), _lens_input(project, solve, monitor), None, monitor).result
        last = len(progress.run.steps) - 1
        if last == 0:
            raise InputError("SMO takes no step here, so there is nothing to play.")
        return [
            Shot(project, f"Step {step} of {last}", SteadySteps(step), progress) for step in _steps_shown(last, count)
        ]

    def banner(self, shot: Shot, solution: Solution, lens_result: LensResult | None) -> Banner:
        run, step = _run_and_step(lens_result)
        optimum = "no optimum to compare with" if run.optimum is None else f"optimum {decimal(run.optimum, 6)}"
        facts = f"dual {decimal(run.steps[step].dual, 6)}{SEPARATOR}{optimum}"
        if solution.model is None:
            return Banner(shot.setting, f"No solution: {solution.status}{SEPARATOR}{facts}", is_solved=False)
        return Banner(shot.setting, facts)

    def point_numbers(self, shot: Shot, solution: Solution, lens_result: LensResult | None) -> dict[int, str]:
        """Those of the step, and not of the optimum."""
        run, step = _run_and_step(lens_result)
        sample = run.subproblem
        slack = 1 - sample.signs * run.machine_at(step).values(sample.x, Monitor())
        slack[slack < TOLERANCE] = 0
        rows = zip(sample.ids.tolist(), np.abs(run.steps[step].beta).tolist(), slack.tolist(), strict=True)
        found = {point: f"α = {decimal(alpha)},  ξ = {decimal(xi)}\nat this step" for point, alpha, xi in rows}
        return with_the_others(found, shot.project, "It is not among the points that SMO runs on here.")


@dataclass(frozen=True)
class LiftAnimation(Animation):
    """The points rise, and then the space turns. `lens` has the mode and the angles to start from."""

    lens: LiftLens = field(default_factory=LiftLens)

    milliseconds = 80

    @property
    def title(self) -> str:
        return "The lift"

    def why_not(self, project: Project) -> str:
        return _why_no_lens(self.lens, project)

    def shots(self, project: Project, solve: Solve, count: int, monitor: Monitor) -> list[Shot]:
        lifted: Lifted = lens_result_of(self.lens, _lens_input(project, solve, monitor), None, monitor).result
        if lifted.lift is None:
            raise InputError(f"There is no lift to play. {lifted.meaning}")
        rising = max(round(RISING_SHARE * count), 2)
        poses = {
            f"Raised {raised / FRAMES:.0%}": replace(self.lens, raised=raised) for raised in spread(FRAMES + 1, rising)
        }
        for angle in np.linspace(0, TURN_DEGREES, count - len(poses) + 1)[1:].tolist():
            poses[f"Turned {angle:.1f}°"] = replace(self.lens, raised=FRAMES, turn=self.lens.turn + angle)
        return [Shot(project, setting, lens, lifted) for setting, lens in poses.items()]


def _lens_input(project: Project, solve: Solve, monitor: Monitor) -> LensInput:
    request = Request(project, solve(project, monitor), ANY_SIZE, LIGHT)
    return lens_input_of(FrameMaker().make(request, monitor))


def _why_no_lens(lens: Lens[Any], project: Project) -> str:
    if project.svm_type.name not in lens.svm_types:
        return f"It needs the task {' or '.join(SVM_TYPES[name].title for name in lens.svm_types)}."
    return "" if project.pair else "It shows one machine. Choose a pair of classes."


def _steps_shown(last: int, count: int) -> list[int]:
    """All, if there are few enough. Else the first ones, which do the most, and then ever fewer."""
    if last < count:
        return list(range(last + 1))
    skipped = (last + 1 - count) * np.linspace(0, 1, count) ** 3
    return [index + round(extra) for index, extra in enumerate(skipped.tolist())]


def _run_and_step(lens_result: LensResult | None) -> tuple[SmoRun, int]:
    assert lens_result is not None
    progress: Progress = lens_result.result
    return progress.run, progress.step
