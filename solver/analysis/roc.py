"""The ROC curve: the shares of the two classes that lie above each threshold on f."""

from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Mask

MAX_CORNERS = 400


@dataclass(frozen=True, eq=False)
class Roc:
    """Points are (false positive rate, true positive rate). `corners` may be thinned; `area` is of all of them."""

    corners: Floats
    area: float
    at_zero: tuple[float, float]


def roc_of(values: Floats, is_positive: Mask) -> Roc:
    """The ROC curve of f. It needs both classes. Equal values make one slanted step, so that a tie counts a half."""
    order = np.argsort(-values)
    ends = np.append(np.flatnonzero(np.diff(values[order])), len(order) - 1)
    hits = np.cumsum(is_positive[order])[ends]
    counts = np.column_stack([np.append(0, ends + 1 - hits), np.append(0, hits)])
    corners = counts / counts[-1]
    kept = np.unique(np.linspace(0, len(corners) - 1, MAX_CORNERS).astype(np.int64))
    at_zero = float((values[~is_positive] > 0).mean()), float((values[is_positive] > 0).mean())
    return Roc(corners[kept], float(np.trapezoid(corners[:, 1], corners[:, 0])), at_zero)
