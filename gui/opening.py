"""Bringing points in: files, pasted cells, examples and held-out rows. A failure leaves the open work as it was."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from formats.examples import Example
from formats.explanations import skipped_note
from formats.notation import counted
from formats.opening import is_project, read_test_points
from formats.project import Project
from formats.project_file import read_project
from formats.source import Offer, Outcome
from formats.tables import Imported, read_pasted, read_table
from gui.dialogs.files import ask_to_open
from gui.dialogs.generate import GenerateDialog
from gui.dialogs.hold_out import HoldOutDialog
from gui.dialogs.importing import ImportDialog
from gui.document import Document, Origin
from gui.live import LiveSolution
from gui.saving import Saving
from gui.tasks import Tasks
from solver.errors import InputError
from solver.generators import Generator
from solver.holding_out import split, with_test_points
from solver.monitor import Monitor

PASTED = "Pasted cells"


class Opening:
    def __init__(self, document: Document, live: LiveSolution, tasks: Tasks, saving: Saving) -> None:
        self._document, self._live, self._tasks, self._saving = document, live, tasks, saving

    def new(self) -> None:
        self._replace(Project(), Origin())

    def choose_file(self) -> None:
        ask_to_open(self._tasks.window, "Open", self.open)

    def open(self, path: Path, ask: bool = True) -> None:
        """A table goes through the import dialog, unless `ask` is false and the guesses work."""
        title = f"Reading {path.name}"
        if is_project(path):
            self._tasks.run(
                title, lambda _: read_project(path), lambda project: self._replace(project, Origin(path.name, path))
            )
            return

        def read(monitor: Monitor) -> Offer | Outcome:
            offer = Offer.of(read_table(path), path)
            monitor.check()
            try:
                return offer if ask else Outcome.of(offer.source, "auto")
            except InputError:
                return offer

        self._tasks.run(title, read, partial(self._take, path.name))

    def paste(self, text: str | None = None) -> None:
        cells = QApplication.clipboard().text() if text is None else text
        self._tasks.run(
            "Reading the pasted cells", lambda _: Offer.of(read_pasted(cells), None), partial(self._take, PASTED)
        )

    def import_again(self) -> None:
        """From the table in memory. It is an edit, so that undo brings back what was there."""
        if source := self._document.origin.source:
            self._tasks.run(
                "Preparing the table", lambda _: Offer.of(source.table, source.path, source), self._offer_again
            )

    def open_example(self, example: Example) -> None:
        self._replace(example.load(), Origin(example.title, note=example.credit))

    def generate(self, generator: Generator) -> None:
        dialog = GenerateDialog(self._tasks.window, generator, self._live.theme)
        dialog.accepted.connect(lambda: self._replace(dialog.project, Origin(generator.title)))
        dialog.open()

    def hold_out(self) -> None:
        dialog = HoldOutDialog(self._tasks.window, int(self._document.project.dataset.held_out.sum()))
        dialog.split_wanted.connect(self.split)
        dialog.file_wanted.connect(lambda: ask_to_open(self._tasks.window, "Held-out points", self.add_test_file))
        dialog.open()

    def split(self, share: float, seed: int) -> None:
        project = self._document.project
        self._document.edit("Hold out points", project.with_training_points(split(project.dataset, share, seed)))

    def add_test_file(self, path: Path) -> None:
        like = self._document.project.dataset

        def add(test: Imported) -> None:
            project = self._document.project
            if project.dataset.features == like.features:
                self._document.edit(
                    "Add held-out points", project.with_points(with_test_points(project.dataset, test.dataset))
                )
                skipped = f" {skipped_note(test.skipped_rows)}" if test.skipped_rows else ""
                self._tasks.announced.emit(
                    f"Holding out {counted(len(test.dataset), 'row')} from {path.name}.{skipped}"
                )

        self._tasks.run(f"Reading {path.name}", lambda _: read_test_points(path, like), add)

    def _take(self, name: str, found: Offer | Outcome | None) -> None:
        if isinstance(found, Offer):
            dialog = ImportDialog(self._tasks.window, name, found, self._live.theme)
            dialog.accepted.connect(lambda: self._take(name, dialog.outcome))
            dialog.open()
        elif found:
            self._replace(
                found.project, Origin(name, None, found.source, found.summary), is_saved=found.source.path is not None
            )

    def _offer_again(self, offer: Offer) -> None:
        document = self._document
        dialog = ImportDialog(
            self._tasks.window, document.origin.name, offer, self._live.theme, document.project.settings.scaling.kind
        )

        def apply() -> None:
            if outcome := dialog.outcome:
                fresh, dataset = outcome.project.settings, outcome.project.dataset
                settings = replace(
                    document.project.settings, scaling=fresh.scaling, vocabulary=fresh.vocabulary, columns=None
                )
                document.origin = replace(document.origin, source=outcome.source, note=outcome.summary)
                document.edit(
                    "Import again", replace(outcome.project, settings=settings.in_new_units(dataset)).with_two_classes()
                )
                view = outcome.project.view
                document.look(bounds=None, axes=view.axes, margin_view=view.margin_view, anchor=(), pair=None)

        dialog.accepted.connect(apply)
        dialog.open()

    def _replace(self, project: Project, origin: Origin, is_saved: bool = True) -> None:
        self._saving.confirm_dropping(partial(self._document.open, project, origin, is_saved))
