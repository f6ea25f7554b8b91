"""What a lecturer makes: a worked solution, an exercise sheet with its key, and the steps of a lesson."""

from functools import partial
from pathlib import Path
from typing import Any

from core.project import Project
from core.teaching.exercises import exercises
from core.teaching.handouts import exercise_key, exercise_sheet, subtitle_of, worked_document
from formats.atomic import write_atomically
from formats.exports.base import Export, Output
from formats.native import lessons
from gui.dialogs.exercises import DocumentDialog, ExercisesDialog
from gui.dialogs.files import ask_to_add
from gui.dialogs.lesson_step import StepDialog
from gui.documents.printing import document_bytes
from gui.files.exporting import Exporting
from gui.files.saving import Saving
from gui.lenses.session import LensSession
from gui.state.document import Document
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.state.tasks import Tasks
from gui.widgets.basic import message_box
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.solution import Solution

KEY = "-key"


class Teaching:
    def __init__(
        self,
        document: Document,
        interaction: Interaction,
        live: LiveSolution,
        lenses: LensSession,
        tasks: Tasks,
        saving: Saving,
        exporting: Exporting,
    ) -> None:
        self._document = document
        self._interaction = interaction
        self._live = live
        self._lenses = lenses
        self._tasks = tasks
        self._saving = saving
        self._exporting = exporting
        self._lesson_path: Path | None = None

    def export_worked_solution(self) -> None:
        if solution := self._live.solution:
            worked_document(self._document.project, solution)  # to refuse before any question is asked
        dialog = DocumentDialog(
            self._tasks.window, "Worked solution", "The whole derivation, with the points and the boundary."
        )

        def ask_where() -> None:
            export = Export("Worked solution", partial(_worked_output, dialog.paper))
            stem = f"{self._saving.suggested_stem}-worked"
            self._saving.ask_where(export.title, dialog.suffix, partial(self._exporting.export_to, export), stem)

        dialog.accepted.connect(ask_where)
        dialog.open()

    def export_exercises(self) -> None:
        dialog = ExercisesDialog(self._tasks.window)

        def ask_where() -> None:
            wanted = dialog.type_name, int(dialog.count.value), int(dialog.seed.value), dialog.paper

            def write(path: Path) -> None:
                self._exporting.write(path, partial(_exercise_output, *wanted, path))

            self._saving.ask_where("Exercise sheet", dialog.suffix, write, "exercises")

        dialog.accepted.connect(ask_where)
        dialog.open()

    def add_step(self) -> None:
        lens = self._lenses.lens
        view = {
            "project": lessons.project_entry(self._document.project),
            "lens": lens and lens.name,
            "lens_settings": lens.choices if lens else {},
            "select": self._interaction.selection.tolist(),
        }
        dialog = StepDialog(self._tasks.window, self._goals(), self._lesson_path.name if self._lesson_path else "")

        def choose_lesson() -> None:
            add = partial(self._add, {**dialog.entry, **view})
            if self._lesson_path and not dialog.wants_another_lesson:
                add(self._lesson_path)
            else:
                ask_to_add(self._tasks.window, "Lesson", "My lesson", lessons.SUFFIX, add)

        dialog.accepted.connect(choose_lesson)
        dialog.open()

    def _goals(self) -> dict[str, dict[str, str]]:
        """Those that can be reached from this view."""
        project = self._document.project
        lens = self._lenses.lens
        goals = dict(lens.goals) if lens else {}
        for point in self._interaction.selection.tolist()[:1]:
            goals[f"Point {point} becomes a support vector"] = {f"alpha {point}": "> 0"}
            goals[f"Point {point} is no support vector"] = {f"alpha {point}": "= 0"}
        if project.svm_type.has_classes:
            goals["No training point is misclassified"] = {"errors": "= 0"}
        if project.settings.hard_margin:
            goals["The classes become separable"] = {"status": "optimal"}
            goals["The classes overlap"] = {"status": "not-separable"}
        return goals

    def _add(self, entry: dict[str, Any], path: Path) -> None:
        def write(_: Monitor) -> int | InputError:
            try:
                content, count = lessons.with_step(path, entry)
                write_atomically(path, content)
            except InputError as error:
                return error
            return count

        def done(outcome: int | InputError) -> None:
            if isinstance(outcome, int):
                self._lesson_path = path
                self._tasks.announced.emit(f"Added step {outcome} to {path}")
                return
            # The step's words must not be lost.
            box = message_box(self._tasks.window, f"{outcome}\n\nChoose another lesson for the step.")
            box.finished.connect(
                lambda: ask_to_add(self._tasks.window, "Lesson", "My lesson", lessons.SUFFIX, partial(self._add, entry))
            )
            box.open()

        self._tasks.write(f"Saving {path.name}", write, done)


def _worked_output(paper: str, path: Path, project: Project, solution: Solution) -> Output:
    return Output(path, document_bytes(path, worked_document(project, solution), paper, Monitor()))


def _exercise_output(type_name: str, count: int, seed: int, paper: str, path: Path, monitor: Monitor) -> Output:
    found = exercises(type_name, count, seed, monitor)
    subtitle = subtitle_of(type_name, seed)
    key_path = path.with_stem(path.stem + KEY)
    sheet, key = (
        document_bytes(path, write(found, subtitle), paper, monitor) for write in (exercise_sheet, exercise_key)
    )
    return Output(
        path, sheet, f"{path.name} has the questions, and {key_path.name} the worked solutions.", {key_path: key}
    )
