"""The card that walks through a lesson. The lesson runs on scratch projects, so the user's work waits untouched."""

from typing import Any

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.teaching.goals import facts_of
from core.teaching.lesson import Lesson, Step
from core.teaching.lesson_numbers import filled_in
from gui.documents.views import ProseLabel
from gui.lenses import LENSES
from gui.lenses.base import Lens
from gui.lenses.session import LensSession
from gui.plot.layers import LAYERS
from gui.state.document import Document, Origin
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.widgets.basic import ElidedLabel, Label, button
from gui.widgets.layouts import column, row
from solver.errors import InputError
from solver.svm.fit import SubproblemSolution


class LessonCard(QFrame):
    """`wants_shown` carries the parts of the right panel that a step talks about, and `finished` a lesson's title."""

    turning = Signal()
    wants_shown = Signal(tuple)
    finished = Signal(str)

    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, lenses: LensSession) -> None:
        super().__init__()
        self._document = document
        self._interaction = interaction
        self._live = live
        self._lenses = lenses
        self.lesson: Lesson | None = None
        self.step_index = 0
        self._is_turning = False
        self._as_opened: SubproblemSolution | None = None
        self._lens_before: Lens[Any] | None = None
        self.setProperty("styleClass", "lesson")
        self.title = ElidedLabel(style_class="strong")
        self.count = Label(style_class="muted")
        self.text = ProseLabel()
        self.task = ProseLabel("task")
        self.success = ProseLabel("success")
        self.has_succeeded = False
        self.back = button("Back", "The step before  (Page Up)", lambda: self.turn(-1))
        self.next = button("Next", "The next step  (Page Down)", lambda: self.turn(1))
        self.leave = button("Leave", "Back to your own work", document.leave_scratch, style_class="link")
        buttons = row(self.leave, None, self.count, self.back, self.next)
        self.setLayout(column(self.title, self.text, self.task, self.success, buttons, margin=10))
        self.hide()
        for signal in (
            live.numbers_changed,
            lenses.changed,
            lenses.followed,
            interaction.selection_changed,
            document.gesture_ended,
        ):
            signal.connect(self._refresh)

    def begin(self, lesson: Lesson) -> None:
        """Start a lesson. It refuses one that names an unknown lens or layer, before anything changes."""
        for number, step in enumerate(lesson.steps, 1):
            try:
                _lens_of(step)
            except InputError as error:
                raise InputError(f"In step {number} of “{lesson.title}”: {error}") from None
        if self.lesson is None:
            self._lens_before = self._lenses.lens
        self.lesson = lesson
        self._go_to(0)

    def turn(self, steps: int) -> None:
        if self._document.in_gesture:
            return
        if self.lesson and self.step_index + steps >= len(self.lesson.steps):
            title = self.lesson.title
            self._document.leave_scratch()
            self.finished.emit(title)
        elif self.lesson and self.step_index + steps >= 0:
            self._go_to(self.step_index + steps)

    def _go_to(self, step_index: int) -> None:
        assert self.lesson is not None
        self.turning.emit()
        self.step_index = step_index
        self._as_opened = None
        self.has_succeeded = False
        self._is_turning = True
        step = self.lesson.steps[step_index]
        self._document.open_scratch(step.project, Origin(f"Lesson: {self.lesson.title}"))
        self._lenses.show(_lens_of(step))
        self._interaction.select(np.array(step.selection, np.int64))
        self._interaction.choose_tool("point")
        self.title.setText(self.lesson.title)
        self.count.setText(f"{step_index + 1} of {len(self.lesson.steps)}")
        self.back.setEnabled(step_index > 0)
        self.next.setText("Next" if step_index + 1 < len(self.lesson.steps) else "Finish")
        self.wants_shown.emit(step.shown)
        self._is_turning = False
        self._refresh()

    def _refresh(self) -> None:
        if self._is_turning:
            return
        if self.lesson and not self._document.is_scratch:
            self.lesson = None
            self._lenses.show(self._lens_before)
        self.setVisible(self.lesson is not None)
        if self.lesson:
            step = self.lesson.steps[self.step_index]
            readout = self._live.readout
            # The text is about the step as it opens, and must stay true while the learner changes things.
            if readout.solution and readout.solution.is_for(step.project.dataset, step.project.settings):
                self._as_opened = readout.solved
            self.has_succeeded = self.has_succeeded or self._is_met(step)
            now = None if readout.is_stale else readout.solved
            self.text.setText(filled_in(step.text, self._as_opened))
            self.task.setText(filled_in(step.task, now))
            self.success.setText(f"✓ {filled_in(step.success or 'Done.', now)}" if self.has_succeeded else "")

    def _is_met(self, step: Step) -> bool:
        """A goal counts once the hand has let go, so that passing through it by chance does not."""
        project = self._document.project
        solution = self._live.solution
        if not step.goal or solution is None or self._document.in_gesture:
            return False
        solved = solution.of_classes(*project.pair) if project.pair else None
        selection = self._interaction.selection.tolist()
        facts = facts_of(project, solved, selection[0] if len(selection) == 1 else None)
        if (
            (found := self._lenses.lens_result)
            and (lens_input := self._lenses.lens_input)
            and not self._lenses.is_behind
        ):
            facts |= found.lens.facts(lens_input, found.result)
        return all(condition.holds(facts, solved) for condition in step.goal)


def _lens_of(step: Step) -> Lens[Any] | None:
    known = [layer.name for layer in LAYERS if layer.title]
    if unknown := set(step.project.view.layers).difference(known):
        raise InputError(f"There is no layer “{min(unknown)}”. The layers are {', '.join(known)}.")
    if step.lens is not None and step.lens not in LENSES:
        raise InputError(f"There is no lens “{step.lens}”. The lenses are {', '.join(LENSES)}.")
    return None if step.lens is None else LENSES[step.lens].configured(step.lens_settings)
