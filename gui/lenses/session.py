"""Keeps the open lens in step with the solution, on a queue of its own."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from core.project import View
from gui.lenses import LENSES
from gui.lenses.base import Lens, LensInput
from gui.lenses.result import LensResult, lens_input_of, why_unsuitable
from gui.plot.layers.base import Layer
from gui.plot.tools.base import Gesture, Press
from gui.state.document import Document
from gui.state.interaction import Interaction
from gui.state.live import PANEL_PERIOD, PATIENCE, LiveSolution
from gui.state.live_picture import LivePicture
from gui.state.worker import Job, JobQueue
from solver.monitor import Monitor
from solver.svm.settings import Settings

# During a drag a lens rests for this many times as long as it worked, which leaves the interpreter to the solver.
REST_FACTOR = 3
PROGRESS_PERIOD = 100
# In seconds. A lens that follows every move needs no rest after work this short.
QUICK = 0.1


class LensSession(QObject):
    """`lens` is the open one, or None. `lens_result` is its newest result; `reason` says why it does not apply."""

    changed = Signal()
    # Another lens is open, or none.
    switched = Signal()
    # The lens has a new input, which may need no new result.
    followed = Signal()

    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, picture: LivePicture) -> None:
        super().__init__(document)
        self._document = document
        self._interaction = interaction
        self._live = live
        self._picture = picture
        self.queue = JobQueue(self)
        self.lens: Lens[Any] | None = None
        self.lens_input: LensInput | None = None
        self.reason = ""
        self._lens_result: LensResult | None = None
        self._kept = dict(LENSES)
        self._epoch = document.epoch
        self._was_hidden = False
        self._asked: object = None
        self._put_aside: dict[str, object] = {}
        self._rest = QTimer(self, singleShot=True)
        self._progress = QTimer(self, interval=PROGRESS_PERIOD)
        self._progress.timeout.connect(self._show_progress)
        for signal in (live.numbers_changed, interaction.selection_changed, self._rest.timeout):
            signal.connect(self._refresh)
        picture.changed.connect(self._follow_picture)
        document.changed.connect(self._follow_reveal)

    @property
    def lens_result(self) -> LensResult | None:
        """The newest result, with the lens's present choices, which may only concern the drawing."""
        lens_result = self._lens_result
        frame = self._picture.frame
        if (
            lens_result is None
            or self.lens is None
            or frame is None
            or self.reason
            or not frame.is_compatible_with(lens_result.lens_input.project)
        ):
            return None
        is_same_mode = lens_result.lens.shown_mode == self.lens.shown_mode
        return replace(lens_result, lens=self.lens) if is_same_mode else lens_result

    @property
    def is_stale(self) -> bool:
        job = self.queue.running
        if self.lens and self.lens.works_long:
            return self._live.is_stale or self._asked is None
        return self._live.is_stale or (job is not None and 1000 * job.seconds >= PATIENCE)

    @property
    def is_behind(self) -> bool:
        """Whether the result is for earlier points, settings or choices."""
        found = self._lens_result
        lens_input = self.lens_input
        if found is None or lens_input is None or self.lens is None:
            return True
        project = self._document.project
        is_current = lens_input.solution.is_for(project.dataset, project.settings)
        return not is_current or found.lens.needs(found.lens_input) != self.lens.needs(lens_input)

    def layers(self) -> tuple[Layer, ...]:
        lens_result = self.lens_result
        return (lens_result.layer,) if lens_result and lens_result.lens.draws_on_canvas else ()

    def grab(self, press: Press) -> Gesture | None:
        lens_result = self.lens_result
        return (
            lens_result.lens.grab(press, lens_result.lens_input, lens_result.result, self.show) if lens_result else None
        )

    def open(self, name: str | None) -> None:
        self._forget_old_project()
        self.show(None if name is None else self._kept[name])

    def toggle(self, name: str) -> None:
        """Open that lens, or close it if it is open."""
        self.open(None if self.lens and self.lens.name == name else name)

    def show(self, lens: Lens[Any] | None) -> None:
        self._forget_old_project()
        is_another = type(lens) is not type(self.lens)
        self.lens = lens
        if is_another:
            self._drop()
            self.switched.emit()
        if lens:
            self._kept[lens.name] = lens
        self._rest.stop()
        self._refresh()
        self.changed.emit()

    def adjust(self, outcome: dict[str, Any] | Lens[Any] | Settings | View) -> None:
        """What a control or a drag gave: changes of the lens's fields, a changed lens, new settings or a view."""
        if isinstance(outcome, Settings):
            self._document.change("Change settings", settings=outcome)
        elif isinstance(outcome, View):
            self._document.set_view(hides_answer=outcome.hides_answer, pins=outcome.pins)
        elif self.lens:
            self.show(replace(self.lens, **outcome) if isinstance(outcome, dict) else outcome)

    def _forget_old_project(self) -> None:
        if self._epoch != self._document.epoch:
            self._epoch = self._document.epoch
            self._kept = dict(LENSES)
            self.lens = self.lens and LENSES[self.lens.name]
            self._drop()
            self._put_aside = {}

    def _drop(self) -> None:
        self.queue.cancel_all()
        if self._lens_result and self._lens_result.lens.works_long:
            self._put_aside = {self._lens_result.lens.name: self._lens_result.result}
        self._lens_result = None
        self._asked = None
        self.lens_input = None

    def _follow_reveal(self) -> None:
        is_hidden = self._document.project.view.hides_answer
        if is_hidden != self._was_hidden:
            self._was_hidden = is_hidden
            self._drop()
            self.show(self.lens.after_reveal() if self.lens and not is_hidden else self.lens)

    def _follow_picture(self) -> None:
        if self._document.in_gesture and not (self.lens and self.lens.follows_every_move):
            self._live.tell_panels()
        else:
            self._refresh()
            self.followed.emit()

    def _refresh(self) -> None:
        self._forget_old_project()
        lens = self.lens
        frame = self._picture.frame
        selection = self._interaction.selection
        if lens is None or frame is None:
            return
        found = lens_input_of(frame, int(selection[0]) if len(selection) == 1 else None)
        was = self.reason
        unsuitable = why_unsuitable(lens, found)
        self.lens_input = None if unsuitable else found
        self.reason = unsuitable or lens.why_not(found)
        if self.reason or self.lens_input is None:
            self.queue.cancel_all()
            self._lens_result = self._asked = None
        elif (needs := (lens.shown_mode, lens.needs(self.lens_input))) != self._asked:
            if self._document.in_gesture and lens.works_long:
                self.queue.cancel_all()
                self._asked = None
                return
            if self._document.in_gesture and self._rest.isActive():
                return
            if (running := self.queue.running) and (lens.works_long or 1000 * running.seconds >= PATIENCE):
                self.queue.cancel_running()
            elif running and not running.monitor.cancelled:
                return  # its result brings us back here
            self._asked = needs
            earlier = self._lens_result.result if self._lens_result else self._put_aside.get(lens.name)
            work = partial(_compute, lens, self.lens_input, earlier)
            self.queue.submit(Job(work, self._take, tag=LensResult(lens, self.lens_input, None)))
            self._progress.start()
        if self.reason != was:
            self.changed.emit()

    def _show_progress(self) -> None:
        if (job := self.queue.running) is None:
            self._progress.stop()
        elif job.monitor.so_far is not None and not job.monitor.cancelled and isinstance(job.tag, LensResult):
            self._lens_result = replace(job.tag, result=job.monitor.so_far)
            self.changed.emit()
        self._refresh()

    def _take(self, found: tuple[LensResult, float]) -> None:
        lens_result, seconds = found
        if type(lens_result.lens) is type(self.lens) and self._asked is not None:
            self._lens_result = lens_result
            if not (lens_result.lens.follows_every_move and seconds < QUICK):
                self._rest.start(max(round(1000 * REST_FACTOR * seconds), PANEL_PERIOD))
            self.changed.emit()
        self._refresh()


def _compute(lens: Lens[Any], lens_input: LensInput, earlier: Any, monitor: Monitor) -> tuple[LensResult, float]:
    started = time.perf_counter()
    result = lens.compute(lens_input, earlier, monitor)
    monitor.check()
    return LensResult(lens, lens_input, result), time.perf_counter() - started
