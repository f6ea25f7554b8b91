"""The outputs that need no Qt. A new one is a function and a line in EXPORTS."""

from collections.abc import Callable
from dataclasses import dataclass

from formats import model_file, project_file
from formats.project import Project
from solver.errors import InputError
from solver.model import Model
from solver.solution import Solution


@dataclass(frozen=True)
class Export:
    title: str
    encode: Callable[[Project, Solution], bytes]
    needs_model: bool = False


def model_of(solution: Solution) -> Model:
    if solution.model is None:
        raise InputError(f"There is no model ({solution.status}). {solution.reason}")
    return solution.model


EXPORTS = {
    project_file.SUFFIX: Export("Project", lambda project, _: project_file.encode_project(project)),
    model_file.SUFFIX: Export("JSON model", lambda _, solution: model_file.encode_model(model_of(solution)), True),
}
