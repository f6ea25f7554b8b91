"""From a table's points to a Project with sensible settings and a sensible first view."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from core.project import Project, View
from core.text.explanations import skipped_note
from core.text.notation import listed
from formats.native import model_file, project_file
from formats.tables import Imported, Table, extra_indices, labelled_rows, read_table
from solver.analysis.columns import most_telling_columns
from solver.data.dataset import Dataset
from solver.data.targets import with_target, without_target
from solver.errors import InputError
from solver.kernels.functions import Radial
from solver.monitor import Monitor
from solver.svm.reopening import solution_of
from solver.svm.settings import Settings
from solver.svm.types import SvmType


def is_project(path: Path) -> bool:
    return path.suffix.lower() == project_file.SUFFIX


def project_for(dataset: Dataset, scaling: str = "auto", settings: Settings | None = None) -> Project:
    settings = settings or Settings()
    return Project(dataset, settings.fitted_to(dataset, scaling), first_view(dataset, settings.svm_type))


def first_view(dataset: Dataset, svm_type: SvmType) -> View:
    """The view that a dataset opens in.

    A margin view shows two classes exactly; more are first shown by their vote, on the most telling slice.
    """
    if not dataset.has_coordinates or len(dataset.features) <= 2 or len(dataset) == 0:
        return View()
    groups = dataset.labels
    if dataset.has_targets:
        groups = (dataset.outcomes > np.median(dataset.outcomes)).astype(int)
    axes = most_telling_columns(dataset.coordinates, groups)
    return View(margin_view=len(dataset.trained_labels) <= 2 or not svm_type.has_classes, axes=axes)


def read_points_or_table(path: Path, sheet: str | None = None) -> Dataset | Table:
    return project_file.read_project(path).dataset if is_project(path) else read_table(path, sheet)


def read_test_points(
    path: Path, like: Dataset, svm_type: SvmType, settings: Settings | None = None, uses_all_columns: bool | None = None
) -> Imported:
    """Another file's labelled points, with the columns of `like`, and any further indices that `settings` would count.

    `uses_all_columns` says whether `like` has all of its own file's, and is None if that is not known.
    """
    source = read_points_or_table(path)
    test = matched_test_points(source, path, like, svm_type)
    extra = extra_indices(source, like, False if settings and settings.columns else uses_all_columns)
    if extra is None:
        return test
    if settings is None or not isinstance(settings.kernel, Radial):
        return replace(test, note=f"{extra.finding} These values are dropped, which matters only to a radial kernel.")
    is_scaled = bool(settings.scaling.widths)
    if extra.count(is_scaled):
        test = matched_test_points(source, path, extra.added_to(like), svm_type)
    return replace(test, note=extra.note(is_scaled))


def matched_test_points(source: Dataset | Table, path: Path, like: Dataset, svm_type: SvmType) -> Imported:
    """The labelled points of what was read from `path`, with the columns of `like`."""
    try:
        if not isinstance(source, Dataset):
            return labelled_rows(source, like, type(svm_type))
        if source.has_texts != like.has_texts:
            raise InputError("One has text where the other has numbers.")
        source = with_target(source, like.target_name) if svm_type.has_targets else without_target(source)
        points = replace(source.for_features(like.features, like.has_names), held_out=np.zeros(len(source), np.bool_))
        return Imported(points, ())
    except InputError as error:
        raise InputError(f"{path.name} does not match the training data. {error}") from None


def test_file_note(test: Imported, training: Dataset, svm_type: SvmType) -> str:
    """What would make its score misleading; empty if nothing."""
    known = {training.classes[label] for label in training.trained_labels}
    unknown = [f"“{name}”" for name in test.dataset.classes if name not in known and svm_type.has_classes]
    notes = [skipped_note(test.skipped_rows)] if test.skipped_rows else []
    notes += [f"The model has no class {listed(unknown)}, so those rows count as wrong."] if unknown else []
    notes += [test.note] if test.note else []
    return " ".join(notes)


def is_model(path: Path) -> bool:
    return path.suffix.lower() == model_file.SUFFIX


def read_model_project(path: Path, monitor: Monitor) -> Project:
    """A model's support vectors as the points, solved as the model has it."""
    solution = solution_of(model_file.read_model(path), monitor)
    return Project(
        solution.dataset, solution.settings, first_view(solution.dataset, solution.settings.svm_type), stored=solution
    )
