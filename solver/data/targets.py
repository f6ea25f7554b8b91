"""Turning a column, or classes that are numbers, into the target of a regression, and back."""

from dataclasses import replace
from itertools import compress

import numpy as np

from solver.data.dataset import Dataset, are_numbers
from solver.errors import InputError

IMPORT_AGAIN = "Import the table again, and choose the task there."


def target_choices(dataset: Dataset) -> tuple[str, ...]:
    """What could be the target: any column that leaves another, and the classes if they are numbers."""
    columns = dataset.features if _is_made_of_classes(dataset) else dataset.column_names
    columns = columns if dataset.has_coordinates and len(columns) > 1 else ()
    unfit = _unfit_for_a_target(dataset)
    columns = tuple(name for name in columns if name not in unfit)
    label = dataset.label_name if are_numbers(dataset.classes) and len(dataset.trained_labels) > 1 else ""
    return tuple(filter(None, dict.fromkeys([*columns, dataset.target_name, label])))


def with_target(dataset: Dataset, name: str | None = None) -> Dataset:
    """The dataset with that column, or its classes, as the target.

    By default points in the plane stay where they are. Else graded classes are the target, or the last column.
    """
    choices = target_choices(dataset)
    if not choices:
        raise InputError(f"Regression needs a column of numbers to predict, and another to learn from. {IMPORT_AGAIN}")
    if name is None:
        numbers = [name for name in choices if name in dataset.features]
        is_graded = len(dataset.features) != 2 and len(dataset.trained_labels) > 2
        name = dataset.target_name or (choices[-1] if is_graded or not numbers else numbers[-1])
    if name == dataset.target_name:
        return dataset
    plain = without_target(dataset)
    if name not in choices:
        raise InputError(f"“{name}” cannot be the target of a regression. These can: {', '.join(choices[:20])}.")
    if name not in plain.features:
        return replace(plain, targets=np.array(plain.classes, np.float64)[plain.labels], target_name=name)
    index = plain.features.index(name)
    rest = plain.with_columns([other for other in range(len(plain.features)) if other != index])
    return replace(rest, targets=plain.coordinates[:, index].copy(), target_name=name)


def without_target(dataset: Dataset) -> Dataset:
    """The dataset with no target. The target becomes the last feature, unless it was made from the classes."""
    if not dataset.has_targets:
        return dataset
    plain = replace(dataset, targets=None, target_name="")
    if _is_made_of_classes(dataset):
        return plain
    if not dataset.has_coordinates:
        raise InputError(f"The target “{dataset.target_name}” cannot become a feature here. {IMPORT_AGAIN}")
    return replace(plain, x=np.column_stack([dataset.coordinates, dataset.outcomes]), features=dataset.column_names)


def _unfit_for_a_target(dataset: Dataset) -> set[str]:
    """The features that are categories or dates, or have gaps."""
    unfit = {name for name, each in dataset.feature_types.items() if each.is_category or each.is_date}
    if dataset.fills_gaps:
        unfit.update(compress(dataset.features, np.ravel(np.isnan(dataset.coordinates).any(axis=0))))
    return unfit


def _is_made_of_classes(dataset: Dataset) -> bool:
    return dataset.target_name == dataset.label_name and dataset.target_name not in dataset.features


def target_size(dataset: Dataset) -> float:
    """The power of 4 nearest to the training targets' deviation; 1 without targets. C and ε are in their units."""
    targets = dataset.outcomes[~dataset.held_out] if dataset.has_targets else np.empty(0)
    deviation = float((targets - targets[0]).std()) if len(targets) else 0.0
    return float(4.0 ** np.clip(np.rint(np.log2(deviation) / 2), -60, 60)) if deviation else 1.0
