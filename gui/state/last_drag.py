"""The states that the last drag passed through, for playing it again."""

from gui.state.document import Document
from gui.state.history import Content
from solver.arrays import stored_values

MAX_STATES = 400
MAX_BYTES = 200_000_000
# What a dataset needs for a point besides its coordinates.
BYTES_PER_POINT = 24
# A click has only its state before and its state after.
MIN_STATES = 3


class LastDrag:
    """`states` is empty until something is dragged. Of a long drag it keeps every second state, or fewer."""

    def __init__(self, document: Document) -> None:
        self.states: list[Content] = []
        self._document = document
        self._epoch = document.epoch
        self._start_afresh()
        document.changed.connect(self._follow)
        document.gesture_ended.connect(self._finish)

    def _start_afresh(self) -> None:
        self._latest = Content.of(self._document.project)
        self._kept = [self._latest]
        self._count = 0
        self._stride = 1

    def _follow(self) -> None:
        document = self._document
        if self._epoch != document.epoch:
            self._epoch = document.epoch
            self.states = []
        if not document.in_gesture:
            self._start_afresh()
        elif (content := Content.of(document.project)) != self._latest:
            self._add(content)

    def _add(self, content: Content) -> None:
        self._latest = content
        self._count += 1
        if self._count % self._stride == 0:
            self._kept.append(content)
        if len(self._kept) > self._room():
            self._kept = self._kept[::2]
            self._stride *= 2

    def _room(self) -> int:
        dataset = self._latest.dataset
        if dataset is self._kept[0].dataset:
            return MAX_STATES
        nbytes = int(stored_values(dataset.x).nbytes) + BYTES_PER_POINT * len(dataset)
        return min(max(MAX_BYTES // max(nbytes, 1), 2 * MIN_STATES), MAX_STATES)

    def _finish(self) -> None:
        states = self._kept if self._kept[-1] is self._latest else [*self._kept, self._latest]
        # Esc puts the very same points back.
        is_taken_back = states[-1].dataset is states[0].dataset and states[-1].settings is states[0].settings
        if len(states) >= MIN_STATES and not is_taken_back:
            self.states = states
        self._start_afresh()
