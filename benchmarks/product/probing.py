"""From a mouse move to a painted frame, while the probe is dragged; and to the reading, while only pointing."""

import time
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.product.dragging import MOVE_PERIOD, MOVES
from benchmarks.product.window import opened_window, wait_until
from benchmarks.timing import heading
from core.project import Project
from gui.app.window import MainWindow
from gui.state.document import Origin
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings

# Far enough from the corner to circle in, and clear of the points.
START = np.array([45.0, 45.0])


def move_milliseconds(window: MainWindow) -> str:
    canvas = window.canvas
    times = []
    for step in range(MOVES):
        offset = QPoint(round(30 * np.cos(step / 8)), round(30 * np.sin(step / 8)))
        started = time.perf_counter()
        QTest.mouseMove(canvas.viewport(), canvas.position_of(START) + offset)
        QApplication.processEvents()  # this paints
        times.append(1000 * (time.perf_counter() - started))
        wait_until(lambda: time.perf_counter() > started + MOVE_PERIOD)  # noqa: B023
    return "{:.1f} / {:.1f}".format(*np.percentile(times, (50, 95)))


def table() -> Iterator[list[str]]:
    yield from heading("Points", "Kernel", "Pointing: median / 95th percentile, ms", "The probe")
    with opened_window() as window:
        canvas = window.canvas
        for count in (200, 20_000):
            for kernel in ("linear", "rbf"):
                window.document.open(Project(GENERATORS["moons"].make(count, 0.25, seed=7), Settings(kernel)), Origin())
                window.lenses.open("probe")
                wait_until(lambda: window.lenses.lens_result and window.picture.is_at_rest)
                pointing = move_milliseconds(window)
                QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.position_of(START))
                probing = move_milliseconds(window)
                QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.position_of(START))
                yield [f"{count:,}", kernel, pointing, probing]
