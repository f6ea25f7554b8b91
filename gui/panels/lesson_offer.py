"""An invitation to a lesson: the first one, once, and the next after one is finished."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFrame

from formats.native.lessons import shipped_lessons
from gui.app.preferences import is_first_time, remember_lesson
from gui.state.document import Document
from gui.widgets.basic import Label, button
from gui.widgets.layouts import row


class LessonOffer(QFrame):
    """It goes when it is declined, or when anything else is opened."""

    def __init__(self, document: Document, open_lesson: Callable[[Path], None]) -> None:
        super().__init__()
        self._document = document
        self._epoch = document.epoch
        self._path = Path()
        self.setProperty("styleClass", "lesson")
        self.text = Label(wraps=True)
        self.start = button("Start", action=lambda: open_lesson(self._path))
        self.decline = button("Not now", action=self.hide, style_class="link")
        layout = row(self.text, self.decline, self.start, margin=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        document.changed.connect(self._hide_if_left)

    def invite_once(self) -> None:
        if is_first_time("invited"):
            self._offer("New to SVMs? The first lesson takes two minutes.", next(iter(shipped_lessons().values())))

    def follow(self, finished: str) -> None:
        """Note that a built-in lesson is done, and offer the one after it."""
        lessons = shipped_lessons()
        titles = list(lessons)
        if finished in titles:
            remember_lesson(finished)
            for title in titles[titles.index(finished) + 1 :][:1]:
                self._offer(f"Done. The next lesson is “{title}”.", lessons[title])

    def _offer(self, text: str, path: Path) -> None:
        self._epoch = self._document.epoch
        self._path = path
        self.text.setText(text)
        self.show()

    def _hide_if_left(self) -> None:
        if self._epoch != self._document.epoch:
            self.hide()
