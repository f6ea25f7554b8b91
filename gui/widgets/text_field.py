"""A field for a text that may be refused."""

from collections.abc import Callable

from gui.widgets.basic import set_style_class, tooltip
from gui.widgets.numbers import Field, explain_refusal
from solver.errors import InputError


class TextField(Field):
    """`accept` gets each typed text. One that it refuses with an InputError stays, marked, to be corrected."""

    def __init__(self, name: str, accept: Callable[[str], object], sample: str, hint: str = "") -> None:
        super().__init__(sample, hint)
        self._accept = accept
        self.setAccessibleName(name)
        self.editingFinished.connect(self._commit)

    def show_text(self, text: str) -> None:
        """Show the text in use, unless another is being typed or corrected."""
        if not self.isModified() and self.text() != text:
            self.setText(text)
            self.setCursorPosition(0)

    def drop_typing(self) -> None:
        """Let `show_text` replace what has been typed."""
        self.setModified(False)
        self.setToolTip("")
        set_style_class(self, "")

    def _commit(self) -> None:
        if not self.isModified():
            return
        self.drop_typing()
        try:
            self._accept(self.text())
        except InputError as error:
            self.setModified(True)
            set_style_class(self, "refused")
            self.setToolTip(tooltip(str(error)))
            explain_refusal(self, error)
