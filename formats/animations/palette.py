"""The colours of a GIF.

Pillow alone would band the shading: its palettes merge close tints, and it matches pixels by six bits a channel.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import KDTree

# The last index is left for the pixels that a frame does not change.
SIZE = 255
UNMATCHED = 255
# The commonest colours are those of flat areas, where an error would show. They are kept as they are.
EXACT_COLOURS = 128
MAX_SAMPLES = 1_000_000
RGB_BITS = 0xFFFFFF


class Palette:
    """It is made for RGBA frames of one size. `colours` is (n, 3), as RGB."""

    def __init__(self, frames: Sequence[NDArray[np.uint8]]) -> None:
        packed, counts = np.unique_counts(_sample(frames))
        colours = _unpacked(packed[np.argsort(-counts, kind="stable")])
        self.colours = np.unique(np.concatenate([colours[:EXACT_COLOURS], _reduced(colours)]), axis=0)
        self._tree = KDTree(self.colours)
        self._index_of = np.full(RGB_BITS + 1, UNMATCHED, np.uint8)

    def image_of(self, frame: NDArray[np.uint8]) -> Image.Image:
        """The frame with each pixel in the nearest of the colours."""
        packed = _packed(frame)
        indices = self._index_of.take(packed)
        is_new = indices == UNMATCHED
        new_colours = np.unique_values(packed[is_new])
        _, self._index_of[new_colours] = self._tree.query(_unpacked(new_colours))
        indices[is_new] = self._index_of.take(packed[is_new])
        image = Image.fromarray(indices)
        image.putpalette(self.colours.tobytes())
        return image


def _sample(frames: Sequence[NDArray[np.uint8]]) -> NDArray[np.uint32]:
    """Packed pixels at random places: a regular stride could miss a whole line."""
    height, width, _ = frames[0].shape
    places = np.sort(np.random.default_rng(0).integers(height * width, size=MAX_SAMPLES // len(frames)))
    return np.concatenate([_packed(frame.reshape(-1, 4).take(places, axis=0)) for frame in frames])


def _reduced(colours: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A few colours that cover all of those, for the edges of marks and text."""
    image = Image.fromarray(colours[None]).quantize(SIZE - EXACT_COLOURS, Image.Quantize.MAXCOVERAGE)
    return np.array(image.getpalette(), np.uint8).reshape(-1, 3)


def _packed(rgba: NDArray[np.uint8]) -> NDArray[np.uint32]:
    packed: NDArray[np.uint32] = rgba.view("<u4")[..., 0] & RGB_BITS
    return packed


def _unpacked(packed: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return packed.astype("<u4")[:, None].view(np.uint8)[:, :3]
