"""Answers the caller's requests: as the worker, or as a window."""

import gc
import os
import pickle
from queue import SimpleQueue

from cli.python.channel import Channel, for_caller
from cli.python.opening import open_problem
from cli.python.replies import points_of, predicted, report_of, saved, solved_problem, solved_state
from formats.tables import limits
from gui.app.requirements import require_qt
from svmlab._messages import CheckSize, Fit, ListPoints, Predict, Report, Save, Solve


def serve(role: str) -> None:
    channel = Channel()
    if role == "worker":
        _work(channel)
    else:
        _show(channel)


def _work(channel: Channel) -> None:
    # Figures are Qt's, and need no icon in the Dock.
    os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    requests = SimpleQueue[tuple[int, bytes]]()
    # A solve must not outlive a caller that was killed.
    channel.listen(requests.put, at_end=lambda: os._exit(0))
    gc.freeze()
    gc.enable()
    while True:
        _answer(channel, *requests.get())
        # Or the listening thread might collect, and destroy a figure's Qt objects there.
        gc.collect()
        gc.freeze()  # only modules and caches are left, and need not be walked again


def _answer(channel: Channel, number: int, content: bytes) -> None:
    try:
        reply = _reply_to(pickle.loads(content))
    except Exception as error:
        reply = for_caller(error)
    channel.send(number, reply)


def _reply_to(request: object) -> object:
    match request:
        case CheckSize(rows, columns, stored):
            limits.check_size(rows, columns, stored)
            return None
        case Fit(problem):
            return solved_problem(problem)
        case Solve(state):
            return solved_state(pickle.loads(state))
        case ListPoints(state):
            return points_of(pickle.loads(state))
        case Report(state):
            return report_of(pickle.loads(state))
        case Predict(model, columns, data, wants_decision):
            return predicted(pickle.loads(model), columns, data, wants_decision)
        case Save(state, arguments):
            return saved(pickle.loads(state), arguments)
    raise TypeError(f"{request!r} is no request for the worker.")


def _show(channel: Channel) -> None:
    number, content = channel.read()
    try:
        require_qt(on_screen=True)
        from cli.python.window import show

        show(channel, number, open_problem(pickle.loads(content).problem, solves=False))
    except Exception as error:
        channel.send(number, for_caller(error))
