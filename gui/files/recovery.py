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


class RecoveryFolder:
    """One window's folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder
        self.lock = QLockFile(str(folder / "lock"))
        self.lock.setStaleLockTime(0)  # a lock is stale when its process is gone, and never by age

    @property
    def files(self) -> list[Path]:
        """The newest first."""
        return sorted(self.path.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)

    def take_over(self) -> bool:
        """Lock it, unless a running window has it.

        Qt judges a lock by the process that it names, so it cannot judge an empty one or another computer's.
        Removing it asks the file system, which refuses while its owner lives.
        """
        return self.lock.tryLock(0) or (self.lock.removeStaleLockFile() and self.lock.tryLock(0))

    def keep(self, project: Project | None, name: str) -> None:
        path = self.path / (safe_stem(name) + SUFFIX)
        if project:
            write_atomically(path, encode_project(project))
        for older in self.files:
            if project is None or older != path:
                older.unlink()

    def remove(self) -> None:
        for path in self.files:
            path.unlink(missing_ok=True)
        self.lock.unlock()
        shutil.rmtree(self.path, ignore_errors=True)


class Recovery(QObject):
    def __init__(self, document: Document, tasks: Tasks, saving: Saving) -> None:
        super().__init__(document)
        self._document = document
        self._tasks = tasks
        self._saving = saving
        self._own: RecoveryFolder | None = None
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
            folder = self._own_folder()
        except OSError as error:
            self._warn(InputError(f"{error.strerror}."))
            return
        self._kept = project
        self._tasks.submit(Job(lambda _: folder.keep(project, work.origin.name), lambda _: None, self._warn))

    def close(self) -> None:
        """Remove this window's autosave, once the work is saved or given up, and no job is running."""
        self._timer.stop()
        if self._own:
            self._own.remove()
        self._own = None

    def offer(self, if_none: Callable[[], object] = lambda: None) -> None:
        """The newest abandoned work; any other is offered once this is discarded, or on the next request."""
        folders = (
            RecoveryFolder(folder)
            for folder in recovery_folder().glob("*/")
            if not self._own or folder != self._own.path
        )
        abandoned = [folder for folder in folders if folder.take_over()]
        for empty in (folder for folder in abandoned if not folder.files):
            empty.remove()
        abandoned = sorted(
            (folder for folder in abandoned if folder.files), key=lambda folder: folder.files[0].stat().st_mtime
        )
        if not abandoned:
            if_none()
            return
        *others, folder = abandoned
        for other in others:
            other.lock.unlock()
        path = folder.files[0]
        text = (
            f"SVM Lab stopped before “{path.stem}” was saved. "
            f"It was last changed on {datetime.fromtimestamp(path.stat().st_mtime):%d %B at %H:%M}."
        )
        text += "\n\nThere is more after this one, under File ▸ Recover unsaved work." if others else ""
        box = message_box(self._tasks.window, text, QMessageBox.Icon.Question)
        box.addButton("Restore", QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: self._restore(folder))
        box.addButton("Discard", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: self._discard(folder))
        box.addButton("Later", QMessageBox.ButtonRole.RejectRole).clicked.connect(folder.lock.unlock)
        box.open()

    def _own_folder(self) -> RecoveryFolder:
        # Where a shared folder does not pass locks on, another computer may have taken this one for abandoned.
        if self._own is None or not self._own.path.is_dir():
            folder = RecoveryFolder(recovery_folder() / secrets.token_hex(8))
            folder.path.mkdir(mode=0o700, parents=True)
            folder.lock.tryLock(1000)
            self._own = folder
        return self._own

    def _discard(self, folder: RecoveryFolder) -> None:
        folder.remove()
        QTimer.singleShot(0, self, self.offer)

    def _restore(self, folder: RecoveryFolder) -> None:
        """The old copy goes only once this window has its own."""
        path = folder.files[0]
        folder.lock.unlock()

        def take(project: Project) -> None:
            self._document.open(project, Origin(path.stem), is_saved=False)
            self.autosave()
            self._tasks.submit(
                Job(
                    lambda _: None,
                    lambda _: folder.remove() if self._own and self._own.files and self._kept else None,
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
