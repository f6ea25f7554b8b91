"""The indices that a second LIBSVM file uses and a model lacks.

They were zero in every training row, so they add to a radial kernel's distance, and to no dot product.
But they may instead be columns that were left out of training, which a stored model does not record.
"""

from dataclasses import dataclass, replace

import numpy as np

from core.text.notation import counted, listed
from formats.tables.indexed import columns_of_indices, own_indices
from formats.tables.matrix import Matrix, numbered_names, stored_like
from formats.tables.table import Table
from solver.arrays import Floats, Ints, Rows
from solver.data.dataset import Dataset
from solver.rows import complete_rows, squared_lengths

_LEFT_OUT = "These values look like columns that were left out of training, so they do not count."
_NO_RANGE = "The scaling has no range for these values, so they do not count, as in svm-scale. That can hide outliers."
_TO_COUNT = "To make them count, write {}:0 on a line of the LIBSVM training file."
_COUNTED = (
    "These values count in the kernel's distance, as in svm-predict. "
    "If their columns were left out of training on purpose, remove them from the file."
)


@dataclass(frozen=True, eq=False)
class ExtraIndices:
    """`indices` are those that the file uses, and `lengths` has each row's Euclidean length along them.

    `were_left_out` is a guess, unless `is_certain`.
    """

    indices: Ints
    lengths: Floats
    were_left_out: bool
    is_certain: bool

    def count(self, is_scaled: bool) -> bool:
        """Whether they add to a radial kernel's distance."""
        return not self.were_left_out and not is_scaled

    @property
    def finding(self) -> str:
        rows = (np.flatnonzero(self.lengths) + 1).tolist()
        names = listed([f"x{index}" for index in self.indices.tolist()], 5)
        return f"The model lacks {names}, which the file uses in {counted(len(rows), 'row')} ({listed(rows, 5)})."

    def note(self, is_scaled: bool) -> str:
        """What to tell the user of a radial kernel. It is empty where the indices count beyond doubt."""
        if self.count(is_scaled):
            return "" if self.is_certain else f"{self.finding} {_COUNTED}"
        cause = _LEFT_OUT if self.were_left_out else _NO_RANGE
        return f"{self.finding} {cause} {_TO_COUNT.format(self.indices[-1])}"

    def added_to(self, points: Dataset) -> Dataset:
        """The points, as if the points' own file had given these indices the value 0."""
        first = int(points.features[0][1:])
        low = min(first, int(self.indices[0]))
        high = max(first + len(points.features) - 1, int(self.indices[-1]))
        x = Matrix(points.x, points.features, ()).take(np.arange(low, high + 1) - first)
        if not points.has_coordinates:
            x = stored_like(x, points.x)
        return replace(points, x=x, features=numbered_names(low, high + 1 - low))


def extra_indices(source: Table | Dataset, like: Dataset, uses_all_columns: bool | None) -> ExtraIndices | None:
    """Find the file's indices that the model lacks.

    None if there are none, or if the columns of `like` were plainly chosen from more. `uses_all_columns` says whether
    the model was trained on all of its file's, and is None if that is not known.
    """
    own = own_indices(like.features, like.has_names, like.outcome_name)
    if own is None or uses_all_columns is False or not _is_whole_range(own):
        return None
    numbered = _numbered_columns(source, like, own)
    if numbered is None:
        return None
    x, indices = numbered
    is_extra = ~np.isin(indices, own)
    if not is_extra.any():
        return None
    values = x[:, np.flatnonzero(is_extra)]
    is_complete = complete_rows(x)
    _, columns = values[np.flatnonzero(is_complete)].nonzero()
    used = indices[is_extra][np.unique(columns)]
    if len(used) == 0:
        return None
    lengths = np.where(is_complete, np.sqrt(squared_lengths(values)), 0.0)
    # Sparse data is always used whole.
    if uses_all_columns or not like.has_coordinates:
        return ExtraIndices(used, lengths, were_left_out=False, is_certain=True)
    return ExtraIndices(used, lengths, _seem_left_out(used, lengths[is_complete], own), is_certain=False)


def _is_whole_range(indices: Ints) -> bool:
    return bool(indices[0] <= 1 and (np.diff(indices) == 1).all())


def _numbered_columns(source: Table | Dataset, like: Dataset, own: Ints) -> tuple[Rows, Ints] | None:
    """The file's features and their indices, if it is matched to the model by index."""
    if isinstance(source, Dataset):
        indices = own_indices(source.features, source.has_names, source.outcome_name)
        return (source.x, indices) if indices is not None and np.isin(own, indices).all() else None
    if source.matrix is None or columns_of_indices(source.matrix, own) is None:
        return None
    return source.matrix.x, source.matrix.indices


def _seem_left_out(used: Ints, lengths: Floats, own: Ints) -> bool:
    """A column that was left out adjoins the model's and fills most rows. An index that training never met is rare."""
    adjoins = own[0] - 1 in used or own[-1] + 1 in used
    return bool(adjoins and np.count_nonzero(lengths) > max(1, len(lengths) / 2))
