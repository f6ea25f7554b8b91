"""From a table's points to a Project with sensible settings and a sensible first view."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from formats import model_file, project_file
from formats.explanations import skipped_note
from formats.notation import listed
from formats.project import Project, View
from formats.tables import Imported, labelled_rows, read_table
from solver.analysis.columns import most_telling_columns
from solver.dataset import Dataset
from solver.errors import InputError
from solver.monitor import Monitor
from solver.reopening import solution_of
from solver.settings import Settings


def is_project(path: Path) -> bool:
    return path.suffix.lower() == project_file.SUFFIX


def project_for(dataset: Dataset, scaling: str = "auto", settings: Settings | None = None) -> Project:
    return Project(dataset, (settings or Settings()).fitted_to(dataset, scaling), _first_view(dataset))


def _first_view(dataset: Dataset) -> View:
    """A margin view shows two classes exactly; more are first shown by their vote, on the most telling slice."""
    if not dataset.has_coordinates or len(dataset.features) <= 2:
        return View()
    axes = most_telling_columns(dataset.coordinates, dataset.labels)
    return View(margin_view=len(dataset.trained_labels) <= 2, axes=axes)


def read_test_points(path: Path, like: Dataset) -> Imported:
    """Another file's labelled points, with the columns of `like`."""
    source = project_file.read_project(path).dataset if is_project(path) else read_table(path)
    try:
        if not isinstance(source, Dataset):
            return labelled_rows(source, like)
        if (source.texts is None) != (like.texts is None):
            raise InputError("One has text where the other has numbers.")
        points = replace(source.for_features(like.features, like.has_names), held_out=np.zeros(len(source), np.bool_))
        return Imported(points, ())
    except InputError as error:
        raise InputError(f"{path.name} does not match the training data. {error}") from None


def test_file_note(test: Imported, training: Dataset) -> str:
    """What would make its score misleading; empty if nothing."""
    known = {training.classes[label] for label in training.trained_labels}
    unknown = [f"“{name}”" for name in test.dataset.classes if name not in known]
    notes = [skipped_note(test.skipped_rows)] if test.skipped_rows else []
    notes += [f"The model has no class {listed(unknown)}, so those rows count as wrong."] if unknown else []
    return " ".join(notes)


def is_model(path: Path) -> bool:
    return path.suffix.lower() == model_file.SUFFIX


def read_model_project(path: Path, monitor: Monitor) -> Project:
    """A model's support vectors as the points, solved as the model has it."""
    solution = solution_of(model_file.read_model(path), monitor)
    return Project(solution.dataset, solution.settings, _first_view(solution.dataset), stored=solution)
