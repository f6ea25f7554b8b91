"""The pipeline, which is never hidden, and the held-out points."""

from PySide6.QtCore import Signal

from core.project import Project
from core.text.captions import pipeline_steps
from gui.panels.base import ControlPanel
from gui.state.document import Document
from gui.widgets.basic import Choice, Label, button, heading, tooltip
from gui.widgets.layouts import boxed, column, row
from solver.preprocessing.scaling import SCALINGS


class DataPanel(ControlPanel):
    hold_out_wanted = Signal()
    notes_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.scaling = Choice("Scaling", list(SCALINGS.values()))
        self.scaling.setToolTip(
            tooltip("It is fitted when you choose it, and a drag leaves it fixed. Choose it again to refit.")
        )
        self.scaling.activated.connect(self._rescale)
        self._scaling_row = boxed(row(Label("Scaling"), self.scaling))
        self.notes = button(
            "Notes", "What was guessed in reading the table", self.notes_wanted.emit, style_class="link"
        )
        self.steps = Label(style_class="muted", wraps=True)
        self._held_out = Label()
        self.hold_out = button(
            "Change…", "Set points aside, to score the model on", self.hold_out_wanted.emit, style_class="link"
        )
        self.setLayout(
            column(
                row(heading("Data"), None, self.notes),
                self._scaling_row,
                self.steps,
                row(self._held_out, None, self.hold_out),
            )
        )
        self.follow(
            lambda project: (
                project.settings.pipeline,
                project.settings.columns,
                document.origin.provenance.notes,
                int(project.dataset.held_out.sum()),
            )
        )

    def show_project(self, project: Project) -> None:
        vocabulary = project.settings.pipeline.vocabulary
        held_out = int(project.dataset.held_out.sum())
        self.scaling.setCurrentIndex(list(SCALINGS).index(project.settings.pipeline.scaling.method))
        self._scaling_row.setVisible(vocabulary is None)
        self.steps.setText("\n".join(pipeline_steps(project)))
        self.steps.setVisible(bool(self.steps.text()))
        self.notes.setVisible(bool(self.document.origin.provenance.notes))
        self._held_out.setText(f"Held out: {held_out:,}" if held_out else "Held out: none")

    def _rescale(self, index: int) -> None:
        project = self.document.project
        try:
            self.document.change(
                "Change scaling", settings=project.settings.fitted_to(project.dataset, list(SCALINGS)[index])
            )
        finally:
            self.show_project(self.document.project)
