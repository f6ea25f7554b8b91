"""Dragging at 200 points with each lens open, and how long the lens takes to follow one edit."""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.product.dragging import drag_milliseconds
from benchmarks.product.window import opened_window, wait_until
from core.project import Project
from gui.lenses import LENSES
from gui.state.document import Origin
from solver.data.generators import GENERATORS
from solver.monitor import Monitor
from solver.svm.settings import Settings


def table() -> Iterator[list[str]]:
    yield ["Lens", "Kernel", "Frame: median / 95th percentile, ms", "The lens's own work, ms"]
    yield ["---"] * 4
    with opened_window() as window:
        for name, lens in LENSES.items():
            if name in ("worked", "practice"):  # they are for a few points
                continue
            kernel = "linear" if name in ("line", "perceptron") else "rbf"
            window.document.open(Project(GENERATORS["moons"].make(200, 0.25, seed=7), Settings(kernel)), Origin())
            window.lenses.open(name)
            wait_until(lambda: window.lenses.lens_result and window.picture.is_at_rest)
            assert window.lenses.lens_input is not None
            started = time.perf_counter()
            lens.compute(window.lenses.lens_input, None, Monitor())
            own = 1000 * (time.perf_counter() - started)
            median, slow = np.percentile(drag_milliseconds(window), (50, 95))
            yield [lens.title, kernel, f"{median:.1f} / {slow:.1f}", f"{own:.1f}"]
