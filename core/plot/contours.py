"""Level curves of a sampled field."""

from functools import lru_cache
from typing import cast

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from core.plot.field import Grid
from solver.arrays import Floats, Mask

# How far, in pixels, a simplified curve may stray.
STRAY = 0.04
UNDERFLOW = 1e-290


def trace(values: Floats, levels: tuple[float, ...]) -> dict[float, list[Floats]]:
    """Each level's polylines, in node coordinates. They stop at NaN."""
    is_blank = np.isnan(values)
    whole = _generator(values, is_blank if is_blank.any() else cast(Mask, np.ma.nomask))
    # Where every kernel value has underflowed, the sign of f is unknown; the edge of that is no boundary.
    is_nil = np.abs(values) < UNDERFLOW
    signed = _generator(values, is_nil | is_blank) if np.count_nonzero(is_nil) > 4 * sum(values.shape) else whole
    return {level: cast(list[Floats], (whole if level else signed).lines(level)) for level in levels}


def _generator(values: Floats, mask: Mask) -> SerialContourGenerator:
    """contourpy's own front function takes longer to check its arguments than the tracing does."""
    return SerialContourGenerator(
        *_node_coordinates(values.shape),
        values,
        mask,
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


@lru_cache(2)
def _node_coordinates(shape: tuple[int, int]) -> tuple[Floats, Floats]:
    rows, columns = np.indices(shape, np.float64)
    return columns, rows


def pin(values: Floats, nodes: Floats, levels: Floats) -> None:
    """Make the curves pass through points known to be on them, where the grid is too coarse to show it.

    At large γ a margin is a loop smaller than a pixel round its support vector, or just that point.
    """
    last = np.array(values.shape[::-1]) - 1
    is_inside = ((nodes >= 0) & (nodes <= last)).all(axis=1)
    nodes = nodes[is_inside]
    levels = levels[is_inside]
    corner = np.minimum(nodes.astype(np.int64), last - 1)
    column, row = corner.T
    x_share, y_share = (nodes - corner).T
    corners = np.array([values[row + i, column + j] for i in (0, 1) for j in (0, 1)])
    top_left, top_right, bottom_left, bottom_right = corners
    top = top_left + x_share * (top_right - top_left)
    bottom = bottom_left + x_share * (bottom_right - bottom_left)
    slope = np.hypot(bottom - top, (1 - y_share) * (top_right - top_left) + y_share * (bottom_right - bottom_left))
    is_crossed = (corners.min(axis=0) < levels) & (levels < corners.max(axis=0))
    is_missed = ~is_crossed | (np.abs(top + y_share * (bottom - top) - levels) > 0.3 * slope)
    column, row = np.rint(nodes[is_missed]).astype(np.int64).T
    values[row, column] = (levels + 1e-12 * np.where(corners.mean(axis=0) > levels, -1, 1))[is_missed]


def simplified(line: Floats, grid: Grid) -> Floats:
    """The polyline with fewer vertices where the curve is straight, which makes it far quicker to paint with dashes."""
    steps = np.diff(line, axis=0) * grid.cell
    lengths = np.hypot(steps[:, 0], steps[:, 1])
    if len(line) < 16 or not lengths.all():
        return line
    turns = np.abs((np.diff(np.arctan2(steps[:, 1], steps[:, 0])) + np.pi) % (2 * np.pi) - np.pi)
    # A chord of length s strays by κs²/8, so a vertex is due whenever ∫√(κ / 8·STRAY) ds has grown by 1.
    due = np.floor(np.cumsum(np.sqrt(turns * (lengths[1:] + lengths[:-1]) / (16 * STRAY))))
    return line.compress(np.concatenate([[True], (np.diff(due, prepend=0) > 0) | (turns > 0.02), [True]]), axis=0)


def nearest_on(lines: list[Floats], points: Floats) -> Floats:
    """For each point, the nearest point on finely divided polylines."""
    from scipy.spatial import KDTree

    vertices = np.concatenate(lines)
    ends = np.cumsum([len(line) for line in lines])
    _, nearest = KDTree(vertices, balanced_tree=False, compact_nodes=False).query(points)
    line = np.searchsorted(ends, nearest, side="right")
    before = vertices[np.maximum(nearest - 1, np.concatenate([[0], ends[:-1]])[line])]
    after = vertices[np.minimum(nearest + 1, ends[line] - 1)]
    along = after - before
    share = ((points - before) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-300)
    return np.asarray(before + np.clip(share, 0, 1)[:, None] * along)
