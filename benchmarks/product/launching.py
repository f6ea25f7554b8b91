"""From starting the program to its window, and to its first boundary."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

RUNS = 5
# The program itself, with an event loop that stops once a boundary is painted.
WATCHED = """
import time
from PySide6.QtWidgets import QApplication

def watch(application):
    from benchmarks.product.window import wait_until
    window = next(each for each in application.topLevelWidgets() if hasattr(each, "canvas"))
    for is_there in (window.windowHandle().isExposed, lambda: window.canvas.painted_solution):
        wait_until(is_there)
        print(time.time())
    window.close()

QApplication.exec = watch
import main
main.main()
"""


def launch_seconds(home: str) -> list[float]:
    folders = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
    environment = os.environ | folders | {"PYTHONDONTWRITEBYTECODE": ""}
    started = time.time()
    printed = subprocess.check_output([sys.executable, "-c", WATCHED], env=environment, cwd=Path(__file__).parents[2])
    return [float(line) - started for line in printed.split()]


def table() -> Iterator[list[str]]:
    yield ["Launch", "Window, s", "First boundary, s"]
    yield ["---"] * 3
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as home:
            runs.append([launch_seconds(home), launch_seconds(home)])
    for title, times in zip(("The first, which compiles", "Later ones"), zip(*runs, strict=True), strict=True):
        yield [title, *(f"{statistics.median(each):.2f}" for each in zip(*times, strict=True))]
