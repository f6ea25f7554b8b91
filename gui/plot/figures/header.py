"""What stands above a figure's plot: its title, and on a frame of an animation what that frame shows."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from core.animation.frames import Banner
from core.text.notation import one_line
from gui.lenses.sheet.markup import plain_paragraph
from gui.plot.figures.options import Figure
from gui.plot.text import TextBlock, text_size
from gui.theme import TEXT_SIZE, plot_font, qcolor

# In the layout's units.
TOP = 10
TITLE_SIZE = 19
TITLE_GAP = 4
SETTING_SIZE = 16
SETTING_HEIGHT = 23
FACTS_HEIGHT = 19
TRACK_HEIGHT = 3


class Header(pg.GraphicsWidget):  # type: ignore[misc]
    """`room` is where it may stand, and `bottom` where it ends. That depends on the figure alone."""

    def __init__(self, parent: QGraphicsItem, figure: Figure, room: QRectF) -> None:
        super().__init__(parent)
        self._theme = figure.theme
        self._width = room.width()
        self._banner_top = float(TOP)
        self._title = TextBlock(self)
        self._setting = TextBlock(self)
        self._facts = TextBlock(self)
        self._caption = TextBlock(self)
        self._track = QGraphicsRectItem(self)
        self._done = QGraphicsRectItem(self)
        for bar, colour in ((self._track, figure.theme.border), (self._done, figure.theme.accent)):
            bar.setPen(QPen(Qt.PenStyle.NoPen))
            bar.setBrush(qcolor(colour))
            bar.setVisible(figure.banner)
        if title := one_line(figure.title).strip():
            words = [_paragraph(title, TITLE_SIZE, is_bold=True)]
            height = text_size(words, self._width).height()
            self._title.show_text(words, QRectF(0, TOP, self._width, height), figure.theme.text)
            self._banner_top += height + TITLE_GAP
        needed = self._banner_top if title or figure.banner else 0.0
        if figure.banner:
            needed += SETTING_HEIGHT + FACTS_HEIGHT + TRACK_HEIGHT
        self.setScale(room.height() / max(needed, room.height()))
        self.setPos(room.topLeft())
        self.bottom = room.top() + needed * self.scale()

    def show_banner(self, banner: Banner) -> None:
        theme = self._theme
        top = self._banner_top
        setting = _paragraph(banner.setting, SETTING_SIZE, is_bold=True)
        setting_width = min(text_size([setting], self._width).width() + SETTING_SIZE, self._width)
        self._setting.show_text([setting], QRectF(0, top, self._width, SETTING_HEIGHT), theme.text)
        beside = QRectF(setting_width, top + SETTING_SIZE - TEXT_SIZE, self._width - setting_width, FACTS_HEIGHT)
        caption = QFontMetricsF(plot_font()).elidedText(banner.caption, Qt.TextElideMode.ElideRight, beside.width() - 2)
        self._caption.show_text([_paragraph(caption, alignment="right")], beside, theme.muted)
        top += SETTING_HEIGHT
        colour = theme.muted if banner.is_solved else theme.bad
        self._facts.show_text([_paragraph(banner.facts)], QRectF(0, top, self._width, FACTS_HEIGHT), colour)
        top += FACTS_HEIGHT
        self._track.setRect(0, top, self._width, TRACK_HEIGHT)
        self._done.setRect(0, top, banner.share * self._width, TRACK_HEIGHT)


def _paragraph(text: str, size: int = TEXT_SIZE, is_bold: bool = False, alignment: str = "left") -> str:
    style = f"font-size: {size}px; font-weight: {600 if is_bold else 400}"
    return f'<div style="{style}">{plain_paragraph(text, alignment)}</div>'
