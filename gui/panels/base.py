"""What the panels of controls have in common."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.project import Project
from gui.state.document import Document


class ControlPanel(QWidget):
    """Shows the project again only when the part that it is about has changed, so a drag costs it nothing."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._shown: object = None

    def follow(self, subject: Callable[[Project], object]) -> None:
        """Show the project whenever that part of it changes. Call last in `__init__`."""
        self._subject = subject
        self.document.changed.connect(self._refresh)
        self._refresh()

    def show_project(self, project: Project) -> None:
        raise NotImplementedError

    def _refresh(self) -> None:
        subject = self.document.epoch, self._subject(self.document.project)
        if subject != self._shown:
            self._shown = subject
            self.show_project(self.document.project)
