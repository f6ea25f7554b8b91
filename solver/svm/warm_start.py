"""The last solution, carried over to edited points or changed settings."""

import numpy as np

from solver.arrays import Floats, Mask, count_of, largest, rows_where
from solver.data.dataset import find_ids
from solver.qp.start import Start
from solver.svm.fit import PairSolution, Subproblem

# When more points than this number and this share are new or have moved, a cold start is quicker.
MANY_NEW = 50
MUCH_NEW = 0.03


def carried_alpha(previous: PairSolution | None, pair: Subproblem, keeps_shares: bool = False) -> Start | None:
    """β by point id, and how likely each is to change. For inseparable points, the witness stands in for α.

    `keeps_shares` carries over α / C, whatever C was.
    """
    if previous is None or previous.pair.places.shape[1] != pair.places.shape[1]:
        return None
    fit = previous.fit
    limits = pair.limits
    if fit is not None:
        beta = fit.signed_alpha
        nearness = -np.abs(fit.excess)
    elif previous.witness is not None and np.isinf(limits).all():
        beta = previous.witness * previous.pair.signs
        nearness = np.full(len(previous.witness), -1.0)
    else:
        return None

    places, is_kept = find_ids(previous.pair.ids, pair.ids)
    is_kept &= previous.pair.signs[places] == pair.signs
    is_unmoved = is_kept & _are_equal(previous.pair.places.take(places, axis=0), pair.places)
    if previous.pair.targets is not None:
        is_unmoved &= previous.pair.targets[places] == pair.targets
    if count_of(~is_unmoved) > MANY_NEW + MUCH_NEW * len(is_unmoved):
        return None
    priority = np.where(is_unmoved, nearness[places], 1.0)
    if fit is not None and (keeps_shares or count_of(fit.alpha == fit.limits)):
        # Points at C stay there when C changes, and scaling all alike keeps Σβ = 0.
        return Start(is_kept * limits * (beta / fit.limits)[places], priority) if largest(limits) < np.inf else None
    return Start(is_kept * beta[places], priority)


def _are_equal(one: Floats, other: Floats) -> Mask:
    """Row by row. NumPy's `all` is slow along short rows."""
    are_equal = np.ones(len(one), np.bool_)
    are_equal[rows_where((one != other).ravel()) // one.shape[1]] = False
    return are_equal
