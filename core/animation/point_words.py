"""What a page says of the point that a reader points at."""

from collections import defaultdict

from core.project import Project
from core.text.captions import point_title
from core.text.notation import class_title, exact
from core.text.wording import Wording
from solver.svm.fit import Fit, Role
from solver.svm.solution import Solution

HELD_OUT = "It is held out, so it has no α."


def point_heading(project: Project, row: int) -> str:
    """Its number and name, its class, and its note: a line each."""
    dataset = project.dataset
    lines = [point_title(dataset, row)]
    if project.svm_type.has_classes:
        lines.append(class_title(dataset.classes, dataset.labels[row]))
    if note := project.point_notes.get(int(dataset.ids[row])):
        lines.append(note)
    return "\n".join(lines)


def solution_numbers(project: Project, solution: Solution) -> dict[int, str]:
    """Each point's α and ξ by its id, or why it has none."""
    solved = solution.of_classes(*project.pair) if project.pair else None
    if solved and solved.fit:
        texts = _numbers(solved.fit, project.wording)
        roles = project.wording.role_titles(solved.fit)
        rows = zip(solved.subproblem.ids.tolist(), texts, solved.fit.roles.tolist(), strict=True)
        found = {point: f"{text}\n{roles[Role(role)]}" for point, text, role in rows}
        otherwise = "It is not part of this pair's machine."
    elif solution.model and not project.pair:
        found = _numbers_under_the_vote(project, solution)
        otherwise = "α = 0 and ξ = 0 against every other class"
    else:
        found = {}
        otherwise = "It has no α, because there is no solution."
    return with_the_others(found, project, otherwise)


def with_the_others(found: dict[int, str], project: Project, otherwise: str) -> dict[int, str]:
    """The texts of some points, with one for each of the rest."""
    dataset = project.dataset
    held_out = dataset.ids[dataset.held_out | project.settings.skipped(dataset)]
    return dict.fromkeys(dataset.ids.tolist(), otherwise) | dict.fromkeys(held_out.tolist(), HELD_OUT) | found


def _numbers_under_the_vote(project: Project, solution: Solution) -> dict[int, str]:
    """A line for each machine of which a point is a support vector."""
    lines = defaultdict(list)
    for solved in solution.subproblems:
        assert solved.fit is not None
        pair = solved.subproblem
        for index, text in enumerate(_numbers(solved.fit, project.wording)):
            if solved.fit.alpha[index] > 0:
                other = class_title(project.dataset.classes, pair.negative if pair.signs[index] > 0 else pair.positive)
                lines[int(pair.ids[index])].append(f"{text}  against {other}")
    return {point: "\n".join(own) for point, own in lines.items()}


def _numbers(fit: Fit, wording: Wording) -> list[str]:
    coefficient = wording.quantities[0]
    values = zip(getattr(fit, coefficient.field).tolist(), fit.slack.tolist(), strict=True)
    return [
        f"{coefficient.title} = {exact(value, fit.precision)},  ξ = {exact(slack, fit.precision)}"
        for value, slack in values
    ]
