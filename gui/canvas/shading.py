"""The regions as an image."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtGui import QColor, QImage

from formats.project import Project
from gui.theme import Theme, ramp
from solver.analysis.picture import Picture
from solver.arrays import Floats

SHADES_PER_UNIT = 32
VOTE_OPACITY = 0.14
HEAT_MAP_PIXELS = 500


def shade(picture: Picture, project: Project, theme: Theme) -> QImage | None:
    """One pixel for each node of the picture's grid."""
    if picture.winners is not None:
        colours = _channels(map(theme.class_colour, project.marks))
        return _image(_blended(colours, np.full(len(colours), VOTE_OPACITY), theme)[picture.winners], theme)
    if picture.values is None:
        return None
    if project.shows_surface:
        table = _blended(_channels(ramp(256)), np.ones(256), theme)
        return _image(table[(255 * picture.values).astype(np.uint8)], theme)
    return shade_sides(picture.values, project, theme)


def shade_sides(values: Floats, project: Project, theme: Theme, faintest: float = 0.03) -> QImage:
    """Even the least f is `faintest` opaque, to show its side."""
    colours = _channels(theme.class_colour(project.marks[label]) for label in project.pair or (0, 1))
    levels = (np.arange(256) - 127.5) / SHADES_PER_UNIT
    table = _blended(colours[(levels > 0).astype(int)], faintest + 0.24 * (1 - np.exp(-np.abs(levels) / 2)), theme)
    return _image(table[(np.clip(np.ceil(values * SHADES_PER_UNIT), -127, 128) + 127).astype(np.uint8)], theme)


def heat_map(matrix: Floats, theme: Theme) -> QImage:
    """Each entry as a square of pixels, in the lens's colour, or the warning colour where negative."""
    levels = np.arange(-127, 128) / 127
    colours = _channels((theme.bad, theme.lens))
    table = _blended(colours[(levels > 0).astype(int)], np.abs(levels), theme)
    pixels = table[np.rint(127 + 127 * matrix / (np.abs(matrix).max() or 1.0)).astype(int)]
    # Enlarged here, so that no viewer blurs the cells.
    side = 1 + HEAT_MAP_PIXELS // len(matrix)
    return _image(pixels.repeat(side, axis=0).repeat(side, axis=1), theme)


def _channels(names: Iterable[str]) -> Floats:
    return np.array([QColor(name).getRgb() for name in names], np.float64)


def _image(pixels: np.ndarray, theme: Theme) -> QImage:
    is_opaque = QColor(theme.surface).alpha() == 255
    kind = QImage.Format.Format_RGB32 if is_opaque else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(np.ascontiguousarray(pixels).data, pixels.shape[1], pixels.shape[0], kind).copy()


def _blended(colours: Floats, opacities: Floats, theme: Theme) -> np.ndarray:
    """(m, 4) colours over the plot's surface, as premultiplied ARGB."""
    surface = np.array(QColor(theme.surface).getRgb(), np.float64)
    mixed = np.rint(colours * opacities[:, None] + np.outer(1 - opacities, surface)).astype(np.uint32)
    return np.asarray(mixed[:, 3] << 24 | mixed[:, 0] << 16 | mixed[:, 1] << 8 | mixed[:, 2])
