"""The real window, for the benchmarks that go through it."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gui.app.application import open_window
from gui.app.window import MainWindow

ALARM_MILLISECONDS = 5


def wait_until(condition: Callable[[], object], first: Callable[[], object] = lambda: None) -> float:
    """Returns the longest time, in seconds, for which the window could not answer, from the step `first` on."""
    # The loop sleeps as the program's own does; polling would take the interpreter from the worker.
    alarm = QTimer(interval=ALARM_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
    alarm.start()
    longest = 0.0
    last = time.perf_counter()
    first()
    while True:
        longest = max(longest, time.perf_counter() - last)
        last = time.perf_counter()
        if condition():
            break
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    return longest


@contextmanager
def opened_window() -> Iterator[MainWindow]:
    application = QApplication.instance() or QApplication([])
    assert isinstance(application, QApplication)
    QStandardPaths.setTestModeEnabled(True)  # keeps the user's own settings and recovery files out of it
    window = open_window(application)
    gc.freeze()  # as the program does
    window.resize(1366, 730)
    wait_until(lambda: window.live.solution and window.picture.is_at_rest)
    try:
        yield window
    finally:
        window.close_without_asking()
