"""From a table's points to a Project with sensible settings and a sensible first view."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from core.project import Project, View
from core.text.notation import listed
from formats.libsvm_reader import read_libsvm_model
from formats.native import model_file, project_file
from formats.tables import GUESSED, Imported, ReadOptions, Table, extra_indices, labelled_rows, read_table
from formats.tables.features import type_notes
from formats.tables.importing import filled_notes, lacking_columns, skipped_note, usable_rows
from solver.analysis.columns import most_telling_columns
from solver.data.dataset import Dataset
from solver.data.targets import with_target, without_target
from solver.errors import InputError
from solver.kernels.functions import Radial
from solver.monitor import Monitor
from solver.svm.model import Model
from solver.svm.recovering import with_training_recovered
from solver.svm.reopening import solution_of
from solver.svm.settings import Settings
from solver.svm.types import SvmType

NO_PENALTY = "A LIBSVM model does not record C, so it is taken from the largest α."
NO_TARGETS = (
    "A LIBSVM model does not record the targets, C or ε. "
    "So each point stands at its prediction, with ε = 0, and C is the largest α."
)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == project_file.SUFFIX


def project_for(dataset: Dataset, scaling: str = "auto", settings: Settings | None = None) -> Project:
    settings = settings or Settings()
    return Project(dataset, settings.fitted_to(dataset, scaling), first_view(dataset))


def first_view(dataset: Dataset) -> View:
    """The view that a dataset opens in.

    A margin view, or with many classes their map, shows every point exactly. The axes are for a later slice.
    """
    if not dataset.has_coordinates or len(dataset.features) <= 2 or len(dataset) == 0:
        return View()
    numeric = list(dataset.numeric_features)
    if len(numeric) < 2:
        return View(margin_view=True)
    groups = dataset.labels
    if dataset.has_targets:
        groups = (dataset.outcomes > np.median(dataset.outcomes)).astype(int)
    x = dataset.coordinates[:, numeric] if dataset.feature_types else dataset.coordinates
    first, second = most_telling_columns(x, groups)
    axes = numeric[first], numeric[second]
    return View(margin_view=True, axes=axes)


def project_notes(project: Project) -> tuple[str, ...]:
    """What becomes of the points' categories, dates and gaps, as they are now."""
    dataset = project.dataset
    if columns := project.settings.columns:
        is_skipped = project.settings.skipped(dataset)
        lacking = lacking_columns(dataset.x[:, list(columns)], project.settings.model_features(dataset), is_skipped)
        return (skipped_note(dataset.ids[is_skipped].tolist(), lacking),) if lacking else ()
    notes = type_notes(dataset.features, dataset.types) if dataset.feature_types else []
    if dataset.fills_gaps:
        notes += filled_notes(dataset.coordinates, dataset.features, dataset.types)
    return tuple(notes)


def read_points_or_table(path: Path, options: ReadOptions = GUESSED) -> Dataset | Table:
    return project_file.read_project(path).dataset if is_project(path) else read_table(path, options)


def read_test_points(
    path: Path,
    like: Dataset,
    svm_type: SvmType,
    settings: Settings | None = None,
    uses_all_columns: bool | None = None,
    options: ReadOptions = GUESSED,
) -> Imported:
    """Another file's labelled points, with the columns of `like`, and any further indices that `settings` would count.

    `uses_all_columns` says whether `like` has all of its own file's, and is None if that is not known.
    """
    source = read_points_or_table(path, options)
    test = matched_test_points(source, path, like, svm_type)
    extra = extra_indices(source, like, False if settings and settings.columns else uses_all_columns)
    if extra is None:
        return test
    if settings is None or not isinstance(settings.kernel, Radial):
        return _with_note(test, f"{extra.finding} These values are dropped, which matters only to a radial kernel.")
    is_scaled = bool(settings.pipeline.scaling.widths)
    if extra.count(is_scaled):
        test = matched_test_points(source, path, extra.added_to(like), svm_type)
    return _with_note(test, extra.note(is_scaled))


def _with_note(test: Imported, note: str) -> Imported:
    return replace(test, notes=(*test.notes, note)) if note else test


def matched_test_points(source: Dataset | Table, path: Path, like: Dataset, svm_type: SvmType) -> Imported:
    """The labelled points of what was read from `path`, with the columns of `like`."""
    try:
        if not isinstance(source, Dataset):
            return labelled_rows(source, like, type(svm_type))
        if source.has_texts != like.has_texts:
            raise InputError("One has text where the other has numbers.")
        source = with_target(source, like.target_name) if svm_type.has_targets else without_target(source)
        points = replace(source.for_features_of(like), held_out=np.zeros(len(source), np.bool_))
        return _without_unfillable(points, like.fills_gaps)
    except InputError as error:
        raise InputError(f"{path.name} does not match the training data. {error}") from None


def _without_unfillable(points: Dataset, fills_gaps: bool) -> Imported:
    if not points.fills_gaps:
        return Imported(points)
    is_skipped = ~usable_rows(points.x, fills_gaps)
    skipped = tuple(points.ids[is_skipped].tolist())
    notes = (skipped_note(skipped, lacking_columns(points.x, points.features, is_skipped)),) if skipped else ()
    return Imported(points.without(np.flatnonzero(is_skipped)), skipped, notes)


def test_file_notes(test: Imported, training: Dataset, svm_type: SvmType) -> list[str]:
    """What was guessed in reading it, and what would make its score misleading."""
    known = {training.classes[label] for label in training.trained_labels}
    unknown = [f"“{name}”" for name in test.dataset.classes if name not in known and svm_type.has_classes]
    notes = list(test.notes)
    if unknown:
        notes.append(f"The model has no class {listed(unknown)}, so those rows count as wrong.")
    return notes


def is_model(path: Path) -> bool:
    return path.suffix.lower() == model_file.SUFFIX


def read_model_project(path: Path, monitor: Monitor) -> Project:
    return _project_of(model_file.read_model(path), monitor)


def read_libsvm_project(path: Path, monitor: Monitor) -> tuple[Project, tuple[str, ...]]:
    """The project of a LIBSVM model, and the notes on it."""
    model, has_points, notes = read_libsvm_model(path)
    if not has_points:
        raise InputError(
            f"{path.name} has no points to show: its coefficients are not those of an SVM's support vectors. "
            "It may hold w in their place, or be a ν-SVC that found no margin. "
            "`svmlab predict` can use it all the same."
        )
    project = _project_of(with_training_recovered(model, monitor), monitor)
    if model.svm_type.has_targets:
        return project, (NO_TARGETS, *notes)
    return project, ((NO_PENALTY, *notes) if "c" in model.svm_type.parameters else notes)


def _project_of(model: Model, monitor: Monitor) -> Project:
    """A model's support vectors as the points, solved as the model has it."""
    solution = solution_of(model, monitor)
    return Project(solution.dataset, solution.settings, first_view(solution.dataset), stored=solution)
