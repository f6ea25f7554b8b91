"""The pipes to the caller."""

import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from solver.errors import InputError
from svmlab import _messages as messages


class Channel:
    def __init__(self) -> None:
        # The pipes leave the standard streams: a library may print, and Windows loads no DLL while stdin is being read.
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)

    def read(self) -> tuple[int, bytes]:
        return next(messages.read_messages(self._input))

    def listen(self, take: Callable[[tuple[int, bytes]], object], at_end: Callable[[], object] = lambda: None) -> None:
        """Pass on each request from another thread, and call `at_end` there once the caller has gone."""

        def read() -> None:
            for message in messages.read_messages(self._input):
                take(message)
            at_end()

        Thread(target=read, daemon=True).start()

    def send(self, number: int, reply: object) -> None:
        with suppress(OSError):  # the caller has gone
            messages.write_message(self._output, number, reply)


def for_caller(error: Exception) -> Exception:
    """The error as one of a class that the caller has."""
    if isinstance(error, InputError):
        return messages.InputError(str(error))
    return RuntimeError(f"SVM Lab failed.\n{''.join(traceback.format_exception(error))}")
