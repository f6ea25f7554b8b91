"""What `fit` returns."""

import os
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from svmlab._data import Labels, data_of
from svmlab._limits import check_size
from svmlab._messages import Array, Comparison, Floats, InputError, Ints, Predict, Predicted, Report, Save, Solved
from svmlab._notes import log_notes
from svmlab._options import SaveOptions, arguments_of, check_keywords
from svmlab._process import ask_worker


class Result:
    """An exact solution. It prints as the command line's report, and a notebook shows its figure.

    The arrays have an entry for each row of X. With more than two classes they have a column for each of `pairs`,
    and `b` and `w` have a row for each. Where a machine was not trained on a row, α is 0 and the slack is NaN.

    Attributes:
        status: "optimal", or another of the command line's. `reason` says why there is no model, if there is none.
        alpha: α. `coefficient` has it with its sign in f.
        slack: ξ.
        decision: f, also at held-out rows.
        b: The intercept, in the scaled units.
        w: The weights in those units, for the linear kernel; else None.
        classes: In order, as values of y.
        pairs: Each machine's negative and positive class.
        features: The columns that were used.
        notes: What was guessed, filled or left out.
        comparison: With `model=`, how its predictions differ from these.
    """

    def __init__(self, solved: Solved, labels: Labels) -> None:
        self._solved = solved
        self.status: str = solved.status
        self.reason: str = solved.reason
        self.alpha: Floats = _squeezed(solved.alpha)
        self.coefficient: Floats = _squeezed(solved.coefficient)
        self.slack: Floats = _squeezed(solved.slack)
        self.decision: Floats = _squeezed(solved.decision)
        self.b: float | Floats = float(solved.b[0]) if len(solved.b) == 1 else solved.b
        self.w: Floats | None = None if solved.w is None else _squeezed(solved.w).T
        self._outcomes = np.array([-1, 1]) if solved.task == "novelty" else labels.named(solved.classes)
        trained = np.unique(solved.pairs)
        self.classes: Array = self._outcomes[trained]
        self.pairs: Array = self._outcomes[solved.pairs]
        self.features: tuple[str, ...] = solved.features
        self.notes: tuple[str, ...] = solved.notes
        self.comparison: Comparison | None = solved.comparison

    @property
    def support(self) -> Ints:
        """The rows that are a support vector of any machine, from 0."""
        return np.flatnonzero((self._solved.alpha > 0).any(axis=1))

    @cached_property
    def report(self) -> dict[str, Any]:
        """What `svmlab fit --json` prints: the scores, and each machine's margin width, objectives and gap."""
        return ask_worker(Report(self._solved.state))

    def predict(self, X: Any) -> Array:
        """Each row's class or target, or for novelty 1 or −1. A row that the model cannot use gets None, or NaN."""
        values, is_usable, _ = self._predicted(X, wants_decision=False)
        if self._solved.task == "regress":
            return _spread(values, is_usable, np.nan)
        return _spread(self._outcomes[values], is_usable, None)

    def decision_function(self, X: Any) -> Floats:
        """f at each row, with a column for each of `pairs` if there are several."""
        values, is_usable, _ = self._predicted(X, wants_decision=True)
        return _squeezed(_spread(values, is_usable, np.nan))

    def save(self, path: str | os.PathLike[str], **options: Unpack[SaveOptions]) -> None:
        """Write a figure, a project, a model or a table, by the path's extension, as `svmlab fit -o` does."""
        check_keywords(options, SaveOptions.__annotations__)
        log_notes(ask_worker(Save(self._solved.state, arguments_of({"o": path, **options}))))

    def __repr__(self) -> str:
        return self._solved.text

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "figure.png")
            self.save(path, size=(800, 600), dpi=96, caption=True)
            return path.read_bytes()

    def _predicted(self, x: Any, wants_decision: bool) -> Predicted:
        if not self._solved.model:
            raise InputError(f"There is no model ({self.status}). {self.reason}")
        check_size(x)
        predicted = ask_worker(Predict(self._solved.model, self._solved.columns, data_of(x), wants_decision))
        log_notes(predicted.notes)
        return predicted


def _squeezed(columns: Floats) -> Floats:
    return columns[:, 0] if columns.shape[1] == 1 else columns


def _spread(values: Array, is_usable: Array, missing: float | None) -> Array:
    """A value for every row, from one for each usable row."""
    if is_usable.all():
        return values
    spread = np.full((len(is_usable), *values.shape[1:]), missing)
    spread[is_usable] = values
    return spread
