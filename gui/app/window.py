"""The main window: it builds the parts and lays them out."""

from functools import partial
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter

from core.text.notation import one_line
from gui.app.actions import Actions, FileCommands, WindowCommands
from gui.app.preferences import keep_switch, remember_layout, restore_layout
from gui.app.presenting import Presenting
from gui.app.status_bar import StatusBar
from gui.app.toolbar import ClassChooser, MainToolBar
from gui.dialogs.classes import ClassesDialog
from gui.files.exporting import Exporting
from gui.files.opening import Opening
from gui.files.recovery import Recovery
from gui.files.saving import Saving
from gui.files.teaching import Teaching
from gui.lenses.drawer.drawer import Drawer
from gui.lenses.drawer.splitter import LensSplitter
from gui.lenses.session import LensSession
from gui.panels.data import DataPanel
from gui.panels.details import CONFUSION, POINTS, WEIGHTS, DetailsPanel
from gui.panels.explanation import ExplanationCard
from gui.panels.layers import LayersPanel
from gui.panels.lesson import LessonCard
from gui.panels.lesson_offer import LessonOffer
from gui.panels.notes_bar import NotesBar
from gui.panels.present_bar import PresentBar
from gui.panels.settings import SettingsPanel
from gui.panels.slice import SlicePanel
from gui.panels.solution import SolutionPanel
from gui.panels.task import TaskPanel
from gui.panels.view_bar import ViewBar
from gui.plot.canvas.notice import Notice
from gui.plot.canvas.pointer_label import PointerLabel
from gui.plot.canvas.view import Canvas
from gui.state.document import Document
from gui.state.editing import Editor
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.state.live_picture import LivePicture
from gui.state.pinning import pin_solution
from gui.state.rough_picture import RoughPicture
from gui.state.tasks import Tasks
from gui.state.worker import JobQueue
from gui.theme import Theme, apply_theme
from gui.widgets.basic import finish_typing, magnify_type
from gui.widgets.layouts import boxed, column, scrolled

PREFERRED_SIZE = QSize(1440, 880)
WINDOW_FRAME = QSize(4, 32)
# In widths of a digit, so that they follow the font.
LEFT_PANEL = 29
RIGHT_PANEL = 56
MAX_FOR_RESULTS = 0.36
PRESENTED_LENS_SHARE = 0.45
CLOSE_RETRY_MILLISECONDS = 50


class MainWindow(QMainWindow):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._may_close = False
        self._usual_widths: QByteArray | None = None
        # Python's cycle collector must only run on this thread: on a worker it would destroy Qt objects there.
        self._collector = GarbageCollector()
        self._collector.timer.setParent(self)

        self.document = document = Document(self)
        self.interaction = interaction = Interaction(document)
        self.live = live = LiveSolution(document, theme)
        self.picture = picture = LivePicture(document, live)
        self.rough = RoughPicture(document, live, picture)
        self.lenses = lenses = LensSession(document, interaction, live, picture)
        self.editor = Editor(document, interaction)
        self.tasks = Tasks(self)
        self.canvas = Canvas(document, interaction, live, picture, self.rough, lenses)
        self.notice = Notice(self.canvas, document, interaction, live, lambda: lenses.open("tune"))
        self.pointer_label = PointerLabel(self.canvas, picture)
        self.notes = NotesBar(document)
        self.view_bar = ViewBar(document, self.editor)
        self.drawer = Drawer(document, interaction, live, lenses)
        self.present_bar = PresentBar(document, live)
        self.task = TaskPanel(document, live)
        self.settings = SettingsPanel(document)
        self.data = DataPanel(document)
        self.slice = SlicePanel(document)
        self.layers = LayersPanel(document)
        self.solution = SolutionPanel(document, live)
        self.explanation = ExplanationCard(interaction, live)
        self.details = DetailsPanel(document, interaction, live, lenses)
        self.lesson = LessonCard(document, interaction, live, lenses)

        self.saving = Saving(document, self.tasks)
        self.opening = Opening(document, live, self.tasks, self.saving, self.lesson.begin)
        self.exporting = Exporting(document, live, lenses, self.tasks, self.saving)
        self.teaching = Teaching(document, interaction, live, lenses, self.tasks, self.saving, self.exporting)
        self.lesson_offer = LessonOffer(document, self.opening.open)
        self.recovery = Recovery(document, self.tasks, self.saving)
        self.commands = self._actions(theme)
        self.classes = ClassChooser(interaction, live, lambda: self.edit_classes(adding=True))
        self.status = StatusBar(document, interaction, lenses, self.tasks)
        self._lay_out()

        self.canvas.refused.connect(self.status.refuse)
        self.details.table.points.refused.connect(self.status.refuse)
        self.details.table.points.placed.connect(self.canvas.reveal)
        self.data.hold_out_wanted.connect(self.opening.hold_out)
        self.data.notes_wanted.connect(self.notes.toggle)
        self.lesson.turning.connect(self._go_to_plot)  # a step's task may ask for the plot's keys
        self.lesson.wants_shown.connect(self._show_parts)
        self.lesson.finished.connect(self.lesson_offer.follow)
        self.drawer.lens_changed.connect(self._arrange)
        document.changed.connect(self._show_state)
        self._show_state()
        self.canvas.setFocus()

    def choose_theme(self, theme: Theme) -> None:
        QSettings().setValue("theme", theme.name)
        apply_theme(theme)
        self.live.set_theme(theme)

    def edit_classes(self, adding: bool = False) -> None:
        before = self.document.project
        dialog = ClassesDialog(self, before, self.live.theme)

        def apply() -> None:
            self.document.edit("Edit classes", dialog.project)
            if len(dialog.rows) > len(before.dataset.classes):
                self.interaction.choose_class(dialog.project.class_styles.index(dialog.rows[-1].style))

        dialog.accepted.connect(apply)
        dialog.open()
        if adding:
            dialog.add_class()

    def fit_view(self) -> None:
        self.document.set_view(bounds=None)
        self.drawer.view.reset_zoom()

    def present(self, is_on: bool) -> None:
        self.presenting.switch(is_on)
        if is_on:
            self.notes.hide()
        self._show_state()
        self.canvas.setFocus()

    def toggle_presented_panels(self) -> None:
        self.presenting.toggle_panels()
        self._show_state()

    def focus_next_area(self) -> None:
        """Move the focus to the next part of the window. Tab would take dozens of presses to cross a panel."""
        stops = self.task.svm_type, self.canvas, self.drawer.view, self.lesson.next, self.details.table
        stops_shown = [stop for stop in stops if stop.isVisible()]
        focus = self.focusWidget()
        index = stops_shown.index(focus) if focus in stops_shown else 0
        stops_shown[(index + 1) % len(stops_shown)].setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.present(False)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        if content.urls()[0].isLocalFile() if content.hasUrls() else content.hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        content = event.mimeData()
        if content.hasUrls():
            self.opening.open(Path(content.urls()[0].toLocalFile()))
        else:
            self.opening.paste(content.text())

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        if self.tasks.is_writing:
            event.ignore()
            QTimer.singleShot(CLOSE_RETRY_MILLISECONDS, self, self.close)
        elif self.document.is_modified and not self._may_close:
            event.ignore()
            self.saving.confirm_dropping(self.close_without_asking)
        else:
            if not self.presenting.is_on:
                remember_layout(self, self.splitter)
            self.live.close()
            for queue in self.findChildren(JobQueue):
                queue.close()
            self.recovery.close()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _actions(self, theme: Theme) -> Actions:
        files = FileCommands(self.opening, self.saving, self.exporting, self.recovery, self.teaching)
        commands = WindowCommands(
            edit_classes=self.edit_classes,
            fit_view=self.fit_view,
            pin=partial(pin_solution, self.document, self.live),
            zoom=self.canvas.zoom,
            focus_next_area=self.focus_next_area,
            toggle_maximised_lens=self.drawer.toggle_maximised,
            toggle_presenting=lambda: self.present(not self.presenting.is_on),
            toggle_presented_panels=self.toggle_presented_panels,
            choose_theme=self.choose_theme,
            turn_lesson=self.lesson.turn,
        )
        return Actions(self.menuBar(), self.document, self.interaction, self.lenses, files, commands, theme)

    def _lay_out(self) -> None:
        digit = self.fontMetrics().horizontalAdvance("0")
        left = scrolled(
            boxed(column(self.task, self.settings, self.data, self.slice, self.layers, None, spacing=12, margin=12))
        )
        left.setMinimumWidth((LEFT_PANEL - 2) * digit)
        right_width = min(RIGHT_PANEL * digit, round(MAX_FOR_RESULTS * self.screen().availableSize().width()))
        plot_area = boxed(
            column(self.present_bar, self.notes, self.view_bar, self.canvas, spacing=0, stretched=self.canvas)
        )
        self.middle = LensSplitter(self.document, plot_area, self.drawer)
        results = boxed(column(self.solution, self.explanation, self.details, spacing=10, stretched=self.details))
        self._right_column = column(self.lesson, self.lesson_offer, results, spacing=10, margin=14, stretched=results)
        self._right = scrolled(boxed(self._right_column))
        self._right_column.setAlignment(self.lesson, Qt.AlignmentFlag.AlignTop)
        self._right.setMinimumWidth(right_width - 4 * digit)

        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (left, self.middle, self._right):
            self.splitter.addWidget(part)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([LEFT_PANEL * digit, 1, right_width])

        toolbar = MainToolBar(self.commands, self.classes, self.interaction)
        bars = (toolbar, self.menuBar(), self.status)
        panels = (left, results)
        magnifiers = [
            part.magnify for part in (self.canvas, self.notice, self.pointer_label, self.drawer, self.present_bar)
        ]
        magnifiers += [partial(magnify_type, part) for part in (self.lesson, self.view_bar)]
        self.presenting = Presenting(self, bars, panels, magnifiers)
        self.addToolBar(toolbar)
        self.setStatusBar(self.status)
        self.setCentralWidget(boxed(column(self.splitter, self.presenting.hint, spacing=0, stretched=self.splitter)))
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - WINDOW_FRAME).boundedTo(PREFERRED_SIZE))
        restore_layout(self, self.splitter)
        keep_switch("details", self.solution.details_switch)

    def _go_to_plot(self) -> None:
        self.drawer.maximise.setChecked(False)
        self.canvas.setFocus()

    def _show_parts(self, parts: tuple[str, ...]) -> None:
        if "details" in parts:
            self.solution.details_switch.setChecked(True)
        self.details.tabs.setCurrentIndex(
            WEIGHTS if "weights" in parts else CONFUSION if "confusion" in parts else POINTS
        )

    def _show_state(self) -> None:
        document = self.document
        is_marked = document.is_modified and not document.is_scratch
        self.setWindowTitle(f"{one_line(document.origin.name)}{' *' if is_marked else ''} – SVM Lab")
        if not document.in_gesture:
            self.explanation.setVisible(not document.is_scratch)
            self._arrange()

    def _arrange(self) -> None:
        """While presenting, a lens stands beside the plot, under the lesson's card if there is one."""
        is_bare = not self.presenting.shows_panels
        has_lens_beside = is_bare and self.drawer.is_open
        self.present_bar.setVisible(is_bare)
        self._right.setVisible(self.document.is_scratch or has_lens_beside or not is_bare)
        self.middle.lend_drawer(self._right_column if has_lens_beside else None)
        if has_lens_beside and self._usual_widths is None:
            self._usual_widths = self.splitter.saveState()
            self.splitter.setStretchFactor(2, 1)  # the window may not fill the screen yet
            beside = round(PRESENTED_LENS_SHARE * self.width())
            self.splitter.setSizes([0, self.width() - beside, beside])
        elif self._usual_widths is not None and not has_lens_beside:
            self.splitter.setStretchFactor(2, 0)
            self.splitter.restoreState(self._usual_widths)
            self._usual_widths = None
