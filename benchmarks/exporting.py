"""Each export through the window, on noisy moons with the linear kernel."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.window import opened_window, wait_until
from formats.exports import EXPORTS
from formats.project import Project
from gui.document import Origin
from gui.figure.files import ENCODERS, figure_export
from gui.figure.layout import Figure
from solver.generators import GENERATORS

COUNTS = 200, 100_000


def table() -> Iterator[list[str]]:
    yield ["Format", *(f"{count:,} points: time / longest stall, ms" for count in COUNTS)]
    yield ["---"] * 3
    exports = {suffix: figure_export(suffix, Figure()) for suffix in ENCODERS} | EXPORTS
    cells = {suffix: [f"`{suffix}`"] for suffix in exports}
    with opened_window() as window, tempfile.TemporaryDirectory() as folder:
        for count in COUNTS:
            window.document.open(Project(GENERATORS["moons"].make(count, 0.25, seed=7)), Origin())
            wait_until(lambda: window.live.solution and window.live.is_at_rest)
            for suffix, export in exports.items():
                started, path = time.perf_counter(), Path(folder, f"{count}{suffix}")
                window.exporting.export_to(export, path)
                stall = wait_until(lambda: not window.tasks.running)
                timing = f"{1000 * (time.perf_counter() - started):,.0f} / {1000 * stall:.0f}"
                cells[suffix].append(timing if path.exists() else "refused")
    yield from cells.values()
