"""Keeps a solution and its picture in step with the document."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from formats.project import Project
from gui.document import Document
from gui.frames import Frame, FrameMaker, Request
from gui.readout import Readout
from gui.theme import Theme
from gui.worker import Job, Lane
from solver.solution import Solution

# In milliseconds. A job that is outrun gets this long to finish and be shown; the picture is then marked as stale.
PATIENCE = 250
# After this much quiet, the draft field is replaced by one that is exact to the pixel.
REST = 100
# During a gesture the panels follow at most this often, which leaves the time to the canvas.
PANEL_PERIOD = 60


class LiveSolution(QObject):
    """`picture_changed` is for the canvas, and comes at once. `numbers_changed` is for the panels."""

    picture_changed = Signal()
    numbers_changed = Signal()

    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__(document)
        self.theme = theme
        self.lane = Lane(self)
        self._document, self._maker = document, FrameMaker()
        self._frame: Frame | None = None
        self._readout = Readout(document.project, None)
        self._size, self._pixel_ratio = (0, 0), 1.0
        self._cancelled: Project | None = None
        self._is_overdue = False
        self._overdue_timer = self._timer(PATIENCE)
        self._overdue_timer.timeout.connect(self._fall_behind)
        self._rest_timer = self._timer(REST)
        self._rest_timer.timeout.connect(self._refine)
        self._panel_timer = self._timer(1)
        self._panel_timer.timeout.connect(self.numbers_changed)
        self._since_panels = QElapsedTimer()
        self._since_panels.start()
        document.changed.connect(self._ask)
        document.gesture_ended.connect(self._ask_again_if_provisional)

    @property
    def frame(self) -> Frame | None:
        frame, document = self._frame, self._document
        return frame if frame and frame.request.epoch == document.epoch and frame.fits(document.project) else None

    @property
    def readout(self) -> Readout:
        frame, project = self.frame, self._document.project
        solution, last = frame.solution if frame else None, self._readout
        if last.project is not project or last.solution is not solution or last.is_stale != self.is_stale:
            self._readout = Readout(project, solution, self.is_stale)
        return self._readout

    @property
    def solution(self) -> Solution | None:
        """The final solution of the present points and settings, if it is there yet."""
        frame = self.frame
        return (
            frame.solution if frame and self._is_current(frame.request.project) and not frame.is_provisional else None
        )

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled is not None and self._is_current(self._cancelled)

    @property
    def is_stale(self) -> bool:
        return self._is_overdue or self.is_cancelled

    @property
    def is_at_rest(self) -> bool:
        return not (self.lane.running or self._rest_timer.isActive() or self._panel_timer.isActive())

    def set_plot_size(self, size: tuple[int, int], pixel_ratio: float) -> None:
        if (size, pixel_ratio) != (self._size, self._pixel_ratio):
            self._size, self._pixel_ratio = size, pixel_ratio
            self._ask()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self._ask()
        self.picture_changed.emit()

    def cancel(self) -> None:
        if self.solution is None:
            self._cancelled = self._document.project
        self.lane.cancel_all()
        self._announce()

    def solve_again(self) -> None:
        self._cancelled = None
        self._ask()
        self._announce()

    def close(self) -> None:
        for timer in (self._overdue_timer, self._rest_timer, self._panel_timer):
            timer.stop()
        self.lane.close()

    def _is_current(self, project: Project) -> bool:
        now = self._document.project
        return project.dataset is now.dataset and project.settings == now.settings

    def _ask(self, spacing: float | None = None) -> None:
        document = self._document
        self._rest_timer.stop()
        if not document.in_gesture:
            self._tell_panels()
        if self.is_cancelled or min(self._size) <= 0:
            return
        self._cancelled = None
        request = Request(document.project, self._size, self.theme, spacing, document.epoch, document.in_gesture)
        self._drop_outrun_job()
        self.lane.submit(Job(partial(self._maker.make, request), self._show, title="Solving", subject=request))
        if self.solution is None and not self._overdue_timer.isActive():
            self._overdue_timer.start()

    def _drop_outrun_job(self) -> None:
        """A short job may finish, or a drag that outruns the solver would show nothing. A pan never stops a solve."""
        if (job := self.lane.running) and isinstance(request := job.subject, Request):
            is_outrun = not self._is_current(request.project) and 1000 * job.seconds >= PATIENCE
            if is_outrun or request.spacing is not None:
                self.lane.cancel_running()

    def _fall_behind(self) -> None:
        self._is_overdue = True
        self._drop_outrun_job()
        if self.lane.running:
            self._overdue_timer.start()
        self._announce()

    def _ask_again_if_provisional(self) -> None:
        if self.solution is None:
            self._ask()
        self._announce()

    def _refine(self) -> None:
        if not self.lane.running:
            self._ask(spacing=1 / self._pixel_ratio)

    def _show(self, frame: Frame) -> None:
        self._frame = frame
        if self._is_current(frame.request.project):
            self._is_overdue, self._cancelled = False, None
            self._overdue_timer.stop()
        elif not self._is_overdue:
            self._overdue_timer.start()
        if frame.request.spacing is None and not self.lane.running:
            self._rest_timer.start()
        self._announce()

    def _announce(self) -> None:
        self.picture_changed.emit()
        self._tell_panels()

    def _tell_panels(self) -> None:
        """The timer lets the canvas paint first, so that the panels use the time before the next mouse move."""
        if not self._document.in_gesture or self._since_panels.hasExpired(PANEL_PERIOD):
            self._since_panels.start()
            self._panel_timer.start()

    def _timer(self, milliseconds: int) -> QTimer:
        return QTimer(self, singleShot=True, interval=milliseconds)
