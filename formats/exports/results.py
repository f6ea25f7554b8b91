"""Each point's α, ξ, y·f and role, in the order of the dataset's rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from formats.project import Project
from solver.arrays import Floats, Ints
from solver.fit import PairSolution
from solver.solution import Solution

NO_ROLE = -1


class Results(NamedTuple):
    """NaN and NO_ROLE for the points that the machines were not trained on."""

    alpha: Floats
    slack: Floats
    margins: Floats
    roles: Ints


def current(project: Project, solution: Solution | None) -> Solution | None:
    """Numbers that were solved for other points or settings must not stand beside these."""
    return solution if solution and solution.is_for(project.dataset, project.settings) else None


def solved_pairs(solution: Solution, pair: tuple[int, int] | None) -> list[PairSolution]:
    """Those with a machine: the given pair's, or all."""
    return [one for one in solution.pairs if one.fit and pair in (None, (one.pair.negative, one.pair.positive))]


def results_by_opponent(solution: Solution, pair: tuple[int, int] | None) -> Iterator[tuple[str, Results]]:
    """With the words that tell them apart. A point has one machine against each other class.

    That takes k sets of columns for k classes, where a set for each pair would take up to 435, nearly all empty.
    """
    pairs, classes = solved_pairs(solution, pair), solution.dataset.classes
    if len(pairs) == 1:
        names = f" {classes[pairs[0].pair.negative]} vs {classes[pairs[0].pair.positive]}"
        yield names * (len(solution.pairs) > 1), _gathered(solution, pairs, None)
        return
    for label, name in enumerate(classes):
        if own := [solved for solved in pairs if label in (solved.pair.negative, solved.pair.positive)]:
            yield f" vs {name}", _gathered(solution, own, label)


def _gathered(solution: Solution, pairs: list[PairSolution], left_out: int | None) -> Results:
    dataset = solution.dataset
    alpha, slack, margins = np.full((3, len(dataset)), np.nan)
    results = Results(alpha, slack, margins, np.full(len(dataset), NO_ROLE))
    for solved in pairs:
        rows = dataset.rows_of(solved.pair.ids)
        kept = dataset.labels[rows] != left_out
        for name, column in results._asdict().items():
            column[rows[kept]] = getattr(solved.fit, name)[kept]
    return results
