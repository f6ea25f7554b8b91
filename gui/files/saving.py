"""Saving the project, and asking before unsaved work is dropped."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from formats.atomic import digest_of, digest_on_disk, write_atomically
from formats.native import project_file
from gui.app.preferences import remember_file
from gui.dialogs.files import ask_to_replace, ask_to_write
from gui.state.document import Document
from gui.state.tasks import Tasks
from gui.widgets.basic import finish_typing, message_box
from solver.monitor import Monitor

# Within the 255 bytes that file systems allow, even in Chinese.
MAX_STEM_LENGTH = 72
BUTTONS = QMessageBox.StandardButton


class Saving:
    def __init__(self, document: Document, tasks: Tasks) -> None:
        self._document = document
        self._tasks = tasks
        # Set on the worker, for a second save that was asked for before the first had ended.
        self._last_written: bytes | None = None

    def confirm_dropping(self, then: Callable[[], object]) -> None:
        """Ask what to do with unsaved work.

        `then` runs once the work is saved or given up; not at all if the user cancels, or saving fails.
        """
        finish_typing(self._tasks.window)
        if not self._document.is_modified:
            then()
            return
        origin = self._document.own_work.origin
        question = (
            f"Save the changes to “{origin.name}”?"
            if origin.path
            else f"Save your work on “{origin.name}” as a project?"
        )
        box = message_box(self._tasks.window, question, QMessageBox.Icon.Question)
        box.setStandardButtons(BUTTONS.Save | BUTTONS.Discard | BUTTONS.Cancel)
        for answer, title in ((BUTTONS.Save, "&Save"), (BUTTONS.Discard, "&Discard")):
            box.button(answer).setText(title)
        box.setDefaultButton(BUTTONS.Save)

        def save_first() -> None:
            self._document.leave_scratch()
            # Edits made while a large file is written need asking about in their turn.
            self.save(lambda: self.confirm_dropping(then))

        answers = {BUTTONS.Save: save_first, BUTTONS.Discard: then}
        box.finished.connect(lambda answer: answers.get(BUTTONS(answer), lambda: None)())
        box.open()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if path := self._document.origin.path:
            self.save_to(path, then, is_confirmed=False)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        self.ask_where("SVM Lab project", project_file.SUFFIX, partial(self.save_to, then=then))

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None, is_confirmed: bool = True) -> None:
        """Write the project.

        Unless the user has just confirmed the path, a file that has changed behind this window is asked about.
        """
        finish_typing(self._tasks.window)
        project = self._document.project
        epoch = self._document.epoch
        as_read = self._document.origin.digest

        def write(_: Monitor) -> bytes | None:
            content = project_file.encode_project(project)
            if not is_confirmed and digest_on_disk(path) not in (None, as_read, self._last_written):
                return None
            write_atomically(path, content)
            self._last_written = digest_of(content)
            return self._last_written

        def saved(digest: bytes | None) -> None:
            is_still_open = epoch == self._document.epoch
            if digest is None:
                if is_still_open:
                    self._ask_about_conflict(path, then)
                else:
                    self._tasks.announced.emit(f"{path.name} was not saved, because it has changed on disk.")
                return
            if is_still_open:
                self._document.mark_saved(project, path, digest)
            remember_file(path)
            self._tasks.announced.emit(f"Saved {path}")
            then()

        self._tasks.write(f"Saving {path.name}", write, saved)

    def _ask_about_conflict(self, path: Path, then: Callable[[], object]) -> None:
        question = (
            f"{path.name} has changed on disk since this window opened or saved it, perhaps in another window.\n\n"
            "Replacing it loses those changes. Save under another name to keep both."
        )
        box = ask_to_replace(self._tasks.window, question, lambda: self.save_to(path, then))
        save_as = box.addButton("Save &as…", QMessageBox.ButtonRole.AcceptRole)
        save_as.clicked.connect(lambda: self.save_as(then))
        box.setDefaultButton(save_as)

    @property
    def suggested_stem(self) -> str:
        return safe_stem(self._document.origin.name)

    def ask_where(self, title: str, suffix: str, then: Callable[[Path], None], stem: str = "") -> None:
        """Ask for a file to write. The suggested name is never that of the file that the points came from."""
        finish_typing(self._tasks.window)
        origin = self._document.origin
        name = stem or self.suggested_stem
        if origin.path is None and origin.name.lower() == (name + suffix).lower():
            name += "-svm"
        ask_to_write(self._tasks.window, title, name, suffix, then)


def safe_stem(name: str) -> str:
    """A file's name without its extension, or a title without what file systems forbid."""
    return (
        re.sub(r'[\\/:*?"<>|\s]+', " ", re.sub(r"\.[A-Za-z]\w{0,9}$", "", name)).strip(" .")[:MAX_STEM_LENGTH]
        or "Untitled"
    )
