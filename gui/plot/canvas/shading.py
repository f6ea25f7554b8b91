"""The regions as an image."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from core.plot.picture import NO_WINNER, Picture
from core.project import Project
from gui.plot.items import IndexedImage
from gui.theme import Theme, ramp
from solver.arrays import Floats, Mask

SHADES_PER_UNIT = 32
VOTE_OPACITY = 0.14
HEAT_MAP_PIXELS = 500


def shade(picture: Picture, project: Project, theme: Theme) -> IndexedImage | None:
    """The regions as an image, with one pixel for each node of the picture's grid."""
    if picture.winners is not None:
        colours = _rgba(map(theme.class_colour, project.marks), VOTE_OPACITY)
        return _with_blanks(picture.winners, colours, picture.winners == NO_WINNER)
    if picture.values is None:
        return None
    if project.shows_surface:
        return _with_blanks(254 * picture.values, _rgba(ramp(255), 1.0), np.isnan(picture.values))
    return shade_sides(picture.values, project, theme)


def shade_sides(values: Floats, project: Project, theme: Theme, faintest: float = 0.03) -> IndexedImage:
    """Shade f in the two classes' colours. Even the least f is `faintest` opaque, to show its side."""
    levels = (np.arange(255) - 127.5) / SHADES_PER_UNIT
    opacities = faintest + 0.24 * (1 - np.exp(-np.abs(levels) / 2))
    negative, positive = (theme.class_colour(project.marks[label]) for label in project.pair or (0, 1))
    indices = np.clip(np.ceil(values * SHADES_PER_UNIT), -127, 127) + 127
    return _with_blanks(indices, _two_sided(negative, positive, levels, opacities), np.isnan(values))


def heat_map(matrix: Floats, theme: Theme) -> IndexedImage:
    """Each entry as a square of pixels: in the lens's colour, or the warning colour where negative."""
    levels = np.arange(-127, 128) / 127
    indices = np.rint(127 + 127 * matrix / (np.abs(matrix).max() or 1.0)).astype(np.uint8)
    # Enlarged here, so that no viewer blurs the cells.
    side = 1 + HEAT_MAP_PIXELS // max(matrix.shape)
    enlarged = indices.repeat(side, axis=0).repeat(side, axis=1)
    return IndexedImage(enlarged, _two_sided(theme.bad, theme.lens, levels, np.abs(levels)))


def _with_blanks(indices: np.ndarray, colours: NDArray[np.uint8], is_blank: Mask) -> IndexedImage:
    """Blank pixels get one more colour, which is clear."""
    clear = np.zeros((1, 4), np.uint8)
    return IndexedImage(np.where(is_blank, len(colours), indices).astype(np.uint8), np.concatenate([colours, clear]))


def _two_sided(negative: str, positive: str, levels: Floats, opacities: Floats) -> NDArray[np.uint8]:
    colours: NDArray[np.uint8] = _rgba((negative, positive), 1.0)[(levels > 0).astype(int)]
    colours[:, 3] = np.rint(255 * opacities)
    return colours


def _rgba(names: Iterable[str], opacity: float) -> NDArray[np.uint8]:
    colours = np.array([QColor(name).getRgb() for name in names], np.uint8)
    colours[:, 3] = round(255 * opacity)
    return colours
