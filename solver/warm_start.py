"""The last solution, carried over to edited points or changed settings."""

import numpy as np

from solver.arrays import Floats
from solver.dataset import find_ids
from solver.qp.start import Start
from solver.solution import Pair, PairSolution

# When more than this share of the points is new or has moved, a cold start is quicker.
MOSTLY_NEW = 0.5


def carried_alpha(previous: PairSolution | None, pair: Pair) -> Start | None:
    """α by point id, and how likely each is to change. For inseparable points, the witness stands in for α."""
    if previous is None or previous.pair.places.shape[1] != pair.places.shape[1]:
        return None
    fit, limits = previous.fit, pair.limits
    if fit is not None:
        alpha, nearness = fit.alpha, -np.abs(fit.margins - 1)
    elif previous.witness is not None and np.isinf(limits).all():
        alpha, nearness = previous.witness, np.full(len(previous.witness), -1.0)
    else:
        return None

    places, is_kept = find_ids(previous.pair.ids, pair.ids)
    is_kept &= previous.pair.signs[places] == pair.signs
    is_unmoved = is_kept & (previous.pair.places[places] == pair.places).all(axis=1)
    if is_unmoved.mean() < 1 - MOSTLY_NEW:
        return None
    if fit is not None and np.isfinite(limits).all():
        # Points at C stay there when C changes, and scaling all alike keeps Σβ = 0.
        at_limit = alpha == fit.limits
        if at_limit.any():
            return Start(is_kept * limits * (alpha / fit.limits)[places], _doubt(nearness[places], is_unmoved))
    elif fit is not None and (alpha == fit.limits).any():
        return None
    return Start(is_kept * alpha[places], _doubt(nearness[places], is_unmoved))


def _doubt(nearness: Floats, is_unmoved: np.ndarray) -> Floats:
    return np.where(is_unmoved, nearness, 1.0)
