"""The type of SVM, and for a regression its target."""

from core.project import Project
from core.switching import switched
from core.text.notation import feature_title
from formats.opening import first_view
from gui.panels.base import ControlPanel
from gui.state.document import Document
from gui.state.live import LiveSolution
from gui.widgets.basic import Choice, Label, heading, tooltip
from gui.widgets.layouts import boxed, column, row
from solver.data.targets import target_choices
from solver.svm.settings import Settings
from solver.svm.types import SVM_TYPES


class TaskPanel(ControlPanel):
    def __init__(self, document: Document, live: LiveSolution) -> None:
        super().__init__(document)
        self._live = live
        self._left: dict[tuple[int, str], Settings] = {}
        self.svm_type = Choice("Task", [svm_type.title for svm_type in SVM_TYPES.values()])
        self.svm_type.activated.connect(lambda index: self._switch(list(SVM_TYPES)[index]))
        self.target = Choice("Target")
        self.target.setToolTip(tooltip("The column to predict from the others"))
        self.target.activated.connect(self._choose_target)
        self._target_row = boxed(row(Label("Target"), self.target))
        self.setLayout(column(heading("Task"), self.svm_type, self._target_row))
        self.follow(
            lambda project: (
                project.svm_type.name,
                project.dataset.column_names,
                project.dataset.trained_labels,
                project.dataset.classes,
            )
        )

    def show_project(self, project: Project) -> None:
        self.svm_type.setCurrentIndex(list(SVM_TYPES).index(project.svm_type.name))
        self.svm_type.setToolTip(tooltip(project.wording.about))
        self._target_row.setVisible(project.svm_type.has_targets)
        if project.svm_type.has_targets:
            self._targets = target_choices(project.dataset)
            self.target.offer(list(map(feature_title, self._targets)), self._targets.index(project.dataset.target_name))

    def _choose_target(self, index: int) -> None:
        self._switch(self.document.project.svm_type.name, self._targets[index])

    def _switch(self, name: str, target: str | None = None) -> None:
        before = self.document.project
        task = SVM_TYPES[name].task
        try:
            left = self._left.get((self.document.epoch, task)) if task != before.svm_type.task else None
            after = switched(before, name, target, self._live.solution, left)
            self._left[self.document.epoch, before.svm_type.task] = before.settings
            self.document.edit("Change task", after)
            if after.svm_type.task != before.svm_type.task and before.shows_slice:
                self.document.set_view(margin_view=first_view(after.dataset).margin_view)
        finally:
            self.show_project(self.document.project)
