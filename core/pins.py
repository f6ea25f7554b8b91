"""A pin keeps a model as it was, to be drawn as a ghost and compared with."""

from dataclasses import dataclass

from solver.data.dataset import Dataset
from solver.svm.settings import Settings
from solver.svm.solution import Solution

# With the present settings they fill a comparison.
MAX_PINS = 5


def meaning_of(dataset: Dataset, settings: Settings) -> object:
    """A key that is equal for two problems if the settings of one can be used on the points of the other."""
    return settings.svm_type.task, dataset.column_names, dataset.feature_types, dataset.fills_gaps


@dataclass(frozen=True, eq=False)
class Pin:
    """`pair` is the machine that was on show. After saving and opening, `solution` has only the support vectors."""

    settings: Settings
    solution: Solution
    pair: tuple[int, int] | None
    meaning: object
