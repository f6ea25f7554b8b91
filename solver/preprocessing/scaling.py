"""Feature scaling. It is fitted once and then fixed, so that editing one point does not shift the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeGuard

import numpy as np

from solver.arrays import Floats, Mask, Rows, SparseRows
from solver.errors import InputError
from solver.rows import column_variances, dense, with_entries

SCALINGS = {"none": "None", "standard": "Z-scores", "minmax": "Min–max, ±1"}
# Z-scores of the measurements alone: categories and columns of 0 and 1 stay as they are. "auto" is this, or none.
MEASUREMENTS = "measurements"
# "auto" scales when the columns' deviations differ by more than this factor,
UNEVEN = 10
# or when the largest is outside this range, in which C = 1 gives a useful margin,
USUAL_DEVIATIONS = 0.6, 25.0
# or when a column's mean is more than this many deviations from zero.
FAR_OFFSET = 20
# An exercise has at most this many points, with coordinates up to this size and of at most two decimals.
EXERCISE_POINTS = 30
EXERCISE_SIZE = 1000


@dataclass(frozen=True)
class Scaling:
    """The model's units are (x − offsets) / widths. Both are empty for the method "none".

    `spares_binary` says that columns of 0 and 1 were left as they are, as categories always are.
    """

    method: str = "none"
    offsets: tuple[float, ...] = ()
    widths: tuple[float, ...] = ()
    spares_binary: bool = False

    def __post_init__(self) -> None:
        sizes_agree = len(self.offsets) == len(self.widths) and bool(self.widths) == (self.method != "none")
        is_usable = np.isfinite(self.offsets + self.widths).all() and min(self.widths, default=1) > 0
        if self.method not in SCALINGS or not sizes_agree or not is_usable:
            raise InputError(f"The scaling must be one of {', '.join(SCALINGS)}, with an offset and a width a feature.")

    @classmethod
    def fitted(cls, method: str, x: Rows, is_category: Sequence[bool] = ()) -> Self:
        """Fit a scaling to the rows. `method` is one of SCALINGS, MEASUREMENTS or "auto"."""
        if method == "none" or x.shape[0] == 0:
            return cls()
        if not isinstance(x, np.ndarray):
            return cls() if method == "auto" else cls._without_offsets(method, x)
        is_spared = np.array(is_category or [False] * x.shape[1])
        if is_spared.any():
            x = np.where(is_spared, 0.0, x)
        deviations = np.sqrt(column_variances(x))
        spares_binary = method in ("auto", MEASUREMENTS)
        if spares_binary:
            is_binary = ((x == 0) | (x == 1)).all(axis=0)
            if method == "auto" and not _needs_scaling(x, deviations, is_binary, bool(is_spared.any())):
                return cls()
            is_spared |= is_binary
            method = "standard"
        if method == "standard":
            offsets = np.where(deviations > 0, x.mean(axis=0), x[0])
            widths = deviations
        else:
            offsets = (x.max(axis=0) + x.min(axis=0)) / 2
            widths = np.ptp(x, axis=0) / 2
        offsets = np.where(is_spared, 0.0, offsets)
        widths = np.where(is_spared | (widths == 0), 1.0, widths)
        return cls(method, tuple(offsets.tolist()), tuple(widths.tolist()), spares_binary)

    @classmethod
    def _without_offsets(cls, method: str, rows: SparseRows) -> Self:
        """An offset would fill in every zero, and changes no distance."""
        ranges = np.ravel((rows.max(axis=0) - rows.min(axis=0)).toarray())
        widths = ranges / 2 if method == "minmax" else np.sqrt(column_variances(rows))
        widths = np.where((ranges > 0) & (widths > 0), widths, 1.0)
        return cls("minmax" if method == "minmax" else "standard", (0.0,) * len(widths), tuple(widths.tolist()))

    @property
    def recipe(self) -> str:
        """What `fitted` needs to make the same scaling of other rows."""
        return MEASUREMENTS if self.spares_binary else self.method

    def of_columns(self, columns: Sequence[int]) -> Self:
        if not self.widths:
            return self
        return replace(
            self, offsets=tuple(self.offsets[k] for k in columns), widths=tuple(self.widths[k] for k in columns)
        )

    def apply(self, x: Rows) -> Rows:
        if self._keeps_sparse(x):
            return with_entries(x, x.data / np.array(self.widths)[x.indices])
        return (dense(x) - np.array(self.offsets)) / np.array(self.widths) if self.widths else x

    def undo(self, scaled: Rows) -> Rows:
        if self._keeps_sparse(scaled):
            return with_entries(scaled, scaled.data * np.array(self.widths)[scaled.indices])
        return dense(scaled) * np.array(self.widths) + np.array(self.offsets) if self.widths else scaled

    def _keeps_sparse(self, x: Rows) -> TypeGuard[SparseRows]:
        return bool(self.widths) and not isinstance(x, np.ndarray) and not any(self.offsets)

    def offset(self, feature: int) -> float:
        return self.offsets[feature] if self.offsets else 0.0

    def width(self, feature: int) -> float:
        return self.widths[feature] if self.widths else 1.0


def _needs_scaling(x: Floats, deviations: Floats, is_binary: Mask, has_categories: bool) -> bool:
    is_measurement = (deviations > 0) & ~is_binary
    if not is_measurement.any():
        return False
    varying = deviations[deviations > 0]
    if has_categories or varying.max() > UNEVEN * varying.min():
        return True
    if _is_exercise(x):
        return False
    has_indicators = x.shape[1] > 2 and bool((is_binary & (deviations > 0)).any())
    has_usual_size = USUAL_DEVIATIONS[0] <= deviations[is_measurement].max() <= USUAL_DEVIATIONS[1]
    is_far = np.abs(x.mean(axis=0)) > FAR_OFFSET * deviations
    return has_indicators or not has_usual_size or bool(is_far[is_measurement].any())


def _is_exercise(x: Floats) -> bool:
    """Whether these are a few round points, whose answer a reader will want to compare with a book's."""
    if len(x) > EXERCISE_POINTS or np.abs(x).max() > EXERCISE_SIZE or np.ptp(x, axis=0).max() < 0.1:
        return False
    # Thirds and the like are typed as fractions.
    return bool((np.abs(300 * x - np.rint(300 * x)) < 1e-6).all())
