"""Undo and redo. A step keeps only what differs from the state next to it, and old steps go when memory is short."""

import weakref
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple, Self

from core.class_style import ClassStyle
from core.project import Project
from formats.source import Source
from solver.data.dataset import Dataset
from solver.data.difference import Difference
from solver.svm.settings import Settings

MAX_STEPS = 500
MAX_BYTES = 500_000_000
# What Python needs for a word with its idf, or for a feature's offset and width.
BYTES_PER_FITTED_INPUT = 64


class Content(NamedTuple):
    """The part of a project that undo covers."""

    dataset: Dataset
    settings: Settings
    styles: tuple[ClassStyle, ...]
    point_notes: Mapping[int, str]

    @classmethod
    def of(cls, project: Project) -> Self:
        return cls(project.dataset, project.settings, project.styles, project.point_notes)


class Provenance(NamedTuple):
    """The table that the points were read from, if any, and a note on what was read or whose data it is.

    `notes` say what was guessed in reading it.
    """

    source: Source | None = None
    note: str = ""
    notes: tuple[str, ...] = ()


class State(NamedTuple):
    content: Content
    provenance: Provenance


class Step:
    """The way from a neighbouring state to another."""

    def __init__(self, text: str, neighbour: State, target: State) -> None:
        dataset, self._settings, self._styles, self._point_notes = target.content
        self.text = text
        self._provenance = target.provenance
        self._difference = Difference.between(neighbour.content.dataset, dataset)
        # Datasets are compared by identity, so one that is still in use, such as the saved one, must come back itself.
        self._dataset = weakref.ref(dataset)
        self.nbytes = self._difference.nbytes + _own_bytes(self._settings, neighbour.content.settings)

    def taken_from(self, neighbour: State) -> State:
        dataset = self._dataset()
        if dataset is None:
            dataset = self._difference.apply(neighbour.content.dataset)
        return State(Content(dataset, self._settings, self._styles, self._point_notes), self._provenance)


class History:
    """The last of `past` leads back from the present state, and the last of `future` leads on from it."""

    def __init__(self) -> None:
        self.past: deque[Step] = deque(maxlen=MAX_STEPS)
        self.future: deque[Step] = deque()

    @property
    def nbytes(self) -> int:
        return sum(step.nbytes for step in (*self.past, *self.future))

    def record(self, text: str, before: State, after: State) -> None:
        if before.content != after.content:
            self.future.clear()
            self.past.append(Step(text, after, before))
            self._trim()

    def undo(self, present: State) -> State:
        return self._move(self.past, self.future, present)

    def redo(self, present: State) -> State:
        return self._move(self.future, self.past, present)

    def _move(self, ahead: deque[Step], behind: deque[Step], present: State) -> State:
        if not ahead:
            return present
        state = ahead[-1].taken_from(present)
        behind.append(Step(ahead[-1].text, state, present))
        ahead.pop()
        self._trim()
        return state

    def _trim(self) -> None:
        """The nearest step each way stays, however large."""
        for steps in (self.past, self.future):
            while len(steps) > 1 and self.nbytes > MAX_BYTES:
                steps.popleft()


def _own_bytes(settings: Settings, neighbour: Settings) -> int:
    inputs = 0
    if settings.pipeline.scaling is not neighbour.pipeline.scaling:
        inputs += len(settings.pipeline.scaling.widths)
    if settings.pipeline.filling is not neighbour.pipeline.filling:
        inputs += len(settings.pipeline.filling.medians)
    if settings.pipeline.vocabulary and settings.pipeline.vocabulary is not neighbour.pipeline.vocabulary:
        inputs += len(settings.pipeline.vocabulary.words)
    return BYTES_PER_FITTED_INPUT * inputs
