"""The glossary, with a field to search it."""

import html

from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from formats.glossary import glossary
from gui.dialogs.base import Dialog
from gui.widgets.layouts import column


class GlossaryDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Glossary")
        self._meanings = glossary()
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the glossary")
        self.search.textChanged.connect(self._show_terms)
        self.page = QTextBrowser()
        self.page.setAccessibleName("Terms")
        self.page.setProperty("styleClass", "card")
        self.page.document().setDocumentMargin(10)
        self.setLayout(column(self.search, self.page, self.buttons, spacing=8, margin=12))
        self.resize_in_characters(76, 38)
        self._show_terms("")

    def _show_terms(self, wanted: str) -> None:
        """Terms that have the text come before those whose meaning has it."""
        wanted = wanted.strip().casefold()
        by_term = [term for term in self._meanings if wanted in term.casefold()]
        by_meaning = [term for term, meaning in self._meanings.items() if wanted in meaning.casefold()]
        entries = [
            f"<p style='margin: 0 0 9px 0'><b>{html.escape(term)}</b><br>{html.escape(self._meanings[term])}</p>"
            for term in dict.fromkeys([*by_term, *by_meaning])
        ]
        self.page.setHtml("".join(entries) or "No term matches.")
