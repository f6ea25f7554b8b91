"""Autosave, and offering work back after a crash.

Each window keeps its unsaved work in a folder of its own, which it locks. A folder whose lock
no running program holds is what a crash leaves behind.
"""

import secrets
import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QMessageBox

from core.project import Project
from formats.atomic import write_atomically
from formats.native.project_file import SUFFIX, encode_project, read_project
from gui.files.saving import Saving, safe_stem
from gui.state.document import Document, Origin
from gui.state.tasks import Tasks
from gui.state.worker import Job
from gui.widgets.basic import message_box
from solver.errors import InputError

AUTOSAVE_MILLISECONDS = 2000
# Large projects are written less often.
MILLISECONDS_PER_VALUE = 0.02


def recovery_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation), "recovery")


class Shelf:
    """One window's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.lock = folder, QLockFile(str(folder / "lock"))
        self.lock.setStaleLockTime(0)  # a lock is stale when its process is gone, and never by age

    @property
    def files(self) -> list[Path]:
        """The newest first."""
        return sorted(self.folder.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)

    def take_over(self) -> bool:
        """Lock it, unless a running window has it.

        Qt judges a lock by the process that it names, so it cannot judge an empty one or another computer's.
        Removing it asks the file system, which refuses while its owner lives.
        """
        return self.lock.tryLock(0) or (self.lock.removeStaleLockFile() and self.lock.tryLock(0))

    def keep(self, project: Project | None, name: str) -> None:
        path = self.folder / (safe_stem(name) + SUFFIX)
        if project:
            write_atomically(path, encode_project(project))
        for older in self.files:
            if project is None or older != path:
                older.unlink()

    def remove(self) -> None:
        for path in self.files:
            path.unlink(missing_ok=True)
        self.lock.unlock()
        shutil.rmtree(self.folder, ignore_errors=True)


class Recovery(QObject):
    def __init__(self, document: Document, tasks: Tasks, saving: Saving) -> None:
        super().__init__(document)
        self._document, self._tasks, self._saving = document, tasks, saving
        self._shelf: Shelf | None = None
        self._kept: Project | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.autosave)
        document.changed.connect(self._schedule)

    def autosave(self) -> None:
        work = self._document.own_work
        project = work.project if work.is_modified else None
        if project is self._kept:
            return
        try:
            shelf = self._own_shelf()
        except OSError as error:
            self._warn(InputError(f"{error.strerror}."))
            return
        self._kept = project
        self._tasks.submit(Job(lambda _: shelf.keep(project, work.origin.name), lambda _: None, self._warn))

    def close(self) -> None:
        """Once the work is saved or given up, and no job is running."""
        self._timer.stop()
        if self._shelf:
            self._shelf.remove()
        self._shelf = None

    def offer(self, if_none: Callable[[], object] = lambda: None) -> None:
        """The newest abandoned work; any other is offered once this is discarded, or on the next request."""
        shelves = (
            Shelf(folder) for folder in recovery_folder().glob("*/") if not self._shelf or folder != self._shelf.folder
        )
        abandoned = [shelf for shelf in shelves if shelf.take_over()]
        for empty in (shelf for shelf in abandoned if not shelf.files):
            empty.remove()
        abandoned = sorted(
            (shelf for shelf in abandoned if shelf.files), key=lambda shelf: shelf.files[0].stat().st_mtime
        )
        if not abandoned:
            if_none()
            return
        *others, shelf = abandoned
        for other in others:
            other.lock.unlock()
        path = shelf.files[0]
        text = (
            f"SVM Lab stopped before “{path.stem}” was saved. "
            f"It was last changed on {datetime.fromtimestamp(path.stat().st_mtime):%d %B at %H:%M}."
        )
        text += "\n\nThere is more after this one, under File ▸ Recover unsaved work." * bool(others)
        box = message_box(self._tasks.window, text, QMessageBox.Icon.Question)
        box.addButton("Restore", QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: self._restore(shelf))
        box.addButton("Discard", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: self._discard(shelf))
        box.addButton("Later", QMessageBox.ButtonRole.RejectRole).clicked.connect(shelf.lock.unlock)
        box.open()

    def _own_shelf(self) -> Shelf:
        # Where a shared folder does not pass locks on, another computer may have taken this one for abandoned.
        if self._shelf is None or not self._shelf.folder.is_dir():
            shelf = Shelf(recovery_folder() / secrets.token_hex(8))
            shelf.folder.mkdir(mode=0o700, parents=True)
            shelf.lock.tryLock(1000)
            self._shelf = shelf
        return self._shelf

    def _discard(self, shelf: Shelf) -> None:
        shelf.remove()
        QTimer.singleShot(0, self, self.offer)

    def _restore(self, shelf: Shelf) -> None:
        """The old copy goes only once this window has its own."""
        path = shelf.files[0]
        shelf.lock.unlock()

        def take(project: Project) -> None:
            self._document.open(project, Origin(path.stem), is_saved=False)
            self.autosave()
            self._tasks.submit(
                Job(
                    lambda _: None,
                    lambda _: shelf.remove() if self._shelf and self._shelf.files and self._kept else None,
                )
            )

        self._tasks.read(
            f"Restoring {path.stem}",
            lambda _: read_project(path),
            lambda project: self._saving.confirm_dropping(lambda: take(project)),
        )

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(
                AUTOSAVE_MILLISECONDS + int(MILLISECONDS_PER_VALUE * self._document.project.dataset.x.size)
            )

    def _warn(self, error: InputError) -> None:
        self._kept = None
        self._tasks.announced.emit(f"Autosave failed, so save your work. {error}")
