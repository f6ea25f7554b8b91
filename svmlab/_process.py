"""The program as a child process, spoken to through its standard input and output."""

import atexit
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, cast

from svmlab._messages import FAREWELL, InputError, Request, read_messages, write_message

# On Windows, Ctrl+C does not interrupt a wait, so each is short.
POLL_SECONDS = 0.1
_SCRIPT = Path(__file__).with_name("_child.py")
_LOG_CHARACTERS = 4000
# OpenCV and other libraries point these at a Qt of their own.
_FOREIGN_VARIABLES = ("QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR", "PYQTGRAPH_QT_LIB")
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


class EndedError(RuntimeError):
    """The child process ended before it replied."""


class Child:
    """`farewell` is the pickle of what it sent, unasked, before it ended."""

    def __init__(self, role: str) -> None:
        self.ended = Event()
        self.farewell: bytes | None = None
        self._lock = Lock()
        self._last_number = FAREWELL
        self._replies = SimpleQueue[tuple[int, bytes]]()
        self._log_text = ""
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        # -P keeps the caller's own modules off the path. The session, or the hidden console, keeps its Ctrl+C away.
        self._process = subprocess.Popen(
            [sys.executable, "-P", _SCRIPT, role],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env={name: value for name, value in os.environ.items() if name not in _FOREIGN_VARIABLES},
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._listener = Thread(target=self._listen, name=f"svmlab {role}", daemon=True)
        self._listener.start()

    def ask[Reply](self, request: Request[Reply]) -> Reply:
        with self._lock:
            self._last_number += 1
            # If the pipe is broken or closed, the wait below says why.
            with suppress(OSError, ValueError):
                write_message(self._input, self._last_number, request)
            reply = pickle.loads(self._reply_to(self._last_number))
        if isinstance(reply, Exception):
            raise reply
        return cast(Reply, reply)

    def kill(self) -> None:
        self._process.kill()
        self._listener.join()

    def _reply_to(self, number: int) -> bytes:
        while not (self.ended.is_set() and self._replies.empty()):
            with suppress(Empty):
                replied, content = self._replies.get(timeout=POLL_SECONDS)
                # An earlier one answers a request that was interrupted.
                if replied == number:
                    return content
        raise EndedError(f"SVM Lab's process ended with the status {self._process.returncode}.\n{self._log_text}")

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            for number, content in read_messages(output):
                if number == FAREWELL:
                    self.farewell = content
                else:
                    self._replies.put((number, content))
        self._process.wait()
        with suppress(OSError):
            self._input.close()
        with self._log:
            self._log.seek(0)
            self._log_text = self._log.read().decode(errors="replace")[-_LOG_CHARACTERS:]
        self.ended.set()


class _Worker:
    """One child serves every call, since it takes most of a second to start."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._child: Child | None = None

    def ask[Reply](self, request: Request[Reply]) -> Reply:
        with self._lock:
            if self._child is None or self._child.ended.is_set():
                self._child = Child("worker")
            try:
                return self._child.ask(request)
            except BaseException as error:
                if not isinstance(error, InputError):  # after an interrupt it would go on solving
                    self.stop()
                raise

    def stop(self) -> None:
        if self._child:
            self._child.kill()


# By process id, since a forked caller must not share its parent's pipes.
_workers: dict[int, _Worker] = {}


def ask_worker[Reply](request: Request[Reply]) -> Reply:
    return _workers.setdefault(os.getpid(), _Worker()).ask(request)


@atexit.register
def _stop_worker() -> None:
    if worker := _workers.get(os.getpid()):
        worker.stop()
