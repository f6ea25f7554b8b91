"""From the caller's problem to a project, by way of the command line's own options."""

import io
from argparse import Namespace
from contextlib import redirect_stderr
from dataclasses import dataclass, replace
from functools import cache

from cli.arguments import command_parser
from cli.fit import solve
from cli.inputs import Opened, open_input
from cli.python.comparing import compare
from cli.python.tables import table_of
from formats.tables import limits
from solver.errors import InputError
from solver.preprocessing.scaling import Scaling
from solver.svm.solution import Solution
from solver.svm.training import load_compiled_code
from svmlab._messages import Arguments, Comparison, Problem, Scaler

# Stands where a command has its file.
SOURCE = "X"
_load_once = cache(load_compiled_code)


@dataclass(frozen=True)
class State:
    """A project, and its solution if that is known.

    `columns` are the caller's. The points with ids up to `row_count` are its rows.
    """

    opened: Opened
    solution: Solution | None
    columns: tuple[str, ...]
    row_count: int
    leaves_data_out: bool = False
    comparison: Comparison | None = None


def parse(arguments: Arguments) -> Namespace:
    """The options of `svmlab fit`."""
    with redirect_stderr(io.StringIO()) as printed:
        try:
            options = command_parser().parse_args(["fit", SOURCE, *arguments.words])
        except SystemExit:
            raise InputError(printed.getvalue().partition("error: ")[2].strip()) from None
    vars(options).update(arguments.columns)
    return options


def open_problem(problem: Problem, solves: bool) -> State:
    """A problem with a rival is always solved, for the comparison."""
    data, arguments, rival = problem
    row_count, width = data.shape
    options = parse(arguments)
    table = table_of(data, as_matrix=rival is not None)
    if data.weights:
        options.row_weights = table.names[-1]
    opened = open_input(options, table)
    if rival and rival.scaler:
        opened = _with_scaler(opened, rival.scaler, table.names[:width])
    solution = None
    if solves or rival:
        _load_once()
        solution = solve(opened.project)
    comparison = compare(rival, solution, row_count) if rival and solution else None
    is_chosen = bool(options.features or options.exclude or options.text)
    drops_columns = len(opened.project.dataset.features) < width and not is_chosen
    leaves_data_out = drops_columns or bool(opened.skipped_rows)
    return State(opened, solution, table.names[:width], row_count, leaves_data_out, comparison)


def _with_scaler(opened: Opened, scaler: Scaler, columns: tuple[str, ...]) -> Opened:
    project = opened.project
    dataset = project.dataset
    if dataset.features != columns or dataset.feature_types:
        raise InputError("The model's scaler is for all the columns, as numbers. To choose others, also give scale.")
    limits.check_size(len(dataset), len(columns))  # scaled rows are dense
    pipeline = replace(project.settings.pipeline, scaling=Scaling(*scaler))
    settings = replace(project.settings, pipeline=pipeline).in_new_units(dataset)
    return opened.then(replace(project, settings=settings), ["The features are scaled as by the model's scaler."])
