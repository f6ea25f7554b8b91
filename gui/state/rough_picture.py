"""Shows a rough boundary, and sharpens it, while the picture waits for new settings to be solved."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from core.plot.framing import layout_of
from core.plot.rough import Rough, rough_picture, sample_sizes
from core.project import Project
from gui.state.document import Document
from gui.state.live import LiveSolution
from gui.state.live_picture import LivePicture
from gui.state.worker import Job, JobQueue

# In milliseconds. A solution that comes sooner needs no stand-in.
DELAY = 110


class RoughPicture(QObject):
    """`rough` is what to draw, or None."""

    changed = Signal()

    def __init__(self, document: Document, live: LiveSolution, picture: LivePicture) -> None:
        super().__init__(document)
        self.queue = JobQueue(self)
        self.rough: Rough | None = None
        self._document = document
        self._live = live
        self._picture = picture
        self._scene: object = None
        self._asked: Project | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._begin)
        for signal in (document.changed, live.changed, picture.changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        project = self._document.project
        solution = frame.solution if (frame := self._picture.frame) else None
        is_waiting = not self._live.is_cancelled and (solution is None or solution.settings != project.settings)
        if not (is_waiting and sample_sizes(project)):
            self._scene = None
            self._clear()
            return
        # A newer solution on show starts the wait afresh.
        if (scene := (solution, _scene_of(project, self._document.epoch))) != self._scene:
            self._scene = scene
            self._clear()
        if self._asked is None and not self._timer.isActive():
            self._timer.start()
        elif self._asked and not _poses_the_same(self._asked, project):
            self._begin()

    def _clear(self) -> None:
        self._timer.stop()
        if self._asked:
            self._asked = None
            self.queue.cancel_all()
            self.rough = None
            self.changed.emit()

    def _begin(self) -> None:
        """A first sample may finish though it is outrun, or a slider's drag would show none."""
        if (running := self.queue.running) and running.tag:
            self.queue.cancel_running()
        self._asked = self._document.project
        self._submit(self._asked, 0)

    def _submit(self, project: Project, stage: int) -> None:
        sizes = sample_sizes(project)
        if stage < len(sizes) and (size := self._picture.size):
            work = partial(rough_picture, project, sizes[stage], size)
            self.queue.submit(Job(work, partial(self._take, project, stage), tag=stage))

    def _take(self, project: Project, stage: int, rough: Rough) -> None:
        self.rough = rough
        self.changed.emit()
        if project is self._asked:
            self._submit(project, stage + 1)


def _scene_of(project: Project, epoch: int) -> object:
    """A key that is equal while an earlier rough boundary may stay on the plot."""
    return epoch, layout_of(project), project.pair, project.view.anchor, project.svm_type.name


def _poses_the_same(one: Project, other: Project) -> bool:
    return one.dataset is other.dataset and one.settings == other.settings
