"""Write a note on a point."""

from PySide6.QtWidgets import QLineEdit, QWidget

from core.project import MAX_NOTE_LENGTH
from gui.dialogs.base import Dialog
from gui.state.document import Document
from gui.state.editing import Editor
from gui.state.interaction import Interaction
from gui.widgets.basic import Label
from gui.widgets.layouts import column

ABOUT = "It stands by the point, on the plot and in figures. An empty note is removed."


class NoteDialog(Dialog):
    """For the first selected point."""

    def __init__(self, parent: QWidget, document: Document, interaction: Interaction) -> None:
        point_id = int(document.project.dataset.ids[interaction.selected_rows[0]])
        super().__init__(parent, f"Note on point {point_id}", "OK")
        self.text = QLineEdit(document.project.point_notes.get(point_id, ""), maxLength=MAX_NOTE_LENGTH)
        self.text.setAccessibleName("Note")
        self.text.selectAll()
        self.accepted.connect(lambda: Editor(document, interaction).set_note(point_id, self.text.text()))
        self.setLayout(column(self.text, Label(ABOUT, "muted"), self.buttons, spacing=10, margin=12))
