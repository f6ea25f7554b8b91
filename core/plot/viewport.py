"""The part of the plot that is in view, and its size in pixels."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from solver.arrays import Floats

# Relative to its coordinates; any narrower, and neighbouring pixels would be the same float.
MIN_RELATIVE_SPAN = 1e-11
MAX_SPAN = 1e102


class Bounds(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def is_usable(self) -> bool:
        return all(
            max(MIN_RELATIVE_SPAN * max(abs(low), abs(high)), 1 / MAX_SPAN) <= high - low <= MAX_SPAN
            for low, high in ((self.left, self.right), (self.bottom, self.top))
        )


def bounds_around(points: Floats, units: tuple[float, float] = (1.0, 1.0)) -> Bounds:
    """The (n, 2) points with some room round them. `units` are the lengths on each axis that count as alike."""
    if len(points) == 0:
        return Bounds(-5.0, 5.0, -5.0, 5.0)
    low = points.min(axis=0)
    high = points.max(axis=0)
    spans = (high - low) / units
    room = (
        np.array(units)
        * (0.06 if len(points) > 30 else 0.15 if len(points) > 8 else 0.4)
        * np.where(spans > 0, spans, spans.max() or 8.0)
    )
    room = np.maximum(room, 10 * MIN_RELATIVE_SPAN * np.abs(high) + 10 / MAX_SPAN)
    left, bottom = (low - room).tolist()
    right, top = (high + room).tolist()
    return Bounds(left, right, bottom, top)


@dataclass(frozen=True)
class Viewport:
    """Pixels count from the top left corner of the plot."""

    bounds: Bounds
    width: float
    height: float

    @classmethod
    def showing(cls, bounds: Bounds, width: float, height: float, units: tuple[float, float] | None) -> Self:
        """A viewport of at least the bounds; widened so that the two `units`, if given, are equally long on screen."""
        if units:
            left, right, bottom, top = bounds
            x_scale = (right - left) / units[0] / width
            y_scale = (top - bottom) / units[1] / height
            more_x = (max(x_scale, y_scale) - x_scale) * width * units[0] / 2
            more_y = (max(x_scale, y_scale) - y_scale) * height * units[1] / 2
            bounds = Bounds(left - more_x, right + more_x, bottom - more_y, top + more_y)
        return cls(bounds, width, height)

    @cached_property
    def pixel(self) -> Floats:
        """A pixel's size along each axis; negative upwards, because pixels count downwards."""
        left, right, bottom, top = self.bounds
        return np.array([(right - left) / self.width, (bottom - top) / self.height])

    @cached_property
    def _corner(self) -> Floats:
        return np.array([self.bounds.left, self.bounds.top])

    def to_pixels(self, points: Floats) -> Floats:
        return (points - self._corner) / self.pixel

    def from_pixels(self, pixels: Floats) -> Floats:
        return pixels * self.pixel + self._corner

    def contains(self, pixels: Floats, room: float = 0.0) -> np.ndarray:
        x = pixels[..., 0]
        y = pixels[..., 1]
        return (x >= -room) & (x <= self.width + room) & (y >= -room) & (y <= self.height + room)

    def fine_step(self, axis: int) -> float:
        """The power of ten just below a pixel: further digits of a click mean nothing."""
        return float(10.0 ** math.floor(math.log10(abs(self.pixel[axis]))))

    def rounded(self, points: Floats, snap_steps: tuple[float, float] | None) -> Floats:
        """Round points to the snap grid, or to the digits that a pixel resolves, as one would type them."""
        columns: list[Floats] = []
        for axis in (0, 1):
            step = snap_steps[axis] if snap_steps else self.fine_step(axis)
            columns.append(np.round(np.round(points[..., axis] / step) * step, 1 - math.floor(math.log10(step))))
        return np.stack(columns, axis=-1) + 0.0


def snap_step(tick_step: float) -> float:
    """A quarter of it, or a fifth of one that begins with 5."""
    return tick_step / (5 if f"{tick_step:.0e}".startswith("5") else 4)


def round_step(minimum: float) -> float:
    """The first of 1, 2 and 5 times a power of ten that is no less."""
    power = 10.0 ** math.floor(math.log10(minimum))
    return next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= minimum)


def tidy_sum(start: Floats, step: Floats) -> Floats:
    """start + step, without the stray last digit that makes 0.1 + 0.2 miss 0.3."""
    size = np.maximum(np.maximum(np.abs(start), np.abs(step)), 1 / MAX_SPAN)
    scale = 10.0 ** np.clip(13 - np.floor(np.log10(size)), 0, 22)
    total = start + step
    return np.where(size > 1e-8, np.rint(total * scale) / scale, total) + 0.0
