"""What a figure holds, and how large its type is."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF

from gui.lenses.base import Lens
from gui.theme import LIGHT, TEXT_SIZE, Theme

POINTS_PER_INCH = 72
# A figure is laid out as if it had this area, and then scaled to its size.
LAYOUT_AREA = 800 * 600
SHEET_SHARE = 0.4
# In the layout's units. A lens has its type set smaller to get a roomy sheet, but not below MIN_POINTS on paper,
# unless the whole figure would then be less than the cramped one.
ROOMY_SHEET = 680, 210
CRAMPED_FIGURE = 400, 360
MIN_POINTS = 7.05


@dataclass(frozen=True)
class Figure:
    """`size` is in pixels at `dpi`, which also gives a vector figure's size on paper.

    An animation's frames have a `banner`, which says what each one shows.
    With `lens_beside`, a lens that goes with the plot stands beside it, and not under it.
    `selected` is for the lens, and `earlier_result` is what that has found already, if anything.
    """

    size: tuple[int, int] = (1600, 1200)
    dpi: float = 192.0
    text_size: float = 1.0
    theme: Theme = LIGHT
    legend: bool = True
    caption: bool = False
    title: str = ""
    banner: bool = False
    points_only: bool = False
    lens: Lens[Any] | None = None
    lens_beside: bool = False
    selected: int | None = None
    earlier_result: object = None

    @property
    def scale(self) -> float:
        """Pixels for each unit of the layout."""
        width, height = self.size
        scale = float(self.text_size * (width * height / LAYOUT_AREA) ** 0.5)
        if self.lens is None:
            return scale
        sheet_height = SHEET_SHARE * height if self.lens.uses_canvas and not self.lens_beside else height
        roomy = min(scale, width / ROOMY_SHEET[0], sheet_height / ROOMY_SHEET[1])
        legible = min(self.text_size, 1) * MIN_POINTS / POINTS_PER_INCH * self.dpi / TEXT_SIZE
        return max(roomy, min(legible, width / CRAMPED_FIGURE[0], height / CRAMPED_FIGURE[1]))

    def split(self, room: QRectF) -> tuple[QRectF, QRectF]:
        """The plot's part of the room, and the lens's, in the layout's units. Either may be empty."""
        if self.lens is None:
            return room, QRectF()
        if not self.lens.uses_canvas:
            return QRectF(), room
        if self.lens_beside:
            width = SHEET_SHARE * room.width()
            return room.adjusted(0, 0, -width, 0), room.adjusted(room.width() - width, 0, 0, 0)
        height = max(SHEET_SHARE * room.height(), min(ROOMY_SHEET[1], room.height() / 2))
        return room.adjusted(0, 0, 0, -height), room.adjusted(0, room.height() - height, 0, 0)
