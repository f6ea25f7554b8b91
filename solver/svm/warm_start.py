"""Warm starts: the last solution's α, carried over by point id to edited points or changed settings."""

import numpy as np

from solver.arrays import Floats, Mask, count_of, largest, rows_where
from solver.data.dataset import find_ids
from solver.qp.start import Start
from solver.svm.fit import Subproblem, SubproblemSolution

# When more points than this number and this share are new or have moved, a cold start is quicker.
MANY_NEW = 50
MUCH_NEW = 0.03


def warm_start_from(
    previous: SubproblemSolution | None, subproblem: Subproblem, keeps_shares: bool = False
) -> Start | None:
    """A start from the previous solution: β by point id, and how likely each is to change.

    For inseparable points, the witness stands in for α. `keeps_shares` carries over α / C, whatever C was.
    """
    if previous is None or previous.subproblem.row_hashes.shape[1] != subproblem.row_hashes.shape[1]:
        return None
    fit = previous.fit
    upper_bounds = subproblem.upper_bounds
    if fit is not None:
        beta = fit.signed_alpha
        nearness = -np.abs(fit.surplus)
    elif previous.witness is not None and np.isinf(upper_bounds).all():
        beta = previous.witness * previous.subproblem.signs
        nearness = np.full(len(previous.witness), -1.0)
    else:
        return None

    indices, is_kept = find_ids(previous.subproblem.ids, subproblem.ids)
    is_kept &= previous.subproblem.signs[indices] == subproblem.signs
    is_unmoved = is_kept & _are_equal(previous.subproblem.row_hashes.take(indices, axis=0), subproblem.row_hashes)
    if previous.subproblem.targets is not None:
        is_unmoved &= previous.subproblem.targets[indices] == subproblem.targets
    if count_of(~is_unmoved) > MANY_NEW + MUCH_NEW * len(is_unmoved):
        return None
    priority = np.where(is_unmoved, nearness[indices], 1.0)
    if fit is not None and (keeps_shares or count_of(fit.alpha == fit.upper_bounds)):
        # Points at C stay there when C changes, and scaling all alike keeps Σβ = 0.
        return (
            Start(is_kept * upper_bounds * (beta / fit.upper_bounds)[indices], priority)
            if largest(upper_bounds) < np.inf
            else None
        )
    return Start(is_kept * beta[indices], priority)


def _are_equal(one: Floats, other: Floats) -> Mask:
    """Row by row. NumPy's `all` is slow along short rows."""
    are_equal = np.ones(len(one), np.bool_)
    are_equal[rows_where((one != other).ravel()) // one.shape[1]] = False
    return are_equal
