"""The window of `svmlab.show`, which hands its work back to the caller."""

import pickle
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from cli.inputs import Opened
from cli.python.channel import Channel
from cli.python.opening import State
from core.text.notation import counted
from formats.opening import project_notes
from gui.app.application import open_window, run_until_closed
from gui.app.window import MainWindow
from gui.state.document import Origin
from gui.state.history import Provenance
from svmlab._messages import FAREWELL, Close, Shown

TITLE = "From Python"


def show(channel: Channel, number: int, state: State) -> None:
    """Open the window, reply to the request of that number, and return once it has closed."""
    opened = state.opened
    application = QApplication(["svmlab"])
    window = open_window(application, (opened.project, origin_of(state)))
    link = Link(window, channel, state)
    channel.send(number, Shown(opened.notes, state.leaves_data_out, state.comparison))
    run_until_closed(application, window)
    channel.send(FAREWELL, link.state())


def origin_of(state: State) -> Origin:
    notes = (state.comparison.text, *state.opened.notes) if state.comparison else state.opened.notes
    return Origin(TITLE, provenance=Provenance(note=f"{counted(state.row_count, 'row')} from Python.", notes=notes))


class Link(QObject):
    """Answers the caller on the window's thread."""

    _requested = Signal(object)

    def __init__(self, window: MainWindow, channel: Channel, first: State) -> None:
        super().__init__(window)
        self._window = window
        self._channel = channel
        self._first = first
        self._provenance = window.document.origin.provenance
        self._requested.connect(self._answer, Qt.ConnectionType.QueuedConnection)
        channel.listen(self._requested.emit)

    def state(self) -> bytes:
        """The user's own work, and not a lesson's."""
        work = self._window.document.own_work
        project = work.project
        solution = self._window.live.solution
        is_solved = solution is not None and solution.is_for(project.dataset, project.settings)
        state = State(Opened(project, notes=project_notes(project)), solution if is_solved else None, (), 0)
        if work.origin.provenance is self._provenance:  # else other points have been opened since
            state = replace(state, columns=self._first.columns, row_count=self._first.row_count)
        return pickle.dumps(state)

    def _answer(self, message: tuple[int, bytes]) -> None:
        number, content = message
        if isinstance(pickle.loads(content), Close):
            self._channel.send(number, None)
            self._window.close_without_asking()
        else:
            self._channel.send(number, self.state())
