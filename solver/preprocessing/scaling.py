"""Feature scaling. It is fitted once and then fixed, so that editing one point does not shift the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from solver.arrays import Rows
from solver.errors import InputError
from solver.rows import column_variances, dense

SCALINGS = {"none": "None", "standard": "Z-scores", "minmax": "Min–max, ±1"}
# "auto" standardises when the columns' deviations differ by more than this factor.
UNEVEN = 10


@dataclass(frozen=True)
class Scaling:
    """The model's units are (x − offsets) / widths. Both are empty for the method "none"."""

    method: str = "none"
    offsets: tuple[float, ...] = ()
    widths: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        sizes_agree = len(self.offsets) == len(self.widths) and bool(self.widths) == (self.method != "none")
        is_usable = np.isfinite(self.offsets + self.widths).all() and min(self.widths, default=1) > 0
        if self.method not in SCALINGS or not sizes_agree or not is_usable:
            raise InputError(f"The scaling must be one of {', '.join(SCALINGS)}, with an offset and a width a feature.")

    @classmethod
    def fitted(cls, method: str, rows: Rows) -> Self:
        """Fit a scaling to the rows. `method` is one of SCALINGS, or "auto"."""
        if method == "none" or rows.shape[0] == 0 or (method == "auto" and not isinstance(rows, np.ndarray)):
            return cls()
        x = dense(rows)
        deviations = np.sqrt(column_variances(x))
        if method == "auto":
            varying = deviations[deviations > 0]
            return cls.fitted("standard" if len(varying) and varying.max() > UNEVEN * varying.min() else "none", x)
        if method == "standard":
            offsets = np.where(deviations > 0, x.mean(axis=0), x[0])
            widths = deviations
        else:
            offsets = (x.max(axis=0) + x.min(axis=0)) / 2
            widths = np.ptp(x, axis=0) / 2
        return cls(method, tuple(offsets.tolist()), tuple(np.where(widths > 0, widths, 1.0).tolist()))

    def of_columns(self, columns: Sequence[int]) -> Self:
        if not self.widths:
            return self
        return replace(
            self, offsets=tuple(self.offsets[k] for k in columns), widths=tuple(self.widths[k] for k in columns)
        )

    def apply(self, x: Rows) -> Rows:
        return (dense(x) - np.array(self.offsets)) / np.array(self.widths) if self.widths else x

    def undo(self, scaled: Rows) -> Rows:
        return dense(scaled) * np.array(self.widths) + np.array(self.offsets) if self.widths else scaled

    def offset(self, feature: int) -> float:
        return self.offsets[feature] if self.offsets else 0.0

    def width(self, feature: int) -> float:
        return self.widths[feature] if self.widths else 1.0
