"""Saving the project, exporting from it, and asking before unsaved work is dropped."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from formats import project_file
from formats.atomic import write_atomically
from formats.exports.base import Export, model_of
from gui.dialogs.files import ask_to_write
from gui.document import Document
from gui.live import LiveSolution
from gui.tasks import Tasks
from gui.widgets.basic import message_box
from solver.errors import InputError
from solver.monitor import Monitor
from solver.training import train

BUTTONS = QMessageBox.StandardButton


class Saving:
    def __init__(self, document: Document, live: LiveSolution, tasks: Tasks) -> None:
        self._document, self._live, self._tasks = document, live, tasks

    def confirm_dropping(self, then: Callable[[], object]) -> None:
        """`then` runs once the work is saved or given up; not at all if the user cancels, or saving fails."""
        if not self._document.is_modified:
            then()
            return
        box = message_box(
            self._tasks.window, f"Save the changes to “{self._document.origin.name}”?", QMessageBox.Icon.Question
        )
        box.setStandardButtons(BUTTONS.Save | BUTTONS.Discard | BUTTONS.Cancel)
        box.setDefaultButton(BUTTONS.Save)
        # Edits made while a large file is written need asking about in their turn.
        answers = {BUTTONS.Save: lambda: self.save(lambda: self.confirm_dropping(then)), BUTTONS.Discard: then}
        box.finished.connect(lambda answer: answers.get(BUTTONS(answer), lambda: None)())
        box.open()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if path := self._document.origin.path:
            self.save_to(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        self._ask("SVM Lab project", project_file.SUFFIX, partial(self.save_to, then=then))

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        project, epoch = self._document.project, self._document.epoch

        def saved(_: None) -> None:
            if epoch == self._document.epoch:
                self._document.mark_saved(project, path)
            self._tasks.announced.emit(f"Saved {path}")
            then()

        self._tasks.run(
            f"Saving {path.name}", lambda _: write_atomically(path, project_file.encode_project(project)), saved
        )

    def export(self, suffix: str, export: Export) -> None:
        if export.needs_model and (solution := self._live.solution):
            model_of(solution)
        self._ask(export.title, suffix, partial(self.export_to, export))

    def export_to(self, export: Export, path: Path) -> None:
        """What is written is solved for the points as they are now, even if the screen has not caught up."""
        project, known = self._document.project, self._live.solution

        def write(monitor: Monitor) -> str:
            solution = known or train(project.dataset, project.settings, monitor=monitor)
            if known is None:
                monitor.check()
            return export.write(path, project, solution)

        def exported(note: str) -> None:
            self._tasks.announced.emit(f"Exported {path}")
            if note:
                message_box(self._tasks.window, note, QMessageBox.Icon.Information).open()

        self._tasks.run(f"Exporting {path.name}", write, exported)

    def _ask(self, kind: str, suffix: str, then: Callable[[Path], None]) -> None:
        def checked(path: Path) -> None:
            if path.suffix.lower() != suffix:
                # The dialog adds the suffix only to a name with no dot, and has not asked about the longer name.
                path = path.with_name(path.name + suffix)
                if path.exists():
                    raise InputError(f"{path.name} exists. To replace it, choose it by its full name.")
            then(path)

        origin = self._document.origin
        name = Path(origin.name).stem if origin.path or origin.source else origin.name
        ask_to_write(self._tasks.window, kind, re.sub(r'[\\/:*?"<>|]', " ", name), suffix, checked)
