"""What an export is."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from formats.atomic import write_atomically
from formats.project import Project
from solver.errors import InputError
from solver.model import Model
from solver.solution import Solution


@dataclass(frozen=True)
class Export:
    """`write` returns what the user must be told about the file, or "". It refuses with an InputError."""

    title: str
    write: Callable[[Path, Project, Solution], str]
    needs_model: bool = False


def one_file(encode: Callable[[Project, Solution], bytes]) -> Callable[[Path, Project, Solution], str]:
    def write(path: Path, project: Project, solution: Solution) -> str:
        write_atomically(path, encode(project, solution))
        return ""

    return write


def model_of(solution: Solution) -> Model:
    if solution.model is None:
        raise InputError(f"There is no model ({solution.status}). {solution.reason}")
    return solution.model
