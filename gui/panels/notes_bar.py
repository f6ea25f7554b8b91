"""Above the plot: what was guessed, filled, skipped and left out in reading a table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.state.document import Document
from gui.widgets.basic import ElidedLabel, button
from gui.widgets.layouts import column, row
from gui.widgets.note_list import NoteList

MAX_LINES = 8


class NotesBar(QWidget):
    """It opens when a table with notes is imported, and stays until it is hidden or something else is predicted."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self._outcome_name = ""
        self.setProperty("styleClass", "bar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.summary = ElidedLabel(style_class="strong")
        self.notes = NoteList(MAX_LINES)
        self.dismiss = button("Hide", "Notes, under Data, shows them again", self.hide, style_class="link")
        self.setLayout(column(row(self.summary, None, self.dismiss), self.notes, spacing=2, margin=8))
        document.changed.connect(self._refresh)
        self._refresh()

    def toggle(self) -> None:
        self.setVisible(self.isHidden())

    def _refresh(self) -> None:
        provenance = self._document.origin.provenance
        if provenance is not self._shown:
            self._shown = provenance
            self.summary.setText(provenance.note)
            self.notes.show_notes(provenance.notes)
            self.setVisible(bool(provenance.notes))
        elif self._document.project.dataset.outcome_name != self._outcome_name:
            self.hide()
        self._outcome_name = self._document.project.dataset.outcome_name
