"""Exercises that can be solved by hand: a few points on whole coordinates, with a unique and simple answer.

Each starts from a random handful of points that are all support vectors. Further points go strictly beyond the
margins, where they change nothing.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice, product
from typing import NamedTuple

import numpy as np

from core.plot.viewport import Bounds
from core.project import Project, View
from solver.analysis.by_hand.working import Working
from solver.arrays import Floats
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.fit import Fit, Status, SubproblemSolution
from solver.svm.settings import Settings
from solver.svm.training import train

BOTH_SIGNS = np.array([1.0, -1.0])
MIN_POINTS = 4
MAX_POINTS = 8
MAX_DENOMINATOR = 20
MAX_COUNT = 10_000
# So many exercises in a row all have different weights.
DIFFERENT_IN_A_ROW = 5
TOLERANCE = 1e-9


class ExerciseType(NamedTuple):
    """An exercise has one of the `settings`, and the `support_counts` come in turn."""

    title: str
    settings: tuple[Settings, ...]
    coordinates: range
    support_counts: tuple[int, ...]


QUADRATIC = Settings.of("poly", hard_margin=True, degree=2, coef0=1.0).with_gamma(1.0)
EXERCISE_TYPES = {
    "hard": ExerciseType("Hard margin", (Settings(hard_margin=True),), range(-2, 6), (2, 3)),
    "soft": ExerciseType("Soft margin", (Settings.of(c=1), Settings.of(c=2)), range(-1, 5), (3, 4, 5, 4)),
    "kernel": ExerciseType("Polynomial kernel", (QUADRATIC,), range(-2, 3), (3, 2, 4, 3)),
}


@dataclass(frozen=True, eq=False)
class Exercise:
    project: Project
    working: Working


def exercises(type_name: str, how_many: int, seed: int, monitor: Monitor) -> list[Exercise]:
    """Distinct exercises. A longer list from the same seed begins with the shorter one."""
    if not 1 <= how_many <= MAX_COUNT:
        raise InputError(f"The number of exercises must be from 1 to {MAX_COUNT:,}.")
    if seed < 0:
        raise InputError("The seed must be 0 or more.")
    return list(islice(_endless(EXERCISE_TYPES[type_name], np.random.default_rng(seed), monitor), how_many))


def _endless(exercise_type: ExerciseType, rng: np.random.Generator, monitor: Monitor) -> Iterator[Exercise]:
    grid = np.array(list(product(exercise_type.coordinates, repeat=2)), np.float64)
    seen: set[frozenset[tuple[float, ...]]] = set()
    recent: deque[object] = deque(maxlen=DIFFERENT_IN_A_ROW - 1)
    for number in count():
        support_count = exercise_type.support_counts[number % len(exercise_type.support_counts)]
        while True:
            monitor.check()
            exercise = _attempt(exercise_type, grid, support_count, rng)
            if exercise is None:
                continue
            working = exercise.working
            points = frozenset(map(tuple, np.column_stack([working.x, working.y]).tolist()))
            if points not in seen and _shape(working) not in recent:
                break
        seen.add(points)
        recent.append(_shape(working))
        yield exercise


def _shape(working: Working) -> object:
    """A line's slope, or all of a curve."""
    if not working.kernel.is_linear:
        return working.polynomial
    return working.w[0] / working.w[1] if working.w[1] else None


def _attempt(
    exercise_type: ExerciseType, grid: Floats, support_count: int, rng: np.random.Generator
) -> Exercise | None:
    settings = exercise_type.settings[rng.integers(len(exercise_type.settings))]
    x = grid[rng.permutation(len(grid))]
    signs: Floats = np.append(BOTH_SIGNS, rng.choice(BOTH_SIGNS, support_count - 2))
    core = _solved(Dataset.of_signs(x[:support_count], signs), settings)
    if core.fit is None or not _is_promising(core.fit, settings):
        return None
    others = x[support_count:]
    values = core.fit.machine.values(others, Monitor())
    extra = int(rng.integers(max(MIN_POINTS, support_count + 1), MAX_POINTS + 1)) - support_count
    # The classes get these in turn, and the smaller one first.
    sides = [np.flatnonzero(sign * values > 1 + TOLERANCE) for sign in ((-1, 1) if signs.sum() > 0 else (1, -1))]
    if len(sides[0]) < (extra + 1) // 2 or len(sides[1]) < extra // 2:
        return None
    added = np.concatenate([sides[0][: (extra + 1) // 2], sides[1][: extra // 2]])
    x = np.vstack([x[:support_count], others[added]])
    signs = np.append(signs, np.sign(values[added]))
    order = np.lexsort((x[:, 1], x[:, 0], -signs))
    dataset = Dataset.of_signs(x[order], signs[order])
    solved = _solved(dataset, settings)
    assert solved.fit is not None
    working = Working.of(solved.subproblem, solved.fit, intercept=True)
    if solved.status is not Status.OPTIMAL or not (solved.fit.alpha_is_unique and _is_simple(working)):
        return None
    return Exercise(Project(dataset, settings, View(_room_round(x), snap=True)), working)


def _solved(dataset: Dataset, settings: Settings) -> SubproblemSolution:
    return train(dataset, settings).subproblems[0]


def _is_promising(fit: Fit, settings: Settings) -> bool:
    """A quick test in floating point. A soft margin must have slack, and some point must fix b."""
    multiples = np.outer(fit.alpha, np.arange(1, MAX_DENOMINATOR + 1))
    is_simple = (np.abs(multiples - np.rint(multiples)) < TOLERANCE).any(axis=1).all()
    is_at_c = fit.alpha == fit.upper_bounds
    has_right_slack = settings.hard_margin or (
        is_at_c.any() and (fit.slack[is_at_c] > 0).all() and fit.misclassified.sum() <= 1
    )
    return bool(is_simple and fit.alpha.all() and fit.norm and not is_at_c.all() and has_right_slack)


def _is_simple(working: Working) -> bool:
    answers = [*working.alpha, working.b, *(working.w if working.kernel.is_linear else working.polynomial.values())]
    return working.is_exact and all(Fraction(each).denominator <= MAX_DENOMINATOR for each in answers)


def _room_round(x: Floats) -> Bounds:
    (left, bottom), (right, top) = (x.min(axis=0) - 1).tolist(), (x.max(axis=0) + 1).tolist()
    return Bounds(left, right, bottom, top)
