"""Standard output and standard error: their encoding, and writes that fail."""

import codecs
import errno
import io
import json
import os
import sys
from contextlib import suppress
from typing import TextIO

JSON_ESCAPE = "svmlab.json_escape"


def _json_escape(error: UnicodeError) -> tuple[str, int]:
    """Like `backslashreplace`, whose \\xe9 and \\U0001f427 are not valid in JSON."""
    assert isinstance(error, UnicodeEncodeError)
    quoted = json.dumps(error.object[error.start : error.end])
    return quoted[1:-1], error.end


codecs.register_error(JSON_ESCAPE, _json_escape)


def set_encodings() -> None:
    """PYTHONIOENCODING decides. Without it a terminal keeps its own encoding, and a file or a pipe gets UTF-8."""
    encoding, _, errors = os.environ.get("PYTHONIOENCODING", "").partition(":")
    for stream, handler in ((sys.stdout, errors or JSON_ESCAPE), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would use its ANSI code page, which lacks α and the minus sign.
            keeps_encoding = encoding or stream.isatty()
            stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors=handler)


class GuardedStream(io.TextIOBase):
    """Keeps a failed write's error and drops what follows. Raised, it would look like any other file's error."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.error: OSError | UnicodeEncodeError | None = None

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        if self._stream is None:
            self.error = self.error or OSError(errno.EBADF, "It is closed")
            return len(text)
        try:
            # An unbuffered stream ignores a short write, and only the next one fails.
            self._stream.write(text[:-1])
            self._stream.write(text[-1:])
        except (OSError, UnicodeEncodeError) as error:
            self._give_up(self._stream, error)
        return len(text)

    def flush(self) -> None:
        if self._stream is None:
            return
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(self._stream, error)

    def _give_up(self, stream: TextIO, error: OSError | UnicodeEncodeError) -> None:
        self.error = error
        self._stream = None
        # Left open, it would fail again when Python flushes it at exit.
        with suppress(OSError):
            stream.close()


def is_closed_pipe(error: Exception) -> bool:
    """Whether a write failed because the reader has all it wants, as with `| head`."""
    if isinstance(error, BrokenPipeError):
        return True
    return sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL
