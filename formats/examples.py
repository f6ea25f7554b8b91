"""The examples that ship in resources/examples."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from formats.about import RESOURCES
from formats.opening import project_for
from formats.project import Project, View
from formats.tables import build_dataset, choose_columns, read_table
from solver.dataset import Dataset
from solver.settings import Settings

FOLDER = RESOURCES / "examples"


@dataclass(frozen=True)
class Example:
    title: str
    load: Callable[[], Project]
    credit: str = ""
    is_first: bool = False


def example_groups() -> dict[str, list[Example]]:
    groups = json.loads((FOLDER / "examples.json").read_bytes())
    return {
        name: [
            Example(entry["title"], partial(_load, entry), entry.get("credit", ""), "first" in entry)
            for entry in entries
        ]
        for name, entries in groups.items()
    }


def first_example() -> Example:
    return next(example for group in example_groups().values() for example in group if example.is_first)


def _load(entry: dict[str, Any]) -> Project:
    settings = Settings(**entry["settings"])
    if "points" in entry:
        table = np.array(entry["points"], np.float64)
        points = Dataset.of_signs(table[:, :-1], table[:, -1])
        return Project(points, settings.in_new_units(points), View(snap=True))
    file = read_table(FOLDER / entry["file"])
    dataset = build_dataset(file, choose_columns(file, text=entry.get("text"))).dataset
    columns = tuple(entry["columns"]) if "columns" in entry else None
    project = project_for(dataset, entry["scaling"], replace(settings, columns=columns))
    return replace(project, view=replace(project.view, axes=(columns[0], columns[1]))) if columns else project
