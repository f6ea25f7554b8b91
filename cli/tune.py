"""`svmlab tune`."""

import json
import sys
import time
from argparse import Namespace
from dataclasses import replace
from itertools import product
from typing import Any

from cli.fit import NO_MODEL
from cli.inputs import Opened, open_input
from cli.outputs import check_outputs, write_outputs
from cli.report import aligned, data_lines, data_report, note_lines, score_lines, score_report
from core.project import Project
from core.text.explanations import edge_note
from core.text.notation import decimal, power_of_two, score_text, typed
from solver.analysis.tuning import CellIndex, Plan, Search, empty_search, searches
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.training import load_compiled_code, train


def tune(options: Namespace) -> int:
    check_outputs(options)
    opened = open_input(options)
    project = opened.project
    search = empty = empty_search(project.settings, _plan(options, project))
    monitor = Monitor()
    load_compiled_code()
    started = time.perf_counter()
    for search in searches(project.dataset, project.settings, empty, monitor):
        if sys.stderr.isatty():
            print(f"{'' if search.is_finished else f'Searching: {monitor.share:.0%}':<20}", end="\r", file=sys.stderr)
    seconds = time.perf_counter() - started
    if search.best is None:
        print("svmlab: Rounding swamps the solution in every cell of the grid. Scale the features.", file=sys.stderr)
        return NO_MODEL
    project = replace(project, settings=search.plan.settings_at(search.best, project.settings))
    solution = train(project.dataset, project.settings)
    write_outputs(options, project, solution, search)
    opened = opened.then(project, filter(None, [edge_note(search)]))
    if options.json:
        print(json.dumps(_json_report(search, search.best, solution, opened, seconds), ensure_ascii=False))
    else:
        print(_text_report(search, search.best, solution, opened, seconds))
    return 0 if solution.model else NO_MODEL


def _plan(options: Namespace, project: Project) -> Plan:
    """-C and --gamma fix their axis."""
    plan = Plan(folds=options.folds, seed=options.seed).in_units_of(project.dataset)
    if (options.grid_gamma or options.gamma) and not plan.suited_to(project.settings).gammas:
        raise InputError("The linear kernel has no γ. Choose another with --kernel.")
    cs = options.grid_c or (plan.cs if options.c is None else [options.c])
    gammas = options.grid_gamma or (plan.gammas if options.gamma is None else [options.gamma])
    if options.seed < 0:
        raise InputError("The seed must be 0 or more.")
    for c, gamma in product(cs, gammas):
        Settings.of(c=c, gamma=gamma)  # refuses what is out of range
    return replace(plan, cs=tuple(sorted(set(cs))), gammas=tuple(sorted(set(gammas))))


def _json_report(search: Search, best: CellIndex, solution: Solution, opened: Opened, seconds: float) -> dict[str, Any]:
    plan = search.plan

    def settings(cell_index: CellIndex) -> dict[str, Any]:
        return {"C": plan.cs[cell_index[1]], "gamma": plan.gammas[cell_index[0]] if plan.gammas else None}

    def scores(cell_index: CellIndex) -> dict[str, Any]:
        cell = search.cells[cell_index]
        return {"cv_accuracy": None, f"cv_{search.measure}": cell.score, "cv_auc": cell.roc and cell.roc.area}

    return {
        "best": settings(best),
        **scores(best),
        **score_report(solution),
        **data_report(solution, opened),
        "folds": plan.folds,
        "seed": plan.seed,
        "seconds": seconds,
        "grid": [
            settings(cell_index) | scores(cell_index) | {"status": cell.status}
            for cell_index, cell in search.cells.items()
        ],
    }


def _text_report(search: Search, best: CellIndex, solution: Solution, opened: Opened, seconds: float) -> str:
    plan = search.plan
    cell = search.cells[best]
    area = f", area under the ROC curve {decimal(cell.roc.area)}" if cell.roc else ""
    options = f"-C {typed(plan.cs[best[1]])}" + (f" --gamma {typed(plan.gammas[best[0]])}" if plan.gammas else "")
    grid = [("γ \\ C" if plan.gammas else "C", "".join(f"{power_of_two(c):>8} " for c in plan.cs))]
    for row in range(plan.rows):
        scores = (score_text(search.cells[row, k].score, search.measure) for k in range(len(plan.cs)))
        cells = "".join(f"{text:>8}{'*' if (row, k) == best else ' '}" for k, text in enumerate(scores))
        grid.append((power_of_two(plan.gammas[row]) if plan.gammas else "", cells))
    return aligned(
        [
            *data_lines(solution),
            ("Best", options),
            ("Folds", f"{plan.folds}: {search.measure} {score_text(cell.score, search.measure)}{area}"),
            *score_lines(solution),
            *note_lines(opened),
            ("Time", f"{decimal(seconds, 3)} s"),
            ("", ""),
            *grid,
        ]
    )
