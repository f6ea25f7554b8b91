"""From a mouse move to a painted frame with the new solution, while a free support vector is dragged."""

import time
from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.product.window import opened_window, wait_until
from core.project import Project
from gui.app.window import MainWindow
from gui.state.document import Origin
from solver.data.generators import GENERATORS
from solver.svm.fit import Role
from solver.svm.settings import Settings

RUNS = 5
MOVES = 120
MOVE_PERIOD = 1 / 60


def drag_milliseconds(window: MainWindow, is_painted_too: Callable[[], bool] = lambda: True) -> list[float]:
    canvas = window.canvas
    live = window.live
    row = np.flatnonzero(live.readout.numbers("roles") == Role.MARGIN)[0]
    window.interaction.select(window.document.project.dataset.ids[[row]])
    start = canvas.position_of(canvas.state().pixels[row])
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    times = []
    for step in range(MOVES):
        started = time.perf_counter()
        QTest.mouseMove(canvas.viewport(), start + QPoint(round(30 * np.cos(step / 8)), round(30 * np.sin(step / 8))))
        wait_until(lambda: live.solution and canvas.painted_solution is live.solution and is_painted_too())
        times.append(1000 * (time.perf_counter() - started))
        wait_until(lambda: time.perf_counter() > started + MOVE_PERIOD)  # noqa: B023
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    return times


def table() -> Iterator[list[str]]:
    yield ["Points", "Linear: median / 95th percentile, ms", "RBF: median / 95th percentile, ms"]
    yield ["---"] * 3
    with opened_window() as window:
        for count in (20, 200, 2000, 20_000):
            cells = []
            for kernel in ("linear", "rbf"):
                project = Project(GENERATORS["moons"].make(count, 0.25, seed=7), Settings(kernel))
                runs = []
                for _ in range(RUNS):
                    window.document.open(project, Origin())
                    wait_until(lambda: window.live.solution and window.picture.is_at_rest)
                    runs.append(np.percentile(drag_milliseconds(window), (50, 95)))
                median, slow = np.median(runs, axis=0)
                cells.append(f"{median:.1f} / {slow:.1f}")
            yield [f"{count:,}", *cells]
