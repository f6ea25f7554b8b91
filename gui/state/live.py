"""Keeps a solution in step with the document, whether or not anything draws it."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from core.project import Project
from gui.state.document import Document
from gui.state.readout import Readout
from gui.state.solving import EpochSolution, WarmSolver
from gui.state.worker import Job, JobQueue
from gui.theme import Theme
from solver.svm.solution import Solution

# In milliseconds. A job that is outrun gets this long to finish and be shown; what is on show is then marked as stale.
PATIENCE = 250
# During a gesture the panels follow at most this often, which leaves the time to the canvas.
PANEL_PERIOD = 60
# And only after this many frames, or a slow computer would spend each frame on them.
FRAMES_PER_PANEL = 4


class LiveSolution(QObject):
    """`changed` is for plots, and comes at once. `numbers_changed` is for the panels."""

    changed = Signal()
    numbers_changed = Signal()

    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__(document)
        self.theme = theme
        self.queue = JobQueue(self)
        self._document = document
        self._solver = WarmSolver()
        self._solved: EpochSolution | None = None
        self._readout = Readout(document.project, None)
        self._cancelled: Project | None = None
        self._is_overdue = False
        self._overdue_timer = QTimer(self, singleShot=True, interval=PATIENCE)
        self._overdue_timer.timeout.connect(self._fall_behind)
        self._panel_timer = QTimer(self, singleShot=True)
        self._since_panels = QElapsedTimer()
        self._since_panels.start()
        self._frames_since_panels = 0
        self._panel_timer.timeout.connect(self._refresh_panels)
        document.changed.connect(self._ask)
        document.gesture_ended.connect(self._ask)
        self._ask()

    @property
    def latest(self) -> EpochSolution | None:
        """The newest solution that fits the project, which may be for its points as they were."""
        solved = self._solved
        document = self._document
        return (
            solved
            if solved and solved.epoch == document.epoch and solved.is_compatible_with(document.project)
            else None
        )

    @property
    def readout(self) -> Readout:
        project = self._document.project
        solution = project.as_shown(solved.solution) if (solved := self.latest) else None
        last = self._readout
        if last.project is not project or last.solution is not solution or last.is_stale != self.is_stale:
            self._readout = Readout(project, solution, self.is_stale)
        return self._readout

    @property
    def solution(self) -> Solution | None:
        """The final solution of the present points and settings, if it is there yet."""
        solved = self.latest
        return solved.solution if solved and self._is_current(solved.solution) and not solved.is_provisional else None

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled is not None and self._is_current(self._cancelled)

    @property
    def is_stale(self) -> bool:
        return self._is_overdue or self.is_cancelled

    @property
    def is_at_rest(self) -> bool:
        return not (self.queue.running or self._panel_timer.isActive())

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self._announce()

    def cancel(self) -> None:
        if self.solution is None:
            self._cancelled = self._document.project
        self.queue.cancel_all()
        self._announce()

    def solve_again(self) -> None:
        self._cancelled = None
        self._ask()
        self._announce()

    def tell_panels(self) -> None:
        if not self._document.in_gesture:
            self._panel_timer.start(1)
        elif not self._panel_timer.isActive():
            self._panel_timer.start(2 * PANEL_PERIOD)

    def hurry_panels(self) -> None:
        """Refresh the panels now if they are due. Just after a plot is painted there is time for it."""
        self._frames_since_panels += 1
        if not (self._panel_timer.isActive() and self._document.in_gesture):
            return
        if self._frames_since_panels < FRAMES_PER_PANEL:
            self._panel_timer.start(2 * PANEL_PERIOD)
        elif self._since_panels.hasExpired(PANEL_PERIOD):
            self._panel_timer.start(1)

    def close(self) -> None:
        self._overdue_timer.stop()
        self._panel_timer.stop()
        self.queue.close()

    def _is_current(self, earlier: Project | Solution) -> bool:
        now = self._document.project
        return earlier.dataset is now.dataset and earlier.settings == now.settings

    def _ask(self) -> None:
        document = self._document
        self.tell_panels()
        if self.is_cancelled or (self.solution is not None and not self.queue.running and not self._is_overdue):
            return
        self._cancelled = None
        self._drop_outrun_job()
        work = partial(self._solver.solve, document.project, document.epoch, document.in_gesture)
        self.queue.submit(Job(work, self._take, title="Solving", tag=document.project))
        if self.solution is None and not self._overdue_timer.isActive():
            self._overdue_timer.start()

    def _drop_outrun_job(self) -> None:
        """A short job may finish, or a drag that outruns the solver would show nothing."""
        job = self.queue.running
        is_slow = job is not None and 1000 * job.seconds >= PATIENCE
        if job and is_slow and isinstance(job.tag, Project) and not self._is_current(job.tag):
            self.queue.cancel_running()

    def _fall_behind(self) -> None:
        self._is_overdue = True
        self._drop_outrun_job()
        if self.queue.running:
            self._overdue_timer.start()
        self._announce()

    def _take(self, solved: EpochSolution) -> None:
        self._solved = solved
        if self._is_current(solved.solution):
            self._is_overdue = False
            self._cancelled = None
            self._overdue_timer.stop()
        elif not self._is_overdue:
            self._overdue_timer.start()
        self._announce()

    def _announce(self) -> None:
        self.changed.emit()
        self.tell_panels()

    def _refresh_panels(self) -> None:
        self._since_panels.start()
        self._frames_since_panels = 0
        self.numbers_changed.emit()
