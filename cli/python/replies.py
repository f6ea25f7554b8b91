"""The worker's replies, as plain arrays and strings."""

import io
import json
import pickle
from contextlib import redirect_stderr
from dataclasses import replace
from typing import Any

import numpy as np

from cli.fit import solve
from cli.inputs import with_view
from cli.outputs import check_outputs, export_for, write_outputs
from cli.python.opening import SOURCE, State, open_problem, parse
from cli.python.tables import table_of
from cli.report import json_report, text_report, weakness_notes
from core.text.notation import counted
from formats.exports.base import model_of
from formats.scoring import predict_rows
from solver.arrays import Floats, Ints
from solver.data.columns import DataColumn, NumberColumn
from solver.data.dataset import find_ids
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.model import Model
from solver.svm.solution import Solution
from svmlab._messages import Arguments, Data, Plotted, Predicted, Problem, Solved


def solved_problem(problem: Problem) -> Solved:
    """The arrays follow the caller's rows, skipped ones included."""
    state = open_problem(problem, solves=True)
    return _solved(state, np.arange(1, state.row_count + 1))


def solved_state(state: State) -> Solved:
    """The arrays follow the window's points."""
    return _solved(state, state.opened.project.dataset.ids)


def _solved(state: State, ids: Ints) -> Solved:
    project = state.opened.project
    solution = _solution(state)
    opened = state.opened.then(project, weakness_notes(project, solution))
    model = solution.model
    machines = model.machines if model else ()
    pairs = [(solved.subproblem.negative, solved.subproblem.positive) for solved in solution.subproblems]
    weights = [machine.w for machine in machines if machine.w is not None]
    return Solved(
        state=pickle.dumps(replace(state, opened=opened, solution=solution)),
        model=pickle.dumps(model) if model else b"",
        text=text_report(solution, opened),
        status=str(solution.status),
        reason=solution.reason,
        task=project.svm_type.task,
        notes=opened.notes,
        leaves_data_out=state.leaves_data_out,
        columns=state.columns,
        features=project.settings.model_features(project.dataset),
        classes=project.dataset.classes,
        pairs=np.array(pairs if project.svm_type.has_classes else [], np.int64).reshape(-1, 2),
        b=np.array([machine.b for machine in machines] or [np.nan] * max(len(pairs), 1)),
        w=np.column_stack(weights) if weights else None,
        comparison=state.comparison,
        **_point_arrays(solution, ids),
    )


def _solution(state: State) -> Solution:
    return state.solution or solve(state.opened.project)


def _point_arrays(solution: Solution, ids: Ints) -> dict[str, Floats]:
    """A row for each id, and a column for each machine. One that has no fit has only NaN."""
    shape = len(ids), max(len(solution.subproblems), 1)
    arrays = {name: np.full(shape, np.nan) for name in ("alpha", "coefficient", "slack", "decision")}
    points, is_point = find_ids(solution.dataset.ids, ids)
    for column, solved in enumerate(solution.subproblems):
        if (fit := solved.fit) is None:
            continue
        own, is_own = find_ids(solved.subproblem.ids, ids)
        arrays["alpha"][:, column] = np.where(is_own, fit.alpha[own], 0.0)
        arrays["coefficient"][:, column] = np.where(is_own, fit.signed_alpha[own], 0.0)
        arrays["slack"][:, column] = np.where(is_own, fit.slack[own], np.nan)
        arrays["decision"][:, column] = np.where(is_point, solution.decision_of(solved)[points], np.nan)
    return arrays


def report_of(state: State) -> Any:
    return json.loads(json.dumps(json_report(_solution(state), state.opened)))


def predicted(model: Model, columns: tuple[str, ...], data: Data, wants_decision: bool) -> Predicted:
    """The columns are given their names here, so that no position is ever guessed."""
    table = table_of(data._replace(names=_names(model, columns, data)))
    predictions = predict_rows(replace(model, has_names=True), table, SOURCE, Monitor(), uses_all_columns=False)
    values = predictions.values[predictions.is_usable]
    if wants_decision:
        values = np.column_stack(list(predictions.decisions(Monitor())))
    return Predicted(values, predictions.is_usable, predictions.notes)


def _names(model: Model, columns: tuple[str, ...], data: Data) -> tuple[str, ...]:
    """By name where both sides have names. Else the columns are those given for training, or just the model's."""
    if data.names and (model.has_names or set(model.features) <= set(data.names)):
        return data.names
    width = data.shape[1]
    if width == len(columns) and set(model.features) <= set(columns):
        return columns
    if width == len(model.features):
        return model.features
    advice = " Give one point as a list of one row." if width == 1 else ""
    raise InputError(f"X has {counted(width, 'column')}, but the model takes {len(model.features):,}.{advice}")


def saved(state: State, arguments: Arguments) -> list[str]:
    """Write the file, and return the notes on it."""
    options = parse(arguments)
    check_outputs(options)
    solution = _solution(state)
    if export_for(options.outputs[0], options).needs_model:
        model_of(solution)  # refuses, where the command would go on to its other outputs
    with redirect_stderr(io.StringIO()) as printed:
        write_outputs(options, with_view(state.opened.project, options), solution)
    return [line.removeprefix("svmlab: ") for line in printed.getvalue().splitlines()]


def points_of(state: State) -> Plotted:
    project = state.opened.project
    dataset = project.dataset
    is_sparse = not (dataset.has_coordinates or dataset.has_texts)
    return Plotted(
        x=dataset.x if is_sparse else [_values(column) for column in dataset.input_columns()],
        features=dataset.features,
        task=project.svm_type.task,
        outcomes=dataset.outcomes.copy(),
        classes=dataset.classes,
        rows=np.where(dataset.ids <= state.row_count, dataset.ids - 1, -1),
        held_out=dataset.held_out.copy(),
    )


def _values(column: DataColumn) -> np.ndarray:
    if isinstance(column, NumberColumn):
        return column.values.copy()
    return np.array([*column.words, None], object)[column.codes]
