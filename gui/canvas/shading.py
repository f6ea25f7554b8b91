"""The regions as an image."""

import numpy as np
from PySide6.QtGui import QColor, QImage

from formats.project import Project
from gui.theme import Theme
from solver.analysis.picture import Picture
from solver.arrays import Floats

SHADES_PER_UNIT = 32
VOTE_OPACITY = 0.14


def shade(picture: Picture, project: Project, theme: Theme) -> QImage | None:
    """One pixel for each node of the picture's grid."""
    colours = np.array([QColor(theme.class_colour(style)).getRgb() for style in project.class_styles], np.float64)
    if picture.winners is not None:
        pixels = _blended(colours, np.full(len(colours), VOTE_OPACITY), theme)[picture.winners]
    elif picture.values is not None and project.pair:
        levels = (np.arange(256) - 127.5) / SHADES_PER_UNIT
        # Even the faintest f shows its side.
        opacities = 0.03 + 0.24 * (1 - np.exp(-np.abs(levels) / 2))
        table = _blended(colours[np.where(levels > 0, max(project.pair), min(project.pair))], opacities, theme)
        pixels = table[(np.clip(np.ceil(picture.values * SHADES_PER_UNIT), -127, 128) + 127).astype(np.uint8)]
    else:
        return None
    is_opaque = QColor(theme.surface).alpha() == 255
    kind = QImage.Format.Format_RGB32 if is_opaque else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(np.ascontiguousarray(pixels).data, pixels.shape[1], pixels.shape[0], kind).copy()


def _blended(colours: Floats, opacities: Floats, theme: Theme) -> np.ndarray:
    """(m, 4) colours over the plot's surface, as premultiplied ARGB."""
    surface = np.array(QColor(theme.surface).getRgb(), np.float64)
    mixed = np.rint(colours * opacities[:, None] + np.outer(1 - opacities, surface)).astype(np.uint32)
    return np.asarray(mixed[:, 3] << 24 | mixed[:, 0] << 16 | mixed[:, 1] << 8 | mixed[:, 2])
