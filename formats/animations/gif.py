"""Frames as a GIF that loops. One palette serves them all, so that nothing flickers."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.animation.frames import PAUSE_MILLISECONDS
from formats.animations.palette import Palette
from solver.monitor import Monitor


def gif_bytes(frames: Sequence[NDArray[np.uint8]], milliseconds: int, monitor: Monitor, share: float) -> bytes:
    """Each frame is (rows, columns, 4), as RGBA. The first and the last stay longer.

    The monitor advances by `share` in all.
    """
    palette = Palette(frames)

    def images() -> Iterator[Image.Image]:
        for frame in frames:
            monitor.check()
            yield palette.image_of(frame)
            monitor.advance(share / len(frames))

    durations = [milliseconds] * len(frames)
    durations[0] = durations[-1] = PAUSE_MILLISECONDS
    remaining = images()
    first = next(remaining)
    file = io.BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=remaining,
        duration=durations,
        loop=0,
        palette=palette.colours.tobytes(),
        optimize=True,
    )
    return file.getvalue()
