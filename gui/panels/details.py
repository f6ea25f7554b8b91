"""The tabs under the solution: the points, and where they apply, the weights and the confusion matrix."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget, QTabBar

from core.project import Project
from gui.lenses.leave_out import LeaveOutLens, LeftOut
from gui.lenses.session import LensSession
from gui.panels.base import ControlPanel
from gui.panels.confusion import ConfusionPanel
from gui.panels.table.columns import ALL_POINTS, WRONG_WHEN_LEFT_OUT, filters_for
from gui.panels.table.view import PointTable
from gui.panels.weights import WeightsChart
from gui.state.document import Document
from gui.state.interaction import NOTHING, Interaction
from gui.state.live import LiveSolution
from gui.widgets.basic import Choice, button
from gui.widgets.layouts import boxed, column, row, scrolled

POINTS, WEIGHTS, CONFUSION = range(3)
MIN_LINES = 10


class DetailsPanel(ControlPanel):
    def __init__(self, document: Document, interaction: Interaction, live: LiveSolution, lenses: LensSession) -> None:
        super().__init__(document)
        self._lenses = lenses
        self._listed: object = None
        self.table = PointTable(document, interaction, live)
        self.weights = WeightsChart(live)
        self.confusion = ConfusionPanel(document, interaction, live)
        self.filter = Choice("Which points to list", characters=8)
        self.filter.activated.connect(self._choose_filter)
        lenses.changed.connect(self._follow_lens)
        self.further = button("⋯", "Further columns of results", checkable=True)
        self.further.setAccessibleName("Further columns")
        self.further.toggled.connect(self.table.show_further_columns)
        self._table_controls = boxed(row(self.filter, self.further, spacing=4))

        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self._pages = QStackedWidget()
        for title, page in (("Points", self.table), ("Weights", scrolled(self.weights)), ("Confusion", self.confusion)):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.tabs.setAccessibleName("Details")
        self.tabs.currentChanged.connect(self._turn_to)
        self.setLayout(column(row(self.tabs, None, self._table_controls), self._pages))
        self.follow(lambda project: (_applicable_tabs(project), project.svm_type.task))

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        """The least size. It takes what is left, and the panel round it scrolls only below this."""
        return QSize(0, MIN_LINES * self.fontMetrics().height())

    def show_project(self, project: Project) -> None:
        if self._listed != (listed := (self.document.epoch, project.svm_type.task)):
            self._listed = listed
            self.filter.offer([each.title for each in filters_for(project).values()], 0)
            self.table.points.list_afresh()
        for tab, applies in _applicable_tabs(project).items():
            if not applies and self.tabs.currentIndex() == tab:
                self.tabs.setCurrentIndex(POINTS)
            self.tabs.setTabVisible(tab, applies)
        # Qt forgets to lay the tabs out again when the last call changed nothing; setting the icon size makes it.
        self.tabs.setIconSize(self.tabs.iconSize())

    def _choose_filter(self, index: int) -> None:
        name = list(filters_for(self.document.project))[index]
        if name == WRONG_WHEN_LEFT_OUT:
            self._lenses.open(LeaveOutLens.name)  # it does the work, and shows the progress
        self.table.filter_by(name)
        self._follow_lens()

    def _follow_lens(self) -> None:
        points = self.table.points
        lens_result = self._lenses.lens_result
        if points.filter != WRONG_WHEN_LEFT_OUT:
            return
        if not isinstance(self._lenses.lens, LeaveOutLens):
            self.filter.setCurrentIndex(0)
            points.filter = ALL_POINTS
        found = lens_result.result if lens_result else None
        points.wrong_when_left_out = found.errors.wrong_ids if isinstance(found, LeftOut) else NOTHING
        self.table.refresh()

    def _turn_to(self, tab: int) -> None:
        self._pages.setCurrentIndex(tab)
        self._table_controls.setVisible(tab == POINTS)


def _applicable_tabs(project: Project) -> dict[int, bool]:
    has_weights = project.settings.kernel.is_linear and project.has_hidden_features
    return {POINTS: True, WEIGHTS: has_weights, CONFUSION: project.svm_type.has_classes}
