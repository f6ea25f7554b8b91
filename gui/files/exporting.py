"""Taking things out of the window. Whatever leaves is solved for the points as they are, even if the screen lags."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from formats.atomic import write_atomically
from formats.exports.base import Export, Output, model_of
from formats.exports.points import clipboard_text, csv_bytes
from formats.scoring import Predictions, predict_file, summary_of
from formats.tables import GUESSED
from gui.animations.choices import animations_for
from gui.animations.files import AnimationFile
from gui.dialogs.animation import FORMATS, AnimationDialog
from gui.dialogs.figure import FigureDialog
from gui.dialogs.files import ask_to_open, ask_to_replace
from gui.files.saving import Saving
from gui.lenses.session import LensSession
from gui.plot.figures.files import figure_image, png_bytes
from gui.plot.figures.options import Figure
from gui.state.document import Document
from gui.state.last_drag import LastDrag
from gui.state.live import LiveSolution
from gui.state.tasks import Tasks
from gui.widgets.basic import finish_typing, message_box
from solver.monitor import Monitor
from solver.svm.solution import Solution


class Exporting:
    def __init__(
        self, document: Document, live: LiveSolution, lenses: LensSession, tasks: Tasks, saving: Saving
    ) -> None:
        self._document = document
        self._live = live
        self._lenses = lenses
        self._tasks = tasks
        self._saving = saving
        self._last_drag = LastDrag(document)

    def export(self, suffix: str, export: Export) -> None:
        if export.needs_model and (solution := self._live.solution):
            model_of(solution)
        self._saving.ask_where(export.title, suffix, partial(self.export_to, export))

    def export_to(self, export: Export, path: Path) -> None:
        solve = self._solver()
        project = self._document.project
        self.write(path, lambda monitor: export.encode(path, project, solve(monitor)))

    def write(self, path: Path, make: Callable[[Monitor], Output]) -> None:
        """Make a file on the worker, and write it. It asks before it replaces a companion."""

        def write_unless_it_clashes(monitor: Monitor) -> tuple[Output, list[Path]]:
            output = make(monitor)
            monitor.check()
            if not (clashes := output.clashes()):
                output.write()
            return output, clashes

        self._tasks.write(f"Exporting {path.name}", write_unless_it_clashes, lambda found: self._finish(*found))

    def _finish(self, output: Output, clashes: list[Path]) -> None:
        def replace_them() -> None:
            title = f"Exporting {output.path.name}"
            self._tasks.write(title, lambda _: output.write(), lambda _: self._finish(output, []))

        if clashes:
            question = (
                f"{output.path.name} comes with a second file, {clashes[0].name}. That exists, and holds something "
                "else. Replace it?\n\nNeither file has been written."
            )
            ask_to_replace(self._tasks.window, question, replace_them)
            return
        self._tasks.announced.emit(f"Exported {output.path}")
        if output.note:
            message_box(self._tasks.window, output.note, QMessageBox.Icon.Information).open()

    def choose_figure(self) -> None:
        solve = self._solver()
        name = self._saving.suggested_stem
        dialog = FigureDialog(self._tasks.window, self._document.project, solve, self._figure_on_screen(), name)
        for signal in (dialog.accepted, dialog.copy_wanted):
            signal.connect(lambda: self._keep_title(dialog.figure))
        dialog.accepted.connect(lambda: self.export(dialog.suffix, dialog.export))
        dialog.copy_wanted.connect(lambda: self.copy_figure(dialog.figure))
        dialog.open()

    def choose_animation(self) -> None:
        finish_typing(self._tasks.window)
        project = self._document.project
        animations = animations_for(project, self._lenses.lens, self._last_drag.states)
        dialog = AnimationDialog(self._tasks.window, project, animations, self._figure_on_screen())
        dialog.accepted.connect(lambda: self._export_animation(dialog.file))
        dialog.open()

    def _export_animation(self, file: AnimationFile) -> None:
        self._keep_title(file.figure)
        project = self._document.project
        self._saving.ask_where(
            FORMATS[file.suffix], file.suffix, lambda path: self.write(path, partial(file.output, path, project))
        )

    def _keep_title(self, figure: Figure) -> None:
        self._document.set_view(title=figure.title)

    def copy_figure(self, figure: Figure | None = None) -> None:
        solve = self._solver()
        project = self._document.project
        wanted = figure or self._figure_on_screen()

        def copied(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._tasks.announced.emit("Copied the figure")

        self._tasks.read(
            "Drawing the figure", lambda monitor: figure_image(wanted, project, solve(monitor), monitor), copied
        )

    def copy_table(self) -> None:
        solve = self._solver()
        project = self._document.project

        def copied(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._tasks.announced.emit("Copied the point table")

        self._tasks.read("Copying the table", lambda monitor: clipboard_text(project, solve(monitor)), copied)

    def screenshot(self) -> None:
        image = self._tasks.window.grab().toImage()
        self._ask_and_write("Screenshot", ".png", lambda: png_bytes(image))

    def choose_file_to_score(self) -> None:
        ask_to_open(self._tasks.window, "Score a data file", self.score)

    def score(self, path: Path) -> None:
        solve = self._solver()

        def work(monitor: Monitor) -> tuple[Predictions, str]:
            solution = solve(monitor)
            uses_all_columns = False if solution.settings.columns else None
            predictions = predict_file(model_of(solution), path, GUESSED, monitor, uses_all_columns)
            return predictions, summary_of(predictions, path)

        def scored(outcome: tuple[Predictions, str]) -> None:
            predictions, summary = outcome

            def table() -> bytes:
                return csv_bytes(predictions.table(Monitor()))

            box = message_box(self._tasks.window, summary, QMessageBox.Icon.Information)
            box.addButton(QMessageBox.StandardButton.Close)
            save = box.addButton("Save the predictions…", QMessageBox.ButtonRole.AcceptRole)
            save.clicked.connect(lambda: self._ask_and_write("Predictions", ".csv", table, f"{path.stem}-predictions"))
            box.open()

        self._tasks.read(f"Scoring {path.name}", work, scored)

    def _ask_and_write(self, title: str, suffix: str, content: Callable[[], bytes], stem: str = "") -> None:
        def write(path: Path) -> None:
            self._tasks.write(
                f"Saving {path.name}",
                lambda _: write_atomically(path, content()),
                lambda _: self._tasks.announced.emit(f"Saved {path}"),
            )

        self._saving.ask_where(title, suffix, write, stem)

    def _figure_on_screen(self) -> Figure:
        lens_input = self._lenses.lens_input
        lens = None if self._lenses.reason else self._lenses.lens
        lens_result = self._lenses.lens_result
        return Figure(
            theme=self._live.theme,
            title=self._document.project.view.title,
            lens=lens,
            selected=lens_input.selected if lens_input else None,
            earlier_result=lens_result.result if lens_result and lens_result.lens.works_long else None,
        )

    def _solver(self) -> Callable[[Monitor], Solution]:
        """Gives the present project's solution as it is shown, on a worker, solving it at most once."""
        finish_typing(self._tasks.window)
        project = self._document.project
        found = [self._live.solution]

        def solve(monitor: Monitor) -> Solution:
            solution = found[0] or project.solve(monitor)
            monitor.check()
            found[0] = solution
            return project.as_shown(solution)

        return solve
