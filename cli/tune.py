"""`svmlab tune`."""

import json
import sys
import time
from argparse import Namespace
from dataclasses import replace
from typing import Any

from cli.animating import check_animated_project
from cli.fit import NO_MODEL
from cli.inputs import Opened, open_input
from cli.outputs import check_outputs, write_outputs
from cli.report import Lines, aligned, data_lines, data_report, note_lines, score_lines, score_report, weakness_notes
from core.project import Project
from core.text.notation import decimal, power_of_two, typed
from core.text.scores import axis_names, edge_note, score_text, score_with_baseline
from solver.analysis.grid import CellIndex, Plan, Search
from solver.analysis.tuning import searches, why_no_tuning
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.training import load_compiled_code, train


def tune(options: Namespace) -> int:
    check_outputs(options)
    opened = open_input(options)
    project = opened.project
    check_animated_project(options, project)
    search = empty = Search(_plan(options, project))
    monitor = Monitor()
    load_compiled_code()
    started = time.perf_counter()
    for search in searches(project.dataset, project.settings, empty, monitor):
        if sys.stderr.isatty():
            print(f"{'' if search.is_finished else f'Searching: {monitor.share:.0%}':<20}", end="\r", file=sys.stderr)
    seconds = time.perf_counter() - started
    if search.best is None:
        print(
            "svmlab: No cell of the grid has a model in every fold. Scale the features, or try other values.",
            file=sys.stderr,
        )
        return NO_MODEL
    project = replace(project, settings=search.settings_at(search.best, project.settings))
    solution = train(project.dataset, project.settings)
    write_outputs(options, project, solution, search)
    opened = opened.then(project, [*filter(None, [edge_note(search)]), *weakness_notes(project, solution)])
    if options.json:
        print(json.dumps(_json_report(search, search.best, solution, opened, seconds), ensure_ascii=False))
    else:
        print(_text_report(search, search.best, solution, opened, seconds))
    return 0 if solution.model else NO_MODEL


def _plan(options: Namespace, project: Project) -> Plan:
    """-C and --gamma fix their axis. --nu only chooses ν-SVC, and is one of the values."""
    settings = project.settings
    if options.seed < 0:
        raise InputError("The seed must be 0 or more.")
    given = _given_values(options, settings)
    if reason := why_no_tuning(project.dataset, settings, options.folds):
        raise InputError(reason)
    measure = options.score and options.score.replace("-", "_")
    if measure and measure not in settings.svm_type.measures:
        raise InputError("--score is for classification. A regression is ranked by its RMSE.")
    plan = Plan.of(project.dataset, settings, measure)
    return replace(
        plan,
        values=tuple(sorted(set(given[plan.parameter]))) or plan.values,
        gammas=tuple(sorted(set(given["gamma"]))) or plan.gammas,
        tries_balanced=plan.tries_balanced and not options.balanced,
        growing=frozenset(name for name, values in given.items() if not values),
        folds=options.folds,
        seed=options.seed,
    )


def _given_values(options: Namespace, settings: Settings) -> dict[str, list[float]]:
    """The values that the options give each axis; none where they leave it to the data."""
    has_c = "c" in settings.parameters
    if (options.grid_gamma or options.gamma) and "gamma" not in settings.parameters:
        raise InputError("The linear kernel has no γ. Choose another with --kernel.")
    if options.grid_nu if has_c else options.grid_c:
        raise InputError("--grid-nu goes with --nu, and --grid-C without it.")
    given = {
        "c" if has_c else "nu": options.grid_c or options.grid_nu or ([] if options.c is None else [options.c]),
        "gamma": options.grid_gamma or ([] if options.gamma is None else [options.gamma]),
    }
    for name, values in given.items():
        for value in values:
            settings.parameters[name].check(value)
    return given


def _json_report(search: Search, best: CellIndex, solution: Solution, opened: Opened, seconds: float) -> dict[str, Any]:
    plan = search.plan

    def settings(cell_index: CellIndex) -> dict[str, Any]:
        chosen = search.settings_at(cell_index, solution.settings)
        found: dict[str, Any] = {"C": None, "gamma": chosen["gamma"] if plan.gammas else None}
        found[chosen.parameters[plan.parameter].key] = chosen[plan.parameter]
        return found | ({"balanced": chosen.balanced} if plan.tries_balanced else {})

    def scores(cell_index: CellIndex) -> dict[str, Any]:
        names = dict.fromkeys(["accuracy", *search.cells[best].scores, "auc"])
        return {f"cv_{name}": search.cells[cell_index].scores.get(name) for name in names}

    return {
        "best": settings(best),
        "score": plan.measure.replace("_", "-"),
        **scores(best),
        **score_report(solution),
        **data_report(solution, opened),
        "folds": plan.folds,
        "seed": plan.seed,
        "seconds": seconds,
        "grid": [
            settings(index) | scores(index) | {"status": search.cells[index].status} for index in sorted(search.cells)
        ],
    }


def _text_report(search: Search, best: CellIndex, solution: Solution, opened: Opened, seconds: float) -> str:
    plan = search.plan
    settings = solution.settings
    scores = search.cells[best].scores
    tuned = [plan.parameter, "gamma"] if plan.gammas else [plan.parameter]
    options = [f"{settings.parameters[name].option} {typed(settings[name])}" for name in tuned]
    if search.cells[best].is_balanced:
        options.append("--balanced")
    results = [
        score_with_baseline(scores, name, solution.class_sizes)
        for name in dict.fromkeys([plan.measure, *settings.svm_type.measures])
        if name in scores
    ]
    return aligned(
        [
            *data_lines(solution),
            ("Best", " ".join(options)),
            ("Folds", f"{plan.folds}, ranked by {results[0]}"),
            *(("", result) for result in results[1:]),
            *score_lines(solution),
            *note_lines(opened),
            ("Time", f"{decimal(seconds, 3)} s"),
            ("", ""),
            *_grid_lines(search, settings.parameters[plan.parameter].symbol),
        ]
    )


def _grid_lines(search: Search, symbol: str) -> Lines:
    plan = search.plan
    best = search.best
    lines = [(f"γ \\ {symbol}" if plan.gammas else symbol, "".join(f"{name:>8}  " for name in axis_names(plan)))]
    for row in range(plan.rows):
        cells = ""
        for index in ((row, column) for column in range(len(plan.values))):
            marks = ("b" if search.cells[index].is_balanced else "") + ("*" if index == best else "")
            cells += f"{score_text(search.score_at(index), plan.measure):>8}{marks:<2}"
        lines.append((power_of_two(plan.gammas[row]) if plan.gammas else "", cells))
    return [*lines, ("", "* the best" + (", b with balanced class weights" if plan.tries_balanced else ""))]
