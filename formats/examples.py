"""The examples that ship in resources/examples."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from core.about import RESOURCES
from core.project import Project, View
from formats.opening import project_for
from formats.tables import build_dataset, choose_columns, read_table
from solver.arrays import Floats
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.svm.settings import Settings
from solver.svm.types import SvmType

FOLDER = RESOURCES / "examples"
# So few points are an exercise, whose coordinates should stay round.
MAX_SNAPPED = 20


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


def listed_points(table: Floats, svm_type: SvmType, features: tuple[str, ...] = ()) -> Dataset:
    """A dataset from a table of numbers.

    Each row has the features, and then what the SVM type learns from, if anything: the label ±1, or the target.
    """
    x = table[:, :-1] if svm_type.needs_label else table
    is_labelled = np.isin(table[:, -1:], (-1, 1)).all()
    if x.shape[1] == 0 or len(features) not in (0, x.shape[1]) or (svm_type.has_classes and not is_labelled):
        last = ", and then the target" if svm_type.has_targets else ""
        if svm_type.has_classes:
            last = ", and then the label 1 or -1"
        raise InputError(f'each of "points" needs a number for each feature{last}.')
    points = Dataset.of_signs(x, table[:, -1] if svm_type.has_classes else np.ones(len(x)), features)
    return (
        replace(points, targets=table[:, -1].copy(), target_name="y", label_name="") if svm_type.has_targets else points
    )


def _load(entry: dict[str, Any]) -> Project:
    settings = Settings.of(**entry["settings"])
    if "points" in entry:
        points = listed_points(np.array(entry["points"], np.float64), settings.svm_type)
        return Project(points, settings.in_new_units(points), View(snap=len(points) <= MAX_SNAPPED))
    file = read_table(FOLDER / entry["file"])
    dataset = build_dataset(
        file,
        choose_columns(file, entry.get("label"), entry.get("features"), entry.get("text"), type(settings.svm_type)),
    ).dataset
    columns = tuple(entry["columns"]) if "columns" in entry else None
    project = project_for(dataset, entry["scaling"], replace(settings, columns=columns))
    return replace(project, view=replace(project.view, axes=(columns[0], columns[1]))) if columns else project
