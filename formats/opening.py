"""Any file that the program opens, as a Project."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from formats import model_file, project_file
from formats.project import Project
from formats.tables import build_dataset, choose_columns, read_table
from solver.errors import InputError
from solver.settings import Settings


@dataclass(frozen=True)
class Opened:
    project: Project
    skipped_rows: tuple[int, ...] = ()


def is_project(path: Path) -> bool:
    return path.suffix.lower() == project_file.SUFFIX


def open_file(path: Path, label: str | None = None, features: Sequence[str] | None = None) -> Opened:
    """A project as it was saved, or a table with the default settings for its data."""
    if path.suffix.lower() == model_file.SUFFIX:
        raise InputError(f"{path.name} is not a table or a project. A JSON model is used with `svmlab predict`.")
    if is_project(path):
        if label or features:
            raise InputError("A project's columns are already chosen; the label and features apply to data files.")
        return Opened(project_file.read_project(path))
    table = read_table(path)
    imported = build_dataset(table, choose_columns(table, label, features))
    return Opened(Project(imported.dataset, Settings().fitted_to(imported.dataset.x)), imported.skipped_rows)
