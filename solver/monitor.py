"""The link between long work and whoever waits for it."""

from solver.errors import CancelledError


class Monitor:
    """Any thread may cancel and read `progress`; the working thread calls `check` between bounded pieces of work.

    `so_far` is for work that has a result to show before it ends. `share` is how much of it is done, where that
    is counted. The `parent` shares that count, and cancelling it cancels this too.
    """

    def __init__(self, parent: Monitor | None = None) -> None:
        self.cancelled = False
        self.progress = ""
        self.so_far: object = None
        self.share = 0.0
        self._parent = parent

    def cancel(self) -> None:
        self.cancelled = True

    def advance(self, share: float) -> None:
        (self._parent or self).share += share

    def check(self) -> None:
        if self.cancelled or (self._parent and self._parent.cancelled):
            raise CancelledError
