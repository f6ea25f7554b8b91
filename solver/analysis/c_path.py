"""The regularisation path: the solution on a logarithmic grid of C, each solve starting from the last."""

import math
from dataclasses import dataclass, replace

import numpy as np

from solver.arrays import Floats
from solver.monitor import Monitor
from solver.svm.fit import Status, Subproblem, SubproblemSolution
from solver.svm.settings import Settings
from solver.svm.training import centred_gram_of, train_subproblem

PER_DECADE = 6
DECADES_BELOW = 3
DECADES_ABOVE = 4
BISECTIONS = 14
SETTLED = 1e-7


@dataclass(frozen=True, eq=False)
class CPath:
    """`alphas` is (len(cs), n). A width is NaN where w = 0.

    From `hard_from` on, the solution is the hard margin. Where there is none, w and b stay put from `settled_from` on.
    """

    subproblem: Subproblem
    cs: Floats
    alphas: Floats
    widths: Floats
    errors: Floats
    hard_from: float | None
    settled_from: float | None


def c_path(subproblem: Subproblem, settings: Settings, monitor: Monitor) -> CPath:
    """The subproblem's upper bounds are taken as the weights on C. The path ends where solutions stop being exact."""

    def solve(c: float, start: SubproblemSolution | None) -> SubproblemSolution:
        monitor.check()
        return train_subproblem(replace(subproblem, upper_bounds=c * subproblem.upper_bounds), settings, start, monitor)

    hard = train_subproblem(subproblem.with_hard_margin, settings, None, monitor)
    hard_from = float((hard.fit.alpha / subproblem.upper_bounds).max()) if hard.fit else None
    # C = 1 is the middle of the interesting range when the points are about 1 apart in feature space.
    middle = -2 * round(math.log10(float(np.median(centred_gram_of(subproblem, settings)[1].lengths)) or 1.0))
    low = middle - DECADES_BELOW
    high = middle + DECADES_ABOVE
    if hard_from:
        low = min(low, math.floor(math.log10(hard_from)) - 2)
        high = math.ceil(math.log10(hard_from) + 1)
    wanted = np.logspace(low, high, PER_DECADE * min(high - low, 8) + 1)

    steps: list[tuple[float, SubproblemSolution]] = []
    for c in sorted([*wanted.tolist(), *([hard_from] if hard_from else [])]):
        solved = solve(c, steps[-1][1] if steps else None)
        if solved.fit is None or (solved.status is not Status.OPTIMAL and solved.fit.precision > 1e-3):
            break
        steps.append((c, solved))

    settled_from = None
    if hard.status is Status.NOT_SEPARABLE and len(steps) > 2 and _agree(steps[-2][1], steps[-1][1]):
        last = steps[-1][1]
        first = next(k for k in range(len(steps)) if all(_agree(solved, last) for _, solved in steps[k:]))
        below = steps[max(first - 1, 0)][0]
        settled_from = steps[first][0]
        for _ in range(BISECTIONS if first > 0 else 0):
            c = math.sqrt(below * settled_from)
            below, settled_from = (below, c) if _agree(solve(c, steps[first][1]), last) else (c, settled_from)

    fits = [solved.fit for _, solved in steps if solved.fit]
    return CPath(
        subproblem=subproblem,
        cs=np.array([c for c, _ in steps]),
        alphas=np.array([fit.alpha for fit in fits]),
        widths=np.array([fit.margin_width or np.nan for fit in fits]),
        errors=np.array([solved.errors for _, solved in steps], np.float64),
        hard_from=hard_from,
        settled_from=settled_from,
    )


def _agree(one: SubproblemSolution, other: SubproblemSolution) -> bool:
    if one.fit is None or other.fit is None:
        return False
    tolerance = max(SETTLED, 10 * (one.fit.precision + other.fit.precision))
    return bool(np.abs(one.fit.decision - other.fit.decision).max() <= tolerance)
