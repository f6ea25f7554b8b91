"""Whether α is unique, and which α to show when it is not.

w is always unique. α can move along any direction that leaves w and the fixed sums alone, stays within the bounds,
and involves only points on their margin. Of all those α we take the shortest: it does not depend on the
solver's path, it treats equal points alike, and it changes steadily under a drag.
"""

import numpy as np

from solver.arrays import Floats, Ints, Mask
from solver.kernels.gram import Gram
from solver.monitor import Monitor
from solver.qp.problem import DenseMatrix, Problem
from solver.qp.solve import solve
from solver.qp.start import Start
from solver.rows import duplicate_rows, picked, row_hashes_of

# With more points than this on the margins, only these many are examined, and α stays as the solver left it.
MAX_EXAMINED = 200


def min_norm_beta(
    problem: Problem, gram: Gram, beta: Floats, tight: Ints, monitor: Monitor
) -> tuple[Floats, bool | None]:
    """The shortest optimal β, and whether it is the only one. `tight` lists the points with y·f = 1."""
    if not gram.kernel.is_psd:
        return beta, None
    if len(tight) < 2:
        return beta, True
    # With a sum for each class, points in one place cannot simply pool their β.
    if len(problem.totals) <= 1:
        order, is_first = duplicate_rows(row_hashes_of(picked(gram.x, tight)))
        distinct = np.delete(tight, order[~is_first]) if len(order) else tight
        if gram.kernel.is_strictly_definite or _are_clearly_independent(problem, gram, distinct, monitor):
            return _share_among_duplicates(problem, beta, tight[order], is_first) if len(order) else (beta, True)

    is_whole = len(tight) <= MAX_EXAMINED
    examined = tight if is_whole else tight[np.argsort(~problem.is_free(beta)[tight], kind="stable")[:MAX_EXAMINED]]
    if not is_whole and _are_clearly_independent(problem, gram, examined, monitor):
        return beta, None
    moves = _null_space(problem, gram, examined, monitor)
    values = beta[examined]
    lower = problem.lower[examined]
    upper = problem.upper[examined]
    if moves.shape[1] == 0 or not _has_room(moves, values == lower, values == upper, monitor):
        return beta, True if is_whole else None
    if not is_whole or not values.any():
        return beta, False

    size = np.abs(values).max()
    shortest = values + size * _nearest_move(
        moves, -values / size, (lower - values) / size, (upper - values) / size, monitor
    )
    for bound in (lower, upper):
        shortest = np.where(np.abs(shortest - bound) <= 1e-13 * size, bound, shortest)
    settled = beta.copy()
    settled[examined] = np.clip(shortest, lower, upper)
    return settled, False


def _share_among_duplicates(problem: Problem, beta: Floats, order: Ints, is_first: Mask) -> tuple[Floats, bool]:
    starts = np.flatnonzero(is_first)
    group = np.cumsum(is_first) - 1
    values = beta[order]
    lower = problem.lower[order]
    upper = problem.upper[order]
    # In regression, points in one place can lie on opposite edges of the tube, and pull against each other.
    totals = np.add.reduceat(values, starts)[group]
    takes_part = np.where(totals > 0, upper > 0, lower < 0)
    shares = takes_part * totals / np.maximum(np.bincount(group, takes_part), 1)[group]
    all_equal = np.maximum.reduceat(values, starts) == np.minimum.reduceat(values, starts)
    settled = beta.copy()
    settled[order] = values = np.where(all_equal[group], values, np.clip(shares, lower, upper))
    has_room = (np.bincount(group, values < upper) > 0) & (np.bincount(group, values > lower) > 0)
    return settled, not (has_room & (np.bincount(group) > 1)).any()


def _images(problem: Problem, gram: Gram, rows: Ints, monitor: Monitor) -> Floats:
    """A row for each of those points, with the same dependencies as φ(x), and 1 beside it for the sum that it is in."""
    own = gram.subset(rows)
    columns = own.features if isinstance(own.features, np.ndarray) else own.dense(monitor)
    memberships = problem.groups[rows, None] == np.arange(len(problem.totals))
    columns = np.concatenate([columns, memberships], axis=1)
    sizes = np.abs(columns).max(axis=0)
    return np.asarray(columns / (sizes + (sizes == 0)))


def _are_clearly_independent(problem: Problem, gram: Gram, rows: Ints, monitor: Monitor) -> bool:
    """Whether no singular value is below 1e-6 of the whole. That is usual, and quicker to show than a rank."""
    if len(rows) > MAX_EXAMINED:
        return False
    images = _images(problem, gram, rows, monitor)
    products = images @ images.T
    products.flat[:: len(rows) + 1] -= 1e-12 * np.vdot(images, images)
    try:
        np.linalg.cholesky(products)
    except np.linalg.LinAlgError:
        return False
    return True


def _null_space(problem: Problem, gram: Gram, rows: Ints, monitor: Monitor) -> Floats:
    """Orthonormal columns v with Σ vᵢ φ(xᵢ) = 0, and Σ v = 0 in each group whose sum is fixed."""
    images = _images(problem, gram, rows, monitor)
    directions, strengths, _ = np.linalg.svd(images, images.shape[1] < len(images))
    return directions[:, int((strengths > 1e-13 * strengths[0]).sum()) :]


def _has_room(moves: Floats, at_lower: np.ndarray, at_upper: np.ndarray, monitor: Monitor) -> bool:
    """Whether some move stays within the bounds: one that spares the bound points, or one that takes them inwards."""
    at_bound = at_lower | at_upper
    if not at_bound.any() or np.linalg.matrix_rank(moves[at_bound], tol=1e-9) < moves.shape[1]:
        return True
    inwards = at_lower.astype(float) - at_upper
    move = _nearest_move(moves, inwards, np.where(at_lower, 0, -np.inf), np.where(at_upper, 0, np.inf), monitor)
    return bool(np.abs(move).max() > 1e-7)


def _nearest_move(moves: Floats, wanted: Floats, minimum: Floats, maximum: Floats, monitor: Monitor) -> Floats:
    """The combination of `moves` nearest to `wanted` with minimum ≤ move ≤ maximum, found through its dual."""
    movable = np.abs(moves).max(axis=1) > 1e-12
    moves = moves * movable[:, None]
    floors = movable & (minimum > -1e6)
    ceilings = movable & (maximum < 1e6)
    normals = np.concatenate([moves[floors], -moves[ceilings]])
    free_move = wanted @ moves
    shortfalls = np.concatenate([minimum[floors], -maximum[ceilings]]) - normals @ free_move
    if shortfalls.max(initial=0) > 0:
        zeros = np.zeros(len(normals))
        # The upper bound only stops rounding from making the dual unbounded.
        dual = Problem(DenseMatrix(normals @ normals.T), shortfalls, zeros, zeros + 1e4, zeros.astype(np.int64), ())
        free_move = free_move + solve(dual, monitor, Start(zeros, shortfalls)).beta @ normals
    return np.asarray(moves @ free_move)
