"""From a mouse move until the plot and six compared plots of 200 points are all painted with their new solutions."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.product.dragging import drag_milliseconds
from benchmarks.product.window import opened_window, wait_until
from core.project import Project
from gui.app.window import MainWindow
from gui.lenses.compare.lens import CompareLens
from gui.state.document import Origin
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings

SIX_C = CompareLens(c=(0.03, 0.1, 0.3, 3, 10, 100))
CASES: dict[str, tuple[Settings, CompareLens | None]] = {
    "Nothing: the plot alone, RBF": (Settings("rbf"), None),
    "Six values of C, linear": (Settings(), SIX_C),
    "Six values of C, RBF": (Settings("rbf"), SIX_C),
    "Six values of γ": (Settings("rbf"), CompareLens("gamma", gamma=(0.1, 0.3, 2, 3, 10, 30))),
    "Five kernels": (Settings("rbf"), CompareLens("kernel")),
}


def is_painted(window: MainWindow) -> bool:
    painted = window.drawer.view.painted_input
    return window.lenses.lens is None or (painted is not None and painted.solution is window.live.solution)


def table() -> Iterator[list[str]]:
    yield ["Compared", "Median / 95th percentile, ms"]
    yield ["---"] * 2
    with opened_window() as window:
        for title, (settings, lens) in CASES.items():
            window.document.open(Project(GENERATORS["moons"].make(200, 0.25, seed=7), settings), Origin())
            window.lenses.show(lens)
            wait_until(lambda: window.live.solution and is_painted(window) and window.picture.is_at_rest)
            median, slow = np.percentile(drag_milliseconds(window, partial(is_painted, window)), (50, 95))
            yield [title, f"{median:.1f} / {slow:.1f}"]
