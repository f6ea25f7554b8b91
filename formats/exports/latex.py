"""The point table as a LaTeX document, with exact fractions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.project import Project
from core.text.notation import class_title, listed
from core.text.wording import Quantity, Wording
from formats.exports.base import Output
from formats.exports.latex_notation import coordinate_texts, escaped, latex_file, name_text, result_texts
from formats.exports.results import current, exported_quantities, solved_subproblems
from solver.arrays import Ints
from solver.data.columns import NumberColumn
from solver.svm.fit import Role, SubproblemSolution
from solver.svm.solution import Solution

# What fits across a page.
_MAX_FEATURES = 6
_MAX_TEXT_LENGTH = 40
# pdfLaTeX's fonts have the Latin letters up to here.
_LAST_LATIN = "\u017f"


class Column(NamedTuple):
    heading: str
    alignment: str
    cells: list[str]


def encode_latex(path: Path, project: Project, solution: Solution) -> Output:
    tables = "\n\n".join(_tables(project, current(project, solution)))
    content = latex_file("table.tex", tables=tables).encode()

    notes = []
    if not project.dataset.has_texts and not _feature_indices(project):
        notes.append(f"{path.name} leaves the features out, as a page has room for {_MAX_FEATURES}. CSV holds all.")
    if foreign := sorted(character for character in set(tables) if character > _LAST_LATIN and character.isalpha()):
        notes.append(
            f"pdfLaTeX prints code numbers in place of {listed(foreign, 5)}. Use XeLaTeX or LuaLaTeX "
            f"with a font that has them, as the top of {path.name} explains."
        )
    return Output(path, content, " ".join(notes))


def _tables(project: Project, solution: Solution | None) -> Iterator[str]:
    """One for each machine shown, and one for the points that are in none of those."""
    dataset = project.dataset
    columns = list(_point_columns(project))
    subproblems = solved_subproblems(solution, project.pair) if solution else []
    quantities = exported_quantities(solution) if solution else []
    is_left = np.ones(len(dataset), np.bool_)
    for solved in subproblems:
        rows = dataset.rows_of(solved.subproblem.ids)
        is_left[rows] = False
        names = (
            _class_text(dataset.classes, label) for label in (solved.subproblem.negative, solved.subproblem.positive)
        )
        title = " against ".join(names) if project.has_many_machines else ""
        yield _table(title, [*_of_rows(columns, rows), *_result_columns(solved, quantities, project.wording)])
    if solution and solution.model and (predicted := solution.predictions) is not None:
        if classes := solution.model.classes:
            columns.append(_class_column("predicted", classes, predicted))
        else:
            columns.append(Column("predicted", "r", result_texts(predicted, precision=1.0)))
        for row in np.flatnonzero(solution.settings.skipped(dataset)).tolist():
            columns[-1].cells[row] = ""
    if (rows := np.flatnonzero(is_left & ~dataset.held_out)).size or not len(dataset):
        yield _table("Other points" if subproblems else "", _of_rows(columns, rows))
    if solution and solution.held_out_values and len(subproblems) == 1 and not dataset.has_targets:
        values = solution.decision_of(subproblems[0])
        texts = result_texts(np.nan_to_num(values), precision=1.0)
        columns.append(Column("$f$", "r", np.where(np.isnan(values), "", texts).tolist()))
    if dataset.held_out.any():
        yield _table("Held out", _of_rows(columns, np.flatnonzero(dataset.held_out)))


def _feature_indices(project: Project) -> tuple[int, ...]:
    indices = project.settings.columns or tuple(range(project.dataset.x.shape[1]))
    return indices if len(indices) <= _MAX_FEATURES else ()


def _point_columns(project: Project) -> Iterator[Column]:
    dataset = project.dataset
    yield Column(r"\#", "r", list(map(str, dataset.ids.tolist())))
    if dataset.names is not None:
        yield Column(name_text(dataset.name_title), "l", list(map(_start_of, dataset.names)))
    for column in dataset.input_columns(_feature_indices(project)):
        alignment = "r" if isinstance(column, NumberColumn) else "l"
        yield Column(name_text(column.name), alignment, column.cells(coordinate_texts, _start_of))
    if dataset.has_targets:
        yield Column(name_text(dataset.target_name), "r", coordinate_texts(dataset.outcomes))
    elif project.svm_type.has_classes:
        yield _class_column(name_text(dataset.label_name), dataset.classes, dataset.labels)


def _start_of(text: str) -> str:
    return escaped(text[:_MAX_TEXT_LENGTH]) + (r"\dots" if len(text) > _MAX_TEXT_LENGTH else "")


def _class_text(classes: Sequence[str], label: int) -> str:
    return name_text(class_title(classes, label).replace("−", "-"))


def _class_column(heading: str, classes: Sequence[str], labels: Ints) -> Column:
    names = [_class_text(classes, label) for label in range(len(classes))]
    return Column(heading, "l", [names[label] for label in labels.tolist()])


def _result_columns(solved: SubproblemSolution, quantities: list[Quantity], wording: Wording) -> Iterator[Column]:
    fit = solved.fit
    assert fit is not None
    for quantity in quantities:
        yield Column(f"${quantity.latex}$", "r", result_texts(getattr(fit, quantity.field), fit.precision))
    titles = wording.role_titles(fit)
    yield Column("role", "l", [titles[Role(role)] for role in fit.roles.tolist()])


def _of_rows(columns: list[Column], rows: Ints) -> list[Column]:
    indices = rows.tolist()
    return [column._replace(cells=[column.cells[row] for row in indices]) for column in columns]


def _table(title: str, columns: list[Column]) -> str:
    headings, alignments, cells = zip(*columns, strict=True)
    return "\n".join(
        [
            rf"\begin{{longtable}}{{{''.join(alignments)}}}",
            *([rf"\multicolumn{{{len(columns)}}}{{c}}{{{title}}} \\"] if title else []),
            r"\hline",
            " & ".join(headings) + r" \\",
            r"\hline\endhead",
            r"\hline\endfoot",
            *(" & ".join(row) + r" \\" for row in zip(*cells, strict=True)),
            r"\end{longtable}",
        ]
    )
