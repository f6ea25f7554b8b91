"""Queued work that is never dropped: reading, saving and exporting."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.state.worker import Job, JobQueue
from gui.widgets.basic import message_box
from solver.errors import InputError
from solver.monitor import Monitor

WRITING = "writing"


class Tasks(JobQueue):
    """`announced` carries a line for the status bar."""

    announced = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, keeps_all=True)
        self.window = window

    @property
    def is_writing(self) -> bool:
        """Whether closing now would leave a file unwritten."""
        return any(job.tag == WRITING for job in self.jobs)

    def read(self, title: str, work: Callable[[Monitor], Any], done: Callable[[Any], None]) -> None:
        """Queue a job that writes nothing. If it is cancelled, its result is dropped."""

        def unless_cancelled(monitor: Monitor) -> Any:
            result = work(monitor)
            monitor.check()
            return result

        self.submit(Job(unless_cancelled, done, self._refuse, title))

    def write(self, title: str, work: Callable[[Monitor], Any], done: Callable[[Any], None]) -> None:
        self.submit(Job(work, done, self._refuse, title, WRITING))

    def _refuse(self, error: InputError) -> None:
        message_box(self.window, str(error)).open()
