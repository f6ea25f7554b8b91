"""The geometry of lines, in pixels."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from solver.arrays import Floats

# Qt paints wrongly, or very slowly, far outside the device.
FAR = 30_000.0
ARROWHEAD = 8.0
_GAP = np.full((1, 2), np.nan)


def joined(lines: Iterable[Floats]) -> Floats:
    """The lines as one array, with a row of NaN between the lines."""
    parts = [part for line in lines for part in (_GAP, line)]
    return np.concatenate(parts[1:]) if parts else np.empty((0, 2))


def is_near(pixels: Floats) -> bool:
    """Whether Qt can paint them as they are. A gap does not count."""
    return not (np.abs(pixels) > FAR).any()


def as_segments(line: Floats) -> Floats:
    """A polyline's segments as (m, 2, 2), without those that end in a gap."""
    segments = np.stack([line[:-1], line[1:]], axis=1)
    return np.asarray(segments[np.isfinite(segments).all(axis=(1, 2))])


def clipped(segments: Floats) -> Floats:
    """The parts of (m, 2, 2) segments that are near."""
    if is_near(segments):
        return segments
    start = segments[:, 0]
    along = segments[:, 1] - start
    steps = np.where(along == 0, 1e-100, along)
    crossings = np.stack([(-FAR / 2 - start) / steps, (FAR / 2 - start) / steps])
    enters = crossings.min(axis=0).max(axis=1).clip(0)
    leaves = crossings.max(axis=0).min(axis=1).clip(None, 1)
    is_seen = enters < leaves
    shares = np.column_stack([enters, leaves])[is_seen]
    return np.asarray(start[is_seen, None] + shares[:, :, None] * along[is_seen, None])


def arrow_parts(arrows: Floats) -> tuple[Floats, Floats]:
    """The (m, 2, 2) shafts and (m, 3, 2) heads of arrows that run from their first point to their second."""
    lengths = np.hypot(*(arrows[:, 1] - arrows[:, 0]).T)
    is_drawn = (lengths > 0) & (lengths < FAR)
    start = arrows[is_drawn, 0]
    tip = arrows[is_drawn, 1]
    back = (start - tip) * np.minimum(ARROWHEAD / lengths[is_drawn, None], 0.9)
    aside = 0.4 * back[:, ::-1] * (1, -1)
    shafts = np.stack([start, tip + 0.8 * back], axis=1)
    heads = np.stack([tip, tip + back + aside, tip + back - aside], axis=1)
    return shafts, heads


def resampled(line: Floats, spacing: float) -> Floats:
    """Evenly spaced points along a polyline. A gap has no length."""
    line = np.clip(line, -FAR, FAR)
    covered = np.concatenate([[0], np.nancumsum(np.hypot(*np.diff(line, axis=0).T))])
    if (is_gap := np.isnan(line[:, 0] + line[:, 1])).any():
        line = line[~is_gap]
        covered = covered[~is_gap]
    if len(line) == 0:
        return line
    wanted = np.arange(0, covered[-1] + spacing / 2, spacing)
    return np.column_stack([np.interp(wanted, covered, line[:, axis]) for axis in (0, 1)])


def intersection(one: Floats, other: Floats) -> Floats:
    """The overlap of two convex polygons."""
    first, second = (QPolygonF([QPointF(*corner) for corner in each.tolist()]) for each in (one, other))
    return np.array([corner.toTuple() for corner in first.intersected(second).toList()]).reshape(-1, 2)


def rectangle(left: float, right: float, bottom: float, top: float) -> Floats:
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], np.float64)
