"""The point table as CSV, and for the clipboard. `formats.tables.readers.saved_points` reads it again."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from core.project import Project
from formats.exports.base import Output
from formats.exports.results import Results, current, results_by_opponent
from formats.tables import limits
from formats.tables.cells import number_text
from formats.tables.formulas import guarded
from formats.tables.readers.saved_points import CATEGORY, HELD_OUT, NAME, PREFIX, ROW, SET, TRAINING, WEIGHT
from solver.arrays import Floats, Ints
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.svm.fit import Role
from solver.svm.solution import Solution

_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\s|\s$')

_DIGIT = re.compile(r"\d")
# A heading, and cells that are ready to be joined.
Column = tuple[str, list[str]]


def encode_csv(path: Path, project: Project, solution: Solution) -> Output:
    """The point table as a CSV file. It holds every pair's numbers, whichever is on screen."""
    content = csv_bytes(_table_text(project.dataset, current(project, solution), None, ","))
    note = ""
    if len(content) > limits.max_bytes():
        note = f"{path.name} is over {limits.MAX_MEGABYTES} MB, so SVM Lab cannot open it again. Save a project too."
    return Output(path, content, note)


def csv_bytes(text: str) -> bytes:
    """Excel needs the byte order mark to see UTF-8, and plain ASCII is simpler for other programs without it."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def clipboard_text(project: Project, solution: Solution | None) -> str:
    """The point table, tab-separated, with the numbers of the pair on screen, or else of every pair."""
    return _table_text(project.dataset, current(project, solution), project.pair, "\t")


def _table_text(dataset: Dataset, solution: Solution | None, pair: tuple[int, int] | None, separator: str) -> str:
    columns = list(_data_columns(dataset))
    if solution:
        if solution.model and solution.predictions is not None:
            names = solution.model.classes
            predicted = solution.predictions
            texts = np.array(_named(names, predicted) if names else number_cells(predicted), object)
            texts[solution.settings.skipped(dataset)] = ""
            columns.append((f"{PREFIX}predicted", list(texts)))
        for suffix, results in results_by_opponent(solution, pair):
            columns += [(PREFIX + name + suffix, cells) for name, cells in _result_columns(results)]
    return joined(columns, separator)


def joined(columns: Sequence[Column], separator: str) -> str:
    headings, cells = zip(*columns, strict=True)
    return "\n".join([separator.join(map(text_cell, headings)), *map(separator.join, zip(*cells, strict=True)), ""])


def _data_columns(dataset: Dataset) -> Iterator[Column]:
    if len(dataset) * dataset.x.shape[1] > limits.MAX_VALUES:
        raise InputError(
            f"With its zeros written out, the table would have over {limits.MAX_VALUES:,} values. "
            "Save a project (.svmlab), which keeps the points sparse."
        )
    for column in dataset.input_columns():
        yield column.name, column.cells(number_cells, text_cell)
    yield dataset.outcome_name or "class", dataset.outcome_column.cells(number_cells, text_cell)
    yield ROW, list(map(str, dataset.ids.tolist()))
    yield SET, _named((TRAINING, HELD_OUT), dataset.held_out.astype(np.int64))
    if dataset.names is not None:
        yield NAME, list(map(text_cell, dataset.names))
    if dataset.weights is not None:
        yield WEIGHT, number_cells(dataset.weights)
    for name, each in dataset.feature_types.items():
        could_pass_for_numbers = any(map(_DIGIT.search, each.categories))
        could_pass_for_text = each.is_category and len(dataset.features) == 1
        if could_pass_for_numbers or could_pass_for_text:
            yield CATEGORY + name, [""] * len(dataset)


def _result_columns(results: Results) -> Iterator[Column]:
    yield from ((quantity.name, number_cells(values)) for quantity, values in results.numbers.items())
    yield "role", _named([*(role.name.lower() for role in Role), ""], results.roles)  # NO_ROLE indexes the last


def number_cells(values: Floats) -> list[str]:
    """Each distinct value is written once, since most of α and ξ, and of sparse data, is the same."""
    distinct, indices = np.unique(values + 0.0, return_inverse=True)
    texts = np.array(list(map(number_text, distinct.tolist())), object)
    texts[np.isnan(distinct)] = ""
    return list(texts[indices])


def _named(names: Sequence[str], indices: Ints) -> list[str]:
    return list(np.array(list(map(text_cell, names)), object)[indices])


def text_cell(text: str) -> str:
    cell = guarded(text)
    return '"{}"'.format(cell.replace('"', '""')) if _NEEDS_QUOTES.search(cell) else cell
