"""Every colour, pen and size."""

import math
from dataclasses import dataclass, replace
from functools import cache
from string import Template

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QPalette, QPen
from PySide6.QtWidgets import QApplication

from core.about import RESOURCES
from core.class_style import ClassStyle

# In the plot's pixels, which an export scales as a whole.
BOUNDARY_WIDTH = 2.4
MARGIN_WIDTH = 1.5
SLACK_WIDTH = 1.5
RING_WIDTH = 1.4
THIN_WIDTH = 1.0
TEXT_SIZE = 12
GRAB_RADIUS = 9.0
BRUSH_RADIUS = 26.0
# Blue to orange through a pale middle: apart under colour blindness, and light enough for dark ink.
RAMP = ("#4d8fcb", "#9cc6e6", "#f3f1ea", "#f7bd7e", "#e37b3a")


@dataclass(frozen=True)
class Theme:
    """`classes` begins with Okabe and Ito's colours, which stay apart under colour blindness.

    `lens` is what lenses add, and `on_surface` is the ink over a regression's colours.
    """

    name: str
    window: str
    surface: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    highlight: str
    good: str
    caution: str
    bad: str
    lens: str
    classes: tuple[str, ...]
    on_surface: str = "#1b2130"

    @property
    def transparent(self) -> Theme:
        return replace(self, surface="#00000000")

    def class_colour(self, style: ClassStyle) -> str:
        return style.colour or self.classes[style.slot % len(self.classes)]


LIGHT = Theme(
    name="light",
    window="#f5f6f8",
    surface="#ffffff",
    border="#d9dde5",
    text="#1b2130",
    muted="#5f6b82",
    faint="#a9b1c0",
    accent="#0072b2",
    highlight="#e1edf9",
    good="#0a7a43",
    caution="#935f00",
    bad="#c0262d",
    lens="#7b3fc4",
    classes=(
        "#d55e00",
        "#0072b2",
        "#009e73",
        "#c2629a",
        "#c98a00",
        "#3d9bd3",
        "#6a4cb5",
        "#7a5b3a",
        "#6d8a1c",
        "#555c69",
    ),
)
DARK = Theme(
    name="dark",
    window="#1c2029",
    surface="#13161d",
    border="#343b49",
    text="#e8ebf2",
    muted="#9aa5b9",
    faint="#5a6477",
    accent="#4aa8e0",
    highlight="#1d3549",
    good="#4cc98a",
    caution="#e6b450",
    bad="#ff7076",
    lens="#c59bff",
    classes=(
        "#f58a3c",
        "#56b4e9",
        "#2fc79b",
        "#e08fbc",
        "#e8cf45",
        "#6f8cff",
        "#b198f5",
        "#c29a70",
        "#a3c74a",
        "#b4bccb",
    ),
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


def qcolor(name: str, opacity: float = 1.0) -> QColor:
    result = QColor(name)
    result.setAlphaF(result.alphaF() * opacity)
    return result


@cache
def ramp(count: int) -> tuple[str, ...]:
    """Evenly spaced colours, from a regression's lowest value to its highest."""
    stops = np.array([QColor(name).getRgb() for name in RAMP])
    positions = np.linspace(0, len(RAMP) - 1, count)
    channels = [np.interp(positions, np.arange(len(RAMP)), channel).round().astype(int) for channel in stops.T]
    return tuple(QColor(*channel).name() for channel in np.transpose(channels).tolist())


def pen(name: str, width: float = THIN_WIDTH, opacity: float = 1.0, dashed: bool = False) -> QPen:
    result = QPen(qcolor(name, opacity), width, c=Qt.PenCapStyle.FlatCap)
    if dashed:
        result.setDashPattern([4.5, 3])
    return result


def plot_font(size: int = TEXT_SIZE) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(size)
    return font


def font_magnification() -> float:
    """The plot grows with a system font that is larger than usual."""
    return max(1.0, QFontInfo(QApplication.font()).pixelSize() / (TEXT_SIZE + 2))


def point_radius(points_in_view: int) -> float:
    """Marks shrink as the plot fills."""
    return (
        round(4 * float(np.interp(math.log10(points_in_view + 1), (1.5, 2.3, 3.3, 4.3, 5.3), (4.8, 3.7, 2.5, 1.5, 1))))
        / 4
    )


def ring_band(rings_in_view: int) -> float:
    """How much wider than its point the largest α ring is."""
    return (
        round(2 * float(np.interp(math.log10(rings_in_view + 1), (1, 1.5, 2, 2.7, 3.5), (12, 8.5, 4.5, 2.5, 1.5)))) / 2
    )


def apply_theme(theme: Theme) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window), QColor(theme.window))
    for name, roles in (
        (theme.surface, (role.Base, role.Button, role.ToolTipBase)),
        (theme.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.highlight, (role.Highlight, role.AlternateBase)),
        (theme.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(name))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setPalette(palette)
    sheet = Template((RESOURCES / "style.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.safe_substitute(vars(theme), icons=(RESOURCES / "icons").as_posix()))
