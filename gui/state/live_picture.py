"""Keeps one plot's picture in step with the live solution and the view."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from gui.plot.canvas.frame_maker import FrameMaker
from gui.plot.canvas.frames import Frame, Request
from gui.state.document import Document
from gui.state.live import PATIENCE, LiveSolution
from gui.state.readout import Readout
from gui.state.worker import Job, JobQueue

# In milliseconds. After this much quiet, the draft field is replaced by one that is exact to the pixel.
REST = 100


class LivePicture(QObject):
    changed = Signal()

    def __init__(self, document: Document, live: LiveSolution) -> None:
        super().__init__(document)
        self.queue = JobQueue(self)
        self._document = document
        self._live = live
        self._maker = FrameMaker()
        self._frame: Frame | None = None
        self._request: Request | None = None
        self._asked: object = None
        self._size: tuple[float, float] | None = None
        self._pixel_ratio = 1.0
        self._is_overdue = False
        self._overdue_timer = QTimer(self, singleShot=True, interval=PATIENCE)
        self._overdue_timer.timeout.connect(self._fall_behind)
        self._rest_timer = QTimer(self, singleShot=True, interval=REST)
        self._rest_timer.timeout.connect(self._refine)
        document.changed.connect(self._ask)
        live.changed.connect(self._follow_solution)

    @property
    def frame(self) -> Frame | None:
        frame = self._frame
        document = self._document
        return (
            frame
            if frame and frame.request.epoch == document.epoch and frame.is_compatible_with(document.project)
            else None
        )

    @property
    def readout(self) -> Readout:
        """The numbers of the solution that the picture shows, so that rings and curves always agree."""
        newest = self._live.readout
        solution = frame.solution if (frame := self.frame) else None
        if solution is newest.solution:
            return newest
        return Readout(newest.project, solution, newest.is_stale or self._is_overdue)

    @property
    def size(self) -> tuple[float, float] | None:
        """The view's, once it is known."""
        return self._size

    @property
    def is_at_rest(self) -> bool:
        return self._live.is_at_rest and not (self.queue.running or self._rest_timer.isActive())

    def set_size(self, size: tuple[float, float], pixel_ratio: float) -> None:
        if (size, pixel_ratio) != (self._size, self._pixel_ratio):
            self._size = size
            self._pixel_ratio = pixel_ratio
            self._ask()

    def _follow_solution(self) -> None:
        self._ask()
        if self._live.is_stale or not self.queue.running:
            self.changed.emit()

    def _ask(self) -> None:
        self._rest_timer.stop()
        self._drop_outrun_job()
        solved = self._live.latest
        project = self._document.project
        if solved is None or self._size is None:
            return
        solution = project.as_shown(solved.solution)
        asked = solved.epoch, solution, project.view, project.styles, self._live.theme, self._size, self._pixel_ratio
        if asked == self._asked:
            self._rest_if_rough()
            return
        self._asked = asked
        as_solved = replace(project, dataset=solution.dataset, settings=solution.settings)
        self._submit(Request(as_solved, solution, self._size, self._live.theme, epoch=solved.epoch))
        if not self._overdue_timer.isActive():
            self._overdue_timer.start()

    def _submit(self, request: Request) -> None:
        self._request = request
        self.queue.submit(Job(partial(self._maker.make, request), self._take, tag=request))

    def _drop_outrun_job(self) -> None:
        """Any change stops a refinement. A draft may finish unless it is slow, or a drag would show nothing."""
        job = self.queue.running
        if job and isinstance(job.tag, Request):
            is_outrun = job.tag is not self._request and 1000 * job.seconds >= PATIENCE
            if is_outrun or job.tag.spacing is not None:
                self.queue.cancel_running()

    def _rest_if_rough(self) -> None:
        if self._frame and self._frame.request.spacing is None:
            self._rest_timer.start()

    def _refine(self) -> None:
        if self.queue.running:
            self._rest_timer.start()
        elif self._request and self.frame and not self._live.queue.running:
            self._submit(replace(self._request, spacing=1 / self._pixel_ratio))

    def _fall_behind(self) -> None:
        self._is_overdue = True
        self._drop_outrun_job()
        self.changed.emit()

    def _take(self, frame: Frame) -> None:
        self._frame = frame
        self._is_overdue = False
        self._overdue_timer.stop()
        if self.queue.running:
            self._overdue_timer.start()
        self._rest_if_rough()
        self.changed.emit()
