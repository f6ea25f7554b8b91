"""A card over the canvas for whatever keeps it from showing a current and useful solution, with the way out."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from core.project import Project
from core.text.notation import class_title
from core.text.scores import weakness_of
from gui.plot.canvas.view import Canvas
from gui.state.document import Document
from gui.state.editing import why_no_adding
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.state.readout import Readout
from gui.widgets.basic import Label, button, magnify_type
from gui.widgets.layouts import column, row
from solver.compiled import is_compiling
from solver.svm.fit import Status
from solver.svm.solution import Solution

MAX_WIDTH = 560
PROGRESS_PERIOD = 200


class Notice(QFrame):
    def __init__(
        self, canvas: Canvas, document: Document, interaction: Interaction, live: LiveSolution, tune: Callable[[], None]
    ) -> None:
        super().__init__(canvas)
        self._document = document
        self._canvas = canvas
        self._interaction = interaction
        self._live = live
        self._widest = MAX_WIDTH
        self.setProperty("styleClass", "card")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.text = Label(wraps=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.soften = button("Use a soft margin", action=lambda: document.set("Change margin", hard_margin=False))
        self.use_kernel = button("Use the RBF kernel", action=lambda: document.set("Change kernel", kernel_name="rbf"))
        self.lower_nu = button("Use the largest ν", action=lambda: _use_largest_nu(document))
        self.balance = button("Balance the classes", action=lambda: document.set("Change class weights", balanced=True))
        self.tune = button("Tune", "Search for better settings", tune)
        self.cancel = button("Cancel", action=live.cancel)
        self.retry = button("Solve again", action=live.solve_again)
        self._buttons = self.soften, self.use_kernel, self.lower_nu, self.balance, self.tune, self.cancel, self.retry
        self._progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._layout = column(row(self.text, *self._buttons), self._progress, margin=8)
        self.setLayout(self._layout)
        self._ticker = QTimer(self, interval=PROGRESS_PERIOD)
        for signal in (live.numbers_changed, interaction.brush_changed, self._ticker.timeout):
            signal.connect(self._refresh)
        canvas.resized.connect(self._place)
        self.hide()

    def magnify(self, factor: float) -> None:
        self._widest = round(factor * MAX_WIDTH)
        magnify_type(self, factor)
        self._place()

    def _refresh(self) -> None:
        text, buttons = self._content(self._live.readout)
        self.setVisible(bool(text))
        is_busy = self.cancel in buttons
        if not is_busy:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()
        if text:
            self.text.setText(text)
            self._progress.setVisible(is_busy)
            for each in self._buttons:
                each.setVisible(each in buttons)
            # A mere hint must not catch the click that it asks for.
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not buttons)
            self._place()

    def _content(self, readout: Readout) -> tuple[str, list[QWidget]]:
        project = readout.project
        live = self._live
        solved = readout.solved
        outdated = " The picture is out of date." if live.latest is not None else ""
        if live.is_cancelled:
            return f"Solving was cancelled.{outdated}", [self.retry]
        if readout.is_stale and (job := live.queue.running):
            progress = "compiling the solver, which is needed only once" if is_compiling() else job.monitor.progress
            detail = f": {progress}" if progress else ""
            return f"Solving, {job.seconds:.0f} s{detail}.{outdated}", [self.cancel]
        if readout.solution is None or readout.solution.hidden_answer:
            return "", []
        if readout.fit or (readout.solution.model and project.pair is None):
            return self._weakness(readout.solution, project)
        if readout.solution.status is Status.TOO_FEW_CLASSES:
            return self._hint(readout), []
        if readout.solution.status is Status.INFEASIBLE:
            return readout.solution.reason, [self.lower_nu]
        if readout.solution.status is Status.UNDEFINED:
            return readout.solution.reason, []
        failed = solved or readout.solution.worst
        reason = solved.reason if solved else readout.solution.reason
        remedies: list[QWidget] = [self.soften] if project.settings.hard_margin else []
        could_separate = failed is None or not failed.points_coincide
        if remedies and could_separate and not project.settings.kernel.is_strictly_definite:
            remedies.append(self.use_kernel)
        return reason, remedies

    def _weakness(self, solution: Solution, project: Project) -> tuple[str, list[QWidget]]:
        """A lesson shows weak models on purpose."""
        is_exempt = self._document.is_scratch or project.is_opened_model(solution)
        weakness = None if is_exempt else weakness_of(solution)
        if weakness is None:
            return "", []
        if weakness.needs_balance:
            return weakness.text, [self.balance]
        return weakness.text, [self.use_kernel if project.settings.kernel.is_linear else self.tune]

    def _hint(self, readout: Readout) -> str:
        dataset = readout.project.dataset
        current, other = self._interaction.classes
        present = dataset.trained_labels
        names = {label: class_title(dataset.classes, label) for label in range(len(dataset.classes))}
        if why_no_adding(readout.project):
            return readout.project.svm_type.needs
        if not readout.project.svm_type.has_classes:
            return "Click to add a point."
        if not present:
            return f"Click to add a point of class {names[current]}, and right-click for {names[other]}."
        how, label = ("Right-click", other) if current in present else ("Click", current)
        return f"An SVM needs two classes. {how} to add a point of class {names[label]}."

    def _place(self) -> None:
        view = self._canvas.view_rect
        room = view.width()
        wanted = self.fontMetrics().horizontalAdvance(self.text.text()) + 24
        wanted += sum(each.sizeHint().width() + 6 for each in self._buttons if not each.isHidden())
        width = min(self._widest if self._ticker.isActive() else wanted, self._widest + 100, room - 16)
        self._layout.invalidate()
        self._layout.activate()  # only this reaches the inner row
        left = view.left() + (room - width) // 2
        height = self._layout.heightForWidth(width)
        # Over the ticks and the axis title, where it hides no point; a hint has no points to hide.
        is_hint = self.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(left, view.top() + 8 if is_hint else self._canvas.height() - height - 2, width, height)


def _use_largest_nu(document: Document) -> None:
    document.set("Change ν", nu=document.project.svm_type.largest_nu(document.project.dataset))
