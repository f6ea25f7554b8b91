"""A lesson: steps of text, points and goals. Practice is a lesson whose steps are exercises."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.project import Project
from core.teaching.exercises import exercises
from core.teaching.goals import Condition, parse_goal
from core.teaching.handouts import question, subtitle_of
from solver.monitor import Monitor

PRACTICE_LENGTH = 10


@dataclass(frozen=True)
class Step:
    """`text`, `task` and `success` may hold $formulas$ and [[numbers]]. The goal is met when all its conditions hold.

    `shown` names the parts of the right panel that the step talks about.
    """

    text: str
    task: str
    project: Project
    lens: str | None = None
    lens_settings: Mapping[str, object] = field(default_factory=dict)
    selection: tuple[int, ...] = ()
    goal: tuple[Condition, ...] = ()
    success: str = ""
    shown: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


def practice(type_name: str, seed: int, monitor: Monitor) -> Lesson:
    """The exercises of that sheet, with their answers hidden."""
    steps = []
    for exercise in exercises(type_name, PRACTICE_LENGTH, seed, monitor):
        project = exercise.project
        step = Step(
            text=question(exercise.working),
            task="Work it out on paper, and type your answer under the plot.",
            project=replace(project, view=replace(project.view, hides_answer=True)),
            lens="practice",
            goal=parse_goal({"answer": "right"}),
            success="That is right. Reveal shows the working, and Next another exercise.",
        )
        steps.append(step)
    return Lesson(f"Practice: {subtitle_of(type_name, seed).removesuffix('.')}", tuple(steps))
