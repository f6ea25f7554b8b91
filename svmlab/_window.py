"""What `show` returns."""

import math
import pickle
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from svmlab._data import Labels
from svmlab._messages import Array, Close, Comparison, GetState, Ints, ListPoints, Plotted, Solve
from svmlab._process import POLL_SECONDS, Child, EndedError, ask_worker
from svmlab._result import Result


@dataclass(frozen=True, eq=False)
class Points:
    """A window's points, in their original units.

    Attributes:
        X: The columns `features`, as a DataFrame if one was given; else as an array or a sparse matrix.
        y: The classes or the targets; None for novelty detection.
        rows: Each point's row in the X that was given, from 0; or −1 if it is new.
        held_out: Which points are only scored.
    """

    X: Any
    y: Array | None
    features: tuple[str, ...]
    rows: Ints
    held_out: NDArray[np.bool_]


class Window:
    """A handle on a window, which runs in its own process and stays open if the caller ends.

    Attributes:
        comparison: With `model=`, how its predictions differ from the exact ones, for the points as they were given.
    """

    def __init__(self, child: Child, labels: Labels, frame_type: type | None, comparison: Comparison | None) -> None:
        self._child = child
        self._labels = labels
        self._frame_type = frame_type
        self.comparison = comparison

    @property
    def is_open(self) -> bool:
        return not self._child.ended.is_set()

    def points(self) -> Points:
        """The points as they are now, or as they were when the window closed."""
        plotted = ask_worker(ListPoints(self._state()))
        y = None
        if plotted.task == "classify":
            y = self._labels.named(plotted.classes)[plotted.outcomes]
        elif plotted.task == "regress":
            y = plotted.outcomes
        return Points(self._rows(plotted), y, plotted.features, plotted.rows, plotted.held_out)

    def result(self) -> Result:
        """The model of those points, with the window's settings. Its arrays follow `points()`."""
        return Result(ask_worker(Solve(self._state())), self._labels)

    def wait(self, timeout: float = math.inf) -> bool:
        """Wait until the window is closed, for at most that many seconds. Returns whether it is."""
        deadline = time.monotonic() + timeout
        while self.is_open and (left := deadline - time.monotonic()) > 0:
            self._child.ended.wait(min(left, POLL_SECONDS))
        return not self.is_open

    def close(self) -> None:
        """Close the window without asking to save. `points()` and `result()` still have its work."""
        with suppress(EndedError):
            self._child.ask(Close())
        self.wait()

    def __repr__(self) -> str:
        return f"<SVM Lab window, {'open' if self.is_open else 'closed'}>"

    def _state(self) -> bytes:
        try:
            return self._child.ask(GetState())
        except EndedError:
            if self._child.farewell is None:
                raise
            return cast(bytes, pickle.loads(self._child.farewell))

    def _rows(self, plotted: Plotted) -> Any:
        if not isinstance(plotted.x, list):
            return plotted.x
        if self._frame_type:
            return self._frame_type(dict(zip(plotted.features, plotted.x, strict=True)))
        return np.column_stack(plotted.x)
