"""What was read, what is being written, and what the mouse does."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from core.text.notation import class_title, shortened, told_apart
from gui.lenses.session import LensSession
from gui.plot.tools import TOOLS
from gui.state.document import Document
from gui.state.editing import why_no_adding, why_no_moving
from gui.state.interaction import Interaction
from gui.state.tasks import Tasks
from gui.widgets.basic import ElidedLabel, button, set_style_class

MESSAGE_MILLISECONDS = 8000
MAX_CLASS_LENGTH = 14
PROGRESS_MILLISECONDS = 100


class StatusBar(QStatusBar):
    def __init__(self, document: Document, interaction: Interaction, lenses: LensSession, tasks: Tasks) -> None:
        super().__init__()
        self._document = document
        self._interaction = interaction
        self._lenses = lenses
        self._tasks = tasks
        self._passing: tuple[str, str] | None = None
        self._epoch = document.epoch
        self.message = ElidedLabel()
        self.hint = ElidedLabel(style_class="muted")
        self.progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.progress.setFixedWidth(90)
        self.cancel = button("Cancel", action=tasks.cancel_running, style_class="link")
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 2, 10, 2)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 10)
        self.addWidget(self.progress)
        self.addWidget(self.cancel)
        self.addWidget(self.message, 1)
        self.addPermanentWidget(self.hint)
        self._timer = QTimer(self, singleShot=True, interval=MESSAGE_MILLISECONDS)
        self._timer.timeout.connect(self._forget)
        self._progress_timer = QTimer(self, singleShot=True, interval=PROGRESS_MILLISECONDS)
        self._progress_timer.timeout.connect(self._show_progress)
        tasks.busy_changed.connect(self._show_progress)
        tasks.announced.connect(self.announce)
        document.announced.connect(self.announce)
        for signal in (document.changed, interaction.brush_changed, tasks.busy_changed):
            signal.connect(self._refresh)
        lenses.switched.connect(self._refresh)
        self._refresh()

    def announce(self, text: str, style_class: str = "") -> None:
        self._passing = text, style_class
        self._timer.start()
        self._refresh()

    def refuse(self, text: str) -> None:
        self.announce(text, "bad")

    def _forget(self) -> None:
        self._passing = None
        self._refresh()

    def _show_progress(self) -> None:
        """The bar fills for a job that counts its work. For any other it only shows that it runs."""
        job = self._tasks.running
        percent = round(100 * job.monitor.share) if job else 0
        self.progress.setMaximum(100 if percent else 0)
        self.progress.setValue(percent)
        if job:
            self._progress_timer.start()

    def _refresh(self) -> None:
        project = self._document.project
        job = next((job for job in self._tasks.jobs if job.title), None)
        if self._epoch != self._document.epoch:
            self._epoch = self._document.epoch
            self._passing = None
        text, style_class = (
            (f"{job.title}…", "") if job else self._passing or (self._document.origin.provenance.note, "muted")
        )
        self.message.setText(text)
        set_style_class(self.message, style_class)
        for widget in (self.progress, self.cancel):
            widget.setVisible(job is not None)
        titles = [class_title(project.dataset.classes, label) for label in self._interaction.classes]
        current, other = told_apart(titles, lambda title: shortened(title, MAX_CLASS_LENGTH))
        tool = TOOLS[self._interaction.tool]
        parts = [tool.hint.format(current=current), tool.other_hint.format(other=other), tool.rest_hint]
        if not project.svm_type.has_classes:
            parts = [tool.hint.format(current="points"), tool.rest_hint]
        if why_no_adding(project) and tool.name != "erase":
            moves = "" if why_no_moving(project) else "Drag moves"
            flips = "X flips the class" if project.svm_type.has_classes else ""
            parts = ["Click selects", moves, flips, "Del removes"]
        lens = self._lenses.lens
        if lens and lens.click_hint and tool.name == "point" and not project.shows_margin_view:
            parts[0] = lens.click_hint
        self.hint.setText("    ".join(filter(None, parts)))
