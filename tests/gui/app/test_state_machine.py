"""Random use of the real window, with solves in flight.

SVMLAB_ACTIONS=50000 makes the run longer, and SVMLAB_SEED chooses another one.
"""

import os
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import partial

import hypothesis
import numpy as np
from hypothesis import strategies as st
from hypothesis.reporting import with_reporter
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from core.project import Project
from formats.examples import Example, example_groups
from formats.exports import EXPORTS
from formats.native.lessons import shipped_lessons
from formats.native.project_file import encode_project, read_project
from gui.dialogs.importing import ImportDialog
from gui.state.document import Origin
from gui.state.history import Content
from solver.errors import InputError
from tests.support.cold_solve import check_against_a_cold_solve
from tests.support.driver import wait_until
from tests.support.mixed_table import mixed_project
from tests.support.restless_user import ANY, RestlessUser, one_of

ACTIONS = int(os.environ.get("SVMLAB_ACTIONS", 400))
SEED = int(os.environ.get("SVMLAB_SEED", 0))
ACTIONS_IN_A_SESSION = 100
# Results are delivered after every action, but painting after each would take most of the time.
ACTIONS_IN_A_FRAME = 4
EXAMPLES = [example for group in example_groups().values() for example in group]
EXAMPLES += [Example("Mixed", mixed_project), Example("Categories", partial(mixed_project, features=["sex", "town"]))]
# The larger examples have the most kinds of view, so they come up more often.
STARTS = [*EXAMPLES[::-1], *EXAMPLES[-7:] * 2]


class SessionFailed(BaseException):
    """Lists the actions that led to it."""


class Session(RestlessUser):
    """Adds files, and the checks."""

    def __init__(self, app, folder, errors, counts, log):
        super().__init__(app)
        self.folder = folder
        self.errors = errors
        self.counts = counts
        self.log = log
        log.clear()
        self.starts = {}
        self.epoch = None
        self.saved = None
        self.steps = 0
        self.document.changed.connect(self.note_a_fresh_start)

    def note_a_fresh_start(self):
        """A lesson has a history of its own, and the user's waits for its end."""
        if self.epoch != self.document.epoch and len(self.document.history.past) == 0:
            self.starts[self.document.is_scratch] = Content.of(self.document.project)
        self.epoch = self.document.epoch

    def come_to_rest(self):
        self.app.canvas.setFocus()
        self.app.settle()
        while self.answer_a_dialog():
            self.app.settle()
        if self.window.live.is_cancelled:
            self.window.notice.retry.click()
        self.counts["machines"] += check_against_a_cold_solve(self.app)
        self.counts[f"rests as {self.window.live.solution.status}"] += 1
        self.check_for_errors()

    def answer_a_dialog(self):
        """Returns whether there was one."""
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            (dialog.button(QMessageBox.StandardButton.Discard) or dialog.buttons()[0]).click()
        elif isinstance(dialog, ImportDialog):
            if dialog.candidates[0].isVisible():
                dialog.candidates[0].click()
            self.app.settle()
            dialog.ok.click()
        if dialog:
            dialog.close()
        elif not self.window.isActiveWindow():
            self.window.activateWindow()  # as a window manager would
            wait_until(lambda: self.window.isActiveWindow() or QApplication.activeModalWidget())
            return self.answer_a_dialog()
        return dialog is not None

    def check_for_errors(self):
        unexpected = [error for _, error, _ in self.errors if not isinstance(error, InputError)]
        self.counts["refusals"] += len(self.errors)
        self.errors.clear()
        if unexpected:
            raise unexpected[0]

    @initialize(example=st.sampled_from([*(each.title for each in STARTS), None]))
    def begin(self, example):
        project = next((each.load() for each in EXAMPLES if each.title == example), Project())
        self.window.lenses.open(None)
        self.document.open(project, Origin())

    @invariant()
    def handle_events_without_waiting(self):
        self.counts["actions"] += 1
        self.counts["actions with a job in flight"] += self.window.live.queue.running is not None
        QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
        self.steps += 1
        if self.steps % ACTIONS_IN_A_FRAME == 0:
            QTest.qWait(0)
        while self.answer_a_dialog():
            pass
        self.check_for_errors()

    @rule(share=st.sampled_from([0.25, 0.0, 0.6, 0.99]), seed=st.integers(0, 3))
    def hold_out(self, share, seed):
        self.app.canvas.setFocus()
        with suppress(InputError):
            self.window.opening.split(share, seed)

    @rule(milliseconds=st.integers(1, 30))
    def hesitate(self, milliseconds):
        time.sleep(milliseconds / 1000)

    @rule()
    def wait_and_compare(self):
        self.come_to_rest()

    @rule()
    def save(self):
        self.window.saving.save_to(self.folder / "work.svmlab")
        self.saved = self.document.project

    @rule(suffix=st.sampled_from([suffix for suffix in EXPORTS if suffix != ".svmlab"]))
    def export(self, suffix):
        self.window.exporting.export_to(EXPORTS[suffix], self.folder / f"work{suffix}")

    @rule(suffix=st.sampled_from([".svmlab", ".json", ".csv"]))
    def open_what_was_written(self, suffix):
        self.window.opening.open(self.folder / f"work{suffix}", ask=False)

    @rule(number=ANY, step=st.sampled_from(["begin", "next", "leave", "leave"]))
    def follow_a_lesson(self, number, step):
        following, _, leave = self.window.commands.in_lesson
        if step == "begin":
            self.window.opening.open(one_of(shipped_lessons().values(), number))
        else:
            (following if step == "next" else leave).trigger()

    def teardown(self):
        try:
            if isinstance(failure := sys.exception(), Exception):
                raise failure
            self.come_to_rest()
            self.check_the_saved_file()
            self.check_undoing_everything()
        except Exception as error:
            # Hypothesis would play the session again, and hide a race that does not come back.
            raise SessionFailed(
                "\n".join(line for line in self.log if re.match(r"state\.(?!handle_events)", line))
            ) from error
        finally:
            self.document.changed.disconnect(self.note_a_fresh_start)

    def check_the_saved_file(self):
        if self.saved:
            assert encode_project(read_project(self.folder / "work.svmlab")) == encode_project(self.saved)

    def check_undoing_everything(self):
        commands = self.window.commands
        last = Content.of(self.document.project)
        steps = len(self.document.history.past)
        for _ in range(steps):
            commands.undo.trigger()
        assert not commands.undo.isEnabled()
        assert Content.of(self.document.project) == self.starts[self.document.is_scratch]
        self.come_to_rest()
        for _ in range(steps):
            commands.redo.trigger()
        assert Content.of(self.document.project) == last


def test_any_use_ends_as_a_cold_solve_does_and_can_be_undone(app, qtbot, tmp_path, monkeypatch):
    generator = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda seed=SEED: generator(seed))  # for the spray
    counts = Counter()
    log = []
    # Shrinking needs a failure to come back on every try, which a race does not.
    options = hypothesis.settings(
        max_examples=min(1 + ACTIONS // ACTIONS_IN_A_SESSION, 10),
        stateful_step_count=ACTIONS_IN_A_SESSION,
        phases=[hypothesis.Phase.generate],
        deadline=None,
        database=None,
        verbosity=hypothesis.Verbosity.debug,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    with qtbot.captureExceptions() as errors, with_reporter(log.append):
        try:
            while counts["actions"] < ACTIONS:
                seeded = hypothesis.seed(f"{SEED} {counts['actions']}")
                run_state_machine_as_test(
                    seeded(partial(Session, app, tmp_path, errors, counts, log)), settings=options
                )
        finally:
            print(dict(counts))
    assert counts["machines"] > 0
    assert counts["actions with a job in flight"] > 0
