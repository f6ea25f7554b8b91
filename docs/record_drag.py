"""Records drag.gif: the real window, with a point dragged across the margin and back by mouse events.

uv run python -m docs.record_drag
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from benchmarks.product.window import opened_window, wait_until
from gui.app.window import MainWindow
from gui.theme import LIGHT

SIZE = 1280, 720
ROUTE = np.array([(4, 4), (3.25, 3.5), (1.5, 2.5), (2.5, 1.5), (4, 2.5), (4, 4)])
FRAMES_PER_LEG = 12
FRAME_MILLISECONDS = 70
PAUSE_MILLISECONDS = 1500
POINTER = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


def picture(window: MainWindow, pointer: QPoint) -> Image.Image:
    """A grab has no mouse pointer, so one is drawn where the events went."""
    wait_until(lambda: window.live.solution and window.picture.is_at_rest)
    window.live.numbers_changed.emit()
    grabbed = window.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    image = Image.frombytes("RGBX", (grabbed.width(), grabbed.height()), bytes(grabbed.constBits())).convert("RGB")
    outline = POINTER + window.canvas.mapTo(window, pointer).toTuple()
    ImageDraw.Draw(image).polygon(outline.ravel().tolist(), fill="black", outline="white")
    return image


def record() -> list[Image.Image]:
    with opened_window() as window:
        window.choose_theme(LIGHT)
        window.resize(*SIZE)
        window.document.set_view(snap=False)
        picture(window, QPoint())
        canvas = window.canvas
        legs = np.linspace(ROUTE[:-1], ROUTE[1:], FRAMES_PER_LEG, endpoint=False, axis=1)
        stops = [canvas.position_of(pixel) for pixel in canvas.state().viewport.to_pixels(legs.reshape(-1, 2))]
        QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=stops[0])
        frames = []
        for stop in stops:
            QTest.mouseMove(canvas.viewport(), stop)
            frames.append(picture(window, stop))
        return frames


if __name__ == "__main__":
    first, *rest = record()
    palette = first.quantize(255, Image.Quantize.MEDIANCUT, kmeans=5)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in (first, *rest))
    durations = [PAUSE_MILLISECONDS] + [FRAME_MILLISECONDS] * len(rest)
    first.save(Path(__file__).with_name("drag.gif"), save_all=True, append_images=rest, duration=durations, loop=0)
