"""The link between long work and whoever waits for it."""

from solver.errors import CancelledError


class Monitor:
    """Any thread may cancel and read `progress`; the working thread calls `check` between bounded pieces of work."""

    def __init__(self) -> None:
        self.cancelled = False
        self.progress = ""

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError
