"""Each point's coefficient, slack, y·f or f, and role, in the order of the dataset's rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.project import Project
from core.text.wording import DECISION, WORDINGS, Quantity
from solver.arrays import Floats, Ints
from solver.svm.fit import SubproblemSolution
from solver.svm.solution import Solution

NO_ROLE = -1


class Results(NamedTuple):
    """NaN and NO_ROLE for the points that the machines were not trained on, but that held-out ones have f."""

    numbers: dict[Quantity, Floats]
    roles: Ints


def current(project: Project, solution: Solution | None) -> Solution | None:
    """The solution if it is of the project's points and settings, and else None."""
    return solution if solution and solution.is_for(project.dataset, project.settings) else None


def exported_quantities(solution: Solution) -> list[Quantity]:
    return [quantity for quantity in WORDINGS[solution.settings.svm_type_name].quantities if quantity.name]


def solved_subproblems(solution: Solution, pair: tuple[int, int] | None) -> list[SubproblemSolution]:
    """Those with a machine: the given pair's, or all."""
    return [
        one
        for one in solution.subproblems
        if one.fit and pair in (None, (one.subproblem.negative, one.subproblem.positive))
    ]


def results_by_opponent(solution: Solution, pair: tuple[int, int] | None) -> Iterator[tuple[str, Results]]:
    """The results against each class, with a suffix for their headings. A point has one machine against each.

    That takes k sets of columns for k classes, where a set for each pair would take up to 435, nearly all empty.
    """
    subproblems = solved_subproblems(solution, pair)
    classes = solution.dataset.classes
    if len(subproblems) == 1:
        sides = (classes[label] for label in (subproblems[0].subproblem.negative, subproblems[0].subproblem.positive))
        yield " " + " vs ".join(sides) if len(solution.subproblems) > 1 else "", _gathered(solution, subproblems, None)
        return
    for label, name in enumerate(classes):
        if own := [
            solved for solved in subproblems if label in (solved.subproblem.negative, solved.subproblem.positive)
        ]:
            yield f" vs {name}", _gathered(solution, own, label)


def _gathered(solution: Solution, subproblems: list[SubproblemSolution], left_out: int | None) -> Results:
    dataset = solution.dataset
    numbers = {quantity: np.full(len(dataset), np.nan) for quantity in exported_quantities(solution)}
    decision = next((quantity for quantity in numbers if quantity.field == DECISION.field), DECISION)
    if solution.held_out_values:
        numbers.setdefault(decision, np.full(len(dataset), np.nan))
    roles = np.full(len(dataset), NO_ROLE)
    for solved in subproblems:
        rows = dataset.rows_of(solved.subproblem.ids)
        kept = dataset.labels[rows] != left_out
        for name, column in (*((quantity.field, each) for quantity, each in numbers.items()), ("roles", roles)):
            column[rows[kept]] = getattr(solved.fit, name)[kept]
        if solution.held_out_values:
            rows = solution.held_out_rows(solved.subproblem)
            rows = rows[dataset.labels[rows] != left_out]
            numbers[decision][rows] = solution.decision_of(solved)[rows]
    return Results(numbers, roles)
