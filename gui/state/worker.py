"""The window's threads: queues of jobs, and the way back to the GUI thread."""

import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal, Slot

from solver.errors import CancelledError, InputError
from solver.monitor import Monitor


class _Relay(QObject):
    called = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @Slot(object, object)
    def _call(self, function: Callable[[], Any], future: Future[Any]) -> None:
        try:
            future.set_result(function())
        except Exception as error:
            traceback.clear_frames(error.__traceback__)  # or their items would be destroyed on the worker
            future.set_exception(error)


_RELAY = _Relay()


def on_gui_thread[Result](function: Callable[[], Result]) -> Result:
    """Call a function on the GUI thread and wait for its result, for a job that needs Qt's items."""
    if threading.current_thread() is threading.main_thread():
        return function()
    future: Future[Result] = Future()
    _RELAY.called.emit(function, future)
    return future.result()


def step_on_gui_thread(steps: Generator[None], monitor: Monitor) -> None:
    """Run a generator on the GUI thread.

    The window goes on between the steps. All that the generator holds is made, and dropped, on the GUI thread.
    """
    try:
        while on_gui_thread(partial(next, steps, True)) is None:
            monitor.check()
    finally:
        on_gui_thread(steps.close)


@dataclass(eq=False)
class Job:
    """`work` runs on the queue's thread, and must not touch widgets; the callbacks run on the window's.

    An InputError goes to `refused`, if given. Any other error is raised on the window's thread.
    `tag` lets the sender tell what the running job is about.
    """

    work: Callable[[Monitor], Any]
    done: Callable[[Any], None]
    refused: Callable[[InputError], None] | None = None
    title: str = ""
    tag: object = None
    monitor: Monitor = field(default_factory=Monitor)
    started: float = 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started


class JobQueue(QObject):
    """One thread, with one job in flight. Either only the newest job waits, or all do."""

    busy_changed = Signal()
    _finished = Signal()

    def __init__(self, parent: QObject, keeps_all: bool = False) -> None:
        super().__init__(parent)
        self.running: Job | None = None
        self._waiting: deque[Job] = deque(maxlen=None if keeps_all else 1)
        self._future: Future[Any] = Future()
        self._thread = ThreadPoolExecutor(1, "svmlab")
        self._is_closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def jobs(self) -> list[Job]:
        return [*([self.running] if self.running else []), *self._waiting]

    def submit(self, job: Job) -> None:
        if not self._is_closed:
            self._waiting.append(job)
            if self.running is None:
                self._start_next()
                self.busy_changed.emit()

    def cancel_running(self) -> None:
        if self.running:
            self.running.monitor.cancel()

    def cancel_all(self) -> None:
        self._waiting.clear()
        self.cancel_running()

    def close(self) -> None:
        """Cancel, then wait: Qt must not be torn down under a running thread."""
        self._is_closed = True
        self.cancel_all()
        while self.running and not wait([self._future], timeout=0.002).done:
            QCoreApplication.sendPostedEvents(_RELAY)  # the job may be waiting for this thread
        self._thread.shutdown()
        self.running = None

    def _start_next(self) -> None:
        self.running = self._waiting.popleft() if self._waiting else None
        if job := self.running:
            job.started = time.monotonic()
            self._future = self._thread.submit(job.work, job.monitor)
            self._future.add_done_callback(lambda _: self._finished.emit())

    def _deliver(self) -> None:
        job = self.running
        future = self._future
        if job is None:
            return
        self._start_next()
        self.busy_changed.emit()
        try:
            job.done(future.result())
        except CancelledError:
            pass
        except InputError as error:
            if job.refused is None:
                raise
            job.refused(error)
