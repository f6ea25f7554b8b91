"""The main window: it builds the parts and lays them out."""

from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QScrollArea, QSplitter, QWidget

from formats.exports.base import Export
from formats.notation import one_line
from gui.actions import Actions
from gui.canvas.notice import Notice
from gui.canvas.view import Canvas
from gui.dialogs.classes import ClassesDialog
from gui.document import Document
from gui.editing import Editor
from gui.figure import png_export
from gui.interaction import Interaction
from gui.live import LiveSolution
from gui.opening import Opening
from gui.panels.data import DataPanel
from gui.panels.details import DetailsPanel
from gui.panels.explanation import ExplanationCard
from gui.panels.layers import LayersPanel
from gui.panels.settings import SettingsPanel
from gui.panels.slice import SlicePanel
from gui.panels.solution import SolutionPanel
from gui.panels.view_bar import ViewBar
from gui.saving import Saving
from gui.status_bar import StatusBar
from gui.tasks import Tasks
from gui.theme import Theme, apply_theme
from gui.toolbar import ClassChooser, MainToolBar
from gui.widgets.basic import boxed, column
from gui.worker import Lane

PREFERRED_SIZE, WINDOW_FRAME = QSize(1440, 880), QSize(4, 32)
# In widths of a digit, so that they follow the font.
LEFT_PANEL, RIGHT_PANEL = 29, 54
EXPORT_SCALE = 2


class MainWindow(QMainWindow):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.document = document = Document(self)
        self.interaction = interaction = Interaction(document)
        self.live = live = LiveSolution(document, theme)
        self.editor, self.tasks = Editor(document, interaction), Tasks(self)
        self.saving = Saving(document, live, self.tasks)
        self.opening = Opening(document, live, self.tasks, self.saving)
        self._may_close = False
        # Python's cycle collector must only run on this thread: on a worker it would destroy Qt objects there.
        self._collector = GarbageCollector()
        self._collector.timer.setParent(self)

        self.canvas = Canvas(document, interaction, live)
        self.notice = Notice(self.canvas, document, interaction, live)
        self.view_bar = ViewBar(document, self.editor)
        self.settings, self.data = SettingsPanel(document), DataPanel(document)
        self.slice, self.layers = SlicePanel(document), LayersPanel(document)
        self.solution, self.explanation = SolutionPanel(live), ExplanationCard(interaction, live)
        self.details = DetailsPanel(document, interaction, live)
        self.commands = Actions(self)
        self.classes = ClassChooser(interaction, live, lambda: self.edit_classes(adding=True))
        self.status = StatusBar(document, interaction, self.tasks)
        self.addToolBar(MainToolBar(self.commands, self.classes, self.canvas, live))
        self.setStatusBar(self.status)
        self.setCentralWidget(self._laid_out())
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - WINDOW_FRAME).boundedTo(PREFERRED_SIZE))

        self.canvas.refused.connect(self.status.refuse)
        self.details.table.points.refused.connect(self.status.refuse)
        self.details.table.points.placed.connect(self.canvas.reveal)
        self.data.hold_out_wanted.connect(self.opening.hold_out)
        document.changed.connect(self._show_title)
        self._show_title()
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

    def figure_export(self) -> Export:
        size = self.canvas.size() * EXPORT_SCALE
        return png_export((size.width(), size.height()), EXPORT_SCALE, self.live.theme)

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
        if self.document.is_modified and not self._may_close:
            event.ignore()
            self.saving.confirm_dropping(self.close_without_asking)
            return
        self.live.close()
        for lane in self.findChildren(Lane):
            lane.close()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _laid_out(self) -> QWidget:
        digit = self.fontMetrics().horizontalAdvance("0")
        left = QScrollArea(widgetResizable=True)
        left.setFrameShape(QFrame.Shape.NoFrame)
        left.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        left.setMinimumWidth((LEFT_PANEL - 2) * digit)
        left.setWidget(boxed(column(self.settings, self.data, self.slice, self.layers, None, spacing=16, margin=14)))
        middle = column(self.view_bar, self.canvas, spacing=0)
        middle.setStretch(1, 1)
        right_layout = column(self.solution, self.explanation, self.details, spacing=10, margin=14)
        right_layout.setStretch(2, 1)
        right = boxed(right_layout)
        right.setMinimumWidth((RIGHT_PANEL - 6) * digit)

        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (left, boxed(middle), right):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([LEFT_PANEL * digit, 1, RIGHT_PANEL * digit])
        return splitter

    def _show_title(self) -> None:
        self.setWindowTitle(f"{one_line(self.document.origin.name)}{' *' * self.document.is_modified} – SVM Lab")
