"""What the command line would print on standard error. Unless logging is set up, Python prints warnings there too."""

import logging
from collections.abc import Iterable

from svmlab._messages import Shown, Solved

_LOGGER = logging.getLogger("svmlab")


def log_notes(notes: Iterable[str], level: int = logging.WARNING) -> None:
    for note in notes:
        _LOGGER.log(level, "svmlab: %s", note)


def log_opening(reply: Solved | Shown) -> None:
    """Guesses are routine, but a row or a column that was left out must not pass unseen."""
    log_notes(reply.notes, logging.WARNING if reply.leaves_data_out else logging.INFO)
    if reply.comparison:
        log_notes([reply.comparison.text])
