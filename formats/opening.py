"""From a table's points to a Project with sensible settings and a sensible first view."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from formats import project_file
from formats.project import Project, View
from formats.tables import Imported, labelled_rows, read_table
from solver.analysis.columns import most_telling_columns
from solver.dataset import Dataset
from solver.errors import InputError
from solver.settings import Settings


def is_project(path: Path) -> bool:
    return path.suffix.lower() == project_file.SUFFIX


def project_for(dataset: Dataset, scaling: str = "auto", settings: Settings | None = None) -> Project:
    """A margin view shows two classes exactly; more are first shown by their vote, on the most telling slice."""
    view = View()
    if dataset.has_coordinates and len(dataset.features) > 2:
        axes = most_telling_columns(dataset.coordinates, dataset.labels)
        view = View(margin_view=len(dataset.trained_labels) <= 2, axes=axes)
    return Project(dataset, (settings or Settings()).fitted_to(dataset, scaling), view)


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
