"""`svmlab fit`."""

import json
from argparse import Namespace

from cli.animating import check_animated_project
from cli.inputs import open_input
from cli.outputs import check_outputs, write_outputs
from cli.report import json_report, text_report, weakness_notes
from core.project import Project
from solver.errors import InputError
from solver.svm.fit import Status
from solver.svm.solution import Solution
from solver.svm.training import load_compiled_code

NO_MODEL = 1


def fit(options: Namespace) -> int:
    check_outputs(options)
    opened = open_input(options)
    project = opened.project
    check_animated_project(options, project)
    load_compiled_code()
    solution = solve(project)
    write_outputs(options, project, solution)
    opened = opened.then(project, weakness_notes(project, solution))
    if options.json:
        print(json.dumps(json_report(solution, opened), ensure_ascii=False))
    else:
        print(text_report(solution, opened))
    return 0 if solution.model else NO_MODEL


def solve(project: Project) -> Solution:
    """Settings that pose no problem at all are bad input."""
    solution = project.solve()
    if solution.status in (Status.INFEASIBLE, Status.UNDEFINED):
        raise InputError(solution.reason)
    return solution
