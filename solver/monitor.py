"""The link between long work and whoever waits for it."""

from solver.errors import CancelledError


class Monitor:
    """Any thread may cancel and read `progress`; the working thread calls `check` between bounded pieces of work.

    `so_far` is for work that has a result to show before it ends. Cancelling the `parent` cancels this too.
    """

    def __init__(self, parent: "Monitor | None" = None) -> None:
        self.cancelled = False
        self.progress = ""
        self.so_far: object = None
        self._parent = parent

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled or (self._parent and self._parent.cancelled):
            raise CancelledError
