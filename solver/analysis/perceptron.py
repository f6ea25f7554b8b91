"""The perceptron, in the form for which Novikoff's bound on its mistakes is proved.

It starts at zero, y·f ≤ 0 is a mistake, and a mistake adds yx to w and yR² to b.
"""

from dataclasses import dataclass

import numpy as np

from solver.analysis.line import Line
from solver.arrays import Floats
from solver.compiled import compiled, dot, subtract_multiple
from solver.monitor import Monitor
from solver.rows import dense
from solver.svm.fit import Subproblem, SubproblemSolution
from solver.svm.settings import Settings
from solver.svm.training import train_subproblem

ORDERS = 12
# A run stops after looking at this many values.
MAX_WORK = 1_000_000


@dataclass(frozen=True, eq=False)
class Run:
    line: Line
    mistakes: int
    has_finished: bool


@dataclass(frozen=True, eq=False)
class Race:
    """`widest` is the hard margin, whatever C is. `radius` is R = max ‖x‖."""

    runs: list[Run]
    radius: float
    widest: SubproblemSolution
    intercept: bool

    @property
    def half_width(self) -> float | None:
        """δ, the geometric margin of the widest line."""
        return 1 / self.widest.fit.norm if self.widest.fit and self.widest.fit.norm else None

    @property
    def bound(self) -> float | None:
        return None if self.half_width is None else ((1 + self.intercept) * self.radius / self.half_width) ** 2


def race(subproblem: Subproblem, intercept: bool, monitor: Monitor) -> Race:
    x = dense(subproblem.x)
    radius = float(np.linalg.norm(x, axis=1).max())
    bias_step = radius**2 if intercept else 0.0
    runs = []
    for seed in range(ORDERS):
        monitor.check()
        order = np.random.default_rng(seed).permutation(len(x))
        w = np.zeros(x.shape[1])
        passes = max(20, MAX_WORK // x.size)
        b, mistakes, has_finished = _learn(
            np.ascontiguousarray(x[order]), subproblem.signs[order], bias_step, passes, w
        )
        runs.append(Run(Line(w, b), mistakes, has_finished))
    return Race(
        runs,
        radius,
        train_subproblem(subproblem.with_hard_margin, Settings(intercept=intercept), None, monitor),
        intercept,
    )


@compiled
def _learn(x: Floats, signs: Floats, bias_step: float, passes: int, w: Floats) -> tuple[float, int, bool]:
    b = 0.0
    mistakes = 0
    for _ in range(passes):
        before = mistakes
        for k in range(len(x)):
            if signs[k] * (dot(w, x[k]) + b) <= 0:
                subtract_multiple(w, -signs[k], x[k])
                b = b + signs[k] * bias_step
                mistakes = mistakes + 1
        if mistakes == before:
            return b, mistakes, True
    return b, mistakes, False
