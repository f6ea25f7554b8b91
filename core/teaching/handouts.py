"""What goes on paper: an exercise sheet, its key, and a worked solution."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.plot.charts import Plane
from core.plot.drawing import outline
from core.plot.viewport import Bounds, Viewport, round_step
from core.project import Project
from core.teaching.exercises import EXERCISE_TYPES, Exercise
from core.teaching.tex import equals, number, vector
from core.teaching.worked import MAX_WRITTEN_FEATURES, kernel_tex, why_not_workable, worked_steps
from core.text.captions import SCALED_UNITS
from core.text.document import (
    Block,
    Diagram,
    DiagramPoint,
    Display,
    Formula,
    Heading,
    Inline,
    Paragraph,
    Section,
    Table,
    prose,
)
from solver.analysis.by_hand.working import Working
from solver.errors import InputError
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.svm.decision_function import DecisionFunction
from solver.svm.solution import Solution

MAX_GRID_LINES = 12
# In pixels, of the field from which a diagram's curves are traced.
FIELD_SIDE = 300
MARKS = "Filled points have $y = +1$, and hollow ones $y = -1$."


def question(working: Working) -> str:
    """An exercise's wording, with formulas."""
    margin = "hard-margin SVM" if working.is_hard else f"soft-margin SVM with $C = {number(working.upper_bounds[0])}$"
    if working.kernel.is_linear:
        wanted = r"Give every $\alpha_i$, then $\mathbf{w}$, $b$ and the width of the margin."
        return f"Find the {margin} for these points. {wanted}"
    kernel = rf"K(\mathbf{{x}}, \mathbf{{z}}) = {kernel_tex(working)}"
    wanted = r"Give every $\alpha_i$ and $b$, and write $f(\mathbf{x})$ as a polynomial."
    return f"Find the {margin} with the kernel ${kernel}$ for these points. {wanted}"


def subtitle_of(type_name: str, seed: int) -> str:
    """It tells which key goes with which sheet."""
    return f"{EXERCISE_TYPES[type_name].title}, set {seed}."


def exercise_sheet(found: Sequence[Exercise], subtitle: str) -> Iterator[Section]:
    yield Section([Heading("Support vector machines: exercises", 0), Paragraph((subtitle,)), *prose(MARKS)])
    for index, exercise in enumerate(found, 1):
        working = exercise.working
        words = prose(f"{question(working)} Draw the boundary, and ring the support vectors.")
        yield Section([Heading(f"Exercise {index}"), *words, _point_table(working), _diagram(working, None)], True)


def exercise_key(found: Sequence[Exercise], subtitle: str) -> Iterator[Section]:
    yield Section([Heading("Support vector machines: solutions", 0), Paragraph((subtitle,)), *prose(MARKS)])
    for index, exercise in enumerate(found, 1):
        working = exercise.working
        model = exercise.project.solve().model
        assert model is not None
        start = [Heading(f"Exercise {index}"), *prose(question(working)), _point_table(working), _answer(working)]
        yield Section([*start, _diagram(working, model.machines[0])], stays_together=True)
        yield Section(_derivation(working))


def worked_document(project: Project, solution: Solution) -> list[Section]:
    """The worked solution of the machine on show."""
    if project.svm_type.name != "c-svc":
        raise InputError("A worked solution is for the task Classification.")
    solved = solution.of_classes(*project.pair) if project.pair else None
    if solved is None:
        raise InputError(solution.reason or "A worked solution is of one machine. Choose a pair of classes.")
    if reason := why_not_workable(solved):
        raise InputError(reason)
    assert solved.fit is not None
    working = Working.of(solved.subproblem, solved.fit, solution.settings.intercept)
    start: list[Block] = [Heading("A support vector machine, worked out", 0), *conventions(project)]
    if working.x.shape[1] <= MAX_WRITTEN_FEATURES:
        start.append(_point_table(working))
    if working.x.shape[1] == 2:
        start += [*prose(MARKS), _diagram(working, solved.fit.machine)]
    return [Section(start), Section(_derivation(working))]


def conventions(project: Project) -> list[Block]:
    """What y and x stand for, where the user's classes and units differ from them."""
    blocks: list[Block] = []
    if project.pair and (titles := [project.mark_titles[label] for label in project.pair]) != ["−1", "+1"]:
        sides = f"“{titles[1]}” has ", Formula("y = +1"), f", and “{titles[0]}” has ", Formula("y = -1"), "."
        blocks.append(Paragraph(sides))
    if units := SCALED_UNITS.get(project.settings.pipeline.scaling.method):
        blocks.append(Paragraph((f"The coordinates are in {units}.",)))
    return blocks


def _derivation(working: Working) -> list[Block]:
    blocks: list[Block] = []
    for index, step in enumerate(worked_steps(working), 1):
        blocks += [Heading(f"{index}. {step.title}", 2), *step.blocks]
    return blocks


def _answer(working: Working) -> Display:
    w = [Formula(rf"\mathbf{{w}} = {vector(working.w)}")] if working.kernel.is_linear else []
    return Display((Formula(rf"\alpha = {vector(working.alpha)}"), *w, Formula(f"b {equals(working.b)}")), is_list=True)


def _point_table(working: Working) -> Table:
    rows: list[tuple[Inline, ...]] = [("Point", *(Formula(str(point)) for point in working.ids.tolist()))]
    for column, values in enumerate(working.x.T, 1):
        rows.append(tuple(map(Formula, (f"x_{column}", *map(number, values)))))
    rows.append(tuple(map(Formula, ("y", *(f"{sign:+}" for sign in working.y.tolist())))))
    return Table(tuple(rows))


def _diagram(working: Working, machine: DecisionFunction | None) -> Diagram:
    """With a machine it has the answer too. The coordinates are the model's."""
    x = working.x.astype(np.float64)
    step = round_step((float(np.ptp(x, axis=0).max()) or 1.0) / (MAX_GRID_LINES - 3))
    if (x == np.rint(x)).all():
        step = max(step, 1.0)
    (left, bottom), (right, top) = (
        (np.floor(x.min(axis=0) / step) - 1).tolist(),
        (np.ceil(x.max(axis=0) / step) + 1).tolist(),
    )
    bounds = Bounds(*(step * edge for edge in (left, right, bottom, top)))
    points = tuple(
        DiagramPoint((across, up), str(point), sign > 0, machine is not None and alpha > 0)
        for (across, up), point, sign, alpha in zip(
            x.tolist(), working.ids.tolist(), working.y.tolist(), working.alpha, strict=True
        )
    )
    if machine is None:
        return Diagram(bounds, step, points)
    plane = Plane(x, (0, 1), np.zeros(2), Scaling())
    curves = outline(machine, plane, Viewport(bounds, FIELD_SIDE, FIELD_SIDE), Monitor()).curves
    return Diagram(bounds, step, points, tuple(curves[0.0]), (*curves[-1.0], *curves[1.0]))
