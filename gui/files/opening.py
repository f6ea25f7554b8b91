"""Bringing points in: files, pasted cells, examples and held-out rows. A failure leaves the open work as it was."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.project import Project
from core.teaching.lesson import Lesson, practice
from core.text.notation import counted
from formats.atomic import digest_on_disk
from formats.examples import Example
from formats.libsvm_reader import is_libsvm_model
from formats.native import lessons
from formats.native.project_file import read_project
from formats.opening import (
    is_model,
    is_project,
    read_libsvm_project,
    read_model_project,
    read_test_points,
    test_file_notes,
)
from formats.source import ImportProposal, Outcome, Reading
from formats.tables import Imported
from gui.app.preferences import remember_file
from gui.dialogs.files import ask_to_open
from gui.dialogs.generate import GenerateDialog
from gui.dialogs.hold_out import HoldOutDialog
from gui.dialogs.importing import ImportDialog
from gui.files.saving import Saving
from gui.state.document import Document, Origin
from gui.state.history import Provenance
from gui.state.live import LiveSolution
from gui.state.tasks import Tasks
from gui.widgets.basic import message_box
from solver.data.generators import Generator
from solver.data.splits import split, with_test_points
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.types import TASKS

PASTED = "Pasted cells"
MODEL_NOTE = "The points are this model's support vectors. File ▸ Score a data file tries it on others."
AGAIN_NOTE = (
    "Importing again starts from the table: edits to points and classes, their notes, "
    "and the held-out points, go. Undo brings them back."
)

PRACTICE_SETS = 10_000


class Opening:
    def __init__(
        self,
        document: Document,
        live: LiveSolution,
        tasks: Tasks,
        saving: Saving,
        begin_lesson: Callable[[Lesson], None],
    ) -> None:
        self._document = document
        self._live = live
        self._tasks = tasks
        self._saving = saving
        self._begin_lesson = begin_lesson

    def new(self) -> None:
        self._replace(Project(), Origin())

    def choose_file(self) -> None:
        ask_to_open(self._tasks.window, "Open", self.open)

    def open(self, path: Path, ask: bool = True) -> None:
        """Open a file of any format.

        A table goes through the import dialog, unless `ask` is false and the guesses are evident and work.
        """

        def read(monitor: Monitor) -> Lesson | tuple[Project, Origin] | ImportProposal | Outcome:
            if path.suffix.lower() == lessons.SUFFIX:
                return lessons.read_lesson(path)
            if is_libsvm_model(path):
                project, notes = read_libsvm_project(path, monitor)
                return project, Origin(path.name, provenance=Provenance(note=MODEL_NOTE, notes=notes))
            if is_project(path) or is_model(path):
                return _read_stored(path, monitor)
            proposal = ImportProposal.read(Reading(path))
            monitor.check()
            try:
                return proposal if ask or not proposal.is_evident else Outcome.of(proposal.source, "auto")
            except InputError:
                return proposal

        def take(found: Lesson | tuple[Project, Origin] | ImportProposal | Outcome) -> None:
            if path.parent != lessons.FOLDER:
                remember_file(path)
            if isinstance(found, Lesson):
                self._begin_lesson(found)
            elif isinstance(found, tuple):
                self._replace(*found)
            else:
                self._take(path.name, found)

        self._tasks.read(f"Reading {path.name}", read, take)

    def paste(self, text: str | None = None) -> None:
        cells = QApplication.clipboard().text() if text is None else text
        self._tasks.read(
            "Reading the pasted cells",
            lambda _: ImportProposal.read(Reading(cells)),
            partial(self._take, PASTED),
        )

    def import_again(self) -> None:
        """Choose the columns anew, from the table in memory. It is an edit, so that undo brings back what was there."""
        source = self._document.origin.provenance.source
        task = self._document.project.svm_type.task
        if source is None:
            return

        def proposal(_: Monitor) -> ImportProposal:
            as_read = ImportProposal.of(source)
            return as_read if source.columns.svm_type.task == task else as_read.for_type(TASKS[task])

        self._tasks.read("Preparing the table", proposal, self._propose_again)

    def open_example(self, example: Example) -> None:
        self._replace(example.load(), Origin(example.title, None, Provenance(note=example.credit)))

    def practise(self, type_name: str) -> None:
        """Start on a set of exercises that is drawn by lot."""
        seed = random.randrange(PRACTICE_SETS)
        self._tasks.read("Making exercises", lambda monitor: practice(type_name, seed, monitor), self._begin_lesson)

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
        self._document.edit("Hold out points", project.with_held_out(split(project.dataset, share, seed)))

    def add_test_file(self, path: Path) -> None:
        like = self._document.project.dataset
        svm_type = self._document.project.svm_type
        settings = self._document.project.settings

        def add(test: Imported) -> None:
            project = self._document.project
            is_alike = (
                project.settings.pipeline.scaling == settings.pipeline.scaling
                and project.settings.columns == settings.columns
                and (project.dataset.feature_types, project.dataset.fills_gaps) == (like.feature_types, like.fills_gaps)
            )
            if is_alike and (project.dataset.column_names, project.svm_type.task) == (like.column_names, svm_type.task):
                self._document.edit(
                    "Hold out a file", project.with_held_out(with_test_points(project.dataset, test.dataset))
                )
                self._tasks.announced.emit(f"Holding out {counted(len(test.dataset), 'row')} from {path.name}.")
                if notes := test_file_notes(test, like, svm_type):
                    message_box(self._tasks.window, "\n\n".join([f"In {path.name}:", *notes])).open()

        self._tasks.read(f"Reading {path.name}", lambda _: read_test_points(path, like, svm_type, settings), add)

    def _take(self, name: str, found: ImportProposal | Outcome | None) -> None:
        if isinstance(found, ImportProposal):
            dialog = ImportDialog(self._tasks.window, name, found, self._live.theme)
            dialog.accepted.connect(lambda: self._take(name, dialog.outcome))
            dialog.open()
        elif found:
            self._replace(
                found.project,
                Origin(name, None, _provenance(found)),
                is_saved=isinstance(found.source.reading.content, Path),
            )

    def _propose_again(self, proposal: ImportProposal) -> None:
        document = self._document
        scaling = document.project.settings.pipeline.scaling
        dialog = ImportDialog(
            self._tasks.window,
            document.origin.name,
            proposal,
            self._live.theme,
            "auto" if scaling.spares_binary else scaling.method,
        )

        dialog.warn(AGAIN_NOTE if document.is_modified else "")

        def apply() -> None:
            if outcome := dialog.outcome:
                fresh = outcome.project.settings
                old = document.project.settings
                dataset = outcome.project.dataset
                old = old if old.svm_type.task == fresh.svm_type.task else fresh
                weights = {name: weight for name, weight in old.class_weights.items() if name in dataset.classes}
                settings = replace(
                    old,
                    pipeline=fresh.pipeline,
                    columns=None,
                    class_weights=weights,
                )
                project = replace(outcome.project, settings=settings.in_new_units(dataset)).with_two_classes()
                document.edit("Import again", project, _provenance(outcome))
                view = outcome.project.view
                document.set_view(bounds=None, axes=view.axes, margin_view=view.margin_view, anchor=(), pair=None)

        dialog.accepted.connect(apply)
        dialog.open()

    def _replace(self, project: Project, origin: Origin, is_saved: bool = True) -> None:
        self._saving.confirm_dropping(partial(self._document.open, project, origin, is_saved))


def _provenance(outcome: Outcome) -> Provenance:
    return Provenance(outcome.source, outcome.summary, outcome.notes)


def _read_stored(path: Path, monitor: Monitor) -> tuple[Project, Origin]:
    if is_model(path):
        project = read_model_project(path, monitor)
        origin = Origin(path.name)
    else:
        # Taken first, so that a change during the reading is asked about too.
        origin = Origin(path.name, path, digest=digest_on_disk(path))
        project = read_project(path)
    if project.stored:
        origin = replace(origin, provenance=Provenance(note=MODEL_NOTE))
    return project, origin
