"""Frames as a GIF that loops. One palette serves them all, so that nothing flickers."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.arrays import Ints
from solver.monitor import Monitor

# One more is kept for the pixels that a frame leaves as they were.
PALETTE_SIZE = 255
COLOUR_COUNT = 2**24
PAUSE_MILLISECONDS = 1200


def gif_bytes(frames: Sequence[NDArray[np.uint8]], milliseconds: int, monitor: Monitor) -> bytes:
    """Each frame is (rows, columns, 3), as RGB. The first and the last stay longer."""
    palette, index_of = _palette(frames, monitor)

    def images() -> Iterator[Image.Image]:
        for frame in frames:
            monitor.check()
            image = Image.fromarray(index_of.take(_packed(frame)))
            image.putpalette(palette)
            yield image

    durations = [milliseconds] * len(frames)
    durations[0] = durations[-1] = PAUSE_MILLISECONDS
    remaining = images()
    file = io.BytesIO()
    next(remaining).save(
        file, "GIF", save_all=True, append_images=remaining, duration=durations, loop=0, palette=palette, optimize=True
    )
    return file.getvalue()


def _palette(frames: Sequence[NDArray[np.uint8]], monitor: Monitor) -> tuple[bytes, NDArray[np.uint8]]:
    """The palette as RGB, and the index into it of each packed colour.

    Pillow matches pixels to a given palette by six bits a channel, which bands the shading. So it gets each colour
    to group, and the table does the matching.
    """
    counts = np.zeros(COLOUR_COUNT, np.int32)
    for frame in frames:
        monitor.check()
        colours, own_counts = np.unique_counts(_packed(frame))
        counts[colours] += own_counts
    colours = np.flatnonzero(counts)
    colours = colours[np.argsort(-counts[colours], kind="stable")]
    # By its plain count, the background would leave the marks too few colours.
    weighted = np.repeat(colours, np.sqrt(counts[colours]).astype(np.int64))
    grouped = Image.fromarray(_unpacked(weighted)[None]).quantize(PALETTE_SIZE, Image.Quantize.MAXCOVERAGE, kmeans=2)
    # A group takes its commonest colour, and not its mean, so that white stays white.
    _, commonest, indices = np.unique(np.asarray(grouped)[0], return_index=True, return_inverse=True)
    index_of = np.zeros(COLOUR_COUNT, np.uint8)
    index_of[weighted] = indices
    return _unpacked(weighted[commonest]).tobytes(), index_of


def _packed(frame: NDArray[np.uint8]) -> NDArray[np.int32]:
    red, green, blue = (frame[..., channel].astype(np.int32) for channel in range(3))
    return red << 16 | green << 8 | blue


def _unpacked(colours: Ints) -> NDArray[np.uint8]:
    return (colours[:, None] >> np.array([16, 8, 0])).astype(np.uint8)
