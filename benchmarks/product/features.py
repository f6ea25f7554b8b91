"""Each feature through the window, on awkward inputs with the linear kernel: its time, and the longest stall."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.product.awkward import INPUTS
from benchmarks.product.window import opened_window, wait_until
from formats.exports import EXPORTS
from formats.opening import project_for
from gui.app.window import MainWindow
from gui.lenses import LENSES
from gui.plot.figures.files import ENCODERS, figure_export
from gui.plot.figures.options import Figure
from gui.state.document import Origin

STROKE_MOVES = 10
# What may take minutes is watched for this many seconds, and then cancelled.
WATCHED = 2.0

Step = Callable[[], object]


def is_shown(window: MainWindow) -> bool:
    solution = window.live.solution
    is_busy = window.tasks.running or (window.lenses.queue.running and window.lenses.lens)
    return not is_busy and solution is not None and window.canvas.painted_solution is solution


def timed(window: MainWindow, steps: list[Step], is_done: Callable[[], object]) -> str:
    """The time is that of one step."""
    started = time.perf_counter()
    stall = 0.0

    def has_moved_on(before: object) -> bool:
        """A spray goes on adding points, so its solution may never be the latest."""
        return bool(is_done()) or (window.document.in_gesture and window.canvas.painted_solution is not before)

    for step in steps:
        stall = max(stall, wait_until(partial(has_moved_on, window.canvas.painted_solution), first=step))
    seconds = (time.perf_counter() - started) / len(steps)
    if is_shown(window):
        stall = max(stall, wait_until(lambda: window.picture.is_at_rest))
    return f"{1000 * seconds:,.0f} / {1000 * stall:,.0f}"


def stroke(window: MainWindow, tool: str, start: QPoint) -> list[Step]:
    canvas = window.canvas
    left = Qt.MouseButton.LeftButton
    window.interaction.choose_tool(tool)
    moves = [partial(QTest.mouseMove, canvas.viewport(), start + QPoint(6, 3) * k) for k in range(1, STROKE_MOVES)]
    return [
        partial(QTest.mousePress, canvas.viewport(), left, pos=start),
        *moves,
        partial(QTest.mouseRelease, canvas.viewport(), left),
    ]


def features(window: MainWindow, folder: Path) -> Iterator[tuple[str, list[Step]]]:
    document = window.document
    dataset = window.document.project.dataset
    middle = window.canvas.rect().center()
    yield "Spray, a move", stroke(window, "spray", middle)
    yield "Select half", [partial(window.interaction.select, dataset.ids[::2])]
    grip = window.canvas.position_of(window.canvas.state().pixels[0])
    yield "Drag them, a move", stroke(window, "select", grip)
    yield "Undo", [document.undo]
    yield "Delete them", [window.editor.delete_selected]
    timed(window, [document.undo], partial(is_shown, window))
    yield "Sort the table", [partial(window.details.table.horizontalHeader().sectionClicked.emit, 2)]
    yield "Save", [partial(window.saving.save_to, folder / "saved.svmlab")]
    yield "Open", [partial(window.opening.open, folder / "saved.svmlab")]
    for suffix, export in ({suffix: figure_export(suffix, Figure()) for suffix in ENCODERS} | EXPORTS).items():
        yield f"Export `{suffix}`", [partial(window.exporting.export_to, export, folder / f"export{suffix}")]
    yield "Score that `.csv`", [partial(window.exporting.score, folder / "export.csv")]
    timed(window, [partial(document.set_view, pair=(0, 1))], partial(is_shown, window))
    for name, lens in LENSES.items():
        if not lens.works_long and lens.suits(document.project):
            yield f"Lens: {lens.title}", [partial(window.lenses.open, name)]


def long_features(window: MainWindow) -> Iterator[tuple[str, str]]:
    def watch(step: Step) -> str:
        until = time.perf_counter() + WATCHED
        return timed(window, [step], lambda: is_shown(window) or time.perf_counter() > until)

    yield "Tune, at most 2 s", watch(partial(window.lenses.open, "tune"))
    yield "Cancel it", timed(window, [partial(window.lenses.open, None)], lambda: not window.lenses.queue.running)
    yield "RBF at C = 1000, at most 2 s", watch(partial(window.document.set, "", kernel_name="rbf", c=1000))
    yield "Cancel that", timed(window, [window.live.cancel], lambda: not window.live.queue.running)


def table() -> Iterator[list[str]]:
    yield ["Time / longest stall, ms", *INPUTS]
    yield ["---"] * (1 + len(INPUTS))
    rows: dict[str, list[str]] = {}
    for make in INPUTS.values():
        with opened_window() as window, tempfile.TemporaryDirectory() as folder:
            shown = partial(is_shown, window)
            opening = partial(window.document.open, project_for(make()), Origin())
            rows.setdefault("Solve and draw", []).append(timed(window, [opening], shown))
            for title, steps in features(window, Path(folder)):
                rows.setdefault(title, []).append(timed(window, steps, shown))
            for title, cell in long_features(window):
                rows.setdefault(title, []).append(cell)
    yield from ([title, *cells] for title, cells in rows.items())
