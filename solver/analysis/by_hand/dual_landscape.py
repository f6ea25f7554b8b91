"""The dual of two or three points over its feasible set, which then has one or two dimensions."""

from typing import NamedTuple

import numpy as np

from solver.analysis.by_hand.working import Working
from solver.arrays import Floats

NODES = 61
# The picture reaches this many times the largest α.
REACH = 2.2


class Landscape(NamedTuple):
    """`ids` are the points whose α are the axes, each from 0 to `reach`. `values` is the dual on a grid over them.

    With two axes, the second runs down its rows, and `feasible` has the corners of the feasible set that are in view.
    With one, `feasible` has the interval's ends. `rest` is the id of the point whose α follows, or is held.
    """

    ids: tuple[int, ...]
    reach: float
    values: Floats
    feasible: Floats
    best: Floats
    maximum: float
    rest: int | None
    rest_is_held: bool


def landscape(working: Working) -> Landscape | None:
    """None unless there are two or three points."""
    count = len(working.ids)
    if count not in (2, 3) or working.omitted:
        return None
    alpha = working.alpha.astype(np.float64)
    upper_bounds = working.upper_bounds.astype(np.float64)
    # Σαy = 0 makes the α of a point that is alone in its class the sum of the others.
    alone = (
        max(index for index in range(count) if (working.y == working.y[index]).sum() == 1)
        if working.intercept
        else None
    )
    axes = [index for index in range(count) if index != alone][:2]
    rest = next((index for index in range(count) if index not in axes), None)
    reach = REACH * float(alpha[axes].max() or alpha.max())
    nodes = np.stack(np.meshgrid(*[np.linspace(0, reach, NODES)] * len(axes)), axis=-1)
    alphas = np.broadcast_to(alpha, (*nodes.shape[:-1], count)).copy()
    alphas[..., axes] = nodes
    if alone is not None:
        alphas[..., alone] = nodes.sum(axis=-1)
    values = alphas.sum(axis=-1) - 0.5 * ((alphas @ working.signed_gram.astype(np.float64)) * alphas).sum(axis=-1)
    total = np.inf if alone is None else float(upper_bounds[alone])
    return Landscape(
        ids=tuple(working.ids[axes].tolist()),
        reach=reach,
        values=values,
        feasible=_feasible(np.minimum(upper_bounds[axes], min(reach, total)), total),
        best=alpha[axes],
        maximum=float(working.dual),
        rest=None if rest is None else int(working.ids[rest]),
        rest_is_held=alone is None,
    )


def _feasible(limits: Floats, total: float) -> Floats:
    """The box up to those limits, less the corner where the sum passes the total."""
    if len(limits) == 1:
        return np.array([0, limits[0]])
    across, up = limits.tolist()
    return np.array([(0, 0), (across, 0), (across, min(up, total - across)), (min(across, total - up), up), (0, up)])
