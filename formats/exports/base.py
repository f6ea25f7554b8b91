"""What an export is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from core.project import Project
from formats.atomic import digest_of, digest_on_disk, write_together
from solver.errors import InputError
from solver.svm.model import Model
from solver.svm.solution import Solution


@dataclass(frozen=True)
class Output:
    """An export before it is written. `note` is what the user must be told about it.

    `companions` are further files that go beside the named one, such as a model's scaling.
    """

    path: Path
    content: bytes
    note: str = ""
    companions: Mapping[Path, bytes] = field(default_factory=dict)

    def clashes(self) -> list[Path]:
        """The files that writing would change, although the user did not name them."""
        digests = {path: digest_of(content) for path, content in self.companions.items()}
        return [path for path, digest in digests.items() if digest_on_disk(path) not in (None, digest)]

    def write(self) -> None:
        """Write the file and its companions. It replaces the clashes too, so ask about those first."""
        write_together({**self.companions, self.path: self.content})


Encoder = Callable[[Path, Project, Solution], Output]


@dataclass(frozen=True)
class Export:
    """`encode` writes nothing. It refuses with an InputError."""

    title: str
    encode: Encoder
    needs_model: bool = False


def one_file(encode: Callable[[Project, Solution], bytes]) -> Encoder:
    return lambda path, project, solution: Output(path, encode(project, solution))


def model_of(solution: Solution) -> Model:
    if solution.model is None:
        raise InputError(f"There is no model ({solution.status}). {solution.reason}")
    return solution.model
